"""One step of a proof: the cells that it decides, and why.

Its reason is a count or a "what if". The last resort, which is found here, is a bare list of cases.
"""

from contextlib import suppress
from typing import NamedTuple

from minesweeper.engine.cells import Cell, distance
from minesweeper.solver.budget import Budget, OverBudget
from minesweeper.solver.clues.spots import Spot
from minesweeper.solver.proofs.conflicts import count_cases, drop_needless
from minesweeper.solver.proofs.counts import Count
from minesweeper.solver.proofs.facts import Fact, facts_of
from minesweeper.solver.proofs.needs import Need, Worksheet
from minesweeper.solver.proofs.what_if import WhatIf

_STEPS = 300_000


class Cases(NamedTuple):
    """Why some cells are mines, or are safe: it is so in every way to meet some numbers.

    With no numbers, it is so in every layout that fits the whole position.
    """

    needs: tuple[Need, ...] = ()


def find_cases(sheet: Worksheet, cell: Cell, is_mine: bool) -> Cases:
    """Prove by cases that a certain cell is a mine, or is safe, from as few numbers as will do.

    If no such numbers are found within the budget, it names none.
    """
    spots = sheet.spots
    budget = Budget(_STEPS)
    opposite = {spots.spot(cell): not is_mine}

    def rule_out_the_opposite(numbers: list[Spot]) -> bool:
        """Whether these numbers cannot all be met if the cell is the opposite of what it is."""
        return count_cases(sheet, numbers, budget, supposed=opposite) == 0

    # The search starts with the numbers at the cell. Each round adds those that overlap them.
    numbers: set[Spot] = set()
    reached = {spots.spot(cell)}
    with suppress(OverBudget):
        while new := {number for spot in reached for number in sheet.numbers_at(spot)} - numbers:
            numbers |= new
            reached = {spot for number in new for spot in sheet.cells_of(number)}
            nearest_first = sorted(numbers, key=lambda number: distance(spots.cell(number), cell))
            if rule_out_the_opposite(nearest_first):
                kept = sorted(drop_needless(nearest_first, rule_out_the_opposite))
                return Cases(tuple(sheet.need_of(number) for number in kept))
    return Cases()


class Deduction(NamedTuple):
    """These cells are mines, and these are safe. Each list goes row by row, and may be empty."""

    mines: tuple[Cell, ...]
    safe: tuple[Cell, ...]
    reason: Count | WhatIf | Cases
    # How many more cells the same reason decides, where they are too many to name.
    unnamed: int = 0

    @property
    def cells(self) -> tuple[Cell, ...]:
        return self.mines + self.safe

    @property
    def facts(self) -> list[Fact]:
        """The facts of its count, if its reason is one."""
        return facts_of(self.reason) if isinstance(self.reason, Count) else []

    @property
    def letters(self) -> dict[Cell, str]:
        """The letter of each cell that is in a region with one."""
        regions = [region for fact in self.facts for region in fact.regions if region.letter]
        return {cell: region.letter for region in regions for cell in region.cells}

    @property
    def numbers(self) -> list[Cell]:
        """The open cells that it uses, row by row."""
        return sorted({need.number_at for need in self.reason.needs if need.number_at})

    @property
    def around_numbers(self) -> set[Cell]:
        """Every place next to one of its numbers. Some may be off the board."""
        steps = (-1, 0, 1)
        return {(row + r, col + c) for row, col in self.numbers for r in steps for c in steps}

    @property
    def uses_total(self) -> bool:
        """Whether it relies on the number of mines on the whole board."""
        # Cases that name no number are those of the whole position, with its total.
        if not self.reason.needs:
            return True
        return any(need.number_at is None for need in self.reason.needs)
