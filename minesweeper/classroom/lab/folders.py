"""Reads a folder or a zip into memory, as a tree. Nothing is unpacked to the disk."""

import io
import os
import zipfile
from dataclasses import dataclass, field
from functools import cached_property
from typing import IO

from minesweeper.classroom.lab.owners import System, owner_of
from minesweeper.classroom.students.source import LARGEST, LARGEST_NOTEBOOK, defines_a_task
from minesweeper.storage.files import os_cause

MOST_FILES = 50_000
MOST_BYTES = 256 * 2**20
_MOST_FOLDERS_DEEP = 50
# A student's zip, in the class's zip, in the zip that it was sent on in.
_MOST_ZIPS_DEEP = 3
# Python's virtual environments. A beginner's work is sometimes saved in one.
ENVIRONMENTS = ("venv", ".venv")
_CLUTTER = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "site-packages", "node_modules")


@dataclass(frozen=True)
class File:
    # The path as it is shown, in which a zip counts as a folder.
    path: str
    # Empty unless the file is named as Python, or defines one of the seven functions.
    data: bytes = b""
    # Why the file cannot be marked, in words to follow its path.
    trouble: str = ""

    @property
    def is_named_as_python(self) -> bool:
        return self.path.lower().endswith((".py", ".ipynb"))

    @cached_property
    def holds_work(self) -> bool:
        """Whether the file defines any of the seven functions."""
        return defines_a_task(self.data)

    def files(self, in_environments: bool = False) -> list["File"]:
        """Just this file, so that a file can stand wherever a folder can."""
        return [self]


@dataclass(frozen=True)
class Folder:
    """A folder or a zip."""

    path: str
    entries: "dict[str, Entry]" = field(default_factory=dict)

    @property
    def holds_work(self) -> bool:
        return any(entry.holds_work for entry in self.entries.values())

    def files(self, in_environments: bool = False) -> list[File]:
        """The files at any depth. Those in virtual environments are left out unless asked for."""
        files = []
        for name, entry in self.entries.items():
            if in_environments or name not in ENVIRONMENTS:
                files += entry.files(in_environments)
        return files


Entry = File | Folder


def is_folder_or_zip(path: str) -> bool:
    return os.path.isdir(path) or _is_zip(path)


def read_path(path: str) -> Entry:
    """Read a file, a folder or a zip. One that cannot be read gives a file with its ``trouble``."""
    try:
        if os.path.isdir(path):
            return _Reader().read_directory(path, depth=0)
        if _is_zip(path):
            return _Reader().read_zip(path, path, depth=1)
    except _TooMuch as error:
        return File(path, trouble=f"holds more than {error}; mark it in parts")
    return _read_from_disk(path)


class _TooMuch(Exception):
    """A limit has passed. The argument names it."""


class _Reader:
    """Reads one folder or zip, and holds it to the limits."""

    def __init__(self) -> None:
        self._files = 0
        self._bytes = 0

    def read_directory(self, path: str, depth: int) -> Entry:
        try:
            names = [name for name in os.listdir(path) if not _is_clutter(name)]
        except OSError as error:
            return File(path, trouble=f"cannot be read ({os_cause(error)})")
        self._count(files=len(names))
        folder = Folder(path)
        for name in sorted(names):
            folder.entries[name] = self._read_in_directory(os.path.join(path, name), depth + 1)
        return folder

    def read_zip(self, path: str, source: str | IO[bytes], depth: int) -> Entry:
        try:
            archive = zipfile.ZipFile(source)
        except OSError as error:
            return File(path, trouble=f"cannot be read as a zip ({os_cause(error)})")
        except (ValueError, NotImplementedError, zipfile.BadZipFile):
            return File(path, trouble="cannot be read as a zip: it is damaged, or is not a zip")
        top = Folder(path)
        with archive:
            self._count(files=len(archive.infolist()))
            for member in archive.infolist():
                folder_names, name = _place_of(member)
                folder = _subfolder(top, folder_names)
                if name:
                    member_path = f"{folder.path}/{name}"
                    folder.entries[name] = self._read_member(archive, member, member_path, depth)
        files = top.files()
        if files and all(file.trouble for file in files):
            # The fault is the zip's, as when it has a password, and not each student's.
            return File(path, trouble=files[0].trouble)
        return top

    def _read_in_directory(self, path: str, depth: int) -> Entry:
        if os.path.isdir(path) and depth <= _MOST_FOLDERS_DEEP:
            return self.read_directory(path, depth)
        if not os.path.isfile(path):
            return File(path)
        if _is_zip(path):
            return self._read_inner_zip(path, path, depth=1)
        file = _read_from_disk(path)
        self._count(size=len(file.data))
        return file

    def _read_member(
        self, archive: zipfile.ZipFile, member: zipfile.ZipInfo, path: str, depth: int
    ) -> Entry:
        is_inner_zip = _is_zip(path) and depth < _MOST_ZIPS_DEEP
        if is_inner_zip and member.file_size > MOST_BYTES:
            return File(path, trouble="is too large a zip; unpack it, and keep only the work")
        try:
            with archive.open(member) as stream:
                data = stream.read(member.file_size if is_inner_zip else _bytes_to_read(path))
        except MemoryError:
            raise
        except Exception as error:
            # Each method of compression has errors of its own, which zipfile passes on.
            return File(path, trouble=_why_not_unpacked(error))
        if is_inner_zip:
            return self._read_inner_zip(path, io.BytesIO(data), depth + 1)
        file = _file_of(path, data)
        self._count(size=len(file.data))
        return file

    def _read_inner_zip(self, path: str, source: str | IO[bytes], depth: int) -> Entry:
        """Read a zip with limits of its own, so that one student's cannot stop the class."""
        reader = _Reader()
        try:
            entry = reader.read_zip(path, source, depth)
        except _TooMuch as error:
            return File(path, trouble=f"holds more than {error}; unpack it, and keep only the work")
        self._count(reader._files, reader._bytes)
        return entry

    def _count(self, files: int = 0, size: int = 0) -> None:
        self._files += files
        self._bytes += size
        if self._files > MOST_FILES:
            raise _TooMuch(f"{MOST_FILES:,} files")
        if self._bytes > MOST_BYTES:
            raise _TooMuch(f"{MOST_BYTES // 2**20} MiB of Python files and notebooks")


def _is_zip(path: str) -> bool:
    return path.lower().endswith(".zip")


def _is_clutter(name: str) -> bool:
    """Whether a name is that of a hidden file, or of something that a tool leaves behind."""
    if name in _CLUTTER or name.startswith("._"):
        return True
    # In Moodle, someone with only one name often has a dot for the other.
    if name in ENVIRONMENTS or owner_of(name).system is System.MOODLE:
        return False
    return name.startswith(".")


def _bytes_to_read(path: str) -> int:
    """One byte more than the exercise may have: enough to tell that a file is too large."""
    is_notebook = ".ipynb" in os.path.basename(path).lower()
    return 1 + (LARGEST_NOTEBOOK if is_notebook else LARGEST)


def _read_from_disk(path: str) -> File:
    try:
        with open(path, "rb") as stream:
            return _file_of(path, stream.read(_bytes_to_read(path)))
    except (OSError, ValueError) as error:
        return File(path, trouble=f"cannot be read ({os_cause(error)}); check the name")


def _file_of(path: str, data: bytes) -> File:
    """A file, with its data only if that may be marked."""
    file = File(path, data)
    return file if file.is_named_as_python or file.holds_work else File(path)


def _why_not_unpacked(error: Exception) -> str:
    """What an error from reading a member of a zip means, in words to follow the member's name."""
    if isinstance(error, NotImplementedError):
        return "is packed in a way that Python cannot read; unpack the zip, and mark the folder"
    if isinstance(error, RuntimeError):
        return "is locked with a password; unpack the zip, and mark the folder"
    return "is damaged, and cannot be unpacked; download it again"


def _place_of(member: zipfile.ZipInfo) -> tuple[list[str], str]:
    """The folders that lead to a member of a zip, and its name if it is a file worth reading.

    The way to clutter ends just before the clutter, since a folder on it may be a student's.
    """
    *folder_names, name = member.filename.replace("\\", "/").split("/")
    way: list[str] = []
    for folder_name in folder_names:
        if folder_name in ("", ".", ".."):
            continue
        if _is_clutter(folder_name) or len(way) == _MOST_FOLDERS_DEEP:
            return way, ""
        way.append(folder_name)
    return way, "" if _is_clutter(name) else name


def _subfolder(folder: Folder, names: list[str]) -> Folder:
    """The folder that the names lead to. It is made if need be: a zip need not list its folders."""
    for name in names:
        inner = folder.entries.get(name)
        if not isinstance(inner, Folder):
            inner = Folder(f"{folder.path}/{name}")
            folder.entries[name] = inner
        folder = inner
    return folder
