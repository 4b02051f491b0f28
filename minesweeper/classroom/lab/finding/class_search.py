"""Finds what each student handed in, among the folders and zips that were downloaded.

In doubt, work is kept apart. Two rows for one student can be seen and mended, and one row for two
students cannot.
"""

import os
from collections.abc import Callable, Sequence
from typing import NamedTuple

from minesweeper.classroom.lab.finding.download_names import (
    Owner,
    System,
    last_part,
    names_several_people,
    owner_of,
    owner_without_canvas,
    prove_canvas,
)
from minesweeper.classroom.lab.finding.file_tree import (
    ENVIRONMENTS,
    Entry,
    File,
    Folder,
    read_path,
)

# The folder in which earlier results are kept aside. It is no student.
KEPT = "msweep-kept"
# How many times a student of a real download may be expected to hand the exercise in.
_MOST_EXERCISES_ON_AVERAGE = 3


class Upload(NamedTuple):
    """A file, folder or zip that one student handed in."""

    owner: Owner
    entry: Entry


def find_uploads(paths: Sequence[str], feedback: str | None) -> tuple[list[Upload], list[str]]:
    """Every student's uploads, and the paths of the loose files that are no student's."""
    entries = [read_path(path) for path in paths]
    search = _Search(entries, owner_of, feedback)
    if not _may_trust_canvas_names(search.uploads):
        search = _Search(entries, owner_without_canvas, feedback)
    return search.uploads, search.skipped


def _may_trust_canvas_names(uploads: list[Upload]) -> bool:
    """Whether the names in Canvas's form show that they are Canvas's, or could merge nobody."""
    named_so = [upload for upload in uploads if upload.owner.system is System.CANVAS]
    if len(named_so) <= 1:
        # A lone folder or zip with such a name, as cs_101_2026_lab.zip has, may hold a whole class.
        files = [file for upload in named_so for file in upload.entry.files()]
        return len([file for file in files if file.holds_work]) <= 1
    owners = [upload.owner for upload in named_so]
    # One odd name, in a class of hw_2026_101_ana.py and the like, must not merge all the others.
    uploads_with_work = [upload for upload in named_so if upload.entry.holds_work]
    most_to_expect = _MOST_EXERCISES_ON_AVERAGE * len({owner.id for owner in owners})
    return prove_canvas(owners) and len(uploads_with_work) <= most_to_expect


class _Search:
    """Goes down through the folders that hold students, and collects what each student has.

    ``read_name`` tells from a path whose it is. ``feedback`` is the folder for the reports.
    """

    def __init__(
        self, entries: list[Entry], read_name: Callable[[str], Owner], feedback: str | None
    ) -> None:
        self.uploads: list[Upload] = []
        self.skipped: list[str] = []
        self._read_name = read_name
        self._feedback = os.path.abspath(feedback) if feedback else None
        for entry in entries:
            # A name in Moodle's or Canvas's form is one student's. Any other may hold a class.
            self._add(entry, may_be_class=not self._is_from_download(entry))

    def _add(self, entry: Entry, may_be_class: bool) -> None:
        """Add the students inside an entry or, if there are none, the entry as one student.

        ``may_be_class`` says that the entry may be a whole class's folder. So may any folder with a
        Moodle or Canvas download in it. No other entry is searched for students.
        """
        contents = self._contents(entry) if may_be_class or self._holds_download(entry) else []
        students = []
        stray_paths = []
        for inner in contents:
            if self._could_be_student(inner):
                students.append(inner)
            else:
                stray_paths.append(inner.path)
        if not students:
            self.uploads.append(Upload(self._read_name(entry.path), entry))
            return
        self.skipped += stray_paths
        for student in students:
            # What looks like the only student may be one more folder around the whole class.
            is_wrapper = len(students) == 1 and self._only_wraps(student)
            self._add(student, may_be_class=is_wrapper)

    def _contents(self, entry: Entry) -> list[Entry]:
        """What is directly in a folder, in order of name, leaving out the teacher's own folders."""
        if isinstance(entry, File):
            return []
        in_order = [entry.entries[name] for name in sorted(entry.entries, key=str.casefold)]
        return [inner for inner in in_order if not self._is_teachers(inner)]

    def _is_teachers(self, entry: Entry) -> bool:
        """Whether an entry is a teacher's folder with no work in it: our outputs, or a venv."""
        if isinstance(entry, File) or entry.holds_work:
            return False
        is_feedback = os.path.abspath(entry.path) == self._feedback
        return is_feedback or last_part(entry.path) in (KEPT, *ENVIRONMENTS)

    def _is_from_download(self, entry: Entry) -> bool:
        """Whether an entry is named the way that Moodle or Canvas names a student's upload."""
        return self._read_name(entry.path).system is not None

    def _could_be_student(self, entry: Entry) -> bool:
        """Whether an entry in a class's folder may be a student's, unlike a stray index.html."""
        if isinstance(entry, Folder) or self._is_from_download(entry):
            return True
        return entry.is_named_as_python or entry.holds_work or entry.trouble != ""

    def _only_wraps(self, entry: Entry) -> bool:
        """Whether the only entry in a class's folder holds the students, and is not one itself.

        "Lab 3", with ana/ and bo/ in it, is such a wrapper. "Ana", with work.py in it, is not.
        """
        if isinstance(entry, File) or self._is_from_download(entry):
            return False
        inside = entry.entries.values()
        if any(self._is_from_download(inner) for inner in inside):
            return True
        # Code directly inside makes it one student's folder, unless there are several exercises.
        files = [inner for inner in inside if isinstance(inner, File)]
        has_code = any(file.is_named_as_python or file.holds_work for file in files)
        exercises = [inner for inner in inside if inner.holds_work]
        return not has_code or len(exercises) > 1

    def _holds_download(self, entry: Entry) -> bool:
        """Whether an entry, or a folder at any depth in it, is a download from Moodle or Canvas."""
        if isinstance(entry, File):
            return False
        if self._read_name(entry.path).system is System.MOODLE:
            # This is one student's folder, whatever the files in it are called.
            return False
        inside = entry.entries.values()
        return self._is_download(entry) or any(self._holds_download(inner) for inner in inside)

    def _is_download(self, folder: Folder) -> bool:
        """Whether a folder has work directly in it under the names that Moodle or Canvas gives."""
        downloaded = [inner for inner in folder.entries.values() if self._is_from_download(inner)]
        if not any(inner.holds_work for inner in downloaded):
            return False
        owners = [self._read_name(inner.path) for inner in downloaded]
        is_moodle = any(owner.system is System.MOODLE for owner in owners)
        return is_moodle or names_several_people(owners)
