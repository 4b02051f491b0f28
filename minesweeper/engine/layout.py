"""Where the mines are."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from minesweeper.engine.cells import Cell, Cells, check_cell
from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.flood import BLANKS, flood
from minesweeper.engine.grid import make_grid
from minesweeper.engine.levels import Level, check_size
from minesweeper.engine.words import quote

MINE_SYMBOLS = "*MmXx"
SAFE_SYMBOLS = ".-0123456789"
_PLAIN = str.maketrans(MINE_SYMBOLS + SAFE_SYMBOLS, "*" * len(MINE_SYMBOLS) + "." * len(SAFE_SYMBOLS))


def bare_rows(text: str, symbols: str) -> list[str]:
    """Split text into rows, and see that they form a rectangle of the given symbols."""
    lines = [line.strip() for line in text.strip().splitlines()]
    if not lines:
        raise MinesweeperError("bad_arguments", f"there are no rows: write rows of {symbols}")
    for row, line in enumerate(lines):
        if strange := line.strip(symbols):
            raise MinesweeperError("bad_arguments", f"row {row} has {quote(strange[0])}: use only {symbols}")
        if len(line) != len(lines[0]):
            raise MinesweeperError(
                "bad_arguments", f"row {row} is {len(line)} wide, but row 0 is {len(lines[0])} wide"
            )
    check_size(len(lines), len(lines[0]))
    return lines


@dataclass(frozen=True)
class Layout:
    """Rows of ``*`` for a mine and ``.`` for a safe cell."""

    lines: tuple[str, ...]

    @classmethod
    def parse(cls, text: str) -> "Layout":
        return cls(tuple(line.translate(_PLAIN) for line in bare_rows(text, MINE_SYMBOLS + SAFE_SYMBOLS)))

    @classmethod
    def fold(cls, cells: str, cols: int) -> "Layout":
        """From all the cells in one row-major string."""
        return cls(tuple(cells[start : start + cols] for start in range(0, len(cells), cols)))

    @classmethod
    def of(cls, rows: int, cols: int, mines: Iterable[Cell]) -> "Layout":
        check_size(rows, cols)
        cells = bytearray(b"." * (rows * cols))
        for row, col in mines:
            check_cell(rows, cols, row, col)
            cells[row * cols + col] = ord("*")
        return cls.fold(cells.decode(), cols)

    def __str__(self) -> str:
        return "\n".join(self.lines)

    @cached_property
    def mines(self) -> int:
        return sum(line.count("*") for line in self.lines)

    @property
    def level(self) -> Level:
        return Level(len(self.lines), len(self.lines[0]), self.mines)

    @cached_property
    def bbbv(self) -> int:
        """3BV, the fewest reveals that clear the board: one for each flood and for each safe cell left."""
        grid = make_grid(self.lines)
        reveals = len(grid) * len(grid[0]) - self.mines
        for row, line in enumerate(grid):
            while blanks := BLANKS.search(line):
                reveals -= len(Cells(flood(grid, row, blanks.start()))) - 1
        return reveals
