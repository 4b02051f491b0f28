"""Deductions by "what if": suppose the opposite, and follow single numbers to a contradiction."""

from collections import deque
from typing import NamedTuple

from minesweeper.engine.cells import Cell
from minesweeper.solver.budget import Budget
from minesweeper.solver.proofs.view import Need, View

# With no more cells left than this, a person can keep the mine total in mind too.
_FEW_CELLS = 30


class Link(NamedTuple):
    """One link of the chain: this number would make these cells mines, or safe."""

    need: Need
    cells: tuple[Cell, ...]
    is_mine: bool


class WhatIf(NamedTuple):
    """A deduction that one cell is a mine, or is safe, since the opposite would break a number."""

    cells: tuple[Cell]
    is_mine: bool
    links: tuple[Link, ...]
    broken: Need
    # True if the broken number would have too many mines, and False if too few cells for them.
    too_many: bool

    @property
    def needs(self) -> tuple[Need, ...]:
        return (*(link.need for link in self.links), self.broken)


def find_what_if(view: View, cell: Cell, is_mine: bool, budget: Budget) -> WhatIf | None:
    """Prove that a cell is a mine, or is safe. The search spreads outward, for a short chain."""
    supposed = {cell: not is_mine}
    links: list[Link] = []
    waiting = deque(view.needs_at(cell))
    while True:
        is_last_resort = not waiting
        if is_last_resort and view.cells_left > _FEW_CELLS:
            return None
        need = view.total() if is_last_resort else waiting.popleft()
        budget.spend(len(need.cells))
        free = tuple(sorted(need.cells - supposed.keys()))
        mines = need.mines - sum(supposed.get(other, False) for other in need.cells)
        if not 0 <= mines <= len(free):
            too_many = mines < 0
            return WhatIf((cell,), is_mine, _links_to(need, too_many, links), need, too_many)
        if free and mines in (0, len(free)):
            link = Link(need, free, is_mine=mines > 0)
            links.append(link)
            supposed.update(dict.fromkeys(free, link.is_mine))
            waiting.extend(view.needs_touching(free))
        elif is_last_resort:
            return None


def _links_to(broken: Need, too_many: bool, links: list[Link]) -> tuple[Link, ...]:
    """Keep only the links that lead to the broken number, working back from it."""
    # Each pair is a cell, and whether it is as a mine that it matters. A number is full, or too
    # full, because of the mines in its cells. It is short of cells because of the safe ones.
    relied_on = {(cell, too_many) for cell in broken.cells}
    kept = []
    for link in reversed(links):
        useful_cells = tuple(cell for cell in link.cells if (cell, link.is_mine) in relied_on)
        if not useful_cells:
            continue
        # A link's mines are all told, so that a reader can count them. Idle safe cells are not.
        kept.append(link if link.is_mine else link._replace(cells=useful_cells))
        relied_on |= {(cell, not link.is_mine) for cell in link.need.cells}
    return tuple(reversed(kept))
