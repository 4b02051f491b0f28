"""Measures how much thought a board takes, by how often a steady player stalls on it.

The player sweeps until that decides nothing more, which is a *stall*. Then they take at once all
that pairs of numbers decide or, if that is nothing, all that any reasoning does; and sweep again.
"""

from typing import NamedTuple

from minesweeper.engine.cells import Cell
from minesweeper.engine.settings import Kind
from minesweeper.referee.dealers.bitboard import Bitboard
from minesweeper.solver.findings import Findings

# A deep step on a dealt board uses no more numbers than this, besides the mine total.
_FEW_NUMBERS = 5
# About what asking the solver costs, in operations on whole boards.
_SOLVER_WORK = 15_000


class Stalls(NamedTuple):
    """How many times single numbers were not enough to go on with a board."""

    total: int
    # How many of them two numbers could not end.
    deep: int


class Player:
    """Plays a board from its first cell, as often as its mines are changed."""

    def __init__(self, board: Bitboard, first_cell: Cell, kind: Kind) -> None:
        """The player reasons as far as a ``kind`` of board allows."""
        self._board = board
        self._first_cell = first_cell
        self._kind = kind
        # After a small change most stalls recur. Remembering them saves two fifths of the time.
        self._by_pairs: dict[object, int] = {}
        self._by_solver: dict[object, int] = {}

    def count_stalls(self, tellable: bool = False) -> Stalls | None:
        """Play the board from its start, and count its stalls. Returns None if it takes a guess.

        With ``tellable``, a deep step is taken only if a hint could tell it with a few numbers.
        """
        self._board.begin(self._first_cell)
        return self.play_on(tellable)

    def play_on(self, tellable: bool = False) -> Stalls | None:
        """Do the same from where the board stands."""
        board = self._board
        total = 0
        deep = 0
        board.sweep()
        while not self._is_done():
            decided = self._decide_by_pairs()
            if not decided and self._kind == "deep":
                decided = self._decide_by_hints() if tellable else self._decide_by_solver()
                deep += 1
            if not decided:
                return None
            total += 1
            board.undecided ^= decided
            board.sweep()
        return Stalls(total, deep)

    def _is_done(self) -> bool:
        """Whether the board has nothing left to think about."""
        if self._board.is_cleared:
            return True
        # Once every mine is found, a player who may use the mine total clears the rest at once.
        return self._kind in ("no-guess", "deep") and self._board.all_mines_found

    def _decide_by_pairs(self) -> int:
        """The set of all the cells that pairs of numbers decide at this stall."""
        board = self._board
        if self._kind == "single":
            return 0
        if self._kind == "no-guess":
            # Its stalls are not counted, and taking the first that is found is quicker.
            return next(board.pair_deductions(), 0)
        # Two stalls that agree in these have the same answer.
        stall = board.frontier, board.undecided
        if stall not in self._by_pairs:
            decided = 0
            for cells in board.pair_deductions():
                decided |= cells
            self._by_pairs[stall] = decided
        return self._by_pairs[stall]

    def _decide_by_solver(self) -> int:
        """The set of all the cells that any reasoning decides at this stall."""
        board = self._board
        mines_left = (board.mines & board.undecided).bit_count()
        # Two stalls that agree in these have the same answer.
        stall = board.frontier, board.undecided, mines_left
        if stall not in self._by_solver:
            findings = self._ask_solver()
            self._by_solver[stall] = board.bits_of(findings.safe + findings.mines)
        return self._by_solver[stall]

    def _decide_by_hints(self) -> int:
        """The set of the cells that hints can prove at this stall, with a few numbers a step."""
        return self._board.bits_of(self._ask_solver().provable_cells(_FEW_NUMBERS))

    def _ask_solver(self) -> Findings:
        self._board.work += _SOLVER_WORK
        return Findings(self._board.position)
