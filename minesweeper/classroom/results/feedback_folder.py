"""The folder of students' reports. It holds the current reports, and nothing else.

A teacher zips it for Moodle, which imports any file with a student's number in its path, at any
depth. So an earlier report that stayed anywhere inside could replace the new one.
"""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from minesweeper.classroom.finding.names import MOODLE
from minesweeper.classroom.finding.rows import Work
from minesweeper.classroom.marker import Marks
from minesweeper.classroom.results.report import report
from minesweeper.files import file_error, os_cause, read_text
from minesweeper.text import show_name
from minesweeper.words import listing

# The folder in which earlier outputs are kept aside.
KEPT = "msweep-kept"
_TITLE = "Minesweeper exercise: the marks of"
# What a desktop leaves in any folder that it shows.
_DESKTOP_FILES = (".DS_Store", "Thumbs.db", "desktop.ini", ".directory")
_LONGEST_NAME_IN_BYTES = 200
_NOT_IN_FILE_NAMES = re.compile(r'[\\/:*?"<>|]')
_WINDOWS_DEVICE = re.compile(r"(?i)^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)")


def check_folder(folder: str) -> None:
    """Refuse a folder unless it is new, or holds only what msweep has put there."""
    if not folder or Path(folder).name.lower() == KEPT:
        raise file_error(folder, "cannot hold the feedback; choose another name")
    if os.path.lexists(folder) and not os.path.isdir(folder):
        raise file_error(folder, "is not a folder; choose another name for the feedback")
    others = [show_name(os.path.basename(path)) for path in contents(folder) if not _is_ours(path)]
    if others:
        cause = f"holds more than msweep's reports ({listing(others, limit=3)})"
        raise file_error(folder, f"{cause}, so it is left alone; give the feedback a new folder")


def contents(folder: str) -> list[str]:
    """The paths of what is in the folder now, if it is there."""
    try:
        names = sorted(os.listdir(folder))
    except FileNotFoundError:
        return []
    except (OSError, ValueError) as error:
        raise file_error(folder, f"cannot be used ({os_cause(error)}); try another place") from None
    # macOS keeps its own data on a file in one whose name starts with "._".
    kept_names = [name for name in names if name not in _DESKTOP_FILES and name[:2] != "._"]
    return [os.path.join(folder, name) for name in kept_names]


def is_report(text: str) -> bool:
    return text.startswith(_TITLE)


def _is_ours(path: str) -> bool:
    return os.path.isfile(path) and path.endswith(".txt") and is_report(read_text(path))


def report_texts(folder: str, everyone: Sequence[Marks]) -> dict[str, str]:
    """The text of each student's report, by its path."""
    names = _report_names([marks.work for marks in everyone])
    return {
        os.path.join(folder, name): _report_text(marks)
        for name, marks in zip(names, everyone, strict=True)
    }


def _report_text(marks: Marks) -> str:
    title = f"{_TITLE} {show_name(marks.work.student)}"
    lines = [title, f"File: {show_name(marks.work.file.path)}", "", *report(marks)]
    return "\n".join(lines) + "\n"


def _report_names(everyone: Sequence[Work]) -> list[str]:
    """A name for each student's report. A name that is taken gets a number: "ana (2).txt".

    Names are compared without regard to capitals, as Windows and macOS compare them.
    """
    names = []
    taken = set()
    for work in everyone:
        stem = _report_stem(work)
        name = f"{stem}.txt"
        number = 1
        while name.casefold() in taken:
            number += 1
            name = f"{stem} ({number}).txt"
        taken.add(name.casefold())
        names.append(name)
    return names


def _report_stem(work: Work) -> str:
    """The name of a student's report, without ".txt". Moodle's form lets it be uploaded there."""
    if work.upload is None or work.upload.service != MOODLE:
        return _safe_name(work.student)
    # Moodle's upload splits a name at each "_", and wants "file" as the fourth part.
    # It also skips a file whose name starts with "." or "~".
    name = _safe_name(work.name).replace("_", " ").strip(".~ ") or "student"
    return f"{name}_{work.id}_assignsubmission_file_feedback"


def _safe_name(name: str) -> str:
    """Change a name so that every platform allows it for a file."""
    safe = _NOT_IN_FILE_NAMES.sub("_", show_name(name))
    # A dot at the start would hide the file.
    safe = safe.lstrip(".")
    # Windows keeps some names for devices, so "con" becomes "con_".
    safe = _WINDOWS_DEVICE.sub(r"\1_", safe)
    # The limit is in bytes. A character that is cut in two is dropped.
    return safe.encode()[:_LONGEST_NAME_IN_BYTES].decode(errors="ignore")
