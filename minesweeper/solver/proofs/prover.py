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

# Looks for one kind of deduction that decides a cell.
_Finder = Callable[[Cell], Deduction | None]

# A hint tells a deep step in full if it uses no more numbers than this.
MOST_NUMBERS = 8

# A prover's budget, and what is added to it for each certain cell.
_STEPS = 1_000_000
_STEPS_PER_CELL = 100
# A number's eight cells leave room for no more parts than this.
_MOST_PARTS_OF_A_NUMBER = 3
_CELLS_AROUND = 8
# A proof of several steps looks at no more than this many certain cells: those nearest its goal.
_MOST_CELLS_TRIED = 2000


def numbers_of(deduction: Deduction) -> list[Cell]:
    """The open cells that a deduction uses, row by row."""
    return sorted({need.number_at for need in deduction.needs if need.number_at})


def uses_total(deduction: Deduction) -> bool:
    """Whether a deduction relies on the number of mines on the whole board."""
    # Cases that name no number are those of the whole position, with its total.
    if isinstance(deduction, Cases):
        return not deduction.needs
    return any(need.number_at is None for need in deduction.needs)


class Prover:
    """Proves the certain cells of one position. Each step can build on those accepted before."""

    def __init__(
        self,
        position: Position,
        certain: Mapping[Cell, bool],
        known_mines: Iterable[Cell] = (),
        known_safe: Iterable[Cell] = (),
        most_numbers: int = MOST_NUMBERS,
    ) -> None:
        """Get ready to prove the ``certain`` cells, each given with whether it is a mine.

        The known cells need no proof. A deep step may use at most ``most_numbers`` numbers.
        """
        self._view = View(position)
        self._view.decide(known_mines, is_mine=True)
        self._view.decide(known_safe, is_mine=False)
        self._certain = certain
        self._most_numbers = most_numbers
        self._budget = Budget(_STEPS + _STEPS_PER_CELL * len(certain))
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
        # Within each of these kinds all deductions are as simple, so the first found will do.
        for find in (self._by_one_number, self._by_two_numbers):
            nearest = next(self._deductions(find, cells), None)
            if nearest is not None:
                return nearest
        return min(self._deductions(self._deep, cells), key=_size, default=None)

    def by_cases(self, cell: Cell) -> Cases:
        """Prove a certain cell by a bare count of cases. This never fails, but explains little."""
        return find_cases(self._view, cell, self._certain[cell])

    def accept(self, deduction: Deduction) -> None:
        """Take a deduction as made, so that later ones can build on it."""
        self._premises[deduction] = self._premises_of(deduction)
        self._proved_by.update(dict.fromkeys(deduction.cells, deduction))
        self._view.decide(deduction.cells, deduction.is_mine)

    def prove_all(self) -> list[Cell]:
        """The certain cells that can be proved, step by step, without a count of cases."""
        cells = self.unproved(near=(0, 0))
        untried = self._finders()
        while untried:
            find = untried.pop(0)
            if self._accept_all(find, cells):
                # What was just proved may allow a simpler deduction.
                untried = self._finders()
        return list(self._proved_by)

    def prove_one_of(self, goals: Sequence[Cell]) -> list[Deduction]:
        """The steps of a short proof of one of these certain cells. The last decides that cell.

        Each kind of deduction is tried on the goals, the simplest kind first. Where it proves none
        of them, it is tried on the cells nearby, since those may be steps on the way.
        """
        nearby = self.unproved(near=goals[0])[:_MOST_CELLS_TRIED]
        all_goals = set(goals)
        cells_on_the_way = [cell for cell in nearby if cell not in all_goals]

        untried = self._finders()
        while untried:
            find = untried.pop(0)
            last_steps = self._deductions(find, goals[:_MOST_CELLS_TRIED])
            proofs = [self._proof_of(step) for step in last_steps]
            if proofs:
                return min(proofs, key=_size_of_proof)
            for step in self._deductions(find, cells_on_the_way):
                # A step decides several cells at once, so it may reach a goal by itself.
                if not all_goals.isdisjoint(step.cells):
                    return self._proof_of(step)
                self.accept(step)
                # What was just proved may allow a simpler deduction.
                untried = self._finders()
        return self._proof_of(self.by_cases(goals[0]))

    def _accept_all(self, find: _Finder, cells: list[Cell]) -> bool:
        """Accept each deduction that ``find`` makes for these cells. Returns True if any was."""
        found_any = False
        for deduction in self._deductions(find, cells):
            self.accept(deduction)
            found_any = True
        return found_any

    def _deductions(self, find: _Finder, cells: Iterable[Cell]) -> Iterator[Deduction]:
        """Yield what ``find`` deduces for each cell that is undecided, while the budget lasts."""
        with suppress(OverBudget):
            for cell in cells:
                if cell in self._view.decided:
                    continue
                deduction = find(cell)
                if deduction is not None:
                    yield deduction

    # The kinds of deduction

    def _finders(self) -> list[_Finder]:
        """A finder for each kind of deduction, the simplest kind first."""
        return [self._by_one_number, self._by_two_numbers, self._deep]

    def _by_one_number(self, cell: Cell) -> Deduction | None:
        """A deduction that decides a cell from a single number, if there is one."""
        return self._count_in_a_number(cell, most_parts=0)

    def _by_two_numbers(self, cell: Cell) -> Deduction | None:
        """A deduction that decides a cell from at most two numbers, if there is one."""
        return self._count_in_a_number(cell, most_parts=1)

    def _deep(self, cell: Cell) -> Deduction | None:
        """The smallest deep deduction that decides a cell, if any uses few enough numbers."""
        attempts = [
            self._count_in_a_number(cell, _MOST_PARTS_OF_A_NUMBER),
            self._count_in_the_total(cell),
            find_what_if(self._view, cell, self._certain[cell], self._budget),
        ]
        found = [deduction for deduction in attempts if deduction is not None]
        tellable = [each for each in found if len(numbers_of(each)) <= self._most_numbers]
        return min(tellable, key=_size, default=None)

    def _count_in_a_number(self, cell: Cell, most_parts: int) -> Count | None:
        """The simplest count that decides a cell, with a number next to it as the whole.

        ``most_parts`` is how many other numbers the count may use.
        """
        is_mine = self._certain[cell]
        counts = []
        for whole in self._view.needs_at(cell):
            count = find_count(self._view, whole, cell, is_mine, most_parts, self._budget)
            if count is not None:
                counts.append(count)
        # The fewest parts win. In a tie, the count that decides the most cells does.
        return min(counts, key=lambda count: (len(count.parts), -len(count.cells)), default=None)

    def _count_in_the_total(self, cell: Cell) -> Count | None:
        """A count that decides a cell, with the mine total as the whole, if there is one."""
        view = self._view
        is_mine = self._certain[cell]
        # To prove a mine the numbers must account for every safe cell, and the other way round.
        safe_left = view.cells_left - view.mines_left
        to_account_for = safe_left if is_mine else view.mines_left
        # No number accounts for more than its eight cells, so a search could not succeed.
        if to_account_for > self._most_numbers * _CELLS_AROUND:
            return None
        return find_count(view, view.total(), cell, is_mine, self._most_numbers, self._budget)

    # Proofs of several steps

    def _premises_of(self, deduction: Deduction) -> set[Deduction]:
        """The accepted deductions that this one builds on, directly or through others."""
        # Every cell that is decided changes what is left of the total.
        if uses_total(deduction):
            return set(self._premises)
        premises = set()
        for number in numbers_of(deduction):
            for cell in self._view.around(number):
                if cell in self._proved_by:
                    earlier = self._proved_by[cell]
                    premises.add(earlier)
                    premises.update(self._premises[earlier])
        return premises

    def _proof_of(self, last_step: Deduction) -> list[Deduction]:
        """The steps that a deduction builds on, in the order they were accepted, and then it."""
        needed = self._premises_of(last_step)
        accepted_in_order = self._premises.keys()
        earlier_steps = [step for step in accepted_in_order if step in needed]
        return [*earlier_steps, last_step]


def _size(deduction: Deduction) -> int:
    """How long a deduction is to read: 1 for each use of a number, or of the mine total."""
    return len(deduction.needs)


def _size_of_proof(proof: Sequence[Deduction]) -> int:
    """How long a proof is to read: the sizes of its steps together."""
    return sum(_size(step) for step in proof)
