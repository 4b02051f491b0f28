"""Positions as people have them: pasted from ``play``, as rows, from JSMinesweeper, or as JSON."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.position import Position
from minesweeper.engine.symbols import (
    BLANK,
    CLOSED,
    EXPLODED,
    FLAG,
    MARK,
    MINE,
    POSITION_SYMBOLS,
    REGION_LETTERS,
    SAFE_NUMBERS,
    WRONG_FLAG,
)
from minesweeper.files import file_error
from minesweeper.formats.tables import (
    MOST_BOARD_LINES,
    MOST_TITLE_LINES,
    SIZE_LIMIT,
    Fault,
    Row,
    check_titles,
    grid_of,
    inside_labels,
    is_title,
    lines_of,
    only_reading,
    plain_rows,
    rows_of,
    without_margins,
)
from minesweeper.words import count

CLOSED_SYMBOL_ADVICE = "--closed-symbol CHAR names another closed cell"

# What each symbol in a file means, in the symbols of a Position.
_MEANINGS = {symbol: symbol for symbol in POSITION_SYMBOLS} | {"0": BLANK, "f": FLAG}
_MEANINGS |= dict.fromkeys("*xX", CLOSED)
_JSMINESWEEPER_MEANINGS = _MEANINGS | {"H": CLOSED, MARK: CLOSED}
_PASTED_MEANINGS = _MEANINGS | dict.fromkeys(REGION_LETTERS, CLOSED) | {WRONG_FLAG: FLAG}

_JSMINESWEEPER_SIZE = re.compile(r"\s*([0-9]{1,4})x([0-9]{1,4})x([0-9]{1,7})\s*")
_STATUS = re.compile(r"\s*([0-9]{1,4})x([0-9]{1,4}), ([0-9][0-9,]{0,8}) mines?\b")
# As in "3 | . 1 # |". Where the board goes on out of view, an arrow stands for the bar.
_PRINTED_ROW = re.compile(
    r"^[ \xa0]*(?P<label>[0-9]{1,3})[ \xa0](?P<left>[|<])(?P<rest>.*)", re.MULTILINE
)
_SOME_ROWS_SHOWN = re.compile(r"\| rows [0-9]")
_ODDS = re.compile("[SM%a]|[0-9]{2}")
_MARKS = re.compile(r"[\[\]>~!=+]")


class PositionFile(NamedTuple):
    """A position's rows, and its mine total if the file gives one."""

    lines: tuple[str, ...]
    mines: int | None
    # Whether it is a board that ``play`` uncovered when the game was over.
    is_finished: bool = False


class _Size(NamedTuple):
    """What a line of a file says of its position."""

    line: int
    rows: int
    cols: int
    mines: int


def parse_json_line(line: str, mines: int | None, closed_symbol: str | None = None) -> Position:
    """Read a line such as ``{"board": ["1##", "1##"], "mines": 2}``.

    ``mines``, if given, is used in place of the line's own total.
    """
    try:
        data = json.loads(line)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        raise _bad_line("this is not a JSON object; put each on a line of its own")
    board = data.get("board")
    if not board:
        raise _bad_line("this has no 'board', as in a pause or under --quiet")
    if mines is None and "mines" not in data:
        raise _bad_line("this has no 'mines'; add it, or --mines N")
    if closed_symbol:
        rows = board if isinstance(board, list) else [board]
        board = [
            row.replace(closed_symbol, CLOSED) if isinstance(row, str) else row for row in rows
        ]
    return Position.parse(board, data["mines"] if mines is None else mines)


def _bad_line(cause: str) -> MinesweeperError:
    return MinesweeperError("bad_arguments", cause)


def parse_position(text: str, name: str, closed_symbol: str | None = None) -> PositionFile:
    """Read the position in the text of a file. A ``closed_symbol`` is one more closed cell."""
    extra = {closed_symbol: CLOSED} if closed_symbol else {}
    try:
        if _PRINTED_ROW.search(text):
            return _pasted(text, _PASTED_MEANINGS | extra)
        symbols = "".join([*_JSMINESWEEPER_MEANINGS, *extra])
        titles, rows = _titles_and_rows(text, symbols)
        found = _typed(rows, extra)
        check_titles(titles, {len(found.lines[0])}, symbols, cure="remove it")
        return found
    except Fault as fault:
        raise file_error(name, fault.cause, fault.line) from None


def _titles_and_rows(text: str, symbols: str) -> tuple[list[Row], list[Row]]:
    """The lines above a position, and its own lines that have anything in them."""
    if re.match(r'\s*\[\s*["\[]', text):
        example = '{"board": ["1##", "1##"], "mines": 2}'
        raise Fault(None, f"is a JSON list; a position in JSON is an object, as in {example}")
    titles: list[Row] = []
    rows: list[Row] = []
    was_empty = False
    # A spreadsheet may save any number of empty rows below its cells.
    for row in rows_of(text.rstrip(" \t,;\n")):
        if not rows and is_title(row, symbols):
            titles.append(row)
        elif any(row.fields):
            rows.append(row._replace(follows_empty_line=row.follows_empty_line or was_empty))
        was_empty = not any(row.fields)
        if row.line > (rows[0].line + MOST_BOARD_LINES if rows else MOST_TITLE_LINES):
            raise Fault(row.line, SIZE_LIMIT)
    if not rows:
        cause = f"has no position; write rows such as 1##, or {CLOSED_SYMBOL_ADVICE}"
        raise Fault(None, cause if titles else "is empty: write rows such as 1##")
    return titles, rows


def _typed(rows: list[Row], extra: dict[str, str]) -> PositionFile:
    """A position that is a table, with or without a line that gives its size."""
    first, *below = rows
    meanings = _MEANINGS | extra
    if found := _JSMINESWEEPER_SIZE.fullmatch(first.text):
        cols, height, mines = map(int, found.groups())
        size = _Size(first.line, height, cols, mines)
        return _position(below, _JSMINESWEEPER_MEANINGS | extra, size)
    if len(first.numbers) != 3 or not below or inside_labels(rows):
        return _position(rows, meanings, None)

    def as_plain_rows() -> PositionFile:
        found = _position(rows, meanings, None)
        for col, number in enumerate(first.numbers):
            beneath = found.lines[1][max(col - 1, 0) : col + 2]
            if number > sum(symbol not in SAFE_NUMBERS for symbol in beneath):
                raise Fault(first.line, f"its {number} has no room for so many mines")
        return found

    readings = {
        "under a header": lambda: _position(below, meanings, _Size(first.line, *first.numbers)),
        "as plain rows": as_plain_rows,
    }
    return only_reading(first.line, readings)


def _position(rows: Sequence[Row], meanings: Mapping[str, str], size: _Size | None) -> PositionFile:
    cells = inside_labels(rows) or without_margins(plain_rows(rows))
    lines = grid_of(cells, meanings, f"(closed: # F ?; open: . 0-8); {CLOSED_SYMBOL_ADVICE}")
    used = {cell for row in cells for cell in row.cells}
    if {BLANK, "0"} <= used and not any(meanings[cell] in (CLOSED, MARK) for cell in used):
        cause = "has both . and 0, and no closed cell"
        raise Fault(None, f"{cause}; {CLOSED_SYMBOL_ADVICE}, as in --closed-symbol .")
    if size and (size.rows, size.cols) != (len(lines), len(lines[0])):
        said = f"this says {count(size.rows, 'row')} of {size.cols}"
        cure = "give every row and column"
        raise Fault(size.line, f"{said}, not {len(lines)} of {len(lines[0])}; {cure}")
    return PositionFile(tuple(lines), size.mines if size else None)


def _pasted(text: str, meanings: Mapping[str, str]) -> PositionFile:
    """The last board that ``play`` printed, with the size that its status line gives."""
    lines = _last_board(text)
    rows: list[Row] = []
    size = None
    for number, line in lines:
        if printed := _PRINTED_ROW.match(line):
            cells, bar, _ = printed["rest"].partition("|")
            if int(printed["label"]) != len(rows) or printed["left"] + bar != "||":
                raise _only_part(number)
            rows.append(Row(number, line, _MARKS.sub(" ", cells).split()))
        elif _SOME_ROWS_SHOWN.search(line):
            raise _only_part(number)
        elif size is None and (status := _STATUS.match(line)):
            size = _Size(number, *(int(figure.replace(",", "")) for figure in status.groups()))

    symbols = {symbol for row in rows for symbol in row.fields}
    shows_mines = not symbols.isdisjoint((MINE, EXPLODED, WRONG_FLAG))
    is_uncovered = shows_mines and symbols.isdisjoint((CLOSED, MARK))
    return _position(rows, meanings, size)._replace(is_finished=is_uncovered)


def _only_part(line: int) -> Fault:
    return Fault(line, "this is only part of a board; give every row and column")


def _last_board(text: str) -> list[tuple[int, str]]:
    """The lines from the first row of the last board to the next table. Odds are no board."""
    last: list[tuple[int, str]] = []
    table: list[tuple[int, str]] = []
    is_odds = follows_a_row = False
    for number, line in lines_of(text):
        printed = _PRINTED_ROW.match(line)
        if printed and (not follows_a_row or int(printed["label"]) == 0):
            last = last if is_odds else table
            table, is_odds = [], False
        if printed and _ODDS.search(re.split(r"\||> [0-9]", printed["rest"])[0]):
            is_odds = True
        if printed or table:
            table.append((number, line))
        follows_a_row = bool(printed)
    last = last if is_odds else table
    if not last:
        raise Fault(None, "has a table of odds, but no position; paste the board itself")
    return last
