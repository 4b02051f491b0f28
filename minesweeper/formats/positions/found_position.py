"""What every form of position shares: its rows as they were found, and the size stated for it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from minesweeper.formats.fields import Row

# Only the first part of a status line is read, as in "9x9, 10 mines |".
_STATUS_LINE = re.compile(r"\s*([0-9]{1,4})x([0-9]{1,4}), ([0-9][0-9,]{0,8}) mines? \|")


class StatedSize(NamedTuple):
    """The size and the mine total of a position, and the number of the line that gives them."""

    line: int
    rows: int
    cols: int
    mines: int


class FoundPosition(NamedTuple):
    """A position as it stands in a file, before its cells are checked."""

    rows: Sequence[Row]
    size: StatedSize | None = None
    # Each is the rest of a sentence that starts with the file's name.
    notices: Sequence[str] = ()


def first_stated_size(lines: Sequence[tuple[int, str]]) -> StatedSize | None:
    """The size in the first status line among numbered lines, or None if there is none."""
    for number, line in lines:
        size = _read_status_line(number, line)
        if size:
            return size
    return None


def _read_status_line(line_number: int, line: str) -> StatedSize | None:
    """The size in a status line, which starts like ``9x9, 10 mines |``. None for other lines."""
    found = _STATUS_LINE.match(line)
    if not found:
        return None
    rows, cols, mines = found.groups()
    return StatedSize(line_number, int(rows), int(cols), int(mines.replace(",", "")))
