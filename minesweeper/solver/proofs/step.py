"""One step of a proof: the cells that it decides, and why."""

from typing import NamedTuple

from minesweeper.engine.cells import Cell
from minesweeper.solver.proofs.cases import Cases
from minesweeper.solver.proofs.counts import Count
from minesweeper.solver.proofs.facts import Fact, facts_of
from minesweeper.solver.proofs.what_if import WhatIf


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
