"""What every reader of boards shares: the file, its lines, and the board that it finds."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from minesweeper.engine.cells import Cell
from minesweeper.engine.levels import MAX_SIDE
from minesweeper.engine.symbols import MINE_SYMBOLS, SAFE_SYMBOLS
from minesweeper.storage.fields import MAX_ROW, separator_of, split_cells, split_fields
from minesweeper.storage.files import numbered_lines
from minesweeper.text import decode, quote
from minesweeper.words import count

IF_TITLE = "if the line is a title, put # before it"
IF_SYMBOL = "--mine-symbol CHAR names another mine"
TOO_LARGE = f"a board has 1 to {MAX_SIDE} rows, and 1 to {MAX_SIDE} columns"
EMPTY = " "  # stands for an empty field, which is a safe cell
_MOST_PASSED_OVER = (
    20_000  # lines for each board, so that a huge file of other text is refused at once
)
_FILLER = " \t,;\"'"
_COMMENT = re.compile(
    r"""[\s"'\ufeff]*#|sep=.$"""
)  # Excel may name its separator on the first line
_START = re.compile(
    r"""[\s"']*#\s*start[\s,;"']+([0-9]{1,9})[\s,;"']+([0-9]{1,9})[\s,;"']*""", re.IGNORECASE
)


class Fault(Exception):
    """What is wrong with a file, and on which line."""

    def __init__(self, line: int | None, cause: str) -> None:
        self.line = line
        self.cause = cause


class Line(NamedTuple):
    number: int
    text: str
    mines: str  # the symbols that stand for a mine

    @property
    def is_comment(self) -> bool:
        if "#" in self.mines and self.text.strip(_FILLER + SAFE_SYMBOLS + "#") == "":
            return False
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
        cells, filler = (self._count(symbols) for symbols in (SAFE_SYMBOLS + self.mines, _FILLER))
        return 2 * cells > len(self.text) - filler

    def _count(self, symbols: str) -> int:
        return sum(map(self.text.count, set(symbols)))

    def could_be_row(self, width: int | None = None) -> bool:
        """Whether it may be a row in other symbols, or a mistyped one: single characters, and few letters."""
        cells = split_cells(self.text) if len(self.text) <= 4 * MAX_SIDE else []
        known = [cell for cell in cells if cell and cell in SAFE_SYMBOLS + MINE_SYMBOLS]
        letters = [cell for cell in cells if cell.isalpha() and cell not in known]
        single = all(len(cell) <= 1 for cell in cells) and not self.start
        return single and 2 * len(letters) <= len(cells) and (bool(known) or len(cells) == width)

    @property
    def start(self) -> Cell | None:
        """The cell that a ``# start 3 4`` comment names."""
        found = _START.fullmatch(self.text)
        return (int(found[1]), int(found[2])) if found else None


class BoardFile:
    """What a reader is handed."""

    def __init__(self, data: bytes, name: str, mine_symbol: str | None) -> None:
        self.data = data
        self.name = name
        self.mines = mine_symbol or MINE_SYMBOLS

    @cached_property
    def text(self) -> str:
        return decode(self.data)

    def lines(self) -> Iterator[Line]:
        """Those that are not empty."""
        for number, line in numbered_lines(self.text):
            if len(line) > MAX_ROW:
                raise Fault(number, f"the line is too long: {TOO_LARGE}")
            yield Line(number, line, self.mines)

    @cached_property
    def opening(self) -> list[Line]:
        """The lines up to and with the first that looks like a row, or like a header."""
        lines: list[Line] = []
        for line in self.lines():
            pass_over(lines, line)
            if line.is_row:
                break
        return lines


class FoundBoard(NamedTuple):
    """A board as it stands in a file."""

    rows: Sequence[str]  # with * for each mine; a safe cell is a digit, a dot or EMPTY
    line: int | None = None
    start: Cell | None = None
    passed_over: Sequence[Line] = ()  # the titles and comments around it
    notices: Sequence[str] = ()  # each follows the name of the file


def pass_over(passed: list[Line], line: Line) -> None:
    if len(passed) >= _MOST_PASSED_OVER:
        raise Fault(
            passed[0].number, f"no board follows in {_MOST_PASSED_OVER:,} lines; check the name"
        )
    passed.append(line)


def start_in(lines: Iterable[Line]) -> Cell | None:
    return next(filter(None, (line.start for line in reversed(list(lines)))), None)


def is_exercism(rows: Sequence[Line]) -> bool:
    """In rows of only ``*`` and spaces, a space is a safe cell and no separator."""
    return not any(
        line.text.strip("* " if "*" in line.mines else f"{line.mines} ") for line in rows
    )


def cells_of(rows: Sequence[Line]) -> list[list[str]]:
    if is_exercism(rows):
        return [list(line.text.replace(" ", ".")) for line in rows]
    return [split_cells(line.text) for line in rows]


def join_cells(
    table: Sequence[Sequence[str]], numbers: Sequence[int | None], mines: str, titled: bool = False
) -> list[str]:
    """Rows for a ``FoundBoard``. ``numbers`` are their lines. With ``titled``, the first may be a title."""
    symbols = {
        "": EMPTY,
        "-": ".",
        **{safe: safe for safe in ".0123456789"},
        **dict.fromkeys(mines, "*"),
    }
    rows: list[str] = []
    for cells, number in zip(table, numbers, strict=False):
        try:
            rows.append("".join([symbols[cell] for cell in cells]))
        except KeyError as error:
            mine = "* M or X" if mines == MINE_SYMBOLS else quote(mines)
            cause = f"{quote(error.args[0])} is no cell (a mine is {mine}; a safe cell is . - or a digit)"
            cause += f"; {IF_SYMBOL}"
            raise Fault(
                number, f"{cause}, or {IF_TITLE}" if titled and not rows else cause
            ) from None
        if len(cells) != len(rows[0]):
            first = f"line {numbers[0]}" if numbers[0] else "the first"
            cause = f"{'this' if number else 'a'} row has {count(len(cells), 'cell')}"
            cure = (
                f", or if {first} is a title, put # before it" if titled and len(rows) == 2 else ""
            )
            raise Fault(number, f"{cause}, but {first} has {len(rows[0])}; make them equal{cure}")
        if not 1 <= len(cells) <= MAX_SIDE or len(rows) > MAX_SIDE:
            raise Fault(number, TOO_LARGE)
    return rows


def check_titles(passed: Sequence[Line], rows: Sequence[Line], width: int) -> None:
    """A title that is as wide as the rows may be a row that is badly mistyped."""
    separator = "" if is_exercism(rows) else separator_of(rows[0].text)
    for line in passed:
        if (
            not (line.is_comment or line.is_filler)
            and len(split_fields(line.text, separator)) == width
        ):
            raise Fault(
                line.number,
                f"{quote(line.text)} is as wide as a row, but no row; {IF_SYMBOL}, or {IF_TITLE}",
            )
