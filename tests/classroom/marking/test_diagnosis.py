"""What a student is told about a function that fails."""

import re

import pytest

from minesweeper.classroom.results.report import report
from tests.classroom.work import RIGHT, hand_in, marks_of
from tests.support import invoke

pytestmark = pytest.mark.usefixtures("in_process")


def failure_of(source, task):
    return marks_of(source, task).tasks[task].failure


def changed(old, new):
    assert old in RIGHT
    return RIGHT.replace(old, new, 1)


@pytest.mark.parametrize(
    ("task", "old", "new", "advice"),
    [
        ("reveal", "0 <= r < len(grid) and 0 <= c", "r < len(grid) and c", "negative index"),
        ("reveal", "(r, c) != (row, col)", "(r == row) != (c == col)", "four neighbours"),
        ("reveal", "or block.flagged", "or block.flagged or block.mines_around", "left closed"),
        ("reveal", '"Flood."', "grid[0][0].mines_around = 9", "may set revealed"),
        ("reveal", "block.revealed or", "block.is_open() or", "a name is wrong"),
        (
            "reveal",
            "def reveal(grid, row, col):",
            "def reveal(grid, row, col, seen=[]):\n    seen.append(0)\n    if seen[9:]: return",
            "earlier call",
        ),
        ("count_mines_around", "c < len(grid[0])", "c < len(grid)", "mixed up"),
        (
            "fisher_yates",
            "int(random() * (n - i))",
            "__import__('random').randrange(n - i)",
            "is never called",
        ),
        ("fisher_yates", "random() * (n - i)", "random() * (n - i - 1)", "biased"),
        (
            "fisher_yates",
            "range(n):\n        j = i + int(random() * (n - i))",
            "range(n - 1, 0, -1):\n        j = int(random() * (i + 1))",
            "go down from the end",
        ),
        (
            "available_flags",
            "def available_flags(grid):",
            "def available_flags(grid):\n    return max(left(grid), 0)\ndef left(grid):",
            "below 0",
        ),
        (
            "has_revealed_mine",
            "def has_revealed_mine(grid):",
            "def has_revealed_mine(grid):\n    grid[0][0].flagged = True",
            "may only read it",
        ),
    ],
)
def test_a_usual_slip_is_named_on_a_tiny_board(task, old, new, advice):
    failure = failure_of(changed(old, new), task)
    assert advice in failure.advice
    assert len("".join(failure.call.picture)) <= 4
    assert failure.call.size <= 3


@pytest.mark.parametrize(
    ("task", "old", "new"),
    [
        pytest.param("reveal", "around == 0", "around <= 1", id="stops at most numbers"),
        pytest.param("count_mines_around", "sum(grid[r]", "0 * sum(grid[r]", id="reads is_mine"),
        pytest.param("fisher_yates", "range(n)", "range(0)", id="has a call of random"),
        pytest.param("reveal", '"Flood."', "grid.revealed", id="misspells no field"),
    ],
)
def test_a_fault_that_only_resembles_a_usual_slip_gets_no_advice(task, old, new):
    assert failure_of(changed(old, new), task).advice == ""


def test_a_loop_that_never_ends_because_of_a_comparison_is_explained(monkeypatch):
    monkeypatch.setattr("minesweeper.classroom.students.student.LINES", 1000)
    source = "def fisher_yates(items, random):\n    i = 0\n    while i < 1:\n        i == i + 1\n"
    assert "Line 4 only compares" in failure_of(source, "fisher_yates").advice


@pytest.mark.parametrize("wrong", ["return 0", "raise NotImplementedError"])
def test_a_right_reveal_that_calls_a_wrong_function_names_that_function(wrong):
    source = changed("block.mines_around == 0", "count_mines_around(grid, row, col) == 0")
    failure = failure_of(f"{source}def count_mines_around(grid, row, col):\n    {wrong}", "reveal")
    assert failure.advice.startswith("It calls count_mines_around,")
    assert failure.absence == ""


def test_a_right_function_is_not_blamed_for_its_caller():
    source = changed("block.mines_around == 0", "count_mines_around(grid, row, col) >= 0")
    assert "goes on from a number" in failure_of(source, "reveal").advice


def test_a_failure_shows_expected_beside_actual_and_costs_only_its_own_marks():
    result = invoke("lab", "check", hand_in("block.revealed or block.flagged", "block.revealed"))
    assert result.exit_code == 1
    assert re.search(r"grid +expected +actual\n +x +x +o\n", result.stdout)
    assert result.stdout.count("10/10") == 6


def test_the_failing_call_shows_the_first_lines_that_it_printed():
    name = hand_in('"Flood."', "for n in range(99): print(n, len(grid), '\\x1b[2J')\n    return")
    report = invoke("lab", "check", name, "--task", "reveal").stdout
    assert re.findall(r"(?m)^ +(\d+) 1 \\x1b\[2J$", report) == list("01234")


@pytest.mark.usefixtures("in_process")
def test_a_report_never_shows_two_equal_answers_as_the_failure():
    source = "def fisher_yates(items, random): items.reverse()"
    text = "\n".join(report(marks_of(source, "fisher_yates")))
    assert "The result is right, but it never calls the random it is given." in text
    assert "actual" not in text
