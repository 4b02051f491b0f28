"""A diagnosis is right or absent."""

import re

import pytest

from tests.classroom.styles import GIVEN, PLAIN
from tests.classroom.work import RIGHT, hand_in, marks_of
from tests.support import invoke

pytestmark = pytest.mark.usefixtures("in_process")


def failure_of(source, task):
    return marks_of(source, task).tasks[task].failure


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
        (
            "(r, c) != (row, col)",
            "(r == row) != (c == col)",
            "count_mines_around reveal",
            "four neighbours",
        ),
        ("block.revealed or block.flagged", "block.flagged", "reveal", "base case is missing"),
        ("block.revealed or block.flagged", "block.revealed", "reveal", "through flags"),
        ("not block.is_mine and block", "block", "reveal", "from a mine"),
        ("i + int(random() * (n - i))", "int(random() * n)", "fisher_yates", "biased"),
        (
            "int(random() * (n - i))",
            "__import__('random').randrange(n - i)",
            "fisher_yates",
            "is not called",
        ),
        ("block.revealed = True", "block.reveal = True; return", "reveal", "nothing is revealed"),
        (
            "            reveal(grid",
            "            return reveal(grid",
            "reveal",
            "return on line 39 ends the loop",
        ),
        ('"Flood."', "grid[0][0].mines_around = 9", "reveal", "grid is changed"),
        ("grid[r][c].is_mine", "grid[r][c].mines_around", "count_mines_around", "not set yet"),
        ("block.revealed or", "block.is_open() or", "reveal", "a name is wrong"),
        (
            "def reveal(grid, row, col):",
            "def reveal(grid, row, col, seen=[]):\n    seen.append(0)\n    if seen[9:]: return",
            "reveal",
            "earlier call",
        ),
        ("finished and block.is_mine", "finished", "block_status", "a mine's status"),
        (
            "sum(b.flagged for",
            "sum(b.flagged and b.is_mine for",
            "available_flags",
            "left uncounted",
        ),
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
def test_a_usual_slip_is_named_on_a_tiny_board(old, new, tasks, slip):
    assert old in RIGHT
    for marks in marks_of(RIGHT.replace(old, new, 1), *tasks.split()).tasks.values():
        call, _, advice, _ = marks.failure
        assert advice.startswith("Probably") and slip in advice
        assert len("".join(call.picture)) <= 4 and call.size <= 3


@pytest.mark.parametrize(
    ("old", "new", "task"),
    [
        ("mines_around == 0", "mines_around <= 1", "reveal"),  # it does stop at most numbers
        ("range(col - 1, col + 2)", "range(col - 1, col + 1)", "reveal"),
        (
            "c < len(grid[0])",
            "c <= len(grid[0])",
            "count_mines_around",
        ),  # no rows and columns are mixed up
        ('"Flood."', "return reveal(grid, row, col)", "reveal"),  # it has its base cases
        (
            "sum(grid[r][c].is_mine",
            "0 * sum(grid[r][c].is_mine",
            "count_mines_around",
        ),  # it reads is_mine
        ("range(n)", "range(n - 2)", "fisher_yates"),  # it does call random
        ('"Flood."', "grid.revealed", "reveal"),  # no field is misspelt
    ],
)
def test_a_fault_that_only_resembles_a_usual_slip_gets_no_diagnosis(old, new, task):
    assert failure_of(RIGHT.replace(old, new, 1), task).advice == ""


@pytest.mark.parametrize("wrong", ["return 0", "raise NotImplementedError"])
def test_a_right_reveal_that_calls_a_wrong_function_names_that_function(wrong):
    source = RIGHT.replace("block.mines_around == 0", "count_mines_around(grid, row, col) == 0")
    failure = failure_of(f"{source}def count_mines_around(grid, row, col):\n    {wrong}", "reveal")
    assert failure.advice.startswith("It calls count_mines_around,") and not failure.unwritten


def test_a_right_function_is_not_blamed_for_its_caller():
    source = RIGHT.replace("block.mines_around == 0", "count_mines_around(grid, row, col) >= 0")
    assert "must stop at a number" in failure_of(source, "reveal").advice


def test_neighbours_taken_for_blocks_are_said_to_be_pairs():
    old = "for r, c in neighbours(grid, row, col):\n        if grid[r][c].is_mine"
    source = GIVEN + PLAIN.replace(
        old, "for block in neighbours(grid, row, col):\n        if block.is_mine"
    )
    assert "(row, col) pairs" in failure_of(source, "count_mines_around").advice


def test_a_leftover_raise_is_named_by_its_line():
    failure = failure_of(RIGHT + "    raise NotImplementedError", "reveal")
    assert "delete line 40" in failure.advice and not failure.unwritten


def test_a_failure_shows_expected_beside_actual_and_costs_only_its_own_marks():
    result = invoke("lab", "check", hand_in("block.revealed or block.flagged", "block.revealed"))
    assert result.exit_code == 1 and re.search(
        r"grid +expected +actual\n +x +x +o\n", result.stdout
    )
    assert result.stdout.count("10/10") == 6


def test_the_failing_call_shows_the_first_lines_that_it_printed():
    name = hand_in('"Flood."', "for n in range(99): print(n, len(grid), '\\x1b[2J')\n    return")
    report = invoke("lab", "check", name, "--task", "reveal").stdout
    assert re.findall(r"(?m)^ +(\d+) 1 \\x1b\[2J$", report) == list("01234")
