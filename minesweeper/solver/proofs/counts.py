"""Deductions by counting: one group of numbers is set against another.

Take what the *needing* group needs, less what the *holding* group holds. That may be exactly what
the cells that only the first group touches can take. Then those are mines, and the cells that only
the second group touches are safe:

    a b c d      The 1 holds one mine, in a, b or c. The 2 needs two, in b, c or d.
    . 1 2 .      That is one more, and d is its only cell of its own. So d is a mine, and a is safe.

A cell counts once for each number that touches it. So its *weight* is the needing numbers that
touch it, less the holding ones. Cells of weight 0 cancel, those above are the mines, and those
below are the safe cells. The mine total is one more number, which touches every cell.

One number is this rule with an empty group. A pair, a corner, a chain and a count against the total
are this rule too.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from minesweeper.engine.cells import Cell
from minesweeper.solver.budget import Budget
from minesweeper.solver.clues.bulk import PROVED_MINE, PROVED_SAFE, UNDECIDED
from minesweeper.solver.clues.spots import Spot
from minesweeper.solver.proofs.needs import Need, Worksheet

# A number's side is what it adds to the weight of each of its cells.
_NEEDING = 1
_HOLDING = -1
_SIDE_THAT_PROVES = {PROVED_MINE: _NEEDING, PROVED_SAFE: _HOLDING}

_CELLS_AROUND = 8

# The side of each number that a search has taken, and the weight of each cell that it has reached.
_Sides = dict[Spot, int]
_Weights = dict[Spot, int]


class Count(NamedTuple):
    """The two groups of numbers that a count sets against each other."""

    needing: tuple[Need, ...]
    holding: tuple[Need, ...]

    @property
    def needs(self) -> tuple[Need, ...]:
        """All the needs that the count uses."""
        return self.holding + self.needing

    def weights(self) -> dict[Cell, int]:
        """The weight of each cell that the count touches."""
        weights: dict[Cell, int] = {}
        for group, side in ((self.needing, _NEEDING), (self.holding, _HOLDING)):
            for need in group:
                for cell in need.cells:
                    weights[cell] = weights.get(cell, 0) + side
        return weights

    def counted_twice(self) -> set[Cell]:
        """The cells that two or more numbers of one group touch."""
        twice: set[Cell] = set()
        for group in (self.needing, self.holding):
            for one, other in combinations(group, 2):
                twice |= one.cells & other.cells
        return twice


class CountSearch:
    """Finds counts, with the help of knowing which cells are certain.

    Every layout agrees with the weights' sum. So some numbers make a count just when each cell of
    weight above 0 is a certain mine, and each below 0 is certainly safe. Any other cell with a
    weight is *loose*. The search starts from one number, and keeps adding, on the opposite side, a
    number that touches a loose cell.
    """

    def __init__(self, sheet: Worksheet, states: bytearray, budget: Budget) -> None:
        """``states`` has the state of each spot once all that is certain has been decided."""
        self._sheet = sheet
        self._states = states
        self._budget = budget

    def of_one_number(self, cell: Spot) -> Count | None:
        """The count of a single number that decides a certain cell, and the most cells with it."""
        sheet = self._sheet
        state = self._states[cell]
        largest_first = sorted(sheet.numbers_at(cell), key=lambda n: -len(sheet.cells_of(n)))
        for number in largest_first:
            if all(self._states[other] == state for other in sheet.cells_of(number)):
                return self._count({number: _SIDE_THAT_PROVES[state]})
        return None

    def at_cell(self, cell: Spot, most_numbers: int) -> Iterator[Count]:
        """Yield the counts that decide a certain cell, without the mine total."""
        side = _SIDE_THAT_PROVES[self._states[cell]]
        for number in self._sheet.numbers_at(cell):
            start = dict.fromkeys(self._sheet.cells_of(number), side)
            for sides, weights in self._complete({number: side}, start, most_numbers - 1):
                if weights[cell] != 0:
                    yield self._count(sides)

    def with_total(self, most_numbers: int) -> Iterator[Count]:
        """Yield the counts that use the mine total, and at most so many numbers besides."""
        sheet = self._sheet
        # The total touches every uncertain cell, and numbers must cancel them all.
        if self._states.count(UNDECIDED) > most_numbers * _CELLS_AROUND:
            return
        # No number can cancel a cell outside, so those must all be mines, or all be safe.
        outside = {self._states[cell] for cell in sheet.outside()}
        for state, side in _SIDE_THAT_PROVES.items():
            if outside <= {state}:
                start = dict.fromkeys(sheet.frontier(), side)
                for sides, weights in self._complete({}, start, most_numbers):
                    if outside or any(weights.values()):
                        yield self._count(sides, side_of_total=side)

    def _complete(
        self, sides: _Sides, weights: _Weights, room: int
    ) -> Iterator[tuple[_Sides, _Weights]]:
        """Yield each way to leave no cell loose, by adding at most ``room`` more numbers."""
        self._budget.spend(len(weights))
        loose = [cell for cell, weight in weights.items() if self._is_loose(cell, weight)]
        if not loose:
            yield sides, weights
            return
        if len(loose) > room * _CELLS_AROUND:
            return

        # Every loose cell must be cancelled in the end, so take the one that leaves least choice.
        cell = min(loose, key=lambda cell: len(self._unused_at(cell, sides)))
        side = _HOLDING if weights[cell] > 0 else _NEEDING
        for number in self._unused_at(cell, sides):
            new_weights = dict(weights)
            for touched in self._sheet.cells_of(number):
                new_weights[touched] = weights.get(touched, 0) + side
            yield from self._complete(sides | {number: side}, new_weights, room - 1)

    def _is_loose(self, cell: Spot, weight: int) -> bool:
        if weight > 0:
            return self._states[cell] != PROVED_MINE
        if weight < 0:
            return self._states[cell] != PROVED_SAFE
        return False

    def _unused_at(self, cell: Spot, sides: _Sides) -> list[Spot]:
        """The numbers that touch a cell, and are on neither side yet."""
        return [number for number in self._sheet.numbers_at(cell) if number not in sides]

    def _count(self, sides: _Sides, side_of_total: int | None = None) -> Count:
        """The count of these numbers. In each group they go row by row, after any total."""
        groups: dict[int, list[Need]] = {_NEEDING: [], _HOLDING: []}
        if side_of_total is not None:
            groups[side_of_total].append(self._sheet.total())
        for number in sorted(sides):
            groups[sides[number]].append(self._sheet.need_of(number))
        return Count(tuple(groups[_NEEDING]), tuple(groups[_HOLDING]))
