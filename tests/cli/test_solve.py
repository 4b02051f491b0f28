import json
import subprocess
from pathlib import Path

import pytest

from minesweeper import EASY, HARD, best_move
from tests.support import MSWEEP, PIPES, Bot, invoke, msweep


def test_solve_answers_each_json_line_as_it_arrives():
    bot = Bot(EASY, seed=7)
    moved, hinted, paused = bot("r 4 4"), bot("hint"), bot("pause")
    with subprocess.Popen([*MSWEEP, "solve", "-", "--json"], text=True, **PIPES) as process:

        def answer(reply):
            print(json.dumps(reply), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        assert answer(moved)["hint"] == hinted["hint"]
        assert answer(hinted)["hint"] == hinted["hint"]
        assert "'board'" in answer(paused)["error"]["message"]
    assert process.returncode == 1


def test_solve_reads_what_play_prints():
    board = msweep("play", "--hard", "--seed", 7, "--quiet", stdin="r 8 15").stdout
    solved = json.loads(msweep("solve", "-", "--json", stdin=board).stdout)
    bot = Bot(HARD, seed=7)
    bot("r 8 15")
    assert solved["odds"] == bot("odds")["odds"]
    assert solved["exact"]
    assert tuple(solved["hint"]["cell"]) == best_move(bot.session.game.position).cell


def solve(text, *options):
    Path("p").write_text(text)
    return invoke("solve", "p", *options)


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("1##\n1##", ["--mines=2"], "50%"),
        ("1#", ["--mines=1"], "Every safe cell is open"),
        ("3 3 1\n. 1 #\n. 1 1\n. . .", [], "Every safe cell is open"),
        ("2 2 1\n##\n##", [], "25%"),
        ("2 2 1\n##\n##", ["--mines=3"], "75%"),
    ],
)
def test_the_total_comes_from_the_option_or_else_from_the_file(text, options, words):
    result = solve(text, *options)
    assert result.exit_code == 0
    assert words in result.stdout


def test_a_position_with_no_total_is_a_usage_error():
    result = solve("1##\n1##")
    assert result.exit_code == 2
    assert "add --mines N" in result.stderr


@pytest.mark.parametrize(
    ("text", "mines", "cause"),
    [("1##\n2##", 2, "the 1 at (0, 0) and the 2 at (1, 0)"), ("1#", 99, "a total of 99")],
)
def test_an_impossible_position_is_refused_with_its_cause(text, mines, cause):
    result = solve(text, "--mines", mines)
    assert result.exit_code == 1
    assert cause in result.stderr
