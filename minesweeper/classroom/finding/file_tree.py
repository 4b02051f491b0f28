"""Reads a folder or a zip into memory, as a list of files. Nothing is unpacked to the disk."""

import io
import posixpath
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from minesweeper.classroom.faults import Fault
from minesweeper.classroom.finding.names import MOODLE, upload_named
from minesweeper.classroom.students.program import LARGEST, LARGEST_NOTEBOOK, defines_a_task
from minesweeper.files import os_cause

MOST_FILES = 50_000
MOST_BYTES = 256 * 2**20
# A student's zip, in the class's zip, in the zip that it was sent on in.
_MOST_ZIPS_DEEP = 3
# No disk holds a path past these, so only a zip that was made to stall us does.
_MOST_FOLDERS_DEEP = 200
_LONGEST_NAME = 1000
# Enough to tell one of our own outputs by its heading.
_OPENING_BYTES = 500
_CLUTTER = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "site-packages", "node_modules")
_NAME_IS_UTF8 = 0x800

# A path as it was typed, and then the name of each folder or zip on the way down from it.
Parts = tuple[str, ...]
Opener = Callable[[], IO[bytes]]


class File(NamedTuple):
    """A file. Each folder or zip also has one whose name is "", so that an empty one is seen."""

    parts: Parts
    # Only the opening, unless it is an exercise or is named as Python.
    data: bytes = b""
    # A file that cannot be read counts too, since it may be anyone's exercise.
    is_exercise: bool = False
    fault: Fault | None = None

    @property
    def path(self) -> str:
        return posixpath.join(*self.parts)

    @property
    def name(self) -> str:
        return Path(self.parts[-1]).name


def read_path(path: str) -> list[File]:
    """The files at a path, at any depth. What cannot be read gives one file, with a fault."""
    return _within_limits((path,), _on_disk(Path(path), (path,)))


def python_files_in(folder: Path) -> list[File]:
    """The .py files that are directly in a folder."""
    paths = [path for path in sorted(folder.glob("*.py")) if path.is_file()]
    return [file for path in paths for file in read_path(str(path))]


def _unreadable(parts: Parts, words: str) -> File:
    return File(parts, is_exercise=True, fault=Fault(words))


def _within_limits(parts: Parts, files: Iterator[File]) -> list[File]:
    """All the files of a folder or zip; or if they are too much, one file that says so."""
    taken = []
    size = 0
    for file in files:
        taken.append(file)
        size += len(file.data)
        if len(taken) > MOST_FILES or size > MOST_BYTES:
            limits = f"{MOST_FILES:,} files or {MOST_BYTES // 2**20} MiB of Python and notebooks"
            return [_unreadable(parts, f"holds more than {limits}; mark it in parts")]
    return taken


def _on_disk(path: Path, parts: Parts) -> Iterator[File]:
    try:
        if not path.is_dir():
            yield from _file_or_zip(parts, lambda: path.open("rb"), zips_deep=0)
            return
        inside = [inner for inner in sorted(path.iterdir()) if _is_worth_reading(inner)]
    except (OSError, ValueError) as error:
        yield _unreadable(parts, f"cannot be read ({os_cause(error)}); check the name")
        return
    yield File((*parts, ""))
    for inner in inside:
        yield from _on_disk(inner, (*parts, inner.name))


def _is_worth_reading(path: Path) -> bool:
    """Whether to read something in a folder. A pipe would never end, nor a link to above itself."""
    if _is_hidden(path.name):
        return False
    if path.is_dir():
        return not path.parent.resolve().is_relative_to(path.resolve())
    return path.is_file()


def _is_hidden(name: str) -> bool:
    """Whether a name is that of a hidden file, or of something that a tool leaves behind."""
    if not name.startswith("."):
        return name in _CLUTTER
    # Moodle writes "." for a missing first name, as in ". Sukarno_15_assignsubmission_file".
    upload = upload_named(name)
    return name.startswith("._") or upload is None or upload.service != MOODLE


def _file_or_zip(parts: Parts, open_it: Opener, zips_deep: int) -> list[File]:
    """Read a file that is inside ``zips_deep`` zips. If it is a zip itself, read all in it."""
    name = parts[-1].lower()
    with open_it() as stream:
        if not name.endswith(".zip"):
            # One byte more than the limit shows that a file is too large.
            data = stream.read(1 + (LARGEST_NOTEBOOK if ".ipynb" in name else LARGEST))
            is_exercise = defines_a_task(data)
            if not is_exercise and not name.endswith((".py", ".ipynb")):
                data = data[:_OPENING_BYTES]
            return [File(parts, data, is_exercise)]
        if zips_deep == _MOST_ZIPS_DEEP:
            return [_unreadable(parts, f"is past the limit of zips {zips_deep} deep; unpack it")]
        # A zip is read by jumping about in it, which is very slow inside another zip.
        return _zip(parts, io.BytesIO(stream.read(MOST_BYTES)) if zips_deep else stream, zips_deep)


def _zip(parts: Parts, stream: IO[bytes], zips_deep: int) -> list[File]:
    """The files of a zip. It has limits of its own, so that one student's cannot stop a class."""
    try:
        archive = zipfile.ZipFile(stream)
    except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile):
        causes = "it is damaged, is not a zip, or is a zip of over 256 MiB in another"
        return [_unreadable(parts, f"cannot be read as a zip: {causes}")]
    files = _within_limits(parts, _members(archive, parts, zips_deep + 1))
    faults = [file.fault for file in files if file.name]
    if faults and all(faults):
        # The fault is the zip's, as when it has a password, and not each student's.
        return [File(parts, is_exercise=True, fault=faults[0])]
    return files


def _members(archive: zipfile.ZipFile, above: Parts, zips_deep: int) -> Iterator[File]:
    yield File((*above, ""))
    for member in sorted(archive.infolist(), key=lambda member: member.filename):
        parts = (*above, *_place_of(member))
        if not parts[-1]:
            yield File(parts)
            continue
        try:
            yield from _file_or_zip(parts, partial(archive.open, member), zips_deep)
        except MemoryError:
            # That is this machine's fault, and must not count against the file.
            raise
        except Exception as error:
            # Each method of compression has errors of its own, which zipfile passes on.
            yield _unreadable(parts, _why_not_unpacked(error))


def _place_of(member: zipfile.ZipInfo) -> list[str]:
    """The parts of a member's path. The last is "" for a folder, and in place of a hidden one."""
    path = member.filename
    if not member.flag_bits & _NAME_IS_UTF8:
        # 'zip -r' writes UTF-8 without saying so.
        with suppress(UnicodeError):
            path = path.encode("cp437").decode()
    *folders, name = path.replace("\\", "/").split("/")
    parts = [*(folder for folder in folders if folder not in ("", ".", "..")), name]
    for depth, part in enumerate(parts):
        if depth == _MOST_FOLDERS_DEEP or len(part) > _LONGEST_NAME or _is_hidden(part):
            return [*parts[:depth], ""]
    return parts


def _why_not_unpacked(error: Exception) -> str:
    """What an error from reading a member of a zip means, in words to follow the member's name."""
    if isinstance(error, NotImplementedError):
        return "is packed in a way that Python cannot read; unpack the zip, and mark the folder"
    if isinstance(error, RuntimeError):
        return "is locked with a password; unpack the zip, and mark the folder"
    return "is damaged, and cannot be unpacked; download it again"
