"""Finding the last board that ``play`` printed, in text that was pasted from a screen."""

import re
from collections import deque
from collections.abc import Sequence
from itertools import islice

from minesweeper.engine.symbols import CLOSED, EXPLODED, MINE
from minesweeper.formats.fields import MAX_BOARD_LINES, MAX_ROW, Fault, Row, numbered_lines
from minesweeper.formats.positions.found_position import (
    FoundPosition,
    first_stated_size,
)

# A row is like "3 | . 1 # |", with < or > for the bar at a side where the board is cut off.
_ROW_START = re.compile(r"^[ \t]*(?P<label>[0-9]{1,3}) (?P<edge>[|<])", re.MULTILINE)
_TOP_ROW_START = re.compile(r"^[ \t]*0 [|<]", re.MULTILINE)
_ROW_END = re.compile(r"(?P<edge>[|>])(?: [0-9]+)?\s*$")
# Brackets show the last move, and the other marks show a hint.
_MARKS_AS_SPACES = str.maketrans(dict.fromkeys("[]>=!+", " "))
# Only a table of odds has a certain cell, a safest one or a percentage.
_ODDS = re.compile(r"[SMa%]|[0-9]{2}")
_MOST_BOARDS_LOOKED_AT = 50


def find_pasted(text: str) -> FoundPosition | None:
    """The last board that ``play`` printed in a text, or None if it printed none."""
    # Each printed row has one of these at its left edge.
    if "|" not in text and "<" not in text:
        return None
    top_rows = deque(_TOP_ROW_START.finditer(text), maxlen=_MOST_BOARDS_LOOKED_AT)
    if top_rows:
        return _last_board(text, starts=[top_row.start() for top_row in top_rows])
    lower_row = _ROW_START.search(text)
    if lower_row:
        raise _only_part(_line_at(text, lower_row.start()))
    return None


def _last_board(text: str, starts: Sequence[int]) -> FoundPosition:
    """Read the last board that is not a table of odds. ``starts`` has each one's index in text."""
    for start in reversed(starts):
        found = _read_board(text, start)
        if found is None:
            continue
        is_first_in_text = start == starts[0]
        if is_first_in_text:
            return found
        notices = ["has several boards; this is the last.", *found.notices]
        return found._replace(notices=notices)
    raise Fault(None, "has a table of odds, but no position; paste the board itself")


def _read_board(text: str, start: int) -> FoundPosition | None:
    """Read the board at index ``start`` of a text, with its size. None for a table of odds."""
    lines = _lines_of_board(text, start)
    rows = _read_rows(lines)
    if rows is None:
        return None
    size = first_stated_size(lines)
    # With no status line to give a size, the board may be typed, with * for a closed cell.
    if size and _is_uncovered(rows):
        notice = "has a finished game, drawn uncovered: its safe cells all count as open."
        return FoundPosition(rows, size, [notice])
    return FoundPosition(rows, size)


def _lines_of_board(text: str, start: int) -> list[tuple[int, str]]:
    """The number and the text of each line from index ``start`` up to the next board's row 0."""
    lines = []
    seen_row = False
    following = numbered_lines(text, start, _line_at(text, start))
    for number, line, _end in islice(following, MAX_BOARD_LINES):
        row_start = _match_row_start(line)
        if row_start:
            if seen_row and int(row_start["label"]) == 0:
                break
            seen_row = True
        lines.append((number, line))
    return lines


def _read_rows(lines: Sequence[tuple[int, str]]) -> list[Row] | None:
    """The printed rows among numbered lines, or None if they are a table of odds.

    A board is refused if a row is missing, or is cut off at a side.
    """
    rows: list[Row] = []
    cut_lines = []
    for number, line in lines:
        row_start = _match_row_start(line)
        if not row_start:
            continue
        body, has_both_bars = _between_edges(line, row_start)
        if _ODDS.search(body):
            return None
        is_next_row = int(row_start["label"]) == len(rows)
        if not is_next_row or not has_both_bars:
            cut_lines.append(number)
        cells = body.translate(_MARKS_AS_SPACES).split()
        rows.append(Row(number, cells))
    # The refusal waits until here, since a table of odds may be cut off without harm.
    if cut_lines:
        raise _only_part(cut_lines[0])
    return rows


def _match_row_start(line: str) -> re.Match[str] | None:
    """Match a printed row's label and left edge, such as ``3 |``. None for any other line."""
    return _ROW_START.match(line) if len(line) <= MAX_ROW else None


def _between_edges(line: str, row_start: re.Match[str]) -> tuple[str, bool]:
    """The part of a printed row that holds its cells, and whether it has a bar at each side.

    ``row_start`` is the match of the row's label and left edge.
    """
    rest = line[row_start.end() :]
    row_end = _ROW_END.search(rest)
    if row_end is None:
        return rest, False
    has_both_bars = row_start["edge"] == "|" and row_end["edge"] == "|"
    return rest[: row_end.start()], has_both_bars


def _is_uncovered(rows: Sequence[Row]) -> bool:
    """Whether a board shows mines and has no closed cell, as one drawn after the game does."""
    shown = {cell for row in rows for cell in row.cells}
    return CLOSED not in shown and (MINE in shown or EXPLODED in shown)


def _line_at(text: str, index: int) -> int:
    """The number of the line, counted from 1, that holds ``text[index]``."""
    return text.count("\n", 0, index) + 1


def _only_part(line: int) -> Fault:
    return Fault(line, "this is only part of a board; give every row and column")
