"""Marks as files: a gradebook, a report for each student, and results for Gradescope.

Each kind of file opens with the same words every time. Only a file that opens so is ever written over.
"""

import csv
import io
import json
import os
import re
from collections.abc import Sequence
from typing import NamedTuple

from minesweeper.classroom.lab.cases import HALF
from minesweeper.classroom.lab.marking import Marks
from minesweeper.classroom.lab.quality import CHECKS
from minesweeper.classroom.lab.reports import feedback, remarks, report
from minesweeper.storage.files import check_replaceable, file_error, make_folder, write_atomically
from minesweeper.text import show_name

_BOM = "\ufeff"  # without it, Excel does not read UTF-8
_REPORT_OPENING = "Minesweeper exercise: the marks of "
_RESULTS_OPENING = '{\n  "output": "Marked by msweep.'


class Exports(NamedTuple):
    """Where each is to go, if it is wanted."""

    gradebook: str | None
    reports: str | None
    gradescope: str | None

    def check(self, students: Sequence[str], tasks: Sequence[str]) -> None:
        """Refuse a place that cannot be used, before any time is spent on marking."""
        if self.gradebook is not None:
            check_replaceable(self.gradebook, _BOM + _csv([_heading(tasks)]))
        if self.gradescope is not None:
            check_replaceable(self.gradescope, _RESULTS_OPENING)
        if self.reports is not None and os.path.isdir(self.reports):
            for name in _report_names(self.reports, students):
                check_replaceable(name, _REPORT_OPENING)
        elif self.reports is not None and os.path.lexists(self.reports):
            raise file_error(self.reports, "is not a folder; choose another name for the feedback")
        places = [os.path.realpath(name) for name in self if name is not None]
        if len(set(places)) < len(places):
            raise file_error(
                max(places, key=places.count), "is named for two outputs; give each its own"
            )

    def write(self, everyone: Sequence[Marks]) -> None:
        if self.gradebook is not None:
            write_atomically(
                self.gradebook,
                _BOM + _csv([_heading(list(everyone[0].tasks)), *map(_row, everyone)]),
            )
        if self.gradescope is not None:
            write_atomically(self.gradescope, json.dumps(_results(everyone[0]), indent=2) + "\n")
        if self.reports is not None:
            make_folder(self.reports)
            names = _report_names(self.reports, [marks.student for marks in everyone])
            for name, marks in zip(names, everyone, strict=True):
                lines = [
                    _REPORT_OPENING + show_name(marks.student),
                    f"File: {show_name(marks.file)}",
                    "",
                ]
                write_atomically(name, "\n".join([*lines, *report(marks), ""]))


def _report_names(folder: str, students: Sequence[str]) -> list[str]:
    """Names that every platform takes, and that differ even where capitals do not count."""
    names: dict[str, str] = {}
    for student in students:
        stem = re.sub(r'[\\/:*?"<>|]', "_", show_name(student)).lstrip(".")
        stem = re.sub(
            r"(?i)^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", r"\1_", stem
        )  # Windows' devices
        stem = stem.encode()[:200].decode(errors="ignore")
        name, number = f"{stem}.txt", 1
        while name.casefold() in names:
            number += 1
            name = f"{stem} ({number}).txt"
        names[name.casefold()] = os.path.join(folder, name)
    return list(names.values())


def _heading(tasks: Sequence[str]) -> list[object]:
    return ["student", "file", "public", "private", "passed", *tasks, *CHECKS, "notes"]


def _row(marks: Marks) -> list[object]:
    notes = [*remarks(marks)]
    if not marks.trouble:
        notes += [f"{check}: {fault}" for check, fault in marks.quality.items() if fault]
    if marks.fills_without_recursion:
        notes.append("reveal uses no recursion")
    return [
        *map(_as_text, (marks.student, marks.file)),
        *(marks.public, marks.private, marks.passed),
        *(task.passed for task in marks.tasks.values()),
        *("false" if fault else "true" for fault in marks.quality.values()),
        _as_text("; ".join(note.removesuffix(".") for note in notes)),
    ]


def _as_text(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running it as a formula."""
    shown = show_name(text)
    return f"'{shown}" if shown.lstrip().startswith(("=", "+", "-", "@")) else shown


def _csv(rows: Sequence[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def _results(marks: Marks) -> dict[str, object]:
    """Nothing that the student sees before the marks are published tells of a private case."""
    tests: list[dict[str, object]] = []
    for name, task in marks.tasks.items():
        public, private = (feedback(task), "") if task.public < HALF else ("", feedback(task))
        for half, score, output, visibility in [
            ("public", task.public, public, "visible"),
            ("private", task.private, private, "after_published"),
        ]:
            test = {"name": f"{name}: {half} cases", "score": score, "max_score": HALF}
            tests.append(test | {"output": output, "visibility": visibility})
    for check, fault in marks.quality.items():
        status = "failed" if fault else "passed"
        tests.append(
            {
                "name": f"Code quality: {check}",
                "status": status,
                "output": fault,
                "visibility": "visible",
            }
        )
    return {"output": "\n".join(["Marked by msweep.", *remarks(marks)]), "tests": tests}
