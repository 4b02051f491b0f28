"""Finds what each student handed in, among the folders and zips that were downloaded."""

import os
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from minesweeper.classroom.lab.finding.download_names import (
    Owner,
    System,
    last_part,
    owner_of,
    plain_owner,
)
from minesweeper.classroom.lab.finding.file_tree import (
    ENVIRONMENTS,
    Entry,
    File,
    Folder,
    is_same_file,
    read_path,
)
from minesweeper.classroom.lab.results.backups import KEPT


class Upload(NamedTuple):
    """A file, folder or zip that one student handed in."""

    owner: Owner
    entry: Entry


def find_uploads(paths: Sequence[str], feedback: str | None) -> tuple[list[Upload], list[str]]:
    """Every student's uploads, and the paths of the loose files that are no student's."""
    search = _Search(feedback)
    for path in paths:
        entry = read_path(path)
        # A name in Moodle's or Canvas's form is one student's. Any other may hold a class.
        search.add(entry, may_be_class=not _is_from_download(entry))
    return _without_false_ids(search.uploads), search.skipped


class _Search:
    """Goes down through the folders that hold students, and collects what each student has."""

    def __init__(self, feedback: str | None) -> None:
        self.uploads: list[Upload] = []
        self.skipped: list[str] = []
        self._feedback = os.path.abspath(feedback) if feedback else None

    def add(self, entry: Entry, may_be_class: bool) -> None:
        """Add the students inside an entry or, if there are none, the entry as one student.

        ``may_be_class`` says that the entry may be a whole class's folder. So may any folder with a
        Moodle or Canvas download in it. No other entry is searched for students.
        """
        contents = self._contents(entry) if may_be_class or _holds_download(entry) else []
        students = []
        stray_paths = []
        for inner in contents:
            if _could_be_student(inner):
                students.append(inner)
            else:
                stray_paths.append(inner.path)
        if not students:
            self.uploads.append(Upload(owner_of(entry.path), entry))
            return
        self.skipped += stray_paths
        for student in students:
            # What looks like the only student may be one more folder around the whole class.
            is_wrapper = len(students) == 1 and _only_wraps(student)
            self.add(student, may_be_class=is_wrapper)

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


def _is_from_download(entry: Entry) -> bool:
    """Whether an entry is named the way that Moodle or Canvas names a student's upload."""
    return owner_of(entry.path).system is not None


def _could_be_student(entry: Entry) -> bool:
    """Whether an entry in a class's folder may be a student's, unlike a stray index.html."""
    if isinstance(entry, Folder) or _is_from_download(entry):
        return True
    return entry.is_named_as_python or entry.holds_work or entry.trouble != ""


def _only_wraps(entry: Entry) -> bool:
    """Whether the only entry in a class's folder holds the students, and is not a student itself.

    "Lab 3", with ana/ and bo/ in it, is such a wrapper. "Ana", with work.py in it, is not.
    """
    if isinstance(entry, File) or _is_from_download(entry):
        return False
    inside = entry.entries.values()
    if any(_is_from_download(inner) for inner in inside):
        return True
    # Code directly inside makes it one student's folder, unless there are several exercises.
    files = [inner for inner in inside if isinstance(inner, File)]
    has_code = any(file.is_named_as_python or file.holds_work for file in files)
    exercises = [inner for inner in inside if inner.holds_work]
    return not has_code or len(exercises) > 1


def _holds_download(entry: Entry) -> bool:
    """Whether an entry, or a folder at any depth in it, is a download from Moodle or Canvas."""
    if isinstance(entry, File):
        return False
    if owner_of(entry.path).system is System.MOODLE:
        # This is one student's folder, whatever the files in it are called.
        return False
    inside = entry.entries.values()
    return _has_downloaded_work(entry) or any(_holds_download(inner) for inner in inside)


def _has_downloaded_work(folder: Folder) -> bool:
    """Whether a folder has work directly in it under the names that Moodle or Canvas gives."""
    downloaded = [inner for inner in folder.entries.values() if _is_from_download(inner)]
    if not any(inner.holds_work for inner in downloaded):
        return False
    owners = [owner_of(inner.path) for inner in downloaded]
    is_moodle = any(owner.system is System.MOODLE for owner in owners)
    # One name in Canvas's form is not enough, since a student may call a file lab_1_2_work.py.
    has_several_names = len({owner.name for owner in owners}) > 1
    return is_moodle or has_several_names


def _without_false_ids(uploads: list[Upload]) -> list[Upload]:
    """The same uploads, but with no id for a file whose name fits Canvas's form by chance.

    lab_1_2_ana.py and lab_1_2_bo.py would both be read as the work of "lab", whose id is 1.
    Such names give themselves away by sharing ids in ways that Canvas never does.
    """
    from_canvas = [upload for upload in uploads if upload.owner.system is System.CANVAS]
    false_names = _names_sharing_a_file_id(from_canvas) | _names_sharing_a_student_id(from_canvas)
    corrected = []
    for owner, entry in uploads:
        has_false_id = owner.system is System.CANVAS and owner.name in false_names
        true_owner = plain_owner(owner.student) if has_false_id else owner
        corrected.append(Upload(true_owner, entry))
    return corrected


def _names_sharing_a_file_id(uploads: list[Upload]) -> set[str]:
    """The owners' names on different files with one file id, which Canvas never gives twice.

    lab_1_2_ana.py and lab_1_2_bo.py both have the file id 2, so they give {"lab"}.
    """
    names = set()
    first_with_id: dict[str, Upload] = {}
    for upload in uploads:
        file_id = upload.owner.file_id
        if not file_id:
            # Canvas gives none to a typed answer or a link.
            continue
        if file_id in first_with_id:
            earlier = first_with_id[file_id]
            if not is_same_file(earlier.entry, upload.entry):
                names |= {earlier.owner.name, upload.owner.name}
        else:
            first_with_id[file_id] = upload
    return names


def _names_sharing_a_student_id(uploads: list[Upload]) -> set[str]:
    """The owners' names that have the same id in one folder, which in Canvas no two students do.

    ana_2024_10_work.py and bo_2024_11_work.py both have the id 2024, so they give {"ana", "bo"}.
    """
    by_folder_and_id = defaultdict(set)
    for owner, entry in uploads:
        folder = os.path.dirname(entry.path)
        by_folder_and_id[folder, owner.id].add(owner.name)
    sharing = set()
    for names in by_folder_and_id.values():
        if len(names) > 1:
            sharing |= names
    return sharing
