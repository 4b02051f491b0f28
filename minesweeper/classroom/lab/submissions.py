"""Finds the students in what was downloaded, and the files of each that could be the exercise."""

import os
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from minesweeper.classroom.lab.folders import (
    ENVIRONMENTS,
    Entry,
    File,
    Folder,
    is_folder_or_zip,
    read_path,
)
from minesweeper.classroom.lab.owners import Owner, System, last_part, owner_of, plain_owner
from minesweeper.storage.files import file_error
from minesweeper.text import show_name
from minesweeper.words import listing

NOTHING = "nothing handed in"
# The name of the folder in which earlier outputs are kept aside.
KEPT = "msweep-kept"


class Attempt(NamedTuple):
    """A file to be marked. If nothing was handed in, the file's ``trouble`` says so."""

    owner: Owner
    file: File
    handed_in: bool = True


# One student's attempts. There is at least one, and the earlier wins a tie.
Submission = Sequence[Attempt]


class Class(NamedTuple):
    submissions: list[Submission]
    # The paths of the loose files that are no student's.
    skipped: list[str]


class _Upload(NamedTuple):
    """A file, folder or zip that one student handed in."""

    owner: Owner
    entry: Entry


def find_one(paths: Sequence[str]) -> Class:
    """A class of one student, who handed in all of the paths."""
    uploads = [_Upload(owner_of(path), read_path(path)) for path in paths]
    return Class([_attempts(uploads)], skipped=[])


def find_class(paths: Sequence[str], feedback: str | None = None) -> Class:
    """The students in some files, folders and zips. ``feedback`` is the folder for the reports."""
    search = _Search(feedback)
    for path in paths:
        entry = read_path(path)
        search.add(entry, is_class=not _is_from_download(entry))
    students = _by_student(_without_false_ids(search.uploads))
    submissions = [_attempts(uploads) for uploads in students]
    first = submissions[0][0].file
    if list(paths) == [first.path] and first.trouble and is_folder_or_zip(first.path):
        # The one folder or zip that was given cannot be read, or has nobody in it.
        raise file_error(first.path, first.trouble)
    return Class(_told_apart(submissions), search.skipped)


class _Search:
    """Goes down through the folders that hold students, and collects what each student has."""

    def __init__(self, feedback: str | None) -> None:
        self.uploads: list[_Upload] = []
        self.skipped: list[str] = []
        self._feedback = os.path.abspath(feedback) if feedback else None

    def add(self, entry: Entry, is_class: bool) -> None:
        """Add each student in a class's folder or a download. Add anything else as one student."""
        inside = []
        if isinstance(entry, Folder) and (is_class or _holds_download(entry)):
            inside = [inner for inner in _in_order(entry) if not self._is_teachers(inner)]
        students = [inner for inner in inside if _could_be_student(inner)]
        if not students:
            self.uploads.append(_Upload(owner_of(entry.path), entry))
            return
        self.skipped += [inner.path for inner in inside if not _could_be_student(inner)]
        is_lone = len(students) == 1
        for inner in students:
            self.add(inner, is_class=is_lone and _only_wraps(inner))

    def _is_teachers(self, entry: Entry) -> bool:
        """Whether an entry is the teacher's: our outputs or a venv, with no exercise in it."""
        if isinstance(entry, File) or entry.holds_work:
            return False
        is_feedback = os.path.abspath(entry.path) == self._feedback
        return is_feedback or last_part(entry.path) in (KEPT, *ENVIRONMENTS)


def _in_order(folder: Folder) -> list[Entry]:
    return [folder.entries[name] for name in sorted(folder.entries, key=str.casefold)]


def _is_from_download(entry: Entry) -> bool:
    return owner_of(entry.path).system is not None


def _could_be_student(entry: Entry) -> bool:
    if isinstance(entry, Folder) or _is_from_download(entry):
        return True
    return entry.is_named_as_python or entry.holds_work or entry.trouble != ""


def _only_wraps(entry: Entry) -> bool:
    """Whether the lone entry of a class's folder is a wrapper around the students.

    A folder with code directly in it is one student's, unless it has several exercises in it.
    """
    if isinstance(entry, File) or _is_from_download(entry):
        return False
    inside = entry.entries.values()
    if any(_is_from_download(inner) for inner in inside):
        return True
    files = [inner for inner in inside if isinstance(inner, File)]
    has_code = any(file.is_named_as_python or file.holds_work for file in files)
    exercises = [inner for inner in inside if inner.holds_work]
    return not has_code or len(exercises) > 1


def _holds_download(entry: Entry) -> bool:
    """Whether there is work in a download from Moodle or Canvas, at any depth inside an entry.

    One name in Canvas's form is not enough, since a student may call a file lab_1_2_work.py.
    """
    if isinstance(entry, File) or owner_of(entry.path).system is System.MOODLE:
        return False
    inside = entry.entries.values()
    downloaded = [inner for inner in inside if _is_from_download(inner)]
    if any(inner.holds_work for inner in downloaded):
        owners = [owner_of(inner.path) for inner in downloaded]
        is_moodle = any(owner.system is System.MOODLE for owner in owners)
        if is_moodle or len({owner.name for owner in owners}) > 1:
            return True
    return any(_holds_download(inner) for inner in inside)


def _without_false_ids(uploads: list[_Upload]) -> list[_Upload]:
    """The uploads, with a plain owner for each whose name only looks like Canvas's."""
    from_canvas = [upload for upload in uploads if upload.owner.system is System.CANVAS]
    false_names = _names_that_share_a_file_id(from_canvas) | _names_that_share_an_id(from_canvas)
    checked = []
    for owner, entry in uploads:
        if owner.system is System.CANVAS and owner.name in false_names:
            owner = plain_owner(owner.student)
        checked.append(_Upload(owner, entry))
    return checked


def _names_that_share_a_file_id(uploads: list[_Upload]) -> set[str]:
    """Canvas never gives two files one id, as lab_1_2_ana.py and lab_1_2_bo.py would have."""
    names = set()
    first_with_id: dict[str, _Upload] = {}
    for upload in uploads:
        first = first_with_id.setdefault(upload.owner.file_id, upload)
        if upload.owner.file_id and not _is_same_file(first.entry, upload.entry):
            names |= {first.owner.name, upload.owner.name}
    return names


def _is_same_file(one: Entry, other: Entry) -> bool:
    """Whether two entries are a file that was downloaded twice, or a file and its export."""
    name, other_name = last_part(one.path), last_part(other.path)
    if name == other_name:
        return [file.data for file in one.files()] == [file.data for file in other.files()]
    return os.path.splitext(name)[0] == os.path.splitext(other_name)[0]


def _names_that_share_an_id(uploads: list[_Upload]) -> set[str]:
    """One download never gives two names one id, as ana_2024_10_x.py and bo_2024_11_x.py would."""
    names_in_download = defaultdict(set)
    for owner, entry in uploads:
        names_in_download[os.path.dirname(entry.path), owner.id].add(owner.name)
    sharing = set()
    for names in names_in_download.values():
        if len(names) > 1:
            sharing |= names
    return sharing


def _by_student(uploads: list[_Upload]) -> list[list[_Upload]]:
    """Group the uploads by their owner's id. One with no id is a student by itself."""
    students: dict[object, list[_Upload]] = defaultdict(list)
    for number, upload in enumerate(uploads):
        owner = upload.owner
        key = (owner.system, owner.id) if owner.id else number
        students[key].append(upload)
    return list(students.values())


def _attempts(uploads: list[_Upload]) -> Submission:
    """The files to mark among one student's uploads, or else one that says there are none."""
    everything = [Attempt(owner, file) for owner, entry in uploads for file in entry.files()]
    # A file that cannot be read may be the exercise too.
    attempts = [each for each in everything if each.file.holds_work or each.file.trouble]
    if not attempts:
        for owner, entry in uploads:
            files = entry.files(in_environments=True)
            attempts += [Attempt(owner, file) for file in files if file.holds_work]
    if not attempts:
        # Marking a Python file will tell the student what is wrong with it.
        python = [each for each in everything if each.file.is_named_as_python]
        return [min(python, key=_rank)] if python else [_nothing_handed_in(uploads)]
    return _without_copies(sorted(attempts, key=_rank))


def _without_copies(attempts: list[Attempt]) -> list[Attempt]:
    """The attempts, without any whose file has the same contents as an earlier one."""
    first_with: dict[bytes, Attempt] = {}
    for attempt in attempts:
        first_with.setdefault(attempt.file.data, attempt)
    return list(first_with.values())


def _rank(attempt: Attempt) -> tuple[bool, int, int, str]:
    """The order for a tie: on time first, then fewer unwritten functions, then a shorter path."""
    file = attempt.file
    unwritten = file.data.count(b"raise NotImplementedError")
    return attempt.owner.late, unwritten, len(file.path), file.path


def _nothing_handed_in(uploads: list[_Upload]) -> Attempt:
    owner, entry = uploads[0]
    names = [show_name(last_part(file.path)) for each in uploads for file in each.entry.files()]
    if isinstance(entry, File):
        cause = "is not the exercise"
    elif names:
        cause = f"has no exercise, only {listing(names, 3)}"
    else:
        cause = "is empty"
    return Attempt(owner, File(entry.path, trouble=f"{cause}: {NOTHING}"), handed_in=False)


def _told_apart(submissions: list[Submission]) -> list[Submission]:
    """Name students by their paths if they would share a name, as ana/work.py and bo/work.py do."""
    uses = Counter(attempts[0].owner.student for attempts in submissions)

    def renamed(attempt: Attempt) -> Attempt:
        if uses[attempt.owner.student] > 1:
            return attempt._replace(owner=plain_owner(attempt.file.path))
        return attempt

    return [[renamed(attempt) for attempt in attempts] for attempts in submissions]
