"""Tells who the students are in what was downloaded, and which file of each is the exercise."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from minesweeper.classroom.lab.folders import File, Folder, has_suffix, read_file, read_folder
from minesweeper.classroom.students.calls import TASKS
from minesweeper.classroom.students.source import NOTEBOOK, source_text
from minesweeper.storage.files import file_error
from minesweeper.text import show_name
from minesweeper.words import listing

NOTHING = "nothing handed in"
# Moodle makes "Ana Silva_123_assignsubmission_file", and Canvas "silvaana_123_456_work.py".
_DOWNLOADED = re.compile(r"(.+)_assignsubmission_\w+|([^_]+(?:_LATE|_late)?_\d+)_\d+_.+")
# The text is searched, not parsed: a file with a syntax error is still the exercise.
_DEFINITION = re.compile(
    rf'^def +({"|".join(TASKS)})\b.*\s*(?:"""[^"]*(?:"(?!"")[^"]*)*"""\s*)?(raise NotImplementedError)?',
    re.M,
)


class Submission(NamedTuple):
    student: str
    file: File
    notes: Sequence[str] = ()
    handed_in: bool = True


class Class(NamedTuple):
    submissions: list[Submission]
    passed_over: list[str]  # loose files that are nobody's


def short_name(student: str) -> str:
    """Without what Moodle or Canvas adds after the student's number."""
    found = _DOWNLOADED.fullmatch(student)
    return found[1] or found[2] if found else student


def find_one(paths: Sequence[str]) -> Submission:
    """All of the paths are one student's."""
    return _submission({path: _read(path) for path in paths})


def find_class(paths: Sequence[str], feedback: str | None = None) -> Class:
    """``feedback`` is where the reports go. That folder is no student, should it lie among them."""
    found = Class([], [])
    for path in paths:
        entry = _read(path)
        if isinstance(entry, Folder) and not _DOWNLOADED.fullmatch(_name(path)):
            students = _students_in(entry, feedback)
            found.submissions.extend(students.submissions or [_submission({path: entry})])
            found.passed_over.extend(students.passed_over)
        else:
            found.submissions.append(_submission({path: entry}))
    only = found.submissions[0].file
    if [only.path] == list(paths) and only.trouble and _is_folder_or_zip(only.path):
        raise file_error(only.path, only.trouble)
    # Files such as ana/work.py and bo/work.py are told apart by their paths.
    names = Counter(each.student for each in found.submissions)
    named = [
        each._replace(student=each.file.path) if names[each.student] > 1 else each
        for each in found.submissions
    ]
    return found._replace(submissions=named)


def _is_folder_or_zip(path: str) -> bool:
    return os.path.isdir(path) or has_suffix(path, ".zip")


def _read(path: str) -> Folder | File:
    return read_folder(path) if _is_folder_or_zip(path) else read_file(path)


def _name(path: str) -> str:
    name = os.path.basename(os.path.normpath(path))
    if name in (
        os.curdir,
        os.pardir,
    ):  # only then: on Windows, abspath takes a name such as CON for a device
        name = os.path.basename(os.path.abspath(path))
    return re.sub(r"(?i)\.(py|ipynb|zip)$", "", name)


def _students_in(folder: Folder, feedback: str | None) -> Class:
    students: dict[str, dict[str, Folder | File]] = {}
    passed_over = []
    for name, entry in sorted(folder.entries.items(), key=lambda pair: pair[0].casefold()):
        if isinstance(entry, Folder):
            if (
                feedback
                and os.path.abspath(entry.path) == os.path.abspath(feedback)
                and not _holds_work(entry)
            ):
                continue
        elif not (
            entry.trouble or has_suffix(name, ".py", ".ipynb") or _DOWNLOADED.fullmatch(name)
        ):
            passed_over.append(entry.path)
            continue
        students.setdefault(short_name(name), {})[name] = entry
    match [pair for entries in students.values() for pair in entries.items()]:
        case [(name, Folder() as lone)] if _wraps_students(name, lone):
            inner = _students_in(lone, feedback)
            if inner.submissions:
                return Class(inner.submissions, passed_over + inner.passed_over)
    return Class([each for entries in students.values() for each in _split(entries)], passed_over)


def _split(entries: dict[str, Folder | File]) -> list[Submission]:
    """Names such as lab_1_2_ana.py only look like one student's, so no exercise may hide another."""
    exercises = [{name: entry} for name, entry in entries.items() if _holds_work(entry)]
    return list(map(_submission, exercises if len(exercises) > 1 else [entries]))


def _wraps_students(name: str, folder: Folder) -> bool:
    """A folder with Python files at its top is one student's, unless it holds several exercises."""
    if _DOWNLOADED.fullmatch(name):
        return False
    entries = folder.entries.values()
    if not any(isinstance(entry, File) and has_suffix(entry.path, ".py") for entry in entries):
        return True
    return sum(map(_holds_work, entries)) > 1


def _files(entry: Folder | File) -> list[File]:
    return entry.files() if isinstance(entry, Folder) else [entry]


def _holds_work(entry: Folder | File) -> bool:
    return any(any(_likeness(file)) for file in _files(entry))


def _likeness(file: File) -> tuple[int, int]:
    """How many of the seven functions are written, and how many defined: a blank starter is not the work."""
    stubs = dict(_DEFINITION.findall(source_text(file.data)))
    return list(stubs.values()).count(""), len(stubs)


def _submission(entries: dict[str, Folder | File]) -> Submission:
    """The exercise among the things that one student has handed in, which are given by name."""
    owners = {file: name for name, entry in entries.items() for file in _files(entry)}
    files = sorted(
        owners, key=lambda file: (len(file.path), file.path)
    )  # so work.py beats work_old.py
    likeness = {
        file: _likeness(file) for file in files if file.data or has_suffix(file.path, ".py")
    }
    best = max(likeness, key=likeness.__getitem__, default=None)
    if best is None or not any(likeness[best]):
        notebooks = [
            file._replace(trouble=NOTEBOOK) for file in files if has_suffix(file.path, ".ipynb")
        ]
        for file in [*(file for file in files if file.trouble), *notebooks]:
            owner = next(name for other, name in owners.items() if other.path == file.path)
            return Submission(_name(owner), file)
    if best is None:
        name, entry = next(iter(entries.items()))
        others = listing([show_name(os.path.basename(file.path)) for file in files], 3)
        trouble = f"has no .py file, only {others}" if files else "is empty"
        if isinstance(entry, File):
            trouble = "is no .py file"
        return Submission(
            _name(name), File(entry.path, trouble=f"{trouble}: {NOTHING}"), handed_in=False
        )
    rivals = [
        file for file in likeness if likeness[file] == likeness[best] and file.data != best.data
    ]
    notes = []
    if rivals and any(likeness[best]):
        others = listing([show_name(os.path.basename(file.path)) for file in rivals], 3)
        notes.append(
            f"{show_name(os.path.basename(best.path))} is marked, but {others} could be the exercise too."
        )
    return Submission(_name(owners[best]), best, notes)
