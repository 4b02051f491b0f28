"""Finding the last board that ``play`` printed, in text that was pasted from a screen."""

import re
from collections import deque
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from minesweeper.engine.symbols import CLOSED, EXPLODED, MINE
from minesweeper.storage.fields import MAX_BOARD_LINES, MAX_ROW, Fault, Row, numbered_lines

# A row is like "3 | . 1 # |", with < or > for the bar at a side where the board is cut off.
_ROW_START = re.compile(r"^[ \t]*(?P<label>[0-9]{1,3}) (?P<edge>[|<])", re.MULTILINE)
_TOP_ROW_START = re.compile(r"^[ \t]*0 [|<]", re.MULTILINE)
_ROW_END = re.compile(r"(?P<edge>[|>])(?: [0-9]+)?\s*$")
# Only the first part of a status line is read, as in "9x9, 10 mines |".
_STATUS_LINE = re.compile(r"\s*([0-9]{1,4})x([0-9]{1,4}), ([0-9][0-9,]{0,8}) mines? \|")
# Brackets show the last move, and the other marks show a hint.
_MARKS_AS_SPACES = str.maketrans(dict.fromkeys("[]>=!+", " "))
# Only a table of odds has a certain cell, a safest one or a percentage.
_ODDS = re.compile(r"[SMa%]|[0-9]{2}")
_MOST_BOARDS_LOOKED_AT = 50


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


def read_status_line(number: int, line: str) -> StatedSize | None:
    """What a status line says, or None for any other line."""
    found = _STATUS_LINE.match(line)
    if not found:
        return None
    rows, cols, mines = found.groups()
    return StatedSize(number, int(rows), int(cols), int(mines.replace(",", "")))


def find_pasted(text: str) -> FoundPosition | None:
    """The last board that ``play`` printed in a text, or None if it printed none."""
    if "|" not in text and "<" not in text:
        return None
    top_rows = deque(_TOP_ROW_START.finditer(text), maxlen=_MOST_BOARDS_LOOKED_AT)
    if not top_rows:
        other_row = _ROW_START.search(text)
        if other_row:
            raise _only_part(_line_at(text, other_row.start()))
        return None
    for top_row in reversed(top_rows):
        found = _read_board(text, top_row.start())
        if found is None:
            continue
        if top_row is top_rows[0]:
            return found
        return found._replace(notices=["has several boards; this is the last.", *found.notices])
    raise Fault(None, "has a table of odds, but no position; paste the board itself")


def _read_board(text: str, place: int) -> FoundPosition | None:
    """Read the board that starts at a place, and its status line. None for a table of odds."""
    rows: list[Row] = []
    size = None
    cut_lines = []
    lines = numbered_lines(text, place, _line_at(text, place))
    for number, line, _ in islice(lines, MAX_BOARD_LINES):
        if size is None:
            size = read_status_line(number, line)
        start = _ROW_START.match(line)
        if not start or len(line) > MAX_ROW:
            continue
        label = int(start["label"])
        if label == 0 and rows:
            break
        body, has_both_bars = _between_edges(line, start)
        if _ODDS.search(body):
            return None
        if label != len(rows) or not has_both_bars:
            cut_lines.append(number)
        rows.append(Row(number, body.translate(_MARKS_AS_SPACES).split()))
    if cut_lines:
        raise _only_part(cut_lines[0])
    if size and _is_uncovered(rows):
        notice = "has a finished game, drawn uncovered: its safe cells all count as open."
        return FoundPosition(rows, size, [notice])
    return FoundPosition(rows, size)


def _between_edges(line: str, start: re.Match[str]) -> tuple[str, bool]:
    """The part of a printed row that holds its cells, and whether it has a bar at each side."""
    end = _ROW_END.search(line, start.end())
    if end is None:
        return line[start.end() :], False
    return line[start.end() : end.start()], start["edge"] == "|" and end["edge"] == "|"


def _is_uncovered(rows: Sequence[Row]) -> bool:
    """Whether a board shows mines and has no closed cell, as a pipe's last board does."""
    shown = {cell for row in rows for cell in row.cells}
    return CLOSED not in shown and (MINE in shown or EXPLODED in shown)


def _line_at(text: str, place: int) -> int:
    return text.count("\n", 0, place) + 1


def _only_part(line: int) -> Fault:
    return Fault(line, "this is only part of a board; give every row and column")
