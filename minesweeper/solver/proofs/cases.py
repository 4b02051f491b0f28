"""The last resort, when no reason can be told in a few sentences: a bare count of cases."""

from contextlib import suppress
from typing import NamedTuple

from minesweeper.engine.cells import Cell, distance
from minesweeper.solver.budget import Budget, OverBudget
from minesweeper.solver.clues.deductions import Clue
from minesweeper.solver.clues.spots import Spot, Spots
from minesweeper.solver.proofs.conflicts import count_cases, drop_needless
from minesweeper.solver.proofs.view import Need, View

_STEPS = 300_000


class Cases(NamedTuple):
    """A deduction that one cell is a mine, or is safe, in every way to meet some numbers.

    With no numbers, it is so in every layout that fits the whole position.
    """

    cells: tuple[Cell]
    is_mine: bool
    needs: tuple[Need, ...] = ()
    ways: int = 0


def find_cases(view: View, cell: Cell, is_mine: bool) -> Cases:
    """Find a few numbers that decide a cell, which must be known to be a mine or to be safe."""
    spots = Spots(view.position)
    budget = Budget(_STEPS)
    needs: dict[Spot, Need] = {}
    clues: dict[Spot, Clue] = {}

    def decide_it(numbers: list[Spot]) -> bool:
        opposite = {spots.spot(cell): not is_mine}
        return count_cases(clues, numbers, budget, supposed=opposite) == 0

    reached = {cell}
    with suppress(OverBudget):
        # Take in ring after ring of numbers around the cell, until they are enough.
        while len(ring := view.needs_touching(reached)) > len(needs):
            for need in ring:
                assert need.number
                needs[spots.spot(need.number)] = need
                clues[spots.spot(need.number)] = Clue(
                    need.mines, frozenset(map(spots.spot, need.cells))
                )
                reached |= need.cells
            nearest = sorted(needs, key=lambda number: distance(spots.cell(number), cell))
            if decide_it(nearest):
                numbers = sorted(drop_needless(nearest, decide_it))
                ways = count_cases(clues, numbers, Budget(_STEPS))
                return Cases((cell,), is_mine, tuple(needs[number] for number in numbers), ways)
    return Cases((cell,), is_mine)
