"""Moves, and what they do to a board."""

from enum import Enum
from itertools import groupby
from typing import NamedTuple

from minesweeper.engine.board import Board
from minesweeper.engine.cells import Cell, Cells, Run, neighbours
from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.symbols import CLOSED_SYMBOLS, NUMBERS
from minesweeper.words import count, listing


class Action(Enum):
    REVEAL = "reveal"
    FLAG = "flag"
    MARK = "mark"
    CHORD = "chord"  # reveal all around a number that has as many flags around it
    SURRENDER = "surrender"
    # These two stand for many chords and flags. The referee spells those out, and the game plays only them.
    CHORD_ALL = "chord all"
    SWEEP = "sweep"


class Move(NamedTuple):
    action: Action
    cell: Cell = (0, 0)  # only the first four actions use it


def cells_chosen(board: Board, move: Move) -> list[Cell]:
    """The cells that a move would open by itself, before any flood."""
    cells = [move.cell] if move.action is Action.REVEAL else []
    if move.action is Action.CHORD and NUMBERS.get(board.symbol(*move.cell)) == len(
        flags_around(board, move.cell)
    ):
        cells = neighbours(board.rows, board.cols, *move.cell)
    return [cell for cell in cells if board.can_open(*cell)]


def flags_around(board: Board, cell: Cell) -> list[Cell]:
    return [
        other for other in neighbours(board.rows, board.cols, *cell) if board.symbol(*other) == "F"
    ]


class Step:
    """Moves as they are played. A step changes the board, and remembers just enough to take that back."""

    __slots__ = ("found_open", "moves", "notes", "old_signs", "runs")

    def __init__(self) -> None:
        self.moves: list[Move] = []  # those that were played: the game may end before the last
        self.runs: list[Run] = []  # the cells that opened
        self.old_signs: dict[Cell, str] = {}  # what each cell showed before its sign changed
        self.found_open: list[Cell] = []  # the cells of reveals that found them open already
        self.notes: list[
            str
        ] = []  # for the player: why a move did nothing, or something surprising

    def reveal(self, board: Board, cell: Cell) -> None:
        row, col = cell
        if runs := board.reveal(row, col).runs:
            self.runs += runs
        elif board.symbol(row, col) == "F":
            self.notes.append(
                f"{cell} is flagged, so it stays closed; 'f {row} {col}' takes the flag off."
            )
        else:
            self.found_open.append(cell)

    def chord(self, board: Board, cell: Cell) -> None:
        chosen = cells_chosen(board, Move(Action.CHORD, cell))
        if not chosen:
            self.notes.append(_why_no_chord(board, cell))
        for other in chosen:
            self.runs += board.reveal(*other).runs
        if any(board.is_mine(*other) for other in chosen):
            wrong = [flag for flag in flags_around(board, cell) if not board.is_mine(*flag)]
            cause = (
                f"flag at {wrong[0]} was" if len(wrong) == 1 else f"flags at {listing(wrong)} were"
            )
            self.notes.append(f"The {cause} wrong, so the chord opened a mine.")

    def toggle(self, board: Board, move: Move, flags_left: int) -> None:
        """Put a flag or a mark on a cell, in place of the other, or take it off."""
        action, cell = move
        before, sign = board.symbol(*cell), "F" if action is Action.FLAG else "?"
        if before not in CLOSED_SYMBOLS:
            self.notes.append(f"{cell} is already open, so it takes no {action.value}.")
            return
        after = "#" if before == sign else sign
        if after == "F" and flags_left <= 0:
            cause = f"no flag is left for {cell}: there is one for each mine, so take one off first"
            raise MinesweeperError("no_flags_left", cause)
        board.put_sign(*cell, after)
        if cell not in self.old_signs:
            self.old_signs[cell] = before
        elif self.old_signs[cell] == after:
            del self.old_signs[cell]
            self.notes.append(f"{cell} was toggled twice, so it is as it was.")

    def take_back(self, board: Board) -> None:
        board.close(self.opened)
        for cell, sign in self.old_signs.items():
            board.put_sign(*cell, sign)

    @property
    def opened(self) -> Cells:
        return Cells(tuple(self.runs))

    @property
    def changed(self) -> Cells:
        opened = self.opened
        return Cells(
            [
                *self.runs,
                *((row, col, col + 1) for row, col in self.old_signs if (row, col) not in opened),
            ]
        )

    @property
    def surrendered(self) -> bool:
        return bool(self.moves) and self.moves[-1].action is Action.SURRENDER

    @property
    def did_something(self) -> bool:
        return bool(self.runs or self.old_signs or self.surrendered)

    @property
    def brief(self) -> str:
        if len(self.moves) <= 4:
            return str(self)
        actions = listing(list(dict.fromkeys(move.action.value for move in self.moves)))
        return f"{actions} of {len(self.moves):,} cells"

    def __str__(self) -> str:
        """The moves as they could be typed: ``flag 1 2 1 3; reveal 0 0``."""
        return "; ".join(
            " ".join(
                [
                    action.value,
                    *(f"{row} {col}" for _, (row, col) in moves if action is not Action.SURRENDER),
                ]
            )
            for action, moves in groupby(self.moves, key=lambda move: move.action)
        )


def _why_no_chord(board: Board, cell: Cell) -> str:
    number, flags = NUMBERS.get(board.symbol(*cell)), len(flags_around(board, cell))
    if number is None:
        return f"{cell} is not open; a chord is played on an open number."
    if flags != number:
        return f"The {number} at {cell} has {count(flags, 'flag')} around it; a chord needs exactly {number}."
    return f"Nothing is left to open around {cell}."
