import doctest
import json
import re
from pathlib import Path

import pytest

from minesweeper.classroom import starter
from minesweeper.classroom.lab.answers import ANSWERS, expected
from minesweeper.classroom.lab.cases import all_cases
from minesweeper.classroom.lab.marking import mark
from minesweeper.classroom.lab.slips import SLIPS, attempt
from minesweeper.classroom.students.calls import TASKS, Call
from minesweeper.classroom.students.student import Student
from tests.classroom.work import hand_in
from tests.cli.test_pipes import script
from tests.support import invoke, json_lines, msweep

CASES = all_cases(0)
PUBLIC = {task: [case for case in cases if case.public] for task, cases in CASES.items()}


def passes(function, case):
    return all(attempt(function, call).same(expected(call)) for call in case.calls)


def test_start_writes_an_exercise_with_no_answers_and_never_overwrites():
    assert invoke("lab", "start", "s.py").exit_code == 0
    assert mark("s.py", CASES, explain=False).passed == 0
    assert invoke("lab", "check", "s.py").stdout.count("is unwritten") == 7
    Path("s.py").write_text("mine")
    assert (invoke("lab", "start", "s.py").exit_code, Path("s.py").read_text()) == (1, "mine")
    assert invoke("lab", "start", "no/such.py").exit_code == 1


def test_the_starters_examples_are_right():
    runner = doctest.DocTestRunner()
    for test in doctest.DocTestFinder().find(starter, extraglobs=ANSWERS):
        runner.run(test)
    assert runner.failures == 0 and runner.tries > 9


def test_a_right_file_gets_full_marks_without_the_helpers():
    result = invoke("lab", "check", hand_in(), "--json", "--seed", 99)
    assert result.exit_code == 0
    assert json.loads(result.stdout) == {
        **{"file": "work.py", "passed": 70, "total": 70, "public": 35, "private": 35},
        **{
            "printed": False,
            "recursive": True,
            "tasks": {task: {"passed": 10, "total": 10} for task in TASKS},
        },
    }


def test_only_the_private_cases_depend_on_the_seed_and_no_grid_is_over_9x9():
    assert all_cases(0) == CASES
    for task, cases in all_cases(1).items():
        assert [one == other for one, other in zip(cases, CASES[task], strict=True)] == [True] * 5 + [
            False
        ] * 5
        assert all(
            max([len(call.picture), *map(len, call.picture)]) <= 9 for case in cases for call in case.calls
        )


@pytest.mark.parametrize("task", TASKS)
def test_the_public_cases_alone_catch_every_known_slip(task):
    for slip, wrong in SLIPS[task]:
        assert not all(passes(wrong, case) for case in PUBLIC[task]), slip


@pytest.mark.parametrize("constant", [None, True, False, 0, 1, "HIDDEN"])
def test_a_constant_answer_earns_nothing(constant):
    assert not any(passes(lambda *_: constant, case) for cases in CASES.values() for case in cases)


@pytest.mark.parametrize(
    ("old", "new", "tasks", "slip"),
    [
        (
            "0 <= r < len(grid) and 0 <= c",
            "r < len(grid) and c",
            "count_mines_around reveal",
            "negative index",
        ),
        ("grid[r][c].is_mine", "grid[c][r].is_mine", "count_mines_around", "mixed up"),
        ("(r, c) != (row, col)", "(r == row) != (c == col)", "count_mines_around reveal", "four neighbours"),
        ("block.revealed or block.flagged", "block.flagged", "reveal", "base case is missing"),
        ("block.revealed or block.flagged", "block.revealed", "reveal", "through flags"),
        ("not block.is_mine and block", "block", "reveal", "from a mine"),
        ("i + int(random() * (n - i))", "int(random() * n)", "fisher_yates", "biased"),
        ("int(random() * (n - i))", "__import__('random').randrange(n - i)", "fisher_yates", "is not called"),
        ("block.revealed = True", "block.reveal = True; return", "reveal", "nothing is revealed"),
        ("block.revealed or", "block.is_open() or", "reveal", "a name is wrong"),
        (
            "def reveal(grid, row, col):",
            "def reveal(grid, row, col, seen=[]):\n    seen.append(0)\n    if seen[9:]: return",
            "reveal",
            "earlier call",
        ),
        ("finished and block.is_mine", "finished", "block_status", "a mine's status"),
        ("sum(b.flagged for", "sum(b.flagged and b.is_mine for", "available_flags", "left uncounted"),
        (
            "any(b.is_mine and not b.flagged for row in grid for b in row)",
            "available_flags(grid) > 0",
            "has_unflagged_mines",
            "count of flags",
        ),
        (
            "def has_revealed_mine(grid):",
            "def has_revealed_mine(grid):\n    grid[0][0].flagged = True",
            "has_revealed_mine",
            "grid is changed",
        ),
        (
            "return any(b.is_mine and b.revealed",
            "any(b.is_mine and b.revealed",
            "has_revealed_mine",
            "return is missing",
        ),
        (
            "return any(b.is_mine and b.revealed",
            "return sum(b.is_mine and b.revealed",
            "has_revealed_mine",
            "must be a bool",
        ),
    ],
)
def test_a_usual_slip_is_named_on_a_tiny_board_and_costs_only_its_own_marks(old, new, tasks, slip):
    marks = mark(hand_in(old, new), PUBLIC, explain=True)
    assert [task for task in TASKS if marks.tasks[task] < 5] == tasks.split() == list(marks.failures)
    for failure in marks.failures.values():
        assert slip in failure.slip
        assert len("".join(failure.call.picture)) <= 4 and failure.call.size <= 3


def test_a_failure_shows_expected_beside_actual():
    result = invoke("lab", "check", hand_in("block.revealed or block.flagged", "block.revealed"))
    assert result.exit_code == 1 and re.search(r"grid +expected +actual\n +x +x +o\n", result.stdout)


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        ("while True: pass", "Overrun"),
        ("while True:\n        try:\n            while True: pass\n        except: pass", "Overrun"),
        ("import threading; threading.Event().wait()", "Overrun"),
        ("import sys; sys.exit()", "SystemExit"),
        ("import os; os._exit(0)", "Died"),
        ("input()", "AskedForInput"),
        ("bytearray(2**31)", "MemoryError"),
    ],
)
def test_an_accident_costs_only_the_cases_that_it_touches(body, kind, monkeypatch):
    monkeypatch.setattr("minesweeper.classroom.students.student._CALL_SECONDS", 0.05)
    old = "def available_flags(grid):"
    name = hand_in(old, f"def accident():\n    {body}\n\n{old}\n    if len(grid) == 4: accident()")
    cases = PUBLIC | {"available_flags": PUBLIC["available_flags"][1:]}
    assert mark(name, cases, explain=False).passed == 33
    with Student(name) as student:
        assert student.call(Call("available_flags", ["."] * 4)).kind == kind


def test_sleeping_and_setting_up_output_cost_no_marks():
    setup = "import sys, time; sys.stdout.reconfigure(encoding='utf-8'); time.sleep(99)"
    assert mark(hand_in(new=setup), PUBLIC, explain=False).passed == 35


def test_a_class_is_marked_whatever_is_handed_in():
    endings = [
        "def (",
        "raise SystemExit",
        "input()",
        "def f():\n    import minesweeper",
        "__import__('minesweeper')",
    ]
    names = [hand_in(new=ending, name=f"{number}.py") for number, ending in enumerate(endings)]
    printing = "def reveal(grid, row, col): print(row)"
    names += ["missing.py", hand_in(new=printing, name="prints.py"), hand_in()]
    result = invoke("lab", "check", *names, "--json")
    marks = json_lines(result.stdout)
    assert result.exit_code == 1 and [each["file"] for each in marks] == names
    assert [each["passed"] for each in marks] == [0, 0, 0, 0, 0, 0, 60, 70]
    causes = [
        "syntax error on line",
        "calls exit",
        "input()",
        "imports minesweeper",
        "imports minesweeper",
        "cannot be read",
    ]
    assert all(cause in each["error"] for cause, each in zip(causes, marks, strict=False))
    assert (marks[6]["printed"], marks[6]["recursive"]) == (True, False)
    assert "3 files: 1 with full marks, mean 43.3 of 70." in invoke("lab", "check", *names[-3:]).stdout


def test_lab_play_is_the_real_game():
    moves = "\n".join(["f 0 0", "f 0 0", "undo", "undo", *script("easy", ".")])
    played = msweep("lab", "play", hand_in(), "--seed", 1, stdin=moves)
    assert "You won!" in played.stdout and played.stdout == msweep("play", "--seed", 1, stdin=moves).stdout
    assert invoke("lab", "play", "work.py", "--rows=99", "--cols=99", "--mines=1").exit_code == 2


@pytest.mark.parametrize("task", TASKS)
def test_lab_play_says_which_function_fails(task):
    played = msweep("lab", "play", hand_in(new=f"def {task}(*_): pass"), "--seed", 1, stdin="r 4 4")
    assert played.returncode == 1 and f"its {task} gives a wrong result" in played.stderr
