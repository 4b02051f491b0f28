"""A mark that has a surprising cause comes with a note."""

import re

import pytest

from minesweeper.classroom.results.report import feedback, report
from tests.classroom.styles import GIVEN, STARTER
from tests.classroom.work import marks_of, notebook

pytestmark = pytest.mark.usefixtures("in_process")

QUICK = "has_revealed_mine"
ANSWER = f"def {QUICK}(grid):\n    return any(b.is_mine and b.revealed for b in sum(grid, []))\n"
STUB = f"def {QUICK}(grid):\n    raise NotImplementedError\n"
BROKEN = ANSWER.replace("(grid):", "(grid)")
NEAR_MISS = ANSWER.replace(QUICK, "hasRevealedMine")
SKIPPED = f"{QUICK} is skipped: it has a syntax error on line 3: expected ':'."
ASKED = f"hasRevealedMine on line 1 is not marked: is it meant to be {QUICK}?"
NEARLY = f"{QUICK} is missing from the file, which has hasRevealedMine."


@pytest.mark.parametrize(
    ("source", "notes", "told"),
    [
        (
            ANSWER + STUB,
            [f"{QUICK} is defined on line 1 and line 3: the last counts."],
            f"{QUICK} is replaced by the unwritten one on line 3.",
        ),
        (STUB + ANSWER, [], ""),
        (STUB + BROKEN, [f"{SKIPPED} The one on line 1 counts."], SKIPPED),
        (ANSWER + BROKEN, [f"{SKIPPED} The one on line 1 counts."], ""),
        (NEAR_MISS, [ASKED], NEARLY),
        (NEAR_MISS + STUB, [ASKED], NEARLY),
        (NEAR_MISS + ANSWER, [], ""),
        (ANSWER.replace(QUICK, f"test_{QUICK}"), [], f"{QUICK} is missing from the file."),
    ],
    ids=range(8),
)
def test_a_mark_with_a_surprising_cause_has_a_note(source, notes, told):
    marks = marks_of(source, QUICK)
    assert marks.notes == notes
    assert feedback(marks.tasks[QUICK]) == told
    assert marks.passed == (0 if told else 10)


def test_the_handout_alone_has_no_notes():
    assert marks_of(STARTER).notes == []


def test_every_line_of_a_notebook_is_named_by_its_cell():
    old_attempt = f"def {QUICK}(grid):\n    isMine == 1\n    print(isMine := 1)"
    source = notebook(GIVEN, ANSWER, old_attempt, "\n1 / 0", "x = 1\nif x:\ndef helper(): pass")
    text = " ".join(" ".join(report(marks_of(source, QUICK))).split())
    assert "on line 1 of code cell 2 and line 1 of code cell 3: the last counts" in text
    assert "The statement on line 2 of code cell 4 is skipped" in text
    assert "(line 2 of code cell 3)." in text
    assert "Line 2 of code cell 3 only compares" in text
    assert "helper (line 3 of code cell 5)" in text
    assert re.findall(r"(?i)line \d+\b(?! of code cell)", text) == []
