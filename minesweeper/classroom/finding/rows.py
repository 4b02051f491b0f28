"""Sorts the files of a class into rows, one for each student.

Two exercises share a row only under an id that cannot be mistaken. Two rows for one student can be
seen and mended, and one row for two students cannot.
"""

import os
import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from minesweeper.classroom.faults import Fault, Kind
from minesweeper.classroom.finding.file_tree import File, Parts, python_files_in, read_path
from minesweeper.classroom.finding.names import CANVAS, Upload, has_two_ids, upload_named
from minesweeper.files import file_error, read_bytes
from minesweeper.text import shared_length, show_name
from minesweeper.words import listing

NOTHING = "nothing handed in"
_EXTENSION = re.compile(r"\.(py|ipynb|zip)$", re.IGNORECASE)


class Work(NamedTuple):
    """A file to be marked, and whose it is."""

    student: str
    file: File
    # What a service's name says of it. Without this, the student has no id.
    upload: Upload | None = None
    # The student's other Python files, by the names that they gave them.
    modules: Mapping[str, bytes] = {}

    @property
    def name(self) -> str:
        return self.upload.name if self.upload else self.student

    @property
    def id(self) -> str:
        return self.upload.id if self.upload else ""

    @property
    def late(self) -> bool | None:
        return self.upload.late if self.upload else None


class Class(NamedTuple):
    # For each student, at least one file.
    rows: list[list[Work]]
    # The paths of the loose files that are in no row.
    not_marked: Sequence[str] = ()
    # Whether --canvas would have joined some rows.
    may_be_canvas: bool = False
    # Under --canvas, the students who have no id since their name can be read in two ways.
    with_two_ids: Sequence[str] = ()


class _Entry(NamedTuple):
    """A file, folder or zip, with all the files in it."""

    parts: Parts
    files: list[File]

    @property
    def name(self) -> str:
        name = Path(self.parts[-1]).name
        # "." and ".." need the full path to get a name.
        return Path(self.parts[-1]).resolve().name if name in ("", "..") else name

    @property
    def is_file(self) -> bool:
        return self.files[0].parts == self.parts

    @property
    def exercises(self) -> list[File]:
        return [file for file in self.files if file.is_exercise]

    def inside(self) -> list["_Entry"]:
        """What is directly in a folder or zip, in order of name."""
        depth = len(self.parts) + 1
        loose = [_Entry(file.parts, [file]) for file in self.files if len(file.parts) == depth]
        folders = defaultdict(list)
        for file in self.files:
            if len(file.parts) > depth:
                folders[file.parts[:depth]].append(file)
        entries = [*loose, *(_Entry(parts, files) for parts, files in folders.items())]
        named = [entry for entry in entries if entry.parts[-1]]
        return sorted(named, key=lambda entry: (entry.name.casefold(), entry.name))


def find_one(paths: Sequence[str]) -> Class:
    """A class of one student, who handed in all of the paths."""
    entries = [_Entry((path,), read_path(path)) for path in paths]
    named = [(entry, _stem(entry.name), upload_named(entry.name)) for entry in entries]
    return Class([_row(named, _Modules(entries))])


def find_class(paths: Sequence[str], canvas: bool, is_output: Callable[[File], bool]) -> Class:
    """The students in some files, folders and zips.

    ``canvas`` says that names in Canvas's form are Canvas's. ``is_output`` tells our own files.
    """
    named = [_Entry((path,), read_path(path)) for path in dict.fromkeys(paths)]
    search = _Search(named, canvas, is_output)
    entries = [entry for path in named for entry in search.students_in(path)]
    names = _names([entry for entry in entries if not search.upload_of(entry.name)])

    students = defaultdict(list)
    for number, entry in enumerate(entries):
        upload = search.upload_of(entry.name)
        name = _stem(entry.name) if upload else names[entry.parts]
        students[upload.owner if upload else number].append((entry, name, upload))
    modules = _Modules(named)
    rows = [_row(own_entries, modules) for own_entries in students.values()]

    file = rows[0][0].file
    if file.fault and [file.path] == list(paths) and _is_folder_or_zip(file.path):
        raise file_error(file.path, file.fault.words)
    without_id = [row[0] for row in rows if canvas and not row[0].id]
    with_two_ids = [
        work.student for work in without_id if any(map(has_two_ids, work.file.parts[-2:]))
    ]
    return Class(rows, search.not_marked, search.may_be_canvas, with_two_ids)


def _is_folder_or_zip(path: str) -> bool:
    return os.path.isdir(path) or path.lower().endswith(".zip")


class _Search:
    """Opens folders and zips until each entry that is left is one student's."""

    def __init__(
        self, named: list[_Entry], canvas: bool, is_output: Callable[[File], bool]
    ) -> None:
        self.not_marked: list[str] = []
        self.may_be_canvas = False
        self._canvas = canvas
        self._is_output = is_output
        self._exercises_under = Counter(
            id
            for entry in named
            for file in entry.exercises
            for id in {upload.id for upload in _uploads_in(file.parts) if upload.service == CANVAS}
        )

    def upload_of(self, name: str) -> Upload | None:
        """What a name says, if it can be trusted. Anyone may name a file as Canvas does."""
        upload = upload_named(name)
        if upload and upload.service == CANVAS and not self._canvas:
            return upload if self._exercises_under[upload.id] <= 1 else None
        return upload

    def students_in(self, named: _Entry) -> list[_Entry]:
        """The students at a path that was named. If there are none, the path is one itself."""
        if named.is_file or self._is_one_upload(named):
            self._note_doubt(named)
            return [named]
        noted_before = len(self.not_marked)
        students = list(self._open(named))
        if not students:
            del self.not_marked[noted_before:]
        return students or [named]

    def _open(self, folder: _Entry) -> Iterator[_Entry]:
        inside = folder.inside()
        for entry in inside:
            self._note_doubt(entry)
            # A folder that stands alone, with its exercise further down, only wraps the class.
            is_wrapper = len(inside) == 1 and any(
                len(file.parts) > len(entry.parts) + 1 for file in entry.exercises
            )
            if self._may_be_anothers(entry):
                self.not_marked.append(posixpath.join(*entry.parts))
            elif self._is_one_upload(entry) and not entry.is_file:
                yield entry
            elif self._is_ours(entry):
                continue
            elif entry.is_file and not entry.exercises and not self.upload_of(entry.name):
                self.not_marked.append(entry.files[0].path)
            elif len(entry.exercises) > 1 or is_wrapper or self._holds_download(entry):
                yield from self._open(entry)
            else:
                yield entry

    def _may_be_anothers(self, entry: _Entry) -> bool:
        """Whether an entry with no exercise would vanish into a row under an unconfirmed id."""
        upload = self.upload_of(entry.name)
        if upload is None or upload.service != CANVAS or self._canvas or entry.exercises:
            return False
        return self._exercises_under[upload.id] > 0

    def _note_doubt(self, entry: _Entry) -> None:
        if entry.exercises and upload_named(entry.name) and not self.upload_of(entry.name):
            self.may_be_canvas = True

    def _is_ours(self, entry: _Entry) -> bool:
        """Whether an entry is one of our outputs, or a folder of nothing else."""
        files = [file for file in entry.files if file.name] or entry.files
        return not entry.exercises and all(self._is_output(file) for file in files)

    def _is_one_upload(self, entry: _Entry) -> bool:
        """Whether all in an entry is one student's. A class's own name may look like Canvas's."""
        upload = self.upload_of(entry.name)
        return upload is not None and (upload.service != CANVAS or not self._holds_download(entry))

    def _holds_download(self, entry: _Entry) -> bool:
        """Whether there is a sure id inside an entry, or there are two people's from Canvas."""
        depth = len(entry.parts)
        uploads = [upload for file in entry.files for upload in _uploads_in(file.parts[depth:])]
        if any(upload.service != CANVAS for upload in uploads):
            return True
        return len({upload.owner for upload in uploads}) > 1


def _uploads_in(parts: Parts) -> list[Upload]:
    """What those parts of a path say that have a service's form."""
    uploads = [upload_named(Path(part).name) for part in parts]
    return [upload for upload in uploads if upload]


def _stem(name: str) -> str:
    return _EXTENSION.sub("", name)


def _names(entries: list[_Entry]) -> dict[Parts, str]:
    """Name each entry by its path below the folders that all share, or else by its whole path."""
    folders_under = defaultdict(list)
    for entry in entries:
        folders_under[entry.parts[0]].append(entry.parts[:-1])
    shared = {top: shared_length(*folders) for top, folders in folders_under.items()}
    names = {
        entry.parts: "/".join([*entry.parts[shared[entry.parts[0]] : -1], _stem(entry.name)])
        for entry in entries
    }
    uses = Counter(names.values())
    return {
        parts: name if uses[name] == 1 else posixpath.join(*parts) for parts, name in names.items()
    }


class _Modules:
    """Finds the Python files beside an exercise that are the same student's."""

    def __init__(self, named: list[_Entry]) -> None:
        self._on_disk = cache(python_files_in)
        self._in_folder = defaultdict(list)
        for entry in named:
            for file in entry.files:
                if file.name.endswith(".py"):
                    self._in_folder[file.parts[:-1]].append(file)

    def beside(self, exercise: File, own_exercises: list[File]) -> dict[str, bytes]:
        """The modules of an exercise. Another row's exercise is never among them."""
        folder = exercise.parts[:-1]
        files = self._in_folder[folder] if folder else self._on_disk(Path(exercise.path).parent)
        owner, _ = _owner_and_own_name(exercise)
        # Where an upload was made again, the copy whose name starts most like this one's is last.
        files = sorted(files, key=lambda file: shared_length(file.name, exercise.name))
        modules = {}
        for file in files:
            its_owner, own_name = _owner_and_own_name(file)
            if its_owner == owner and (not file.is_exercise or file in own_exercises):
                modules[own_name] = file.data
        return modules


def _owner_and_own_name(file: File) -> tuple[object, str]:
    upload = upload_named(file.name)
    return (upload.owner, upload.own_name) if upload else (None, file.name)


def _row(entries: list[tuple[_Entry, str, Upload | None]], modules: _Modules) -> list[Work]:
    """The files to mark among one student's entries, each of which has its name and upload."""
    exercises = [file for entry, _, _ in entries for file in entry.exercises]
    row = [
        Work(name, file, upload, modules.beside(file, exercises))
        for entry, name, upload in entries
        for file in entry.exercises
    ]
    if row:
        return row
    entry, name, upload = entries[0]
    if len(entry.parts) == 1 and entry.is_file and entry.name.lower().endswith((".py", ".ipynb")):
        # It was named, so it is meant to be the exercise. Its marks tell what it lacks.
        return [Work(name, entry.files[0], upload)]
    names = [show_name(file.name) for entry, _, _ in entries for file in entry.files if file.name]
    if entry.is_file:
        cause = "is not the exercise"
    elif names:
        cause = f"has no exercise, only {listing(sorted(names), limit=3)}"
    else:
        cause = "is empty"
    fault = Fault(f"{cause}: {NOTHING}", Kind.NOTHING_HANDED_IN)
    return [Work(name, File(entry.parts, fault=fault), upload)]


def read_alone(path: str) -> tuple[bytes, dict[str, bytes]]:
    """A student's file on the disk, and the modules beside it."""
    return read_bytes(path), _Modules([]).beside(File((path,)), [])
