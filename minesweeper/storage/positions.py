"""Positions as people have them: pasted from ``play``, exported by JSMinesweeper, as JSON, or bare rows."""

import json
import re
from collections import deque
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.levels import MAX_SIDE
from minesweeper.engine.position import Position
from minesweeper.engine.symbols import POSITION_SYMBOLS
from minesweeper.storage.fields import MAX_ROW, split_cells, without_both_labels
from minesweeper.storage.files import file_error, numbered_lines
from minesweeper.text import quote, show_name
from minesweeper.words import count

IF_SYMBOL = "--closed-symbol CHAR names another closed cell"
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_FIRST_ROW = re.compile(r"\n[ \t]*0 [|<]")
_LABELLED = re.compile(r"[ \t]*([0-9]{1,3}) ([|<])(.*)")
_ROW_END = re.compile(r"[|>](?: [0-9]+)?\s*$")
_STATUS = re.compile(r"\s*([0-9]{1,4})x([0-9]{1,4}), ([0-9][0-9,]{0,8}) mines? \|")
_EXPORT = re.compile(r"\s*([0-9]{1,4})x([0-9]{1,4})x([0-9]{1,7})\s*")  # width, height, mines
_ODDS = re.compile(
    r"[SMa%]|[0-9]{2}"
)  # a table of odds has a certain cell, a safest one or a percentage
_DECORATION = str.maketrans("[]>=!", "     ")  # the marks of the last move and of a hint
_SYMBOLS = {
    **{symbol: symbol for symbol in POSITION_SYMBOLS},
    "0": ".",
    "f": "F",
    "*": "#",
    "x": "#",
}
_LOOKED_AT = 50  # of the boards at the end of a paste
_NOT_WHOLE = "this is only part of a board; give every row and column"

Rows = list[tuple[int, list[str]]]  # the cells of each, with the number of its line
Stated = tuple[
    int, int, int, int
]  # the number of a line, and the rows, columns and mines that it gives


class PositionFile(NamedTuple):
    lines: tuple[str, ...]
    mines: int | None  # if the file states it
    notices: list[str]


class _Found(NamedTuple):
    rows: Rows
    symbols: Mapping[str, str] = _SYMBOLS
    stated: Stated | None = None
    notices: Sequence[str] = ()


def parse_position(text: str, name: str, closed_symbol: str | None = None) -> PositionFile:
    text = _COLOUR.sub("", text).replace(
        "\u00a0", " "
    )  # a web page or a mail keeps a paste's spaces so
    rows, symbols, stated, notices = _pasted(text, name) or _bare(text, name)
    if not rows:
        raise file_error(name, "is empty: it has no position; write rows such as 1##")
    if closed_symbol:
        symbols = {**symbols, closed_symbol: "#"}
    elif (used := {cell for _, cells in rows for cell in cells}) >= {".", "0"} and not used & set(
        "#?*xH"
    ):
        raise file_error(
            name, f"has both . and 0, and no closed cell; {IF_SYMBOL}, as in --closed-symbol ."
        )
    lines = tuple(_line(name, row, rows[0], symbols) for row in rows)
    if stated and stated[1:3] != (len(lines), len(lines[0])):
        cause = f"this says {count(stated[1], 'row')} of {stated[2]}, not {len(lines)} of {len(lines[0])}"
        raise file_error(name, f"{cause}; give every row and column", stated[0])
    return PositionFile(
        lines, stated[3] if stated else None, [f"{show_name(name)} {notice}" for notice in notices]
    )


def parse_json_line(line: str, mines: int | None) -> Position:
    """An object with ``board`` and ``mines``, as ``play --json`` writes. A given total outranks its own."""
    try:
        data = json.loads(line)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        raise MinesweeperError(
            "bad_arguments", "this is no JSON object; put each on a line of its own"
        )
    if not data.get("board"):
        raise MinesweeperError(
            "bad_arguments", "this has no 'board', as in a pause or under --quiet"
        )
    if mines is None and "mines" not in data:
        raise MinesweeperError("bad_arguments", "this has no 'mines'; add it, or --mines N")
    return Position.parse(data["board"], data["mines"] if mines is None else mines)


def _pasted(text: str, name: str) -> _Found | None:
    """The last board that ``play`` printed. Other text is passed over, and so are tables of odds."""
    if "|" not in text and "<" not in text:
        return None
    starts = [found.start() for found in deque(_FIRST_ROW.finditer(f"\n{text}"), _LOOKED_AT)]
    if not starts and (part := re.search(r"\n[ \t]*[0-9]{1,3} [|<]", f"\n{text}")):
        raise file_error(name, _NOT_WHOLE, text.count("\n", 0, part.start()) + 1)
    for start in reversed(starts):
        above = text.count("\n", 0, start)
        lines = islice(numbered_lines(text[start:]), 3 * MAX_SIDE)
        found = _printed_board(
            [(above + number, line) for number, line in lines if len(line) <= MAX_ROW], name
        )
        if found and start != starts[0]:
            return found._replace(notices=["has several boards; this is the last.", *found.notices])
        if found:
            return found
    if starts:
        raise file_error(name, "has a table of odds, but no position; paste the board itself")
    return None


def _printed_board(lines: list[tuple[int, str]], name: str) -> _Found | None:
    """From its row 0 on. None if it is a table of odds."""
    rows: Rows = []
    stated = partial = None
    for number, line in lines:
        stated = stated or _status(number, line)
        if row := _LABELLED.match(line):
            label, left, body = int(row[1]), row[2], _ROW_END.sub("", row[3])
            if label == 0 and rows:
                break
            if _ODDS.search(body):
                return None
            if (label, left, row[3][len(body) :][:1]) != (len(rows), "|", "|"):
                partial = partial or number
            rows.append((number, body.translate(_DECORATION).split()))
    if partial:
        raise file_error(name, _NOT_WHOLE, partial)
    shown = {cell for _, cells in rows for cell in cells}
    uncovered = stated and shown & {"*", "@"} and "#" not in shown
    notices = (
        ["has a finished game, drawn uncovered: its safe cells all count as open."]
        if uncovered
        else []
    )
    return _Found(
        rows, _SYMBOLS | {"x": "F"}, stated, notices
    )  # on a finished board, x is a wrong flag


def _status(number: int, line: str) -> Stated | None:
    found = _STATUS.match(line)
    return (number, int(found[1]), int(found[2]), int(found[3].replace(",", ""))) if found else None


def _bare(text: str, name: str) -> _Found:
    """Rows, which may have labels, JSMinesweeper's ``WIDTHxHEIGHTxMINES`` above, or a status line."""
    rows: Rows = []
    symbols, stated = _SYMBOLS, None
    for number, line in numbered_lines(text, filler=" \t,;"):
        if len(line) > MAX_ROW or len(rows) > MAX_SIDE + 1:
            raise file_error(name, f"a board has 1 to {MAX_SIDE} rows and columns", number)
        if not stated and (status := _status(number, line)):
            stated = status
        elif not (rows or stated) and (size := _EXPORT.fullmatch(line)):
            stated, symbols = (
                (number, int(size[2]), int(size[1]), int(size[3])),
                _SYMBOLS | {"H": "#", "?": "#"},
            )
        elif rows and number != rows[-1][0] + 1:
            raise file_error(name, "the rows are parted here; give one position", rows[-1][0] + 1)
        else:
            rows.append((number, split_cells(line)))
    if rows and (inner := without_both_labels([cells for _, cells in rows])):
        rows = [(number, cells) for (number, _), cells in zip(rows[1:], inner, strict=False)]
    return _Found(rows, symbols, stated)


def _line(
    name: str, row: tuple[int, list[str]], first: tuple[int, list[str]], symbols: Mapping[str, str]
) -> str:
    number, cells = row
    for cell in cells:
        if cell not in symbols:
            cause = f"{quote(cell) if cell else 'an empty field'} is no cell of a position"
            raise file_error(name, f"{cause} (closed: # F ?; open: . 0-8); {IF_SYMBOL}", number)
    if len(cells) != len(first[1]):
        cause = f"this row has {count(len(cells), 'cell')}, but line {first[0]} has {len(first[1])}"
        raise file_error(name, f"{cause}; make them equal", number)
    if not 1 <= len(cells) <= MAX_SIDE or number - first[0] >= MAX_SIDE:
        raise file_error(name, f"a board has 1 to {MAX_SIDE} rows and columns", number)
    return "".join([symbols[cell] for cell in cells])
