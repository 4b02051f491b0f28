"""Checks the places of the gradebook, the reports and Gradescope's results, and writes them.

Nothing is lost to an output. A file is ours only if it opens with our own heading, and anything
else in its place is refused. An earlier output is first copied aside, unless the new one is the
very same.

The feedback folder holds the current reports, and nothing else. A teacher zips it for Moodle, which
imports any file with a student's number in its path, at any depth. So an earlier report that stayed
anywhere inside could replace the new one.
"""

import itertools
import os
import re
import shutil
from collections.abc import Callable, Sequence
from itertools import permutations
from os.path import abspath
from pathlib import Path
from typing import NamedTuple

from minesweeper.classroom.finding.file_tree import File
from minesweeper.classroom.finding.names import MOODLE
from minesweeper.classroom.finding.rows import Work
from minesweeper.classroom.marker import Marks
from minesweeper.classroom.results.records import (
    gradebook_text,
    is_gradebook,
    is_results,
    results_text,
)
from minesweeper.classroom.results.report import report
from minesweeper.engine.errors import MinesweeperError
from minesweeper.files import (
    check_replaceable,
    file_error,
    make_folder,
    os_cause,
    read_bytes,
    read_text,
    write_atomically,
)
from minesweeper.text import decode, show_name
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


class OutputFiles(NamedTuple):
    """Where each output is to go, if it is wanted."""

    gradebook: str | None
    feedback: str | None
    gradescope: str | None

    def check(self) -> None:
        """Refuse a place that cannot be used, before any time is spent on marking."""
        if self.feedback is not None:
            check_folder(self.feedback)
        for name, other in permutations([name for name in self if name], 2):
            place, others_place = Path(os.path.realpath(name)), Path(os.path.realpath(other))
            if place == others_place:
                raise file_error(name, "is named for two outputs; give each its own")
            if other == self.feedback and place.is_relative_to(others_place):
                raise file_error(name, "would be among the reports; put it outside their folder")
        if self.gradebook is not None:
            check_replaceable(self.gradebook, is_gradebook)
        if self.gradescope is not None:
            check_replaceable(self.gradescope, is_results)

    def includes(self, file: File) -> bool:
        """Whether a file among the students' is an earlier output, or the folder for reports."""
        if not file.name:
            return self.feedback is not None and abspath(file.path) == abspath(self.feedback)
        text = decode(file.data)
        return KEPT in file.parts or is_report(text) or is_gradebook(text) or is_results(text)

    def write(self, everyone: Sequence[Marks], seed: int, warn: Callable[[str], None]) -> None:
        """Copy earlier outputs aside, and write the new ones. ``warn`` is told of the copies."""
        backups = _Backups(warn)
        texts = {}
        if self.gradebook is not None:
            texts[self.gradebook] = gradebook_text(everyone, seed)
        if self.gradescope is not None:
            # Gradescope marks one student at a time.
            texts[self.gradescope] = results_text(everyone[0], seed)
        for path, text in texts.items():
            if _would_be_lost(path, text):
                backups.keep_file(path)

        if self.feedback is not None:
            reports = report_texts(self.feedback, everyone)
            _clear_for(reports, self.feedback, backups)
            texts |= reports
        for path, text in texts.items():
            write_atomically(path, text)


def _clear_for(reports: dict[str, str], folder: str, backups: "_Backups") -> None:
    """Move all out of the feedback folder but for the reports that are to stay just as they are."""
    make_folder(folder)
    earlier = [
        path
        for path in contents(folder)
        if path not in reports or _would_be_lost(path, reports[path])
    ]
    if earlier:
        backups.move_out_of(folder, earlier)


def _would_be_lost(path: str, new_text: str) -> bool:
    """Whether a file is there already, and is neither empty nor the same as the new text."""
    return os.path.isfile(path) and read_bytes(path) not in (b"", new_text.encode())


class _Backups:
    """What one run keeps aside. It goes beside the output, in a new folder such as msweep-kept/1.

    ``warn`` is told where that is.
    """

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        # The folder that this run has made in each msweep-kept.
        self._made_in: dict[str, str] = {}

    def keep_file(self, path: str) -> None:
        """Copy a file that is about to be replaced."""
        parent, name = os.path.split(path)
        kept = self._new_folder_in(parent)
        try:
            shutil.copyfile(path, os.path.join(kept, name))
        except OSError as error:
            raise _not_kept(path, error) from None
        self._warn(show_name(f"Kept the earlier {name} in {kept}"))

    def move_out_of(self, folder: str, paths: Sequence[str]) -> None:
        """Move some of what a folder holds to a folder of the same name, outside it."""
        parent = os.path.join(folder, os.pardir)
        kept = os.path.join(self._new_folder_in(parent), Path(folder).resolve().name)
        make_folder(kept)
        for path in paths:
            try:
                shutil.move(path, kept)
            except OSError as error:
                raise _not_kept(path, error) from None
        names = listing([os.path.basename(path) for path in paths], limit=1)
        self._warn(show_name(f"Kept the earlier {names} in {kept}"))

    def _new_folder_in(self, parent: str) -> str:
        """This run's folder: the first of msweep-kept/1, msweep-kept/2 and so on that was free."""
        all_kept = os.path.normpath(os.path.join(parent, KEPT))
        if all_kept not in self._made_in:
            paths = (os.path.join(all_kept, str(number)) for number in itertools.count(1))
            self._made_in[all_kept] = next(path for path in paths if not os.path.lexists(path))
            make_folder(self._made_in[all_kept])
        return self._made_in[all_kept]


def _not_kept(path: str, error: OSError) -> MinesweeperError:
    return file_error(path, f"cannot be kept aside ({os_cause(error)}), so it is left alone")
