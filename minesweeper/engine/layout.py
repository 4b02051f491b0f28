"""Where the mines are."""

from collections.abc import Iterable
from functools import cached_property

from minesweeper.engine.cells import AnyCell, check_pair
from minesweeper.engine.errors import MinesweeperError, check_type
from minesweeper.engine.grid import CellGrid
from minesweeper.engine.settings import Level, check_size
from minesweeper.engine.symbols import MINE, MINE_SYMBOLS, SAFE, SAFE_SYMBOLS, bare_rows

_TO_MINE_OR_SAFE = str.maketrans(
    dict.fromkeys(MINE_SYMBOLS, MINE) | dict.fromkeys(SAFE_SYMBOLS, SAFE)
)


class Layout(tuple[str, ...]):
    """Rows of ``*`` for a mine and ``.`` for a safe cell."""

    @classmethod
    def parse(cls, text: str | Iterable[str]) -> "Layout":
        """Read rows that may use any of the usual symbols for mines and safe cells."""
        rows = bare_rows(text, MINE_SYMBOLS + SAFE_SYMBOLS)
        layout = cls(row.translate(_TO_MINE_OR_SAFE) for row in rows)
        if layout.mines == 0 and set("".join(rows)) & set("123456789"):
            cause = "the rows have digits but no mine: write * for each mine"
            raise MinesweeperError("bad_arguments", cause)
        return layout

    @classmethod
    def of(cls, rows: int, cols: int, mines: Iterable[AnyCell]) -> "Layout":
        """The layout of this size that has a mine in each of these cells."""
        rows, cols = check_size(rows, cols)
        check_type("the mines", mines, Iterable)
        lines = [SAFE * cols] * rows
        for mine in mines:
            row, col = check_pair(rows, cols, mine)
            lines[row] = lines[row][:col] + MINE + lines[row][col + 1 :]
        return cls(lines)

    def __str__(self) -> str:
        return "\n".join(self)

    def is_mine(self, row: int, col: int) -> bool:
        return self[row][col] == MINE

    def with_numbers(self) -> list[str]:
        """The rows, with each safe cell showing what it would once it is open."""
        grid = CellGrid(self)
        return [grid.uncovered_line(row) for row in range(grid.rows)]

    @property
    def rows(self) -> int:
        return len(self)

    @property
    def cols(self) -> int:
        return len(self[0])

    @cached_property
    def mines(self) -> int:
        return sum(line.count(MINE) for line in self)

    @property
    def level(self) -> Level:
        return Level(self.rows, self.cols, self.mines)

    @cached_property
    def bbbv(self) -> int:
        """The fewest reveals that clear the board, which players call its 3BV.

        That is one for each flood, and one for each safe cell that no flood reaches.
        """
        flood_sizes = [len(opened) for opened in CellGrid(self).flood_all()]
        return len(flood_sizes) + self.level.safe_cells - sum(flood_sizes)
