"""Reading text files as people save them, and writing them safely."""

import io
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import TextIO

from minesweeper.engine.errors import MinesweeperError
from minesweeper.text import decode, escape, show_name

MAX_FILE = 64 * 2**20


def file_error(name: str, cause: str, line: int | None = None) -> MinesweeperError:
    where = show_name(name[:300]) or "''"
    return MinesweeperError("file_error", f"{where}{f', line {line}' if line else ''}: {cause}")


def os_cause(error: OSError | ValueError) -> str:
    """The system's reason. A ValueError comes from a name that it cannot even be asked about."""
    return (
        escape((error.strerror or str(error)).lower())
        if isinstance(error, OSError)
        else "not a file name"
    )


def reading(name: str) -> io.BufferedReader:
    try:
        return open(name, "rb")
    except (OSError, ValueError) as error:
        raise _unreadable(name, error) from None


def read_all(file: io.BufferedReader, name: str) -> bytes:
    """Up to the limit. It goes in pieces, since one read of a Windows console is limited."""
    data = bytearray()
    try:
        too_large = os.fstat(file.fileno()).st_size > MAX_FILE
        while not too_large and (piece := file.read1(2**20)):
            data += piece
            too_large = len(data) > MAX_FILE
    except OSError as error:
        raise _unreadable(name, error) from None
    if too_large:
        raise file_error(
            name, "is larger than the limit of 64 MiB; check the name, or split the file"
        )
    return bytes(data)


def read_bytes(name: str) -> bytes:
    with reading(name) as file:
        return read_all(file, name)


def read_text(name: str) -> str:
    return decode(read_bytes(name))


def numbered_lines(text: str, filler: str = "") -> Iterator[tuple[int, str]]:
    """The lines that hold more than filler, with their numbers from 1, without ever holding them all."""
    number, counted = 1, 0
    for found in re.finditer(f"[^{filler}\n].*", text):
        number += text.count("\n", counted, found.start())
        counted = found.end()
        yield number, text[text.rfind("\n", 0, found.start()) + 1 : counted]


def write_new(name: str, text: str) -> None:
    try:
        with open(name, "x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise file_error(name, "exists already, so it is left alone; choose another name") from None
    except (OSError, ValueError) as error:
        raise _unwritable(name, error) from None


def check_replaceable(name: str, opening: str) -> None:
    """An output may take the place of a file that opens as it will, but of no other."""
    if not os.path.exists(name):
        if not name or not os.path.isdir(os.path.dirname(name) or os.curdir):
            raise file_error(name, "cannot be written (there is no such folder); try another place")
        return
    if os.path.isfile(name):
        with reading(name) as file:
            if file.read(len(opening.encode())) in (b"", opening.encode()):
                return
    raise file_error(
        name, "is not an earlier output of this kind, so it is left alone; choose another name"
    )


def open_log(name: str, opening: str) -> TextIO:
    """It may also be a pipe or a device."""
    if os.path.isfile(name):
        check_replaceable(name, opening)
    try:
        return open(name, "w", encoding="utf-8")
    except (OSError, ValueError) as error:
        raise _unwritable(name, error) from None


def make_folder(name: str) -> None:
    try:
        os.makedirs(name, exist_ok=True)
    except (OSError, ValueError) as error:
        raise _unwritable(name, error) from None


def _unreadable(name: str, error: OSError | ValueError) -> MinesweeperError:
    return file_error(name, f"cannot be read ({os_cause(error)}); check the name")


def _unwritable(name: str, error: OSError | ValueError) -> MinesweeperError:
    return file_error(name, f"cannot be written ({os_cause(error)}); try another place")


def write_atomically(name: str, text: str) -> None:
    """Write beside the file, then rename: it holds either all of the old text or all of the new."""
    scratch = None
    try:
        target = os.path.realpath(name)
        exists = os.path.exists(target)
        if exists and not os.access(target, os.W_OK):
            raise PermissionError("it is read-only")
        scratch = os.path.join(os.path.dirname(target), f".msweep-{os.urandom(6).hex()}.tmp")
        with open(scratch, "xb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        if exists:
            os.chmod(scratch, os.stat(target).st_mode)
        os.replace(scratch, target)
    except (OSError, ValueError) as error:
        raise _unwritable(name, error) from None
    finally:
        if scratch:
            with suppress(OSError):
                os.unlink(scratch)
