"""A move, and what it does to a board."""

from collections.abc import Sequence
from typing import NamedTuple

from minesweeper.engine.board import Board
from minesweeper.engine.cells import Cell, Cells, Run, neighbours
from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.position import CLOSED_SYMBOLS, NUMBERS
from minesweeper.engine.words import count, listing

ACTIONS = ("reveal", "flag", "mark", "chord", "surrender")


class Move(NamedTuple):
    """One of the ``ACTIONS``, and the cells to do it to, in order."""

    action: str
    cells: Sequence[Cell] = ()

    def __str__(self) -> str:
        return " ".join([self.action, *(f"{row} {col}" for row, col in self.cells)])

    @property
    def brief(self) -> str:
        return str(self) if len(self.cells) <= 4 else f"{self.action} of {len(self.cells):,} cells"


class Step:
    """A move as it is played: it changes the board, and remembers just enough to take that back."""

    __slots__ = ("action", "cells", "notes", "runs", "signs")

    def __init__(self, action: str) -> None:
        self.action = action
        self.cells: list[Cell] = []  # those played: the game may end before the last
        self.runs: list[Run] = []
        self.signs: dict[Cell, str] = {}  # what each cell showed before its flag or mark changed
        self.notes: list[str] = []  # why a cell did nothing, or something surprising

    @property
    def move(self) -> Move:
        return Move(self.action, tuple(self.cells))

    @property
    def opened(self) -> Cells:
        return Cells(self.runs)

    @property
    def changed(self) -> Cells:
        return Cells(self.runs) if self.runs else Cells.of(self.signs)

    def __bool__(self) -> bool:
        """Whether there is anything to undo."""
        return bool(self.runs or self.signs) or self.action == "surrender"

    def take_back(self, board: Board) -> None:
        board.cover(self.opened)
        for cell, symbol in self.signs.items():
            board.put_sign(*cell, symbol)

    def reveal(self, board: Board, cell: Cell) -> None:
        row, col = cell
        if runs := board.reveal(row, col).runs:
            self.runs += runs
        elif board.symbol(row, col) == "F":
            self.notes.append(f"{cell} is flagged, so it stays closed; 'f {row} {col}' takes the flag off.")
        else:
            self.notes.append(f"{cell} is already open.")

    def toggle(self, board: Board, cell: Cell, sign: str, flags_left: int) -> None:
        """Put ``F`` or ``?`` on a cell, in place of the other, or take it off."""
        before = board.symbol(*cell)
        if before not in CLOSED_SYMBOLS:
            self.notes.append(f"{cell} is already open, so it takes no {self.action}.")
            return
        after = "#" if before == sign else sign
        if after == "F" and flags_left <= 0:
            raise MinesweeperError(
                "no_flags_left",
                f"no flag is left for {cell}: there is one for each mine, so take one off first",
            )
        board.put_sign(*cell, after)
        if self.signs.setdefault(cell, before) == after:
            del self.signs[cell]
            self.notes.append(f"{cell} was toggled twice, so it is as it was.")

    def chord(self, board: Board, cell: Cell) -> None:
        number = NUMBERS.get(board.symbol(*cell))
        if number is None:
            self.notes.append(f"{cell} is not open; a chord is played on an open number.")
            return
        around = neighbours(board.rows, board.cols, *cell)
        flags = [other for other in around if board.symbol(*other) == "F"]
        if len(flags) != number:
            has = count(len(flags), "flag")
            self.notes.append(f"The {number} at {cell} has {has} around it; a chord needs exactly {number}.")
            return
        runs = [run for other in around for run in board.reveal(*other).runs]
        self.runs += runs
        if not runs:
            self.notes.append(f"Nothing is left to open around {cell}.")
        elif wrong := [flag for flag in flags if not board.is_mine(*flag)]:
            cause = f"flag at {wrong[0]} was" if len(wrong) == 1 else f"flags at {listing(wrong)} were"
            self.notes.append(f"The {cause} wrong, so the chord opened a mine.")
