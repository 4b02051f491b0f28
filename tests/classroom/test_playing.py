"""``msweep lab play``: the game on a student's functions."""

from pathlib import Path

import pytest

from minesweeper.classroom.calls import TASKS
from tests.classroom.styles import PLAIN
from tests.classroom.work import hand_in
from tests.support import invoke, msweep, script


def test_lab_play_is_the_real_game():
    moves = "\n".join(["f 0 0", "f 0 0", "undo", "undo", *script("easy", ".")])
    played = msweep("lab", "play", hand_in(), "--seed", 1, stdin=moves)
    assert "You won!" in played.stdout
    assert played.stdout == msweep("play", "--seed", 1, stdin=moves).stdout


@pytest.mark.usefixtures("in_process")
def test_a_board_too_large_for_recursion_is_refused():
    result = invoke("lab", "play", hand_in(), "--rows=99", "--cols=99", "--mines=1")
    assert result.exit_code == 2
    assert "900 cells" in result.stderr


@pytest.fixture
def first_move(in_process):
    """Plays one move on a file's functions, in this process."""
    return lambda name: invoke("lab", "play", name, "--seed", 1, piped="r 4 4\n")


@pytest.mark.parametrize("task", TASKS)
def test_lab_play_says_which_function_fails(task, first_move):
    played = first_move(hand_in(new=f"def {task}(*_): pass"))
    assert played.exit_code == 1
    assert f"its {task} gives a wrong result" in played.stderr


def test_lab_play_skips_what_check_skips_and_says_so(first_move):
    Path("work.py").write_text("My answer\n" + PLAIN.replace("def reveal(", "def reveal(("))
    played = first_move("work.py")
    assert played.exit_code == 1
    assert "syntax error on line 1:" in played.stderr
    assert "work.py: its reveal is skipped: it has a syntax error" in played.stderr
