"""Finds the simplest reasons for what counting has shown to be certain.

The kinds of deduction, from the simplest, are: one number, two numbers, and the *deep* ones, which
are a count over more numbers or against the mine total, and a "what if". Hints, reviews and the
dealer of deep boards all use this one prover, so a board never needs a step that a hint can't tell.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress

from minesweeper.engine.cells import Cell, distance
from minesweeper.engine.position import Position
from minesweeper.solver.budget import Budget, OverBudget
from minesweeper.solver.proofs.cases import Cases, find_cases
from minesweeper.solver.proofs.counts import Count, find_count
from minesweeper.solver.proofs.view import View
from minesweeper.solver.proofs.what_if import WhatIf, find_what_if

Deduction = Count | WhatIf | Cases

# A hint tells a deep step in full if it uses no more numbers than this.
MOST_NUMBERS = 8

_STEPS = 1_000_000
# A number's eight cells leave room for no more parts than this.
_MOST_PARTS_OF_A_NUMBER = 3
_CELLS_AROUND = 8
# A proof of several steps looks only at so many certain cells: those nearest its goal.
_MOST_CELLS_TRIED = 2000


def numbers_of(deduction: Deduction) -> list[Cell]:
    """The open cells that a deduction uses, row by row."""
    return sorted({need.number for need in deduction.needs if need.number})


def uses_total(deduction: Deduction) -> bool:
    if isinstance(deduction, Cases):
        return not deduction.needs
    return any(need.number is None for need in deduction.needs)


class Prover:
    def __init__(
        self,
        position: Position,
        certain: Mapping[Cell, bool],
        known_mines: Iterable[Cell] = (),
        known_safe: Iterable[Cell] = (),
        most_numbers: int = MOST_NUMBERS,
    ) -> None:
        """``certain`` says of each cell that can be proved whether it is a mine.

        The known cells are taken as read, and need no proof.
        """
        self._view = View(position)
        self._view.decide(known_mines, is_mine=True)
        self._view.decide(known_safe, is_mine=False)
        self._certain = certain
        self._most_numbers = most_numbers
        self._budget = Budget(_STEPS + 100 * len(certain))
        # The accepted deductions, in order, each with the earlier ones that it needs.
        self._premises: dict[Deduction, set[Deduction]] = {}
        self._proved_by: dict[Cell, Deduction] = {}

    def unproved(self, near: Cell) -> list[Cell]:
        """The certain cells that are not proved yet, the nearest first."""
        cells = self._certain.keys() - self._view.decided.keys()
        return sorted(cells, key=lambda cell: (distance(cell, near), cell))

    def next_step(self, near: Cell) -> Deduction | None:
        """The simplest deduction that can be told, and of those the nearest to a cell."""
        cells = self.unproved(near)
        for find in (self._by_one_number, self._by_two_numbers):
            for deduction in self._deductions(find, cells):
                return deduction
        return min(self._deductions(self._deep, cells), key=_size, default=None)

    def by_cases(self, cell: Cell) -> Cases:
        return find_cases(self._view, cell, self._certain[cell])

    def accept(self, deduction: Deduction) -> None:
        """Take a deduction as made, so that later ones can build on it."""
        self._premises[deduction] = self._premises_of(deduction)
        self._proved_by.update(dict.fromkeys(deduction.cells, deduction))
        self._view.decide(deduction.cells, deduction.is_mine)

    def prove_all(self) -> list[Cell]:
        """The certain cells that can be proved, step by step, without a count of cases."""
        cells = self.unproved(near=(0, 0))
        finders = (self._by_one_number, self._by_two_numbers, self._deep)
        while any(self._accept_all(find, cells) for find in finders):
            pass
        return list(self._proved_by)

    def prove_one_of(self, goals: Sequence[Cell]) -> list[Deduction]:
        """The steps of a short proof of one of these certain cells. The last decides that cell."""
        nearby = self.unproved(near=goals[0])[:_MOST_CELLS_TRIED]
        wanted = set(goals)
        goals = goals[:_MOST_CELLS_TRIED]
        others = [cell for cell in nearby if cell not in wanted]
        while True:
            for find in (self._by_one_number, self._by_two_numbers, self._deep):
                proofs = [self._proof_of(last) for last in self._deductions(find, goals)]
                if proofs:
                    return min(proofs, key=lambda proof: sum(map(_size, proof)))
                if self._accept_all(find, others):
                    break
            else:
                return self._proof_of(self.by_cases(goals[0]))

    def _accept_all(self, find: Callable[[Cell], Deduction | None], cells: list[Cell]) -> bool:
        """Accept what one kind of deduction proves of these cells. Returns whether it did any."""
        proved_before = len(self._proved_by)
        for deduction in self._deductions(find, cells):
            self.accept(deduction)
        return len(self._proved_by) > proved_before

    def _deductions(
        self, find: Callable[[Cell], Deduction | None], cells: Iterable[Cell]
    ) -> Iterator[Deduction]:
        """What one kind of deduction finds for each undecided cell, while the budget lasts."""
        with suppress(OverBudget):
            for cell in cells:
                deduction = None if cell in self._view.decided else find(cell)
                if deduction:
                    yield deduction

    # The kinds of deduction

    def _by_one_number(self, cell: Cell) -> Deduction | None:
        return self._count_in_a_number(cell, most_parts=0)

    def _by_two_numbers(self, cell: Cell) -> Deduction | None:
        return self._count_in_a_number(cell, most_parts=1)

    def _deep(self, cell: Cell) -> Deduction | None:
        found = [
            self._count_in_a_number(cell, _MOST_PARTS_OF_A_NUMBER),
            self._count_in_the_total(cell),
            find_what_if(self._view, cell, self._certain[cell], self._budget),
        ]
        few = [each for each in found if each and len(numbers_of(each)) <= self._most_numbers]
        return min(few, key=_size, default=None)

    def _count_in_a_number(self, cell: Cell, most_parts: int) -> Count | None:
        view, is_mine = self._view, self._certain[cell]
        counts = [
            find_count(view, whole, cell, is_mine, most_parts, self._budget)
            for whole in view.needs_at(cell)
        ]
        # Of two that are as simple, the one that decides more cells is the more useful.
        found = [count for count in counts if count]
        return min(found, key=lambda count: (len(count.parts), -len(count.cells)), default=None)

    def _count_in_the_total(self, cell: Cell) -> Count | None:
        view, is_mine = self._view, self._certain[cell]
        to_account_for = view.cells_left - view.mines_left if is_mine else view.mines_left
        if to_account_for > self._most_numbers * _CELLS_AROUND:
            return None
        return find_count(view, view.total(), cell, is_mine, self._most_numbers, self._budget)

    # Proofs of several steps

    def _premises_of(self, deduction: Deduction) -> set[Deduction]:
        """The accepted deductions that one builds on, directly or not."""
        if uses_total(deduction):
            return set(self._premises)
        premises = set()
        for number in numbers_of(deduction):
            for cell in self._view.around(number):
                if cell in self._proved_by:
                    premises |= {self._proved_by[cell], *self._premises[self._proved_by[cell]]}
        return premises

    def _proof_of(self, last: Deduction) -> list[Deduction]:
        premises = self._premises_of(last)
        return [*(each for each in self._premises if each in premises), last]


def _size(deduction: Deduction) -> int:
    """How much a reader must take in: a number each time that it is used, and the total too."""
    return len(deduction.needs)
