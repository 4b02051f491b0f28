"""Marks as files: a gradebook, a report for each student, and results for Gradescope.

Nothing is lost to an output. A file of another kind in its place is refused. An earlier output is
first copied aside, unless the new one is the very same.
"""

import csv
import io
import json
import os
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from minesweeper.classroom.lab.finding.download_names import Owner, System, owner_of
from minesweeper.classroom.lab.marking.cases import HALF
from minesweeper.classroom.lab.marking.marker import Marks, TaskMarks
from minesweeper.classroom.lab.marking.quality import CHECKS
from minesweeper.classroom.lab.results.backups import keep_aside, would_be_lost
from minesweeper.classroom.lab.results.student_report import feedback, remarks, report
from minesweeper.files import (
    check_unused,
    file_error,
    make_folder,
    read_text,
    write_atomically,
)
from minesweeper.text import show_name

# Without this at its start, Excel does not read a file as UTF-8.
_BOM = "\ufeff"
_REPORT_TITLE = "Minesweeper exercise: the marks of"
_RESULTS_TITLE = "Marked by msweep."
# What tells an earlier output of each kind, even after a teacher has edited it. A spreadsheet may
# save the gradebook's headings with other quotes and separators, and with more between them.
_SIGN_OF_GRADEBOOK = re.compile(r"\bstudent\b.{0,2000}\bpassed\b", re.IGNORECASE)
_SIGN_OF_REPORT = re.compile(rf"{_REPORT_TITLE}|[0-9] cases pass")
_SIGN_OF_RESULTS = re.compile(re.escape(_RESULTS_TITLE))
_LONGEST_NAME_IN_BYTES = 200
_NOT_IN_FILE_NAMES = re.compile(r'[\\/:*?"<>|]')
_WINDOWS_DEVICE = re.compile(r"(?i)^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)")


class Exports(NamedTuple):
    """Where each output is to go, if it is wanted."""

    gradebook: str | None
    reports: str | None
    gradescope: str | None

    def check(self, owners: Sequence[Owner]) -> None:
        """Refuse a place that cannot be used, before any time is spent on marking."""
        if self.gradebook is not None:
            _check_place(self.gradebook, _SIGN_OF_GRADEBOOK)
        if self.gradescope is not None:
            _check_place(self.gradescope, _SIGN_OF_RESULTS)
        if self.reports is not None:
            _check_report_folder(self.reports, owners)
        # No two outputs may go to one place.
        names = [self.gradebook, self.reports, self.gradescope]
        places = [os.path.realpath(name) for name in names if name is not None]
        for place in places:
            if places.count(place) > 1:
                raise file_error(place, "is named for two outputs; give each its own")

    def write(self, everyone: Sequence[Marks], warn: Callable[[str], None]) -> None:
        """Copy earlier outputs aside, and write the new ones. ``warn`` is told of the copies."""
        outdated = []
        if self.reports is not None:
            make_folder(self.reports)
            outdated = _outdated_reports(self.reports, [marks.owner for marks in everyone])
        text_by_path = self._texts(everyone)
        at_risk = [path for path, text in text_by_path.items() if would_be_lost(path, text)]
        keep_aside(at_risk + outdated, warn)
        for path in outdated:
            os.remove(path)
        for path, text in text_by_path.items():
            write_atomically(path, text)

    def _texts(self, everyone: Sequence[Marks]) -> dict[str, str]:
        """The text of each file to write, by its path."""
        texts = {}
        if self.gradebook is not None:
            texts[self.gradebook] = _gradebook(everyone)
        if self.gradescope is not None:
            # Gradescope marks one student at a time.
            texts[self.gradescope] = json.dumps(_results(everyone[0]), indent=2) + "\n"
        if self.reports is not None:
            paths = _report_paths(self.reports, [marks.owner for marks in everyone])
            for path, marks in zip(paths, everyone, strict=True):
                texts[path] = _report_text(marks)
        return texts


def _check_place(path: str, sign: re.Pattern[str]) -> None:
    """Refuse a path unless it is free, or holds an earlier output with this sign in it."""
    if not _is_earlier_output(path, sign):
        check_unused(path)


def _is_earlier_output(path: str, sign: re.Pattern[str]) -> bool:
    return os.path.isfile(path) and sign.search(read_text(path)) is not None


def _check_report_folder(folder: str, owners: Sequence[Owner]) -> None:
    """Refuse a folder in which a report would replace something other than an earlier report."""
    if os.path.isdir(folder):
        for path in _report_paths(folder, owners):
            _check_place(path, _SIGN_OF_REPORT)
    elif os.path.lexists(folder):
        raise file_error(folder, "is not a folder; choose another name for the feedback")


def _outdated_reports(folder: str, owners: Sequence[Owner]) -> list[str]:
    """The paths of earlier reports on these students, under names that no new report has.

    A Canvas student's report is named after their best file, so a later upload can change its name.
    """
    ids = {(owner.system, owner.id) for owner in owners if owner.id}
    new_paths = set(_report_paths(folder, owners))
    outdated = []
    for name in sorted(os.listdir(folder)):
        path = os.path.join(folder, name)
        owner = owner_of(name)
        if path in new_paths or (owner.system, owner.id) not in ids:
            continue
        if name.endswith(".txt") and _is_earlier_output(path, _SIGN_OF_REPORT):
            outdated.append(path)
    return outdated


def _report_paths(folder: str, owners: Sequence[Owner]) -> list[str]:
    """A path for each student's report. A name that is taken gets a number: "ana (2).txt".

    Names are compared without regard to capitals, as Windows and macOS compare them.
    """
    paths = []
    taken = set()
    for owner in owners:
        stem = _report_stem(owner)
        name = f"{stem}.txt"
        number = 1
        while name.casefold() in taken:
            number += 1
            name = f"{stem} ({number}).txt"
        taken.add(name.casefold())
        paths.append(os.path.join(folder, name))
    return paths


def _report_stem(owner: Owner) -> str:
    """The name of a student's report, without ".txt". Moodle's form lets it be uploaded there."""
    if owner.system is not System.MOODLE:
        return _safe_name(owner.student)
    # Moodle's upload splits a name at each "_", and wants "file" as the fourth part.
    name = _safe_name(owner.name).replace("_", " ").strip(". ") or "student"
    return f"{name}_{owner.id}_assignsubmission_file_feedback"


def _safe_name(name: str) -> str:
    """Change a name so that every platform allows it for a file."""
    safe = _NOT_IN_FILE_NAMES.sub("_", show_name(name))
    # A dot at the start would hide the file.
    safe = safe.lstrip(".")
    # Windows keeps some names for devices, so "con" becomes "con_".
    safe = _WINDOWS_DEVICE.sub(r"\1_", safe)
    # The limit is in bytes. A character that is cut in two is dropped.
    return safe.encode()[:_LONGEST_NAME_IN_BYTES].decode(errors="ignore")


def _report_text(marks: Marks) -> str:
    title = f"{_REPORT_TITLE} {show_name(marks.owner.student)}"
    lines = [title, f"File: {show_name(marks.file)}", "", *report(marks)]
    return "\n".join(lines) + "\n"


def _gradebook(everyone: Sequence[Marks]) -> str:
    """The gradebook as CSV: a row of headings, and then a row for each student."""
    rows = [_row(marks) for marks in everyone]
    text = io.StringIO()
    headings = list(rows[0].keys())
    writer = csv.DictWriter(text, fieldnames=headings)
    writer.writeheader()
    writer.writerows(rows)
    return _BOM + text.getvalue()


def _row(marks: Marks) -> dict[str, object]:
    """One student's row of the gradebook, by heading."""
    return {
        "student": _as_text(marks.owner.student),
        "file": _as_text(marks.file),
        "public": marks.public,
        "private": marks.private,
        "passed": marks.passed,
        **{name: task.passed for name, task in marks.tasks.items()},
        **{check: _as_word(check not in marks.faults_of_quality) for check in CHECKS},
        "notes": _as_text(_gradebook_notes(marks)),
        "name": _as_text(marks.owner.name),
        "id": marks.owner.id,
        "late": _as_word(marks.owner.late),
    }


def _gradebook_notes(marks: Marks) -> str:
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


def _results(marks: Marks) -> dict[str, object]:
    """Gradescope's results.json: two tests for each function, and one for each quality check."""
    tests = []
    for name, task in marks.tasks.items():
        tests += _task_results(name, task)
    for check, fault in marks.quality.items():
        tests.append(
            {
                "name": f"Code quality: {check}",
                "status": "failed" if fault else "passed",
                "output": fault,
                "visibility": "visible",
            }
        )
    # A student sees this text at once, so it must give nothing away about the private cases.
    output = "\n".join([_RESULTS_TITLE, *remarks(marks, public_only=True)])
    return {"output": output, "score": marks.passed, "tests": tests}


def _task_results(name: str, task: TaskMarks) -> list[dict[str, object]]:
    """Gradescope's two tests for a function: its public cases and its private ones."""
    # The feedback is on the first case that fails, so it goes with that case's test.
    fails_in_public = task.public < HALF
    return [
        {
            "name": f"{name}: public cases",
            "score": task.public,
            "max_score": HALF,
            "output": feedback(task) if fails_in_public else "",
            "visibility": "visible",
        },
        {
            "name": f"{name}: private cases",
            "score": task.private,
            "max_score": HALF,
            "output": "" if fails_in_public else feedback(task),
            "visibility": "after_published",
        },
    ]
