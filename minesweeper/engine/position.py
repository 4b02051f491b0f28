"""What the player sees."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import SupportsIndex

from minesweeper.engine.cells import AnyCell, check_pair
from minesweeper.engine.errors import check_range, check_type
from minesweeper.engine.symbols import (
    BLANK,
    CLOSED,
    NUMBERS,
    OPENED_MINE,
    POSITION_SYMBOLS,
    bare_rows,
)

# A row as a caller gives it: its symbols, or its numbers with None for a closed cell.
Row = str | Iterable[SupportsIndex | None]

_SYMBOL_OF_NUMBER = {number: symbol for symbol, number in NUMBERS.items()}


@dataclass(frozen=True)
class Position:
    """The symbols that a board shows, and its number of mines. It does not know where they are."""

    lines: tuple[str, ...]
    mines: int

    @classmethod
    def parse(cls, text: str | Iterable[Row], mines: SupportsIndex) -> "Position":
        """Read ``str(position)``, or a list of rows, each a string or as in ``numbers``."""
        check_type("the rows", text, str, Iterable)
        if not isinstance(text, str):
            text = "\n".join(map(_symbols_of, text))
        lines = tuple(row.replace("0", BLANK) for row in bare_rows(text, POSITION_SYMBOLS))
        cells = len(lines) * len(lines[0])
        return cls(lines, check_range("mines", mines, 0, cells))

    @property
    def numbers(self) -> list[list[int | None]]:
        """What ``position[row, col]`` gives, for every cell."""
        return [[NUMBERS.get(symbol) for symbol in line] for line in self.lines]

    @property
    def rows(self) -> int:
        return len(self.lines)

    @property
    def cols(self) -> int:
        return len(self.lines[0])

    def __getitem__(self, cell: AnyCell) -> int | None:
        """A cell's number: None if it is closed, and -1 for an opened mine."""
        row, col = check_pair(self.rows, self.cols, cell)
        return NUMBERS.get(self.lines[row][col])

    def __str__(self) -> str:
        return "\n".join(self.lines)

    def __repr__(self) -> str:
        return f"Position.parse({str(self)!r}, mines={self.mines})"


def _symbols_of(row: Row) -> str:
    check_type("a row", row, str, Iterable)
    if isinstance(row, str):
        return row
    return "".join(map(_symbol_of, row))


def _symbol_of(number: SupportsIndex | None) -> str:
    if number is None:
        return CLOSED
    return _SYMBOL_OF_NUMBER[check_range("a cell", number, OPENED_MINE, 8)]
