"""Finds the simplest reasons for what the odds have shown to be certain.

The kinds of deduction, from the simplest, are counts of one number, counts of two, and the *deep*
ones: counts of more numbers or against the mine total and, failing those, a "what if". Hints,
reviews and the dealer of deep boards all use this one prover, so a board never needs a step that a
hint can't tell.
"""

from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from heapq import heappop, heappush, nsmallest
from itertools import takewhile

from minesweeper.engine.cells import Cell, distance
from minesweeper.solver.budget import Budget, OverBudget
from minesweeper.solver.clues.bulk import PROVED_MINE, UNDECIDED
from minesweeper.solver.clues.spots import Spot
from minesweeper.solver.proofs.counts import Count, CountSearch
from minesweeper.solver.proofs.facts import facts_of
from minesweeper.solver.proofs.needs import Worksheet
from minesweeper.solver.proofs.step import Cases, Deduction, find_cases
from minesweeper.solver.proofs.what_if import WhatIf, find_what_if

# A deep step uses no more numbers than this, besides the mine total.
MOST_NUMBERS = 8
# The total can decide a great many cells at once. A step names this many of each kind at most.
_MOST_NAMED = 20

# The budget for counts, and again for "what if"; and what is added for each certain cell.
_STEPS = 1_000_000
_STEPS_PER_CELL = 100
# A proof of several steps looks at no more than this many certain cells: those nearest its goal.
_MOST_CELLS_TRIED = 2000


class Prover:
    """Proves the certain cells of one position. Each step can build on those before it."""

    def __init__(
        self, sheet: Worksheet, states: bytearray, most_numbers: int = MOST_NUMBERS
    ) -> None:
        """The cells to prove are those that ``states`` has as certain and ``sheet`` has not."""
        self._sheet = sheet
        self._spots = sheet.spots
        self._states = states
        self._most_numbers = most_numbers
        # Only the total can decide a cell that touches no number, so a search starts at the others.
        self._frontier = [cell for cell in sheet.frontier() if states[cell] != UNDECIDED]
        steps = _STEPS + _STEPS_PER_CELL * len(self._frontier)
        self._counts = CountSearch(sheet, states, Budget(steps))
        self._budget_for_what_if = Budget(steps)
        self._taken: list[Deduction] = []

    def next_step(self, near: Cell) -> Deduction | None:
        """The simplest deduction that can be told, and of those the nearest to a cell."""
        step = next(self._steps(near), None)
        return _shortened(step, near) if step else None

    def prove_all(self) -> list[Cell]:
        """The certain cells that can be proved, step by step, without a count of cases."""
        steps = takewhile(lambda step: not isinstance(step.reason, Cases), self._steps(near=(0, 0)))
        return [cell for step in steps for cell in step.cells]

    def prove_one_of(self, goals: Container[Cell], near: Cell) -> list[Deduction]:
        """The steps of a proof of one of these certain cells. The last step decides that cell.

        The search starts at the goal ``near``. If no reason can be told, that goal is proved by a
        bare count of cases, which never fails but explains little.
        """
        for last_step in self._steps(near, _MOST_CELLS_TRIED):
            if any(cell in goals for cell in last_step.cells):
                break
        else:
            cases = find_cases(self._sheet, near, self._is_mine(near))
            last_step = self._for_one_cell(near, cases)
        return [_shortened(step, near) for step in self._proof_of(last_step)]

    # Taking steps

    def _steps(self, near: Cell, most_cells: int | None = None) -> Iterator[Deduction]:
        """Yield the simplest step, and of those the nearest. It is taken if another is asked for.

        With ``most_cells``, only so many of the nearest cells are looked at.
        """
        by_distance = [(distance(self._spots.cell(cell), near), cell) for cell in self._frontier]
        nearest_first = sorted(by_distance)[:most_cells]
        distances = {cell: how_far for how_far, cell in nearest_first}
        # The cells that one number may decide, as a heap. Most steps are of that kind, so a cell is
        # tried again only once one of its numbers has changed.
        waiting = list(nearest_first)
        while True:
            step = self._by_one_number(waiting)
            if step is None:
                unproved = [cell for _, cell in nearest_first if cell not in self._sheet.decided]
                step = self._by_two_numbers(unproved) or self._deep_step(unproved)
            if step is None:
                return
            yield step
            for cell in self._take(step):
                if cell in distances:
                    heappush(waiting, (distances[cell], cell))

    def _take(self, step: Deduction) -> set[Spot]:
        """Take a step as made. Returns the undecided cells of the numbers that it has changed."""
        sheet = self._sheet
        self._taken.append(step)
        changed = set()
        for cell in step.cells:
            spot = self._spots.spot(cell)
            sheet.decide(spot, self._is_mine(cell))
            changed.update(sheet.numbers_at(spot))
        return {cell for number in changed for cell in sheet.cells_of(number)}

    def _proof_of(self, last_step: Deduction) -> list[Deduction]:
        """The steps taken that a deduction builds on, in their order, and then it."""
        proof = [last_step]
        # A step builds on each earlier one that decided a cell next to one of its numbers. The
        # total is next to every cell.
        cells_used = last_step.around_numbers
        total_is_used = last_step.uses_total
        for step in reversed(self._taken):
            if total_is_used or not cells_used.isdisjoint(step.cells):
                proof.append(step)
                cells_used |= step.around_numbers
                total_is_used |= step.uses_total
        proof.reverse()
        return proof

    # The kinds of deduction

    def _by_one_number(self, waiting: list[tuple[int, Spot]]) -> Deduction | None:
        """Take cells from a heap until a single number decides one."""
        while waiting:
            _, cell = heappop(waiting)
            if cell not in self._sheet.decided:
                count = self._counts.of_one_number(cell)
                if count is not None:
                    return _by_count(count)
        return None

    def _by_two_numbers(self, cells: list[Spot]) -> Deduction | None:
        """A count of two numbers, for the first of these cells that has one."""
        with suppress(OverBudget):
            for cell in cells:
                if counts := list(self._counts.at_cell(cell, most_numbers=2)):
                    return _by_count(min(counts, key=_difficulty))
        return None

    def _deep_step(self, cells: list[Spot]) -> Deduction | None:
        """The easiest count that regions can tell; or else a "what if"; or else a count's cases."""
        counts = sorted(self._smallest_counts(cells), key=_difficulty)
        for count in counts:
            if facts_of(count):
                return _by_count(count)
        step = self._by_what_if(cells, with_pairs=False)
        if step or not counts:
            return step
        by_count = _by_count(counts[0])
        by_cases = by_count._replace(reason=Cases(by_count.reason.needs))
        return self._by_what_if(cells, with_pairs=True) or by_cases

    def _smallest_counts(self, cells: list[Spot]) -> list[Count]:
        """The counts of fewest numbers for any of these cells. The total counts as a number."""
        counts: list[Count] = []
        with suppress(OverBudget):
            for size in range(2, self._most_numbers + 2):
                counts += self._counts.with_total(most_numbers=size - 1)
                if 2 < size <= self._most_numbers:
                    for cell in cells:
                        counts += self._counts.at_cell(cell, most_numbers=size)
                if counts:
                    break
        return counts

    def _by_what_if(self, cells: list[Spot], with_pairs: bool) -> Deduction | None:
        """The shortest "what if" for any of these cells, if one uses few enough numbers."""
        found = []
        with suppress(OverBudget):
            for cell in self._spots.cells(cells):
                is_mine = self._is_mine(cell)
                what_if = find_what_if(
                    self._sheet, cell, is_mine, self._budget_for_what_if, with_pairs
                )
                if what_if is not None:
                    found.append(self._for_one_cell(cell, what_if))
        tellable = [step for step in found if len(step.numbers) <= self._most_numbers]
        return min(tellable, key=lambda step: len(step.reason.needs), default=None)

    def _for_one_cell(self, cell: Cell, reason: WhatIf | Cases) -> Deduction:
        if self._is_mine(cell):
            return Deduction(mines=(cell,), safe=(), reason=reason)
        return Deduction(mines=(), safe=(cell,), reason=reason)

    def _is_mine(self, certain_cell: Cell) -> bool:
        return self._states[self._spots.spot(certain_cell)] == PROVED_MINE


def _by_count(count: Count) -> Deduction:
    """All that a count decides."""
    weights = count.weights()
    mines = sorted(cell for cell, weight in weights.items() if weight > 0)
    safe = sorted(cell for cell, weight in weights.items() if weight < 0)
    return Deduction(tuple(mines), tuple(safe), reason=count)


def _difficulty(count: Count) -> tuple[int, int, int]:
    """A key that puts first one number against the rest, then the fewest cells that count twice.

    Of counts that are as easy, the one that decides the most cells comes first.
    """
    cells_decided = sum(weight != 0 for weight in count.weights().values())
    smaller_group = min(len(count.needing), len(count.holding))
    return smaller_group, len(count.counted_twice()), -cells_decided


def _shortened(step: Deduction, near: Cell) -> Deduction:
    """A step that names only the nearest cells, if the total makes it decide very many."""
    if not step.uses_total:
        return step

    def nearest(cells: Iterable[Cell]) -> tuple[Cell, ...]:
        return tuple(sorted(nsmallest(_MOST_NAMED, cells, key=lambda cell: distance(cell, near))))

    mines, safe = nearest(step.mines), nearest(step.safe)
    return Deduction(mines, safe, step.reason, unnamed=len(step.cells) - len(mines + safe))
