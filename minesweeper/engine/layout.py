"""Where the mines are."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from minesweeper.engine.cells import Cell, Cells, check_pair
from minesweeper.engine.errors import MinesweeperError, check_type
from minesweeper.engine.flood import flood
from minesweeper.engine.grid import CellGrid
from minesweeper.engine.levels import Level, check_size
from minesweeper.engine.symbols import MINE_SYMBOLS, SAFE_SYMBOLS

_PLAIN = str.maketrans(
    MINE_SYMBOLS + SAFE_SYMBOLS, "*" * len(MINE_SYMBOLS) + "." * len(SAFE_SYMBOLS)
)


def bare_rows(text: str, symbols: str) -> list[str]:
    """Split text into rows, and see that they form a rectangle of the given symbols."""
    check_type("the rows", text, str)
    lines = [line.strip() for line in text.strip().splitlines()]
    if not lines:
        raise MinesweeperError("bad_arguments", f"there are no rows: write rows of {symbols}")
    for row, line in enumerate(lines):
        if strange := line.strip(symbols):
            raise MinesweeperError(
                "bad_arguments", f"row {row} has {strange[0]!a}: use only {symbols}"
            )
        if len(line) != len(lines[0]):
            raise MinesweeperError(
                "bad_arguments", f"row {row} is {len(line)} wide, not {len(lines[0])}"
            )
    check_size(len(lines), len(lines[0]))
    return lines


@dataclass(frozen=True)
class Layout:
    """Rows of ``*`` for a mine and ``.`` for a safe cell."""

    lines: tuple[str, ...]

    @classmethod
    def parse(cls, text: str) -> "Layout":
        layout = cls(
            tuple(line.translate(_PLAIN) for line in bare_rows(text, MINE_SYMBOLS + SAFE_SYMBOLS))
        )
        if not layout.mines and set(text) & set("123456789"):
            raise MinesweeperError(
                "bad_arguments", "the rows have digits but no mine: write * for each mine"
            )
        return layout

    @classmethod
    def of(cls, rows: int, cols: int, mines: Iterable[Cell]) -> "Layout":
        rows, cols = check_size(rows, cols)
        check_type("the mines", mines, Iterable)
        lines = ["." * cols] * rows
        for mine in mines:
            row, col = check_pair(rows, cols, mine)
            lines[row] = f"{lines[row][:col]}*{lines[row][col + 1 :]}"
        return cls(tuple(lines))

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
        grid = CellGrid(self.lines)
        floods = flooded = 0
        for row in range(grid.rows):
            for _, col, _ in grid.closed_blanks(row, 0, grid.cols):
                if opened := len(
                    Cells(flood(grid, row, col))
                ):  # else an earlier flood came round to it
                    floods, flooded = floods + 1, flooded + opened
        return floods + (grid.rows * grid.cols - self.mines - flooded)
