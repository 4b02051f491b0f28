"""Mines, open cells and flags, with no turn rules."""

from collections.abc import Iterable
from enum import Enum

from minesweeper.engine.cells import Cell, Cells, cell_error
from minesweeper.engine.flood import flood
from minesweeper.engine.grid import (
    AROUND,
    FLAG,
    MARK,
    MINE,
    OPEN,
    SYMBOLS,
    UNCOVERED_SYMBOLS,
    make_grid,
    table,
)
from minesweeper.engine.layout import Layout

_CLOSED = table(lambda cell: cell & ~OPEN)


class CellStatus(str, Enum):
    HIDDEN = "HIDDEN"
    FLAGGED = "FLAGGED"
    M_0 = "M_0"
    M_1 = "M_1"
    M_2 = "M_2"
    M_3 = "M_3"
    M_4 = "M_4"
    M_5 = "M_5"
    M_6 = "M_6"
    M_7 = "M_7"
    M_8 = "M_8"
    MINE_CORRECT = "MINE_CORRECT"
    MINE_WRONG = "MINE_WRONG"

    def __str__(self) -> str:
        return self.value


class Board:
    """A board never ends and never refuses a flag: those rules belong to ``Game``.

    It keeps running counts, so no question about the whole board has to scan it.
    """

    def __init__(self, rows: int, cols: int, mines: Iterable[Cell]) -> None:
        self.rows = rows
        self.cols = cols
        self._signs: dict[Cell, int] = {}  # the flags and marks, which outlast a change of layout
        self.flags = self.open_cells = self.open_mines = 0
        self.lay(Layout.of(rows, cols, mines))

    def lay(self, layout: Layout) -> None:
        """Put other mines under a board that has no cell open."""
        self._grid = make_grid(layout.lines)
        self._mines = layout.mines
        self._flagged_mines = 0
        for (row, col), sign in self._signs.items():
            self._grid[row][col] |= sign
            self._flagged_mines += sign == FLAG and self.is_mine(row, col)

    def reveal(self, row: int, col: int) -> Cells:
        """Open a cell and flood from it. Returns the cells that opened."""
        is_mine = self._cell(row, col) & MINE > 0
        runs = flood(self._grid, row, col)
        for _, start, stop in runs:
            self.open_cells += stop - start
            self.open_mines += is_mine  # only the chosen cell can be a mine, and then it opens alone
        return Cells(runs)

    def cover(self, cells: Cells) -> None:
        """Close cells that ``reveal`` opened."""
        for row, start, stop in cells.runs:
            line = self._grid[row]
            line[start:stop] = line[start:stop].translate(_CLOSED)
            self.open_cells -= stop - start
            self.open_mines -= self.is_mine(row, start)

    def toggle_flag(self, row: int, col: int) -> None:
        """Put a flag on an unopened cell, or take it off."""
        self.put_sign(row, col, "#" if self.symbol(row, col) == "F" else "F")

    def put_sign(self, row: int, col: int, symbol: str) -> None:
        """Make an unopened cell show ``F``, ``?`` or ``#``."""
        cell = self._cell(row, col)
        if cell & OPEN:
            return
        sign = FLAG if symbol == "F" else MARK if symbol == "?" else 0
        self._grid[row][col] = cell & ~(FLAG | MARK) | sign
        self._signs[row, col] = sign
        added = (sign == FLAG) - bool(cell & FLAG)
        self.flags += added
        if cell & MINE:
            self._flagged_mines += added

    def is_mine(self, row: int, col: int) -> bool:
        return bool(self._cell(row, col) & MINE)

    def mines_around(self, row: int, col: int) -> int:
        """How many of a cell's neighbours are mines."""
        return self._cell(row, col) & AROUND

    def cell_status(self, row: int, col: int, finished: bool = False) -> CellStatus:
        cell = self._cell(row, col)
        if finished and cell & MINE:
            return CellStatus.MINE_CORRECT if cell & FLAG else CellStatus.MINE_WRONG
        if cell & OPEN:
            return CellStatus(f"M_{cell & AROUND}")
        return CellStatus.FLAGGED if cell & FLAG else CellStatus.HIDDEN

    def symbol(self, row: int, col: int) -> str:
        """What the player sees in a cell."""
        return chr(SYMBOLS[self._cell(row, col)])

    def symbols(self, row: int, start: int, stop: int) -> str:
        """What the player sees in a run of cells."""
        return self._grid[row][start:stop].translate(SYMBOLS).decode()

    def line(self, row: int, symbols: bytes = SYMBOLS) -> str:
        """What the player sees in a row; or the row in other symbols, given as a ``grid.table``."""
        return self._grid[row].translate(symbols).decode()

    def uncovered_line(self, row: int) -> str:
        """All that is in a row."""
        return self.line(row, UNCOVERED_SYMBOLS)

    @property
    def available_flags(self) -> int:
        return self._mines - self.flags

    @property
    def has_unflagged_mines(self) -> bool:
        return self._flagged_mines < self._mines

    @property
    def has_revealed_mine(self) -> bool:
        return self.open_mines > 0

    def _cell(self, row: int, col: int) -> int:
        try:
            if row >= 0 and col >= 0:
                return self._grid[row][col]
        except (IndexError, TypeError):
            pass
        raise cell_error(self.rows, self.cols, row, col)

    def __str__(self) -> str:
        return "\n".join(map(self.line, range(self.rows)))

    def __repr__(self) -> str:
        return f"<Board {self.rows}x{self.cols}, {self.open_cells} open, {self.flags} flagged>"
