"""Lines from a pipe: each as soon as it has arrived, whatever its encoding, and in bounded memory."""

from collections.abc import Callable, Iterator

from minesweeper.engine.errors import MinesweeperError
from minesweeper.repl.parser import MAX_LINE, TOO_LONG
from minesweeper.storage.files import BOMS, split_bom

ENDLESS = 2**30  # a line that runs on for this many bytes is taken for the end of the input


def read_lines(read: Callable[[], bytes]) -> Iterator[str | MinesweeperError]:
    """Each line, or the refusal of it. ``read`` gives the bytes that are ready, and none at the end."""
    data = b""
    while any(bom.startswith(data) and bom != data for bom in BOMS) and (more := read()):
        data += more
    encoding, data = split_bom(data)
    newline = "\n".encode(encoding)
    unit = len(newline)
    start = skipped = 0  # skipped: how much of a line that is too long has been thrown away
    while True:
        stop = data.find(newline, start)
        while stop >= 0 and (stop - start) % unit:  # in UTF-16, the halves of two other characters
            stop = data.find(newline, stop + 1)
        if stop >= 0:
            if not skipped:
                yield _decoded(data[start:stop], encoding, unit)
            start, skipped = stop + unit, 0
            continue
        data, start = data[start:], 0
        if skipped or len(data) > (MAX_LINE + 2) * unit:
            if not skipped:
                yield MinesweeperError("bad_arguments", TOO_LONG)
            whole = len(data) - len(data) % unit
            data, skipped = data[whole:], skipped + whole
        if skipped > ENDLESS or not (more := read()):
            break
        data += more
        if unit == 1 and not skipped and len(data) <= MAX_LINE and data.isascii():  # as it nearly always is
            *lines, rest = data.decode().replace("\r\n", "\n").split("\n")
            data = rest.encode()
            yield from lines
    if data and not skipped:
        yield _decoded(data, encoding, unit)


def _decoded(data: bytes, encoding: str, unit: int) -> str | MinesweeperError:
    if len(data) > MAX_LINE * unit and len(data.removesuffix("\r".encode(encoding))) > MAX_LINE * unit:
        return MinesweeperError("bad_arguments", TOO_LONG)
    try:
        return data.decode(encoding).removesuffix("\r")
    except UnicodeDecodeError:
        cause = f"the line is not {encoding[:6].upper()} text; send UTF-8, or UTF-16 with a BOM"
        return MinesweeperError("bad_arguments", cause)
