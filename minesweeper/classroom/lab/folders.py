"""Reads a folder or a zip into memory, as dicts within dicts. Nothing is unpacked to the disk."""

import io
import os
import zipfile
from typing import IO, NamedTuple

from minesweeper.classroom.students.source import LARGEST
from minesweeper.storage.files import os_cause
from minesweeper.text import escape

MOST_FILES = 50_000
MOST_BYTES = 256 * 2**20  # of Python files and inner zips, once unpacked
_DEEPEST = 50  # folders within folders
_ZIPS_DEEP = 2  # a class's zip may hold students' zips
_CLUTTER = {
    "__MACOSX",
    "__pycache__",
    "Thumbs.db",
    "desktop.ini",
    "venv",
    "site-packages",
    "node_modules",
}


class File(NamedTuple):
    path: str  # as it is shown: a zip counts as a folder
    data: bytes = b""  # of a Python file only
    trouble: str = ""  # why it cannot be marked, in words to follow its path


class Folder(NamedTuple):
    path: str
    entries: "dict[str, File | Folder]"

    def files(self) -> list[File]:
        """At any depth."""
        groups = (
            [entry] if isinstance(entry, File) else entry.files() for entry in self.entries.values()
        )
        return [file for group in groups for file in group]


def has_suffix(name: str, *suffixes: str) -> bool:
    return name.lower().endswith(suffixes)


def read_file(path: str) -> File:
    try:
        with open(path, "rb") as file:
            return File(path, file.read(LARGEST + 1))
    except (OSError, ValueError) as error:
        return File(path, trouble=f"cannot be read ({os_cause(error)}); check the name")


def read_folder(path: str) -> Folder | File:
    """A folder or a zip. One that cannot be read, or is past a limit, gives a file with its ``trouble``."""
    reader = _Reader()
    try:
        return reader.directory(path, 0) if os.path.isdir(path) else reader.archive(path, path, 1)
    except _TooMuch as error:
        return File(path, trouble=f"holds more than {error}; mark it in parts")


class _TooMuch(Exception):
    pass


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name in _CLUTTER


class _Reader:
    def __init__(self) -> None:
        self._files = self._bytes = 0

    def _count(self, files: int, size: int) -> None:
        """What is refused is not counted, so that one student's huge zip leaves room for the others."""
        if self._files + files > MOST_FILES:
            raise _TooMuch(f"{MOST_FILES:,} files")
        if self._bytes + size > MOST_BYTES:
            raise _TooMuch(f"{MOST_BYTES // 2**20} MiB of Python files and zips")
        self._files += files
        self._bytes += size

    def directory(self, path: str, depth: int) -> Folder | File:
        try:
            names = [name for name in os.listdir(path) if not _is_clutter(name)]
        except OSError as error:
            return File(path, trouble=f"cannot be read ({os_cause(error)})")
        self._count(len(names), 0)
        folder = Folder(path, {})
        for name in sorted(names):
            inner = os.path.join(path, name)
            entry: Folder | File = File(inner)
            if os.path.isdir(inner) and depth < _DEEPEST:
                entry = self.directory(inner, depth + 1)
            elif os.path.isfile(inner) and has_suffix(name, ".zip"):
                entry = self.archive(inner, inner, 1)
            elif os.path.isfile(inner) and has_suffix(name, ".py"):
                entry = read_file(inner)
                self._count(0, len(entry.data))
            folder.entries[name] = entry
        return folder

    def archive(self, path: str, source: str | IO[bytes], depth: int) -> Folder | File:
        try:
            with zipfile.ZipFile(source) as archive:
                return self._members(path, archive, depth)
        except _TooMuch as error:
            return File(path, trouble=f"holds more than {error}; unpack it, and keep only the work")
        except Exception as error:  # zipfile passes on the errors of each method of compression
            cause = os_cause(error) if isinstance(error, OSError) else escape(str(error)[-60:])
            return File(path, trouble=f"cannot be read as a zip ({cause})")

    def _members(self, path: str, archive: zipfile.ZipFile, depth: int) -> Folder:
        wanted = (".py", ".zip") if depth < _ZIPS_DEEP else (".py",)
        self._count(len(archive.infolist()), 0)
        members = [(member, _parts(member)) for member in archive.infolist()]
        members = [
            (member, parts)
            for member, parts in members
            if parts and not any(map(_is_clutter, parts))
        ]
        self._count(
            0, sum(member.file_size for member, parts in members if has_suffix(parts[-1], *wanted))
        )
        top = Folder(path, {})
        for member, parts in members:
            *folders, name = [*parts, ""] if member.filename.endswith(("/", "\\")) else parts
            folder = _subfolder(top, folders[:_DEEPEST])
            inner = f"{folder.path}/{name}"
            if has_suffix(name, *wanted):
                with archive.open(member) as file:
                    data = file.read(LARGEST + 1 if has_suffix(name, ".py") else member.file_size)
                is_zip = has_suffix(name, ".zip")
                folder.entries[name] = (
                    self.archive(inner, io.BytesIO(data), depth + 1)
                    if is_zip
                    else File(inner, data)
                )
            elif name:
                folder.entries[name] = File(inner)
        return top


def _parts(member: zipfile.ZipInfo) -> list[str]:
    return [
        part
        for part in member.filename.replace("\\", "/").split("/")
        if part not in ("", ".", "..")
    ]


def _subfolder(folder: Folder, names: list[str]) -> Folder:
    """Made if it is not there: a zip need not list its folders."""
    for name in names:
        inner = folder.entries.get(name)
        if not isinstance(inner, Folder):
            inner = folder.entries[name] = Folder(f"{folder.path}/{name}", {})
        folder = inner
    return folder
