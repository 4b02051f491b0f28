"""Reading text files as people save them, and writing them safely."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress

from minesweeper.engine import MinesweeperError
from minesweeper.storage.text import decode, escape, show_name

MAX_FILE = 64 * 2**20


def file_error(name: str, cause: str, line: int | None = None) -> MinesweeperError:
    where = show_name(name[:300]) or "''"
    return MinesweeperError("file_error", f"{where}{f', line {line}' if line else ''}: {cause}")


def os_cause(error: OSError | ValueError) -> str:
    """The system's reason. A ValueError comes from a name that it cannot even be asked about."""
    return escape((error.strerror or str(error)).lower()) if isinstance(error, OSError) else "not a file name"


def read_bytes(name: str, descriptor: int | None = None) -> bytes:
    """Read a file, or an open descriptor under that name, up to the limit."""
    try:
        with open(name if descriptor is None else descriptor, "rb", closefd=descriptor is None) as file:
            if (
                os.fstat(file.fileno()).st_size <= MAX_FILE
                and len(data := file.read(MAX_FILE + 1)) <= MAX_FILE
            ):
                return data
    except (OSError, ValueError) as error:
        raise file_error(name, f"cannot be read ({os_cause(error)}); check the name") from None
    raise file_error(name, "is larger than the limit of 64 MiB; check the name, or split the file")


def read_text(name: str, descriptor: int | None = None) -> str:
    return decode(read_bytes(name, descriptor))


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
