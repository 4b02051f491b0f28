"""Reading text files as people save them, and writing them safely."""

import io
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from minesweeper.engine.errors import MinesweeperError
from minesweeper.text import decode, escape, show_name

_MIB = 2**20
MAX_FILE = 64 * _MIB
_LONGEST_NAME_SHOWN = 300


def file_error(name: str, cause: str, line: int | None = None) -> MinesweeperError:
    """The refusal of a file, as in ``board.txt, line 3: cause``."""
    where = show_name(name[:_LONGEST_NAME_SHOWN]) if name else "''"
    if line:
        where += f", line {line}"
    return MinesweeperError("file_error", f"{where}: {cause}")


def os_cause(error: OSError | ValueError) -> str:
    """Why the system refused a file, in words. A name with a NUL in it raises ValueError."""
    if not isinstance(error, OSError):
        return "not a file name"
    reason = error.strerror or str(error)
    return escape(reason.lower())


def _unreadable(name: str, error: OSError | ValueError) -> MinesweeperError:
    return file_error(name, f"cannot be read ({os_cause(error)}); check the name")


def reading(name: str) -> io.BufferedReader:
    """Open a file to read its bytes."""
    try:
        return open(name, "rb")
    except (OSError, ValueError) as error:
        raise _unreadable(name, error) from None


def read_all(file: io.BufferedReader, name: str) -> bytes:
    """The rest of an open file or pipe. More than ``MAX_FILE`` bytes are refused."""
    data = bytearray()
    try:
        # A file that is too large is refused before any of it is read.
        _check_size(name, os.fstat(file.fileno()).st_size)
        # A pipe's size is known only as it is read, and a Windows console refuses one large read.
        while piece := file.read1(_MIB):
            data += piece
            _check_size(name, len(data))
    except OSError as error:
        raise _unreadable(name, error) from None
    return bytes(data)


def _check_size(name: str, size: int) -> None:
    if size > MAX_FILE:
        limit = f"{MAX_FILE // _MIB} MiB"
        cause = f"is larger than the limit of {limit}; check the name, or split the file"
        raise file_error(name, cause)


def read_bytes(name: str) -> bytes:
    with reading(name) as file:
        return read_all(file, name)


def read_text(name: str) -> str:
    return decode(read_bytes(name))


@contextmanager
def writing_to(name: str) -> Iterator[None]:
    """Turn a failure to write a file or to make a folder into a refusal that names it."""
    try:
        yield
    except (OSError, ValueError) as error:
        cause = f"cannot be written ({os_cause(error)}); try another place"
        raise file_error(name, cause) from None


def check_replaceable(name: str, is_ours: Callable[[str], object] = lambda text: False) -> None:
    """Refuse a name for an output if writing to it would lose anything, or cannot work.

    It may be new in a folder that exists, an empty file, or an earlier output of the same kind.
    ``is_ours`` tells one of those by the text of its first mebibyte.
    """
    if not os.path.exists(name):
        if not name or not os.path.isdir(os.path.dirname(name) or os.curdir):
            raise file_error(name, "cannot be written (there is no such folder); try another place")
        return
    if os.path.isfile(name):
        with reading(name) as file:
            opening = file.read(_MIB)
        if not opening or is_ours(decode(opening)):
            return
    cause = "exists and is no earlier output of this kind, so it is left alone; choose another name"
    raise file_error(name, cause)


def open_log(name: str, opening: str) -> TextIO:
    if os.path.isfile(name):
        check_replaceable(name, lambda text: text.startswith(opening))
    with writing_to(name):
        return open(name, "w", encoding="utf-8")


def make_folder(name: str) -> None:
    with writing_to(name):
        os.makedirs(name, exist_ok=True)


def write_atomically(name: str, text: str) -> None:
    """Write a file so that, even after a crash, it holds all of its old text or all of the new."""
    with writing_to(name):
        _replace_file(os.path.realpath(name), text.encode())


def _replace_file(path: str, data: bytes) -> None:
    """Write a scratch file in the same folder, then rename it to ``path``."""
    exists = os.path.exists(path)
    # A rename would replace even a read-only file.
    if exists and not os.access(path, os.W_OK):
        raise PermissionError("it is read-only")
    scratch = os.path.join(os.path.dirname(path), f".msweep-{os.urandom(6).hex()}.tmp")
    try:
        with open(scratch, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if exists:
            os.chmod(scratch, os.stat(path).st_mode)
        os.replace(scratch, path)
    finally:
        # The scratch file is still there only if a step above failed.
        with suppress(OSError):
            os.unlink(scratch)
