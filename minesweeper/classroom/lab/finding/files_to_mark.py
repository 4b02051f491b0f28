"""Groups a class's uploads by student, and picks the files of each that could be the exercise."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from minesweeper.classroom.lab.finding.class_search import Upload, find_uploads
from minesweeper.classroom.lab.finding.download_names import Owner, last_part, owner_of, plain_owner
from minesweeper.classroom.lab.finding.file_tree import (
    File,
    is_folder_or_zip,
    read_path,
)
from minesweeper.files import file_error
from minesweeper.text import show_name
from minesweeper.words import listing

NOTHING = "nothing handed in"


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


def find_one(paths: Sequence[str]) -> Class:
    """A class of one student, who handed in all of the paths."""
    uploads = [Upload(owner_of(path), read_path(path)) for path in paths]
    return Class([_attempts(uploads)], skipped=[])


def find_class(paths: Sequence[str], feedback: str | None = None) -> Class:
    """The students in some files, folders and zips. ``feedback`` is the folder for the reports."""
    uploads, skipped = find_uploads(paths, feedback)
    submissions = [_attempts(own_uploads) for own_uploads in _by_student(uploads)]
    _refuse_unusable_class(paths, submissions)
    return Class(_told_apart(submissions), skipped)


def _refuse_unusable_class(paths: Sequence[str], submissions: list[Submission]) -> None:
    """Raise an error if the only path is a folder or zip that is unreadable, or holds no work."""
    # The search makes such a path into one student, whose file has the path and the trouble.
    first_attempt = submissions[0][0]
    file = first_attempt.file
    is_the_only_path = list(paths) == [file.path]
    if is_the_only_path and file.trouble and is_folder_or_zip(file.path):
        raise file_error(file.path, file.trouble)


def _by_student(uploads: list[Upload]) -> list[list[Upload]]:
    """Group the uploads by their owner's name and id. One with no id is a student by itself."""
    students: dict[object, list[Upload]] = defaultdict(list)
    for number, upload in enumerate(uploads):
        owner = upload.owner
        # An upload's place in the list is a key that no other upload has.
        key = (owner.system, owner.name, owner.id) if owner.id else number
        students[key].append(upload)
    return list(students.values())


def _attempts(uploads: list[Upload]) -> Submission:
    """The files to mark among one student's uploads. There is always at least one attempt."""
    everything = [Attempt(owner, file) for owner, entry in uploads for file in entry.files()]
    # A file that cannot be read might have work in it.
    likely = [attempt for attempt in everything if attempt.file.holds_work or attempt.file.trouble]
    # With no sign of work, any Python file could be the exercise. Its marks tell what is wrong.
    python_files = [attempt for attempt in everything if attempt.file.is_named_as_python]
    return sorted(likely or python_files, key=_rank) or [_nothing_handed_in(uploads)]


def _rank(attempt: Attempt) -> tuple[bool, int, int, str]:
    """A key to sort files by: on time first, then fewer unwritten functions, then shorter paths."""
    file = attempt.file
    unwritten_count = file.data.count(b"raise NotImplementedError")
    return attempt.owner.late, unwritten_count, len(file.path), file.path


def _nothing_handed_in(uploads: list[Upload]) -> Attempt:
    """The stand-in attempt for a student with no code. Its trouble says what there is instead."""
    owner, entry = uploads[0]
    names = [show_name(last_part(file.path)) for upload in uploads for file in upload.entry.files()]
    if isinstance(entry, File):
        cause = "is not the exercise"
    elif names:
        cause = f"has no exercise, only {listing(names, limit=3)}"
    else:
        cause = "is empty"
    return Attempt(owner, File(entry.path, trouble=f"{cause}: {NOTHING}"), handed_in=False)


def _told_apart(submissions: list[Submission]) -> list[Submission]:
    """Name students by their paths if they would share a name, as ana/work.py and bo/work.py do."""
    students_named = Counter(attempts[0].owner.student for attempts in submissions)

    def renamed(attempt: Attempt) -> Attempt:
        if students_named[attempt.owner.student] > 1:
            return attempt._replace(owner=plain_owner(attempt.file.path))
        return attempt

    return [[renamed(attempt) for attempt in attempts] for attempts in submissions]
