"""``msweep lab start`` and ``msweep lab check``, as a student uses them."""

import doctest
import json
import shlex
from pathlib import Path

import pytest

from minesweeper import platforms, starter
from minesweeper.classroom.advice.diagnosis import Failure
from minesweeper.classroom.calls import KEY, TASKS, Answer, Call
from minesweeper.classroom.cases import ANSWERS
from minesweeper.classroom.marker import TaskMarks
from minesweeper.classroom.quality import CHECKS
from minesweeper.classroom.results.report import feedback, report
from tests.classroom.styles import GIVEN, PLAIN, SAME_FILL, STYLES, TIDY
from tests.classroom.work import RIGHT, hand_in, marks_of
from tests.support import invoke, json_lines


@pytest.mark.usefixtures("in_process")
def test_start_writes_an_exercise_with_no_answers():
    assert invoke("lab", "start", "s.py").exit_code == 0
    text = invoke("lab", "check", "s.py").stdout
    assert text.count("is unwritten") == 7
    assert "0 of 70 cases pass" in text


def test_start_never_overwrites_and_needs_a_folder():
    Path("s.py").write_text("mine")
    assert invoke("lab", "start", "s.py").exit_code == 1
    assert Path("s.py").read_text() == "mine"
    assert invoke("lab", "start", "no/such.py").exit_code == 1


@pytest.mark.parametrize("name", ["work.ipynb", "work.IPYNB"])
def test_start_does_not_write_python_under_a_notebooks_name(name):
    result = invoke("lab", "start", name)
    assert result.exit_code == 1
    assert "msweep lab start work.py" in result.stderr
    assert not Path(name).exists()


def test_the_starters_examples_are_right():
    runner = doctest.DocTestRunner()
    for test in doctest.DocTestFinder().find(starter, extraglobs=ANSWERS):
        runner.run(test)
    assert runner.failures == 0
    assert runner.tries > 9


def test_a_right_file_gets_full_marks():
    Path("work.py").write_text(TIDY)
    result = invoke("lab", "check", "work.py", "--json", "--seed", 99)
    task = {"passed": 10, "total": 10, "public": 5, "private": 5, "feedback": ""}
    assert result.exit_code == 0
    assert json.loads(result.stdout) == {
        "student": "work",
        "file": "work.py",
        "passed": 70,
        "total": 70,
        "public": 35,
        "private": 35,
        "printed": False,
        "recursive": True,
        "tasks": dict.fromkeys(TASKS, task),
        "quality": dict.fromkeys(CHECKS, True),
        "notes": [],
        "name": "work",
        "id": "",
        "late": None,
        "seed": 99,
    }


@pytest.mark.parametrize("style", SAME_FILL)
@pytest.mark.usefixtures("in_process")
def test_a_right_reveal_gets_full_marks_in_any_form(style):
    marks = marks_of(SAME_FILL[style], "reveal")
    assert (marks.passed, marks.recursive, marks.notes) == (10, True, [])


@pytest.mark.usefixtures("in_process")
def test_a_fill_by_a_loop_gets_full_marks_and_a_remark():
    marks = marks_of(STYLES["looping"], "reveal")
    assert marks.passed == 10
    assert marks.fills_without_recursion


@pytest.mark.usefixtures("in_process")
def test_every_function_is_given_the_students_own_blocks():
    test = "    if finished =="
    source = GIVEN + PLAIN.replace(test, f"    assert isinstance(block, Block)\n{test}")
    assert marks_of(source, "block_status").passed == 10


@pytest.mark.usefixtures("in_process")
def test_the_key_to_the_symbols_is_shown_once_right_under_the_first_grid():
    source = RIGHT.replace("return any(", "return not any(")
    lines = report(marks_of(source, "has_unflagged_mines", "has_revealed_mine"))
    (place,) = [number for number, line in enumerate(lines) if KEY in line]
    heading, _one_row = lines[place - 2 : place]
    assert heading.split() == ["grid", "expected", "actual"]
    assert "has_revealed_mine" not in "".join(lines[:place])
    assert max(map(len, lines)) <= 80


def test_grids_too_wide_to_stand_side_by_side_stand_one_under_another():
    closed, revealed = "." * 32, "o" * 32
    failure = Failure(Call("reveal", [closed], (0, 0)), Answer(picture=(closed,)))
    words = feedback(TaskMarks(failure=failure)).splitlines()[1:7]
    assert list(map(str.strip, words)) == ["grid", closed, "expected", revealed, "actual", closed]


@pytest.mark.usefixtures("in_process")
def test_task_marks_one_function_and_the_exit_code_tells_of_it_alone():
    name = hand_in("block.revealed = True", "return")
    result = invoke("lab", "check", name, "--task", "fisher_yates", "--json")
    marks = json.loads(result.stdout)
    assert (result.exit_code, marks["total"], list(marks["tasks"])) == (0, 10, ["fisher_yates"])
    assert invoke("lab", "check", name, "--task", "reveal").exit_code == 1
    assert "block_status" in invoke("lab", "check", name, "--task", "flood").stderr


@pytest.mark.parametrize("name", ["Jos\u00e9 Silva.py", "-it's (1).py"])
@pytest.mark.usefixtures("in_process")
def test_a_suggested_command_can_be_pasted(name):
    started = invoke("lab", "start", "--", name).stdout
    checked = invoke("lab", "check", "--", hand_in(name=name)).stdout
    assert started.startswith(f"Wrote {name}.")
    for text in (started, checked):
        command = text.rpartition("msweep lab ")[2]
        _subcommand, pasted = shlex.split(command, posix=not platforms.WINDOWS)
        assert not pasted.startswith("-")
        assert Path(pasted.strip('"')).samefile(name)


def test_a_class_is_marked_whatever_is_handed_in():
    names = [
        hand_in(RIGHT, "def (", name="syntax.py"),
        hand_in(new="__import__('minesweeper')", name="game.py"),
        "missing.py",
        hand_in(new="def reveal(grid, row, col): print(row)", name="prints.py"),
    ]
    result = invoke("lab", "check", *names, "--json")
    students = json_lines(result.stdout)
    syntax, game, missing, prints = students
    assert result.exit_code == 1
    assert [each["file"] for each in students] == names
    assert [each["passed"] for each in students] == [0, 0, 0, 60]
    assert "syntax error on line" in syntax["error"]
    assert "imports minesweeper" in game["error"]
    assert "cannot be read" in missing["error"]
    assert [list(each)[-1] for each in students] == ["seed"] * 4
    assert (prints["printed"], prints["recursive"]) == (True, False)
