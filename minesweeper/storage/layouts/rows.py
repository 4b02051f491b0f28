"""Telling rows from titles and comments, and reading their cells."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from minesweeper.engine import MAX_SIDE, MINE_SYMBOLS, SAFE_SYMBOLS, Cell, Layout, count
from minesweeper.storage.fields import MAX_ROW, separator_of, split_cells, split_fields
from minesweeper.storage.files import numbered_lines
from minesweeper.storage.text import quote

IF_TITLE = "if the line is a title, put # before it"
TOO_LARGE = f"a board has 1 to {MAX_SIDE} rows, and 1 to {MAX_SIDE} columns"
_CELLS = {"": ".", **dict.fromkeys(SAFE_SYMBOLS, "."), **dict.fromkeys(MINE_SYMBOLS, "*")}
_FILLER = " \t,;\"'"
_COMMENT = re.compile(r"""[\s"'\ufeff]*#|sep=.$""")  # Excel may name its separator on the first line
_START = re.compile(r"""[\s"']*#\s*start[\s,;"']+([0-9]{1,9})[\s,;"']+([0-9]{1,9})[\s,;"']*""", re.IGNORECASE)


class Fault(Exception):
    """What is wrong with a file, and on which line."""

    def __init__(self, line: int | None, cause: str) -> None:
        self.line = line
        self.cause = cause


class FoundBoard(NamedTuple):
    """A board as it stands in a file."""

    layout: Layout
    line: int
    start: Cell | None
    rows: Sequence["Line"]
    notices: Sequence[str] = ()  # each follows the name of the file


class Line(NamedTuple):
    number: int
    text: str

    @property
    def is_comment(self) -> bool:
        return bool(_COMMENT.match(self.text))

    @property
    def is_filler(self) -> bool:
        """Only spaces, separators and quotes: an empty line, or else a row of safe cells."""
        return not self.text.strip(_FILLER)

    @property
    def is_spaces(self) -> bool:
        return not self.text.strip(" ")

    @property
    def is_row(self) -> bool:
        """Whether more than half of it is cell symbols, filler aside."""
        if self.is_comment:
            return False
        marks = [char for char in self.text if char not in _FILLER]
        return 2 * sum(char in _CELLS for char in marks) > len(marks)

    @property
    def start(self) -> Cell | None:
        """The cell that a ``# start 3 4`` comment names."""
        found = _START.fullmatch(self.text)
        return (int(found[1]), int(found[2])) if found else None


def lines_of(text: str) -> Iterator[Line]:
    for number, line in numbered_lines(text):
        if len(line) > MAX_ROW:
            raise Fault(number, f"the line is too long: {TOO_LARGE}")
        yield Line(number, line)


def is_exercism(rows: Sequence[Line]) -> bool:
    """In rows of only ``*`` and spaces, a space is a safe cell and no separator."""
    return not any(line.text.strip("* ") for line in rows)


def read_rows(rows: Sequence[Line], titles: Sequence[Line], headed: bool = False) -> Layout:
    exercism = is_exercism(rows)
    lines: list[str] = []
    for line in rows:
        cells = list(line.text.replace(" ", ".")) if exercism else split_cells(line.text)
        try:
            lines.append("".join([_CELLS[cell] for cell in cells]))
        except KeyError as error:
            cause = f"{quote(error.args[0])} is no cell (a mine is * M or X; a safe cell is . - or a digit)"
            raise Fault(line.number, cause if lines or headed else f"{cause}; {IF_TITLE}") from None
        if len(cells) != len(lines[0]):
            cause = f"this row has {count(len(cells), 'cell')}, but line {rows[0].number} has {len(lines[0])}"
            cure = "make them equal"
            if len(lines) == 2 and not headed:
                cure += f", or if line {rows[0].number} is a title, put # before it"
            raise Fault(line.number, f"{cause}; {cure}")
        if not 1 <= len(cells) <= MAX_SIDE or len(lines) > MAX_SIDE:
            raise Fault(line.number, TOO_LARGE)
    separator = "" if exercism else separator_of(rows[0].text)
    for title in titles:  # one as wide as the rows may be a row that is badly mistyped
        if len(split_fields(title.text, separator)) == len(lines[0]):
            raise Fault(title.number, f"{quote(title.text)} is as wide as a row, but no row; {IF_TITLE}")
    return Layout(tuple(lines))


def has_empty_edge(rows: Sequence[Line]) -> bool:
    """Whether an outer row or column is only empty fields, though other safe cells are written out.

    They are safe cells by the format, but a spreadsheet may have added them unasked.
    """
    cells = [split_cells(line.text) for line in rows]
    if is_exercism(rows) or not any(cell and cell in SAFE_SYMBOLS for row in cells for cell in row):
        return False
    edges = cells[0], cells[-1], [row[0] for row in cells], [row[-1] for row in cells]
    return not all(map(any, edges))


def add_title(titles: list[Line], line: Line) -> None:
    if len(titles) >= MAX_SIDE:
        raise Fault(titles[0].number, f"no row of cells follows in {MAX_SIDE} lines; put # before comments")
    titles.append(line)
