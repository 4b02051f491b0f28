"""Positions as people have them: bare rows, or pasted from ``play`` with labels and all."""

import re
from typing import NamedTuple

from minesweeper.engine import MAX_SIDE, POSITION_SYMBOLS, count
from minesweeper.storage.fields import MAX_ROW, split_cells
from minesweeper.storage.files import file_error, numbered_lines
from minesweeper.storage.text import quote, show_name

_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_LABELLED = re.compile(r"\s*([0-9]{1,3}) ([|<])(.*)")
_ROW_END = re.compile(r"([|>])(?: [0-9]+)?\s*$")
_STATUS = re.compile(r"\s*([0-9]{1,4})x([0-9]{1,4}), ([0-9][0-9,]{0,8}) mines? \|")
_ODDS = re.compile(r"[SMa%]|[0-9]{2}")  # a table of odds has a certain cell, a safest one or a percentage
_DECORATION = str.maketrans("[]>=!", "     ")  # the marks of the last move and of a hint
# A finished board shows what was under its closed cells; they were closed all the same.
_SYMBOLS = {**{symbol: symbol for symbol in POSITION_SYMBOLS}, "0": ".", "f": "F", "*": "#", "x": "F"}

Status = tuple[int, int, int, int]  # the number of its line, then rows, columns and mines


class PositionFile(NamedTuple):
    lines: tuple[str, ...]
    mines: int | None  # from a status line
    notices: list[str]


def parse_position(text: str, name: str) -> PositionFile:
    """Around labelled rows any other text is passed over, and of several such boards the last is read."""
    text = _COLOUR.sub("", text)
    labelled = re.search(r"^[ \t]*[0-9]{1,3} [|<]", text, re.MULTILINE)
    reader = _Reader(name)
    for number, line in numbered_lines(text):
        if len(line) > MAX_ROW:
            raise file_error(name, f"the line is too long: a board has at most {MAX_SIDE} columns", number)
        if status := _STATUS.match(line):
            reader.status = number, int(status[1]), int(status[2]), int(status[3].replace(",", ""))
        elif not labelled:
            reader.add_bare(number, line)
        elif row := _LABELLED.match(line):
            reader.add_labelled(number, *row.groups())
    return reader.finish()


class _Reader:
    def __init__(self, name: str) -> None:
        self.name = name
        self.rows: list[tuple[int, list[str]]] = []  # each with the number of its line
        self.status: Status | None = None
        self.boards = 0
        self._earlier: tuple[list[tuple[int, list[str]]], Status | None] = [], None
        self._in_odds = False

    def add_bare(self, number: int, line: str) -> None:
        if line.strip(" \t,;"):
            if self.rows and number != (next_line := self.rows[-1][0] + 1):
                raise file_error(self.name, "the rows are parted here; give one position", next_line)
            self._add(number, split_cells(line))

    def add_labelled(self, number: int, label: str, left: str, rest: str) -> None:
        if int(label) == 0:
            self._earlier, self._in_odds = (self.rows, self.status), False
            self.rows, self.status, self.boards = [], None, self.boards + 1
        if self._in_odds:
            return
        end = _ROW_END.search(rest)
        if left == "<" or not end or end[1] == ">" or int(label) != len(self.rows):
            raise file_error(self.name, "this is only part of a board; give every row and column", number)
        self._add(number, rest[: end.start()].translate(_DECORATION).split())
        if _ODDS.search(rest[: end.start()]):  # this board turns out to be a table of odds
            (self.rows, self.status), self.boards, self._in_odds = self._earlier, self.boards - 1, True

    def _add(self, number: int, cells: list[str]) -> None:
        if len(self.rows) == MAX_SIDE or not 1 <= len(cells) <= MAX_SIDE:
            raise file_error(self.name, f"a board has 1 to {MAX_SIDE} rows and columns", number)
        self.rows.append((number, cells))

    def finish(self) -> PositionFile:
        if not self.rows:
            raise file_error(self.name, "is empty: it has no position; write rows such as 1##")
        lines = tuple(self._line(number, cells) for number, cells in self.rows)
        if self.status and self.status[1:3] != (size := (len(lines), len(lines[0]))):
            cause = "this says {}x{}, but the rows are {}x{}".format(*self.status[1:3], *size)
            raise file_error(self.name, f"{cause}; give every row and column", self.status[0])
        notices = [f"has {self.boards:,} boards; this is the last."] if self.boards > 1 else []
        shown = {cell for _, cells in self.rows for cell in cells}
        if self.status and shown & {"*", "@"} and "#" not in shown:
            notices.append("has a finished game, drawn uncovered: its safe cells all count as open.")
        return PositionFile(
            lines,
            self.status[3] if self.status else None,
            [f"{show_name(self.name)} {notice}" for notice in notices],
        )

    def _line(self, number: int, cells: list[str]) -> str:
        for cell in cells:
            if cell not in _SYMBOLS:
                cause = f"{quote(cell) if cell else 'an empty field'} is no cell of a position"
                raise file_error(self.name, f"{cause}; closed cells are # F ? and open ones . 0-8", number)
        first, width = self.rows[0][0], len(self.rows[0][1])
        if len(cells) != width:
            cause = f"this row has {count(len(cells), 'cell')}, but line {first} has {width}; make them equal"
            raise file_error(self.name, cause, number)
        return "".join([_SYMBOLS[cell] for cell in cells])
