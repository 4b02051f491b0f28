import json
import subprocess
from pathlib import Path

import pytest

from tests.support import MSWEEP, PIPES, invoke, json_lines, msweep


def test_solve_answers_each_json_line_as_it_arrives():
    replies = msweep("play", "--seed", 7, "--json", stdin="r 4 4\nhint\npause").stdout.splitlines(
        keepends=True
    )
    with subprocess.Popen([*MSWEEP, "solve", "-", "--json"], text=True, **PIPES) as process:
        answers = []
        for line in replies[1:]:
            process.stdin.write(line)
            process.stdin.flush()
            answers.append(json.loads(process.stdout.readline()))
    assert answers[0]["hint"] == answers[1]["hint"] == json.loads(replies[2])["hint"]
    assert "'board'" in answers[2]["error"]["message"] and process.returncode == 1


def test_solve_reads_what_play_prints():
    board = msweep("play", "--hard", "--seed", 7, "--quiet", stdin="r 8 15").stdout
    *_, hint, odds = json_lines(
        msweep("play", "--hard", "--seed", 7, "--json", stdin="r 8 15\nhint\nodds").stdout
    )
    solved = json.loads(msweep("solve", "-", "--json", stdin=board).stdout)
    assert solved == {"hint": hint["hint"], "odds": odds["odds"], "exact": True}


@pytest.mark.parametrize(
    ("rows", "options", "code", "words"),
    [
        ("1##\n1##", ["--mines=2"], 0, "50%"),
        ("1#", ["--mines=1"], 0, "Every safe cell is open"),
        ("1##\n1##", [], 2, "--mines"),
        ("1##\n2##", ["--mines=2"], 1, "the 1 at (0, 0) and the 2 at (1, 0)"),
        ("1#", ["--mines=99"], 1, "a total of 99"),
    ],
)
def test_solve(rows, options, code, words):
    Path("p").write_text(rows)
    result = invoke("solve", "p", *options)
    assert result.exit_code == code and words in result.output
