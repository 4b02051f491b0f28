"""Positions as people have them: pasted from ``play``, as rows, from JSMinesweeper, or as JSON."""

import json
import re
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.levels import MAX_SIDE
from minesweeper.engine.position import Position
from minesweeper.engine.symbols import (
    BLANK,
    CLOSED,
    EXPLODED,
    FLAG,
    MARK,
    MINE,
    POSITION_SYMBOLS,
    WRONG_FLAG,
)
from minesweeper.storage.fields import (
    MAX_BOARD_LINES,
    MAX_ROW,
    SIZE_LIMIT,
    Fault,
    Row,
    inside_labels,
    join_cells,
    numbered_lines,
    split_cells,
)
from minesweeper.storage.files import file_error
from minesweeper.text import show_name
from minesweeper.words import count

CLOSED_SYMBOL_ADVICE = "--closed-symbol CHAR names another closed cell"
_GIVE_ALL = "give every row and column"

# What each symbol in a file means, in the symbols of a Position.
_MEANINGS = {symbol: symbol for symbol in POSITION_SYMBOLS}
_MEANINGS |= {"0": BLANK, "f": FLAG, MINE: CLOSED, "x": CLOSED}
_PASTED_MEANINGS = _MEANINGS | {WRONG_FLAG: FLAG}
_JSMINESWEEPER_MEANINGS = _MEANINGS | {"H": CLOSED, "?": CLOSED}
_USUAL_CLOSED_SYMBOLS = {CLOSED, MARK, MINE, "x", "H"}

_JSMINESWEEPER_SIZE = re.compile(
    r"\s*(?P<cols>[0-9]{1,4})x(?P<rows>[0-9]{1,4})x(?P<mines>[0-9]{1,7})\s*$"
)

# What play prints. A row is like "3 | . 1 # |", with < or > at a side where it is cut off.
_STATUS_LINE = re.compile(
    r"\s*(?P<rows>[0-9]{1,4})x(?P<cols>[0-9]{1,4}), (?P<mines>[0-9][0-9,]{0,8}) mines? \|"
)
_ROW_START = re.compile(r"^[ \t]*(?P<label>[0-9]{1,3}) (?P<edge>[|<])", re.MULTILINE)
_TOP_ROW_START = re.compile(r"^[ \t]*0 [|<]", re.MULTILINE)
_ROW_END = re.compile(r"(?P<edge>[|>])(?: [0-9]+)?\s*$")
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
# Brackets show the last move, and the other marks show a hint.
_MARKS_AS_SPACES = str.maketrans(dict.fromkeys("[]>=!", " "))
# Only a table of odds has a certain cell, a safest one or a percentage.
_ODDS = re.compile(r"[SMa%]|[0-9]{2}")
_MOST_BOARDS_LOOKED_AT = 50


class PositionFile(NamedTuple):
    """A position's rows, its mine total if the file gives one, and what to tell the user."""

    lines: tuple[str, ...]
    mines: int | None
    notices: list[str]


class _StatedSize(NamedTuple):
    """What one line of a file says about its position."""

    line: int
    rows: int
    cols: int
    mines: int


class _Found(NamedTuple):
    """A position as it stands in a file, before its cells are checked."""

    rows: Sequence[Row]
    meanings: Mapping[str, str]
    size: _StatedSize | None
    # Each is the rest of a sentence that starts with the file's name.
    notices: Sequence[str] = ()


def parse_json_line(line: str, mines: int | None) -> Position:
    """Read an object with ``board`` and ``mines``. The argument ``mines`` overrides its total."""
    try:
        data = json.loads(line)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        raise _bad_line("this is not a JSON object; put each on a line of its own")
    if not data.get("board"):
        raise _bad_line("this has no 'board', as in a pause or under --quiet")
    if mines is not None:
        return Position.parse(data["board"], mines)
    if "mines" not in data:
        raise _bad_line("this has no 'mines'; add it, or --mines N")
    return Position.parse(data["board"], data["mines"])


def _bad_line(cause: str) -> MinesweeperError:
    return MinesweeperError("bad_arguments", cause)


def parse_position(text: str, name: str, closed_symbol: str | None = None) -> PositionFile:
    """Read the position in the text of a file."""
    # A web page or a mail turns the spaces of a paste into no-break spaces.
    text = _COLOUR.sub("", text).replace("\N{NO-BREAK SPACE}", " ")
    try:
        found = _find_pasted(text) or _find_rows(text)
        lines = _check_cells(found, closed_symbol)
    except Fault as fault:
        raise file_error(name, fault.cause, fault.line) from None
    mines = found.size.mines if found.size else None
    notices = [f"{show_name(name)} {notice}" for notice in found.notices]
    return PositionFile(tuple(lines), mines, notices)


def _check_cells(found: _Found, closed_symbol: str | None) -> list[str]:
    """The rows in the symbols of a Position, once they are seen to form the board that is meant."""
    if not found.rows:
        raise Fault(None, "is empty: it has no position; write rows such as 1##")
    meanings = dict(found.meanings)
    if closed_symbol:
        meanings[closed_symbol] = CLOSED
    elif _dot_may_be_closed(found.rows):
        cause = "has both . and 0, and no closed cell"
        raise Fault(None, f"{cause}; {CLOSED_SYMBOL_ADVICE}, as in --closed-symbol .")
    advice = f"(closed: # F ?; open: . 0-8); {CLOSED_SYMBOL_ADVICE}"
    lines = join_cells(found.rows, meanings, advice)

    size = found.size
    rows, cols = len(lines), len(lines[0])
    if size and (size.rows, size.cols) != (rows, cols):
        cause = f"this says {count(size.rows, 'row')} of {size.cols}, not {rows} of {cols}"
        raise Fault(size.line, f"{cause}; {_GIVE_ALL}")
    return lines


def _dot_may_be_closed(rows: Sequence[Row]) -> bool:
    """Whether rows have both ``.`` and ``0``, but none of the usual symbols for a closed cell."""
    used = _symbols_in(rows)
    return BLANK in used and "0" in used and used.isdisjoint(_USUAL_CLOSED_SYMBOLS)


def _symbols_in(rows: Sequence[Row]) -> set[str]:
    return {cell for row in rows for cell in row.cells}


def _size_in(pattern: re.Pattern[str], number: int, line: str) -> _StatedSize | None:
    """What a line says, if it matches a pattern with the groups rows, cols and mines."""
    found = pattern.match(line)
    if not found:
        return None
    mines = int(found["mines"].replace(",", ""))
    return _StatedSize(number, int(found["rows"]), int(found["cols"]), mines)


def _find_pasted(text: str) -> _Found | None:
    """The last board that ``play`` printed in a text, or None if it printed none."""
    any_row = _ROW_START.search(text) if "|" in text or "<" in text else None
    if not any_row:
        return None
    top_rows = deque(_TOP_ROW_START.finditer(text), maxlen=_MOST_BOARDS_LOOKED_AT)
    if not top_rows:
        raise _only_part(text.count("\n", 0, any_row.start()) + 1)
    for top_row in reversed(top_rows):
        found = _read_printed_board(_lines_from(text, top_row.start()))
        if found is None:
            continue
        if top_row is top_rows[0]:
            return found
        return found._replace(notices=["has several boards; this is the last.", *found.notices])
    raise Fault(None, "has a table of odds, but no position; paste the board itself")


def _lines_from(text: str, start: int) -> list[tuple[int, str]]:
    """As many numbered lines as a board can take up, from a place in the text."""
    lines_above = text.count("\n", 0, start)
    lines = islice(numbered_lines(text[start:]), MAX_BOARD_LINES)
    return [(lines_above + number, line) for number, line in lines if len(line) <= MAX_ROW]


def _read_printed_board(lines: Iterable[tuple[int, str]]) -> _Found | None:
    """Read a board and its status line, from its top row on. None if it is a table of odds."""
    rows: list[Row] = []
    size = None
    cut_lines = []
    for number, line in lines:
        size = size or _size_in(_STATUS_LINE, number, line)
        start = _ROW_START.match(line)
        if not start:
            continue
        label = int(start["label"])
        if label == 0 and rows:
            break
        end = _ROW_END.search(line, start.end())
        body = line[start.end() : end.start()] if end else line[start.end() :]
        if _ODDS.search(body):
            return None
        has_both_edges = start["edge"] == "|" and end is not None and end["edge"] == "|"
        if label != len(rows) or not has_both_edges:
            cut_lines.append(number)
        rows.append(Row(number, body.translate(_MARKS_AS_SPACES).split()))
    if cut_lines:
        raise _only_part(cut_lines[0])
    notices = []
    if size and _is_uncovered(rows):
        notices.append("has a finished game, drawn uncovered: its safe cells all count as open.")
    return _Found(rows, _PASTED_MEANINGS, size, notices)


def _only_part(line: int) -> Fault:
    return Fault(line, f"this is only part of a board; {_GIVE_ALL}")


def _is_uncovered(rows: Sequence[Row]) -> bool:
    """Whether a board shows mines and has no closed cell, as a pipe's last board does."""
    shown = _symbols_in(rows)
    return CLOSED not in shown and (MINE in shown or EXPLODED in shown)


def _find_rows(text: str) -> _Found:
    """Read plain rows, which may have labels, a status line, or JSMinesweeper's size above them."""
    rows: list[Row] = []
    meanings = _MEANINGS
    size = None
    next_row_line = 0
    for number, line in numbered_lines(text, filler=" \t,;"):
        if len(line) > MAX_ROW or len(rows) > MAX_SIDE + 1:
            raise Fault(number, SIZE_LIMIT)
        if size is None:
            size = _size_in(_STATUS_LINE, number, line)
            if size is None and not rows:
                size = _size_in(_JSMINESWEEPER_SIZE, number, line)
                meanings = _JSMINESWEEPER_MEANINGS if size else _MEANINGS
            if size:
                continue
        if rows and number != next_row_line:
            raise Fault(next_row_line, "the rows are parted here; give one position")
        rows.append(Row(number, split_cells(line)))
        next_row_line = number + 1
    return _Found(inside_labels(rows) or rows, meanings, size)
