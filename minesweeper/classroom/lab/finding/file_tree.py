"""Reads a folder or a zip into memory, as a tree. Nothing is unpacked to the disk."""

import io
import os
import zipfile
from dataclasses import dataclass, field
from functools import cached_property
from typing import IO

from minesweeper.classroom.code_cells import LARGEST, LARGEST_NOTEBOOK, defines_a_task
from minesweeper.classroom.lab.finding.download_names import System, owner_of
from minesweeper.files import os_cause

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

    def files(self) -> list["File"]:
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

    def files(self) -> list[File]:
        """The files at any depth. Of those in a virtual environment, only any that hold work."""
        files = []
        for name, entry in self.entries.items():
            files += [file for file in entry.files() if name not in ENVIRONMENTS or file.holds_work]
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
            return _Reader().read_zip(path, source=path, zip_depth=1)
    except _TooMuch as error:
        return File(path, trouble=f"holds more than {error}; mark it in parts")
    return _read_from_disk(path)


class _TooMuch(Exception):
    """A folder or zip holds too much. The argument is the limit, such as "50,000 files"."""


class _Reader:
    """Reads one folder or zip, and holds it to the limits."""

    def __init__(self) -> None:
        self._file_count = 0
        self._byte_count = 0

    def read_directory(self, path: str, depth: int) -> Entry:
        """Read a folder on the disk, and all inside it. ``depth`` counts the folders above it."""
        try:
            names = [name for name in os.listdir(path) if not _is_clutter(name)]
        except OSError as error:
            return File(path, trouble=f"cannot be read ({os_cause(error)})")
        self._count(files=len(names))
        folder = Folder(path)
        for name in sorted(names):
            folder.entries[name] = self._read_in_directory(os.path.join(path, name), depth + 1)
        return folder

    def read_zip(self, path: str, source: str | IO[bytes], zip_depth: int) -> Entry:
        """Read a zip as a folder. One that cannot be read gives a file with its ``trouble``.

        ``path`` is the name to show, and ``source`` the file to open. ``zip_depth`` is 1 for a zip
        on the disk, 2 for a zip inside that, and so on.
        """
        try:
            archive = zipfile.ZipFile(source)
        except OSError as error:
            return File(path, trouble=f"cannot be read as a zip ({os_cause(error)})")
        except (ValueError, NotImplementedError, zipfile.BadZipFile):
            return File(path, trouble="cannot be read as a zip: it is damaged, or is not a zip")
        with archive:
            folder = self._read_archive(archive, path, zip_depth)
        files = folder.files()
        if files and all(file.trouble for file in files):
            # The fault is the zip's, as when it has a password, and not each student's.
            return File(path, trouble=files[0].trouble)
        return folder

    def _read_archive(self, archive: zipfile.ZipFile, path: str, zip_depth: int) -> Folder:
        """Build a tree of folders from an open zip, which is only a flat list of members."""
        self._count(files=len(archive.infolist()))
        top = Folder(path)
        for member in archive.infolist():
            folder_names, file_name = _place_of(member)
            folder = _subfolder(top, folder_names)
            if file_name:
                file_path = f"{folder.path}/{file_name}"
                folder.entries[file_name] = self._read_member(archive, member, file_path, zip_depth)
        return top

    def _read_in_directory(self, path: str, depth: int) -> Entry:
        """Read one thing that was found in a folder on the disk: a folder, a zip or a file."""
        if os.path.isdir(path) and depth <= _MOST_FOLDERS_DEEP:
            return self.read_directory(path, depth)
        if not os.path.isfile(path):
            # A pipe, a broken link or a folder that is too deep counts as an empty file.
            return File(path)
        if _is_zip(path):
            return self._read_inner_zip(path, source=path, zip_depth=1)
        file = _read_from_disk(path)
        self._count(size=len(file.data))
        return file

    def _read_member(
        self, archive: zipfile.ZipFile, member: zipfile.ZipInfo, path: str, zip_depth: int
    ) -> Entry:
        """Read one file of a zip, perhaps a zip itself. ``zip_depth`` counts the zips it is in."""
        is_inner_zip = _is_zip(path) and zip_depth < _MOST_ZIPS_DEEP
        if is_inner_zip and member.file_size > MOST_BYTES:
            return File(path, trouble="is too large a zip; unpack it, and keep only the work")

        size_to_read = member.file_size if is_inner_zip else _bytes_to_read(path)
        try:
            with archive.open(member) as stream:
                data = stream.read(size_to_read)
        except MemoryError:
            # That is this machine's fault, and must not count against the file.
            raise
        except Exception as error:
            # Each method of compression has errors of its own, which zipfile passes on.
            return File(path, trouble=_why_not_unpacked(error))

        if is_inner_zip:
            return self._read_inner_zip(path, io.BytesIO(data), zip_depth + 1)
        file = _file_of(path, data)
        self._count(size=len(file.data))
        return file

    def _read_inner_zip(self, path: str, source: str | IO[bytes], zip_depth: int) -> Entry:
        """Read a zip with limits of its own, so that one student's cannot stop the class."""
        reader = _Reader()
        try:
            entry = reader.read_zip(path, source, zip_depth)
        except _TooMuch as error:
            return File(path, trouble=f"holds more than {error}; unpack it, and keep only the work")
        self._count(files=reader._file_count, size=reader._byte_count)
        return entry

    def _count(self, files: int = 0, size: int = 0) -> None:
        """Add to the totals of files and bytes read. Raises ``_TooMuch`` if either is too high."""
        self._file_count += files
        self._byte_count += size
        if self._file_count > MOST_FILES:
            raise _TooMuch(f"{MOST_FILES:,} files")
        if self._byte_count > MOST_BYTES:
            raise _TooMuch(f"{MOST_BYTES // 2**20} MiB of Python files and notebooks")


def _is_zip(path: str) -> bool:
    return path.lower().endswith(".zip")


def _is_clutter(name: str) -> bool:
    """Whether a name is that of a hidden file, or of something that a tool leaves behind."""
    if name in _CLUTTER or name.startswith("._"):
        return True
    # Two kinds of name may start with a dot and yet hold work: ".venv", and Moodle's folder for
    # someone with only one name, such as ". Sukarno_15_assignsubmission_file".
    if name in ENVIRONMENTS or owner_of(name).system is System.MOODLE:
        return False
    return name.startswith(".")


def _bytes_to_read(path: str) -> int:
    """How much of a file to read: one byte over the limit, to show if the file is too large."""
    is_notebook = ".ipynb" in os.path.basename(path).lower()
    return 1 + (LARGEST_NOTEBOOK if is_notebook else LARGEST)


def _read_from_disk(path: str) -> File:
    try:
        with open(path, "rb") as stream:
            return _file_of(path, stream.read(_bytes_to_read(path)))
    except (OSError, ValueError) as error:
        return File(path, trouble=f"cannot be read ({os_cause(error)}); check the name")


def _file_of(path: str, data: bytes) -> File:
    """Make a ``File``. To save memory, its data is dropped unless it could be the exercise."""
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
    """Split a zip member's path: "ana/src/work.py" gives ``(["ana", "src"], "work.py")``.

    The file name is "" if there is no file worth reading. The folders before any clutter are still
    given, since one may be a student's: "ana/__pycache__/work.pyc" gives ``(["ana"], "")``.
    """
    *parents, file_name = member.filename.replace("\\", "/").split("/")
    folders: list[str] = []
    for name in parents:
        if name in ("", ".", ".."):
            continue
        if _is_clutter(name) or len(folders) == _MOST_FOLDERS_DEEP:
            return folders, ""
        folders.append(name)
    if _is_clutter(file_name):
        return folders, ""
    return folders, file_name


def _subfolder(folder: Folder, names: list[str]) -> Folder:
    """The folder that the names lead to. It is made if need be: a zip need not list its folders."""
    for name in names:
        inner = folder.entries.get(name)
        if not isinstance(inner, Folder):
            inner = Folder(f"{folder.path}/{name}")
            folder.entries[name] = inner
        folder = inner
    return folder
