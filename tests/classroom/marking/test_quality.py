"""The checks of the quality of a student's code."""

import pytest

from tests.classroom.styles import TIDY
from tests.classroom.work import marks_of

pytestmark = pytest.mark.usefixtures("in_process")


@pytest.mark.parametrize(
    ("old", "new", "check", "words"),
    [
        ("neighbours(grid: Grid", "neighbours(grid, *, x=0", "given_code_unchanged", "neighbours"),
        ("def has_revealed_mine(grid", "def has_revealed_mine(g", "given_code_unchanged", "has_"),
        ("    left = 0", "    left = 0; print(left)", "no_prints", "prints"),
        ("def reveal(", "def helper(): pass\ndef reveal(", "helpers_documented", "helper"),
        ("    left = 0", "    left = flagsLeft = 0", "snake_case", "flagsLeft"),
    ],
)
def test_a_fault_is_told_with_its_line_and_costs_no_cases(old, new, check, words):
    line = TIDY[: TIDY.index(old)].count("\n") + 1
    marks = marks_of(TIDY.replace(old, new), "available_flags")
    assert marks.passed == 10
    assert list(marks.faults_of_quality) == [check]
    assert words in marks.quality[check]
    assert f"line {line}" in marks.quality[check]


def test_a_change_inside_a_given_helper_is_a_fault():
    marks = marks_of(TIDY.replace("(r, c) != (row, col)", "(row, col) != (r, c)"), "fisher_yates")
    assert marks.quality["given_code_unchanged"].startswith("changes to neighbours")


HARMLESS = """
MOST = 8
Cell = tuple[int, int]

# Adds one.
def add_one(n):
    return n + 1

def nothing():
    'Does nothing.'

if __name__ == '__main__':
    print(MOST)
"""


def test_comments_constants_and_a_main_block_are_no_faults():
    source = TIDY.replace("from dataclasses", "import math\nfrom dataclasses")
    source = source.replace("up to eight", "eight") + HARMLESS
    assert marks_of(source, "available_flags").faults_of_quality == {}
