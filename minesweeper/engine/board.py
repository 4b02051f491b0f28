"""Mines, open cells and flags, with no turn rules."""

from collections.abc import Iterable
from enum import Enum
from typing import SupportsIndex

from minesweeper.engine.cells import AnyCell, Cell, Cells, check_cell, neighbours
from minesweeper.engine.grid import CellGrid
from minesweeper.engine.layout import Layout
from minesweeper.engine.settings import check_size
from minesweeper.engine.symbols import CLOSED, CLOSED_SYMBOLS, EXPLODED, FLAG


class CellStatus(str, Enum):
    """What a cell shows, in the words of the classroom exercise."""

    # Closed, without a flag and with one.
    HIDDEN = "HIDDEN"
    FLAGGED = "FLAGGED"
    # Open, with this many mines around.
    M_0 = "M_0"
    M_1 = "M_1"
    M_2 = "M_2"
    M_3 = "M_3"
    M_4 = "M_4"
    M_5 = "M_5"
    M_6 = "M_6"
    M_7 = "M_7"
    M_8 = "M_8"
    # Once the game is over: a mine that the player flagged, and a mine that they missed.
    MINE_CORRECT = "MINE_CORRECT"
    MINE_WRONG = "MINE_WRONG"

    def __str__(self) -> str:
        return self.value


class Board:
    """A layout of mines, with the cells that are open and the signs on the others.

    A board never ends and never refuses a flag: those rules belong to ``Game``. It keeps running
    counts, so no question about the whole board has to scan it.
    """

    def __init__(self, rows: SupportsIndex, cols: SupportsIndex, mines: Iterable[AnyCell]) -> None:
        self.rows, self.cols = check_size(rows, cols)
        self.flags = 0
        self.open_cells = 0
        self.open_mines = 0
        # The cells of every change so far, oldest first. A sweep reads it to see what is new.
        self.changes: list[Cells] = []
        # Signs are kept here too, since one that is put before the deal must outlast it.
        self._signs: dict[Cell, str] = {}
        self.lay(Layout.of(self.rows, self.cols, mines))

    @classmethod
    def of(cls, layout: Layout) -> "Board":
        board = cls(layout.rows, layout.cols, mines=())
        board.lay(layout)
        return board

    def __copy__(self) -> "Board":
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin._grid = self._grid.copy()
        twin._signs = dict(self._signs)
        twin.changes = list(self.changes)
        return twin

    # Changing it

    def lay(self, layout: Layout) -> None:
        """Put other mines under a board that has no cell open. Its signs stay."""
        self.layout = layout
        self._grid = CellGrid(layout)
        self._flagged_mines = 0
        for cell, sign in self._signs.items():
            self._grid.put_sign(*cell, sign)
            if sign == FLAG and layout.is_mine(*cell):
                self._flagged_mines += 1

    def reveal(self, row: SupportsIndex, col: SupportsIndex) -> Cells:
        """Open a cell, and flood from it as ``flood.py`` shows. Returns the cells that opened."""
        row, col = check_cell(self.rows, self.cols, row, col)
        opened = self._grid.flood(row, col)
        if how_many := len(opened):
            self.changes.append(opened)
            self.open_cells += how_many
            # A flood never reaches a mine, so only the cell itself can be one.
            if self._grid.is_mine(row, col):
                self.open_mines += 1
        return opened

    def close(self, cells: Cells) -> None:
        """Close cells that ``reveal`` opened."""
        self.open_cells -= len(cells)
        self.open_mines -= self.symbols(cells).count(EXPLODED)
        self._grid.close(cells)
        self.changes.append(cells)

    def toggle_flag(self, row: SupportsIndex, col: SupportsIndex) -> None:
        """Put a flag on a closed cell, or take it off."""
        is_flagged = self.symbol(row, col) == FLAG
        self.put_sign(row, col, CLOSED if is_flagged else FLAG)

    def put_sign(self, row: SupportsIndex, col: SupportsIndex, sign: str) -> None:
        """Make a closed cell show ``FLAG``, ``MARK`` or ``CLOSED``. An open cell is unchanged."""
        row, col = check_cell(self.rows, self.cols, row, col)
        old_sign = self._grid.symbol(row, col)
        if old_sign not in CLOSED_SYMBOLS:
            return
        if old_sign == FLAG:
            self._count_flag(row, col, -1)
        if sign == FLAG:
            self._count_flag(row, col, +1)
        self._grid.put_sign(row, col, sign)
        self._signs[row, col] = sign
        self.changes.append(Cells([(row, col, col + 1)]))

    def _count_flag(self, row: int, col: int, change: int) -> None:
        self.flags += change
        if self._grid.is_mine(row, col):
            self._flagged_mines += change

    # Asking about one cell

    def symbol(self, row: SupportsIndex, col: SupportsIndex) -> str:
        """What the player sees in a cell."""
        row, col = check_cell(self.rows, self.cols, row, col)
        return self._grid.symbol(row, col)

    def is_mine(self, row: int, col: int) -> bool:
        row, col = check_cell(self.rows, self.cols, row, col)
        return self._grid.is_mine(row, col)

    def can_open(self, row: int, col: int) -> bool:
        """Whether a cell is closed and has no flag."""
        row, col = check_cell(self.rows, self.cols, row, col)
        return self._grid.can_open(row, col)

    def mines_around(self, row: SupportsIndex, col: SupportsIndex) -> int:
        """How many of a cell's neighbours are mines."""
        row, col = check_cell(self.rows, self.cols, row, col)
        return self._grid.mines_around(row, col)

    def flags_around(self, row: int, col: int) -> list[Cell]:
        """The neighbours of a cell that have a flag."""
        around = neighbours(self.rows, self.cols, row, col)
        return [cell for cell in around if self._grid.symbol(*cell) == FLAG]

    def closed_around(self, row: int, col: int) -> list[Cell]:
        """The neighbours of a cell that are closed and have no flag."""
        around = neighbours(self.rows, self.cols, row, col)
        return [cell for cell in around if self._grid.can_open(*cell)]

    def cell_status(
        self, row: SupportsIndex, col: SupportsIndex, finished: bool = False
    ) -> CellStatus:
        """What a cell shows. Once the game is ``finished``, the mines show too."""
        row, col = check_cell(self.rows, self.cols, row, col)
        symbol = self.symbol(row, col)
        if finished and self.is_mine(row, col):
            return CellStatus.MINE_CORRECT if symbol == FLAG else CellStatus.MINE_WRONG
        if symbol in CLOSED_SYMBOLS:
            return CellStatus.FLAGGED if symbol == FLAG else CellStatus.HIDDEN
        return CellStatus(f"M_{self.mines_around(row, col)}")

    # Asking about many

    def symbols(self, cells: Cells) -> str:
        """What the player sees in some cells, in their order."""
        return self._grid.symbols(cells)

    def numbers(self, opened: Cells) -> list[tuple[int, int, int]]:
        """The row, column and number of each of some open cells, in order. A mine's is -1."""
        return self._grid.numbers(opened)

    def line(self, row: int) -> str:
        """What the player sees in a row."""
        return self._grid.line(row)

    def uncovered_line(self, row: int) -> str:
        """A row with every safe cell open, and the unflagged mines and wrong flags shown."""
        return self._grid.uncovered_line(row)

    def frontier(self, near: Cells | None = None) -> list[Cell]:
        """The open, safe cells that have a closed neighbour with no flag, row by row.

        With ``near``, only those that are among these cells or beside one.
        """
        return self._grid.numbers_beside_closed(near)

    def flagged_cells(self) -> list[Cell]:
        """The cells that have a flag, row by row."""
        return sorted(cell for cell, sign in self._signs.items() if sign == FLAG)

    def overflagged(self, near: Cells | None = None) -> list[Cell]:
        """The open, safe cells with more flags around them than mines. ``near`` is as above."""
        return self._grid.numbers_with_too_many_flags(near)

    @property
    def has_wrong_flag(self) -> bool:
        return self.flags > self._flagged_mines

    @property
    def available_flags(self) -> int:
        return self.layout.mines - self.flags

    @property
    def has_unflagged_mines(self) -> bool:
        return self._flagged_mines < self.layout.mines

    @property
    def has_revealed_mine(self) -> bool:
        return self.open_mines > 0

    def __str__(self) -> str:
        return "\n".join(self._grid.line(row) for row in range(self.rows))

    def __repr__(self) -> str:
        return f"<Board {self.rows}x{self.cols}, {self.open_cells} open, {self.flags} flagged>"
