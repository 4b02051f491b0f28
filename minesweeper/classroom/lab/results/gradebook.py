"""A class's marks as a CSV file for a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from minesweeper.classroom.calls import TASKS
from minesweeper.classroom.lab.marking.marks import Marks
from minesweeper.classroom.lab.results.student_report import remarks
from minesweeper.classroom.quality import CHECKS
from minesweeper.text import show_name

# Without this at its start, Excel does not read a file as UTF-8.
_BOM = "\ufeff"
# A new column goes at the end. So the gradebook of an earlier version lacks only the last few.
_LATER_HEADINGS = ("name", "id", "late", "seed")


def is_gradebook(text: str) -> bool:
    """Whether a text's first line has our headings, and no others.

    Only the words count, since a spreadsheet may save them with other quotes and separators.
    """
    first_line, _, _ = text.partition("\n")
    words = re.findall(r"\w+", first_line)
    headings = _headings(word for word in words if word in TASKS)
    fewest = len(headings) - len(_LATER_HEADINGS)
    return len(words) >= fewest and words == headings[: len(words)]


def gradebook_text(everyone: Sequence[Marks], seed: int) -> str:
    """A row of headings, and a row for each student. ``seed`` is that of the private cases."""
    text = io.StringIO()
    writer = csv.DictWriter(text, fieldnames=_headings(everyone[0].tasks))
    writer.writeheader()
    writer.writerows(_row(marks, seed) for marks in everyone)
    return _BOM + text.getvalue()


def _headings(tasks: Iterable[str]) -> list[str]:
    first_headings = ["student", "file", "public", "private", "passed"]
    return [*first_headings, *tasks, *CHECKS, "notes", *_LATER_HEADINGS]


def _row(marks: Marks, seed: int) -> dict[str, object]:
    """One student's row of the gradebook, by heading."""
    return {
        "student": _as_text(marks.owner.student),
        "file": _as_text(marks.file),
        "public": marks.public,
        "private": marks.private,
        "passed": marks.passed,
        **{name: task.passed for name, task in marks.tasks.items()},
        **{check: _as_word(check not in marks.faults_of_quality) for check in CHECKS},
        "notes": _as_text(_notes(marks)),
        "name": _as_text(marks.owner.name),
        "id": marks.owner.id,
        "late": _as_word(marks.owner.late),
        "seed": seed,
    }


def _notes(marks: Marks) -> str:
    """All the notes on a student's work, joined to fit one cell of the gradebook."""
    notes = remarks(marks)
    # The quality of a file that cannot be marked is not worth a note.
    if not marks.trouble:
        notes += [f"{check}: {fault}" for check, fault in marks.faults_of_quality.items()]
    if marks.fills_without_recursion:
        notes.append("reveal uses no recursion")
    return "; ".join(note.removesuffix(".") for note in notes)


def _as_word(truth: bool) -> str:
    return "true" if truth else "false"


def _as_text(text: str) -> str:
    """Text for a spreadsheet. An apostrophe keeps it from being run as a formula."""
    shown = show_name(text)
    looks_like_formula = shown.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{shown}" if looks_like_formula else shown
