"""Mines, open cells and flags, with no turn rules."""

from collections.abc import Iterable
from enum import Enum

from minesweeper.engine.cells import Cell, Cells, Run, check_cell
from minesweeper.engine.flood import flood
from minesweeper.engine.grid import CellGrid
from minesweeper.engine.layout import Layout
from minesweeper.engine.levels import check_size
from minesweeper.engine.symbols import CLOSED_SYMBOLS


class CellStatus(str, Enum):
    """What a cell shows, in the words of the classroom exercise. ``HIDDEN`` is closed, with no flag."""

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
        self.rows, self.cols = check_size(rows, cols)
        self.flags = self.open_cells = self.open_mines = 0
        self.changes: list[
            Run
        ] = []  # every run that has opened, closed or changed its sign, oldest first
        self._signs: dict[
            Cell, str
        ] = {}  # they outlast a change of layout: a flag may come before the deal
        self.lay(Layout.of(rows, cols, mines))

    @classmethod
    def of(cls, layout: Layout) -> "Board":
        board = cls(len(layout.lines), len(layout.lines[0]), ())
        board.lay(layout)
        return board

    def __copy__(self) -> "Board":
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin._grid, twin._signs, twin.changes = (
            self._grid.copy(),
            dict(self._signs),
            list(self.changes),
        )
        return twin

    def lay(self, layout: Layout) -> None:
        """Put other mines under a board that has no cell open."""
        self.layout = layout
        self._grid = CellGrid(layout.lines)
        self._flagged_mines = 0
        for cell, sign in self._signs.items():
            self._grid.put_sign(*cell, sign)
            if sign == "F" and self._grid.is_mine(*cell):
                self._flagged_mines += 1

    def reveal(self, row: int, col: int) -> Cells:
        """Open a cell and flood from it. Returns the cells that opened."""
        row, col = check_cell(self.rows, self.cols, row, col)
        runs = flood(self._grid, row, col)
        self.changes += runs
        for _, start, stop in runs:
            self.open_cells += stop - start
        if runs and self._grid.is_mine(
            row, col
        ):  # a flood reaches no mine, so only this cell can be one
            self.open_mines += 1
        return Cells(runs)

    def close(self, cells: Cells) -> None:
        """Close cells that ``reveal`` opened."""
        self.changes += cells.runs
        for row, start, stop in cells.runs:
            self._grid.close_run(row, start, stop)
            self.open_cells -= stop - start
            if self._grid.is_mine(row, start):  # a mine opens alone, so it is a run of its own
                self.open_mines -= 1

    def toggle_flag(self, row: int, col: int) -> None:
        """Put a flag on a closed cell, or take it off."""
        self.put_sign(row, col, "#" if self.symbol(row, col) == "F" else "F")

    def put_sign(self, row: int, col: int, sign: str) -> None:
        """Make a cell show ``F``, ``?`` or ``#``, if it is closed."""
        row, col = check_cell(self.rows, self.cols, row, col)
        before = self._grid.symbol(row, col)
        if before not in CLOSED_SYMBOLS:
            return
        self._grid.put_sign(row, col, sign)
        self._signs[row, col] = sign
        self.changes.append((row, col, col + 1))
        more_flags = int(sign == "F") - int(before == "F")
        self.flags += more_flags
        if self._grid.is_mine(row, col):
            self._flagged_mines += more_flags

    def is_mine(self, row: int, col: int) -> bool:
        return self._grid.is_mine(*check_cell(self.rows, self.cols, row, col))

    def can_open(self, row: int, col: int) -> bool:
        """Whether a cell is closed and has no flag."""
        return self._grid.can_open(*check_cell(self.rows, self.cols, row, col))

    def mines_around(self, row: int, col: int) -> int:
        """How many of a cell's neighbours are mines."""
        return self._grid.mines_around(*check_cell(self.rows, self.cols, row, col))

    def frontier(self, row: int, start: int, stop: int) -> list[Cell]:
        """The open cells of a run that have a neighbour which can open."""
        return self._grid.frontier(row, start, stop)

    def cell_status(self, row: int, col: int, finished: bool = False) -> CellStatus:
        symbol = self.symbol(row, col)
        if finished and self.is_mine(row, col):
            return CellStatus.MINE_CORRECT if symbol == "F" else CellStatus.MINE_WRONG
        if symbol in CLOSED_SYMBOLS:
            return CellStatus.FLAGGED if symbol == "F" else CellStatus.HIDDEN
        return CellStatus(f"M_{self.mines_around(row, col)}")

    def symbol(self, row: int, col: int) -> str:
        """What the player sees in a cell."""
        row, col = check_cell(self.rows, self.cols, row, col)
        return self._grid.symbol(row, col)

    def symbols(self, row: int, start: int, stop: int) -> str:
        """What the player sees in a run."""
        return self._grid.symbols(row, start, stop)

    def line(self, row: int) -> str:
        """What the player sees in a row."""
        return self._grid.symbols(row, 0, self.cols)

    def uncovered_line(self, row: int) -> str:
        """A row with every safe cell open, ``*`` for an unflagged mine and ``x`` for a wrong flag."""
        return self._grid.uncovered_symbols(row)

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
        return "\n".join(self.symbols(row, 0, self.cols) for row in range(self.rows))

    def __repr__(self) -> str:
        return f"<Board {self.rows}x{self.cols}, {self.open_cells} open, {self.flags} flagged>"
