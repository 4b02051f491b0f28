"""Measures how much thought a board takes, by how often a steady player stalls on it.

The player sweeps until that decides nothing more, which is a *stall*. Then they take at once all
that pairs of numbers decide or, if that is nothing, all that any reasoning does; and sweep again.
"""

from functools import reduce
from operator import or_
from typing import NamedTuple

from minesweeper.engine.cells import Cell
from minesweeper.engine.position import Position
from minesweeper.referee.dealers.bitboard import Bitboard
from minesweeper.solver.analysis import work_out
from minesweeper.solver.proofs.prover import Prover

# A deep step on a dealt board uses no more numbers than this, besides the mine total.
_FEW_NUMBERS = 5
# About what asking the solver costs, in operations on whole boards.
_SOLVER_WORK = 15_000


class Stalls(NamedTuple):
    total: int
    # How many of them two numbers could not end.
    deep: int


class Player:
    """Plays a board from its first cell, as often as its mines are changed."""

    def __init__(self, board: Bitboard, first_cell: Cell, allow_deep: bool) -> None:
        self._board = board
        self._first_cell = first_cell
        self._allow_deep = allow_deep
        # After a small change most stalls come again. To remember them saves nearly half the time.
        self._by_pairs: dict[object, int] = {}
        self._by_solver: dict[object, int] = {}

    def count_stalls(self, tellable: bool = False) -> Stalls | None:
        """Play the board to its end. Returns None if that would take a guess.

        With ``tellable``, a deep step is taken only if a hint could tell it with a few numbers.
        """
        board = self._board
        total = 0
        deep = 0
        board.begin(self._first_cell)
        board.sweep()
        # Once every mine is found, the mine total clears the rest, and that takes no thought.
        while not board.is_cleared and not (self._allow_deep and board.all_mines_found):
            decided = self._decide_by_pairs()
            if not decided and self._allow_deep:
                decided = self._decide_by_hints() if tellable else self._decide_by_solver()
                deep += 1
            if not decided:
                return None
            total += 1
            board.undecided ^= decided
            board.sweep()
        return Stalls(total, deep)

    def _decide_by_pairs(self) -> int:
        board = self._board
        stall = board.frontier, board.undecided
        if stall not in self._by_pairs:
            self._by_pairs[stall] = reduce(or_, board.pair_deductions(), 0)
        return self._by_pairs[stall]

    def _decide_by_solver(self) -> int:
        board = self._board
        mines_left = (board.mines & board.undecided).bit_count()
        stall = board.frontier, board.undecided, mines_left
        if stall not in self._by_solver:
            self._by_solver[stall] = board.bits_of(self._solve(board.position))
        return self._by_solver[stall]

    def _decide_by_hints(self) -> int:
        position = self._board.position
        prover = Prover(position, self._solve(position), most_numbers=_FEW_NUMBERS)
        return self._board.bits_of(prover.prove_all())

    def _solve(self, position: Position) -> dict[Cell, bool]:
        self._board.work += _SOLVER_WORK
        knowledge, chances = work_out(position)
        knowledge.accept(chances.certain)
        return knowledge.certain_cells()
