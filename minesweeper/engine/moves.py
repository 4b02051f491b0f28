"""Moves, what they do to a board, and how that is taken back."""

from enum import Enum
from itertools import groupby
from typing import NamedTuple

from minesweeper.engine.board import Board
from minesweeper.engine.cells import Cell, Cells, Run
from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.symbols import CLOSED, CLOSED_SYMBOLS, FLAG, MARK, NUMBERS


class Action(Enum):
    REVEAL = "reveal"
    FLAG = "flag"
    MARK = "mark"
    # Reveal the unflagged neighbours of a number, if the flags around it match the number.
    CHORD = "chord"
    SURRENDER = "surrender"


class Move(NamedTuple):
    """An action on a cell. A surrender needs no cell, and its own is ignored."""

    action: Action
    cell: Cell = (0, 0)


class IdleMove(NamedTuple):
    """A move that changed nothing, with what it found, so that the player can be told why."""

    move: Move
    symbol: str
    flags_around: int


class Step:
    """The moves that one undo takes back, and just enough of what they changed to do that."""

    __slots__ = ("floods", "idle_moves", "moves", "old_signs", "typed")

    def __init__(self) -> None:
        self.moves: list[Move] = []
        # The cells that opened: one set for each cell that was revealed, in the order of play.
        self.floods: list[Cells] = []
        # For each cell whose sign has changed, what it showed before the step.
        self.old_signs: dict[Cell, str] = {}
        self.idle_moves: list[IdleMove] = []
        # The line that a person typed for it, if that is known.
        self.typed = ""

    def __str__(self) -> str:
        """The moves as they could be typed: ``flag 1 2 1 3; reveal 0 0``. Saves hold this text."""
        parts = []
        for action, run in groupby(self.moves, key=lambda move: move.action):
            words = [action.value]
            if action is not Action.SURRENDER:
                for move in run:
                    row, col = move.cell
                    words.append(f"{row} {col}")
            parts.append(" ".join(words))
        return "; ".join(parts)

    def make(self, move: Move, board: Board, flags_left: int) -> None:
        """Make a move on the board, as the next of this step."""
        self.moves.append(move)
        match move.action:
            case Action.REVEAL | Action.CHORD:
                self._open(move, board)
            case Action.FLAG:
                self._toggle(FLAG, move, board, flags_left)
            case Action.MARK:
                self._toggle(MARK, move, board, flags_left)
            case Action.SURRENDER:
                pass  # The board stays as it is. It is the game that ends.

    def take_back(self, board: Board) -> None:
        """Put the board back as it was before this step."""
        board.close(self.opened)
        for cell, sign in self.old_signs.items():
            board.put_sign(*cell, sign)

    def _open(self, move: Move, board: Board) -> None:
        cells = cells_to_open(board, move)
        if not cells:
            self._note_idle(move, board)
        for row, col in cells:
            self.floods.append(board.reveal(row, col))

    def _toggle(self, sign: str, move: Move, board: Board, flags_left: int) -> None:
        """Put a sign on a closed cell, in place of any other. If it is there, take it off."""
        row, col = cell = move.cell
        shown = board.symbol(row, col)
        if shown not in CLOSED_SYMBOLS:
            self._note_idle(move, board)
            return
        new_sign = CLOSED if shown == sign else sign
        if new_sign == FLAG and flags_left <= 0:
            cause = f"no flag is left for {cell}: there is one for each mine, so take one off first"
            raise MinesweeperError("no_flags_left", cause)
        board.put_sign(row, col, new_sign)
        if cell not in self.old_signs:
            self.old_signs[cell] = shown
        elif self.old_signs[cell] == new_sign:
            # The cell was toggled twice, and is as it was before the step.
            del self.old_signs[cell]

    def _note_idle(self, move: Move, board: Board) -> None:
        flags = board.flags_around(*move.cell)
        self.idle_moves.append(IdleMove(move, board.symbol(*move.cell), len(flags)))

    @property
    def opened(self) -> Cells:
        return Cells.join(self.floods)

    @property
    def touched(self) -> Cells:
        """The cells that opened, or whose sign changed. One that did both comes twice."""
        runs: list[Run] = []
        for flood in self.floods:
            runs += flood.runs
        for row, col in self.old_signs:
            runs.append((row, col, col + 1))
        return Cells(runs)

    @property
    def changed(self) -> Cells:
        """The cells of ``touched``, each once. They take much longer to work out."""
        opened = self.opened
        only_signed = Cells.of(cell for cell in self.old_signs if cell not in opened)
        return Cells.join([opened, only_signed])

    @property
    def surrendered(self) -> bool:
        return bool(self.moves) and self.moves[-1].action is Action.SURRENDER

    @property
    def did_something(self) -> bool:
        return bool(self.floods or self.old_signs or self.surrendered)


def cells_to_open(board: Board, move: Move) -> list[Cell]:
    """The cells that a move would open by itself, before any flood."""
    row, col = move.cell
    if move.action is Action.REVEAL and board.can_open(row, col):
        return [move.cell]
    if move.action is Action.CHORD:
        number = NUMBERS.get(board.symbol(row, col))
        if number == len(board.flags_around(row, col)):
            return board.closed_around(row, col)
    return []


def wrong_flags_trusted(board: Board, move: Move) -> list[Cell]:
    """The flags on safe cells that a chord relied on. Any other move relies on none."""
    if move.action is not Action.CHORD:
        return []
    flags = board.flags_around(*move.cell)
    return [flag for flag in flags if not board.is_mine(*flag)]
