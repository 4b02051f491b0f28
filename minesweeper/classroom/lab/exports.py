"""Marks as files: a gradebook, a report for each student, and results for Gradescope.

Nothing is lost to an output. A file of another kind in its place is refused. An earlier output is
first copied aside, unless the new one is the very same.
"""

import csv
import io
import itertools
import json
import os
import re
import shutil
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from minesweeper.classroom.lab.cases import HALF
from minesweeper.classroom.lab.marking import Marks, TaskMarks
from minesweeper.classroom.lab.owners import Owner, System
from minesweeper.classroom.lab.quality import CHECKS
from minesweeper.classroom.lab.reports import feedback, remarks, report
from minesweeper.classroom.lab.submissions import KEPT
from minesweeper.storage.files import (
    check_replaceable,
    file_error,
    make_folder,
    os_cause,
    read_bytes,
    read_text,
    write_atomically,
)
from minesweeper.text import show_name
from minesweeper.words import count

# Without this at its start, Excel does not read a file as UTF-8.
_BOM = "\ufeff"
_REPORT_TITLE = "Minesweeper exercise: the marks of"
_RESULTS_TITLE = "Marked by msweep."
# A spreadsheet may save the headings with other quotes and separators, and with more between them.
_GRADEBOOK_HEADINGS = re.compile(r".*\bstudent\b.*\bpassed\b")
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
            _check_gradebook(self.gradebook)
        if self.gradescope is not None:
            _check_place(self.gradescope, _RESULTS_TITLE)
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
        if self.reports is not None:
            make_folder(self.reports)
        text_by_path = self._texts(everyone)
        at_risk = [path for path, text in text_by_path.items() if _would_be_lost(path, text)]
        _keep_aside(at_risk, warn)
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


def _check_place(path: str, title: str) -> None:
    """Refuse a path unless it is free or holds an earlier output, which is known by its title."""
    is_earlier_output = os.path.isfile(path) and title in read_text(path)
    if not is_earlier_output:
        check_replaceable(path, opening=title)


def _check_gradebook(path: str) -> None:
    """Refuse a path unless it is free or holds a gradebook, which is known by its headings."""
    is_gradebook = os.path.isfile(path) and _GRADEBOOK_HEADINGS.match(read_text(path))
    if not is_gradebook:
        check_replaceable(path, opening=f"{_BOM}student,file,")


def _check_report_folder(folder: str, owners: Sequence[Owner]) -> None:
    """Refuse a folder in which a report would replace something other than an earlier report."""
    if os.path.isdir(folder):
        for path in _report_paths(folder, owners):
            _check_place(path, _REPORT_TITLE)
    elif os.path.lexists(folder):
        raise file_error(folder, "is not a folder; choose another name for the feedback")


def _would_be_lost(path: str, new_text: str) -> bool:
    """Whether a file is there already, and is neither empty nor the same as the new text."""
    return os.path.isfile(path) and read_bytes(path) not in (b"", new_text.encode())


def _keep_aside(paths: Sequence[str], warn: Callable[[str], None]) -> None:
    """Copy files into a new folder beside them, such as msweep-kept/1, and say where that is."""
    by_folder = defaultdict(list)
    for path in paths:
        by_folder[os.path.dirname(path)].append(path)

    for folder, files in by_folder.items():
        kept_folder = _unused_folder(os.path.join(folder, KEPT))
        _copy_into(kept_folder, files)
        what = os.path.basename(files[0]) if len(files) == 1 else count(len(files), "file")
        warn(show_name(f"Kept the earlier {what} in {kept_folder}"))


def _copy_into(folder: str, paths: Sequence[str]) -> None:
    """Make a folder, and copy files into it."""
    make_folder(folder)
    for path in paths:
        try:
            shutil.copyfile(path, os.path.join(folder, os.path.basename(path)))
        except OSError as error:
            cause = f"cannot be kept aside ({os_cause(error)}), so it is left alone"
            raise file_error(path, cause) from None


def _unused_folder(parent: str) -> str:
    """The first of parent/1, parent/2 and so on that is not there yet."""
    paths = (os.path.join(parent, str(number)) for number in itertools.count(1))
    return next(path for path in paths if not os.path.lexists(path))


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
