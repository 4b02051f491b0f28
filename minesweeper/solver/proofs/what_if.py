"""Deductions by "what if": suppose the opposite, and follow single numbers to a contradiction.

A hint uses one only where no count can be told by regions.
"""

from collections import deque
from collections.abc import Mapping
from itertools import product
from typing import NamedTuple

from minesweeper.engine.cells import Cell
from minesweeper.solver.budget import Budget
from minesweeper.solver.proofs.needs import Need, Worksheet

# With no more cells left than this, a person can keep the mine total in mind too.
_FEW_CELLS = 30


class Link(NamedTuple):
    """One link of the chain: this number would make these cells mines, or safe."""

    need: Need
    cells: tuple[Cell, ...]
    is_mine: bool
    # A number whose cells would all be this one's too, if the link counts on its mines.
    inner: Need | None = None


class WhatIf(NamedTuple):
    """Why one cell is a mine, or is safe: the opposite would break a number."""

    links: tuple[Link, ...]
    broken: Need
    # True if the broken number would have too many mines, and False if too few cells for them.
    too_many: bool

    @property
    def needs(self) -> tuple[Need, ...]:
        """All the needs that the deduction uses, in the order of its chain."""
        along_the_chain = [need for link in self.links for need in (link.inner, link.need) if need]
        return (*along_the_chain, self.broken)


def find_what_if(
    sheet: Worksheet, cell: Cell, is_mine: bool, budget: Budget, with_pairs: bool
) -> WhatIf | None:
    """Prove that a cell is a mine, or is safe, by supposing the opposite until a number breaks.

    The search spreads outward from the cell, to find a short chain. Returns None if none is found.
    ``with_pairs`` lets a link count on the mines of an inner number.
    """
    # Whether each cell that the chain has reached would be a mine.
    supposed = {cell: not is_mine}
    links: list[Link] = []
    waiting = deque(sheet.needs_touching([cell]))
    # When no number is waiting, the mine total is tried, but only if few cells are left.
    while waiting or sheet.cells_left <= _FEW_CELLS:
        is_total = not waiting
        need = sheet.total() if is_total else waiting.popleft()
        budget.spend(len(need.cells))
        mines_needed, free_cells = need_after(need, supposed)

        too_many = mines_needed < 0
        too_few_cells = mines_needed > len(free_cells)
        if too_many or too_few_cells:
            return WhatIf(_links_to(need, too_many, links), need, too_many)

        link = _link(need, supposed)
        if link is None and with_pairs:
            by_pairs = (_link(need, supposed, inner) for inner in sheet.needs_touching(free_cells))
            link = next(filter(None, by_pairs), None)
        if link:
            links.append(link)
            supposed.update(dict.fromkeys(link.cells, link.is_mine))
            waiting.extend(sheet.needs_touching(link.cells))
        elif is_total:
            # Even the total forces nothing, so there is nothing left to try.
            break
    return None


def _link(need: Need, supposed: Mapping[Cell, bool], inner: Need | None = None) -> Link | None:
    """What a number would decide, by itself or with an inner number, if anything."""
    mines_needed, free_cells = need_after(need, supposed)
    if inner:
        inner_mines, inner_cells = need_after(inner, supposed)
        if not need.cells.issuperset(inner_cells):
            return None
        mines_needed -= inner_mines
        free_cells = tuple(cell for cell in free_cells if cell not in inner_cells)
    if free_cells and mines_needed in (0, len(free_cells)):
        return Link(need, free_cells, mines_needed > 0, inner)
    return None


def need_after(need: Need, supposed: Mapping[Cell, bool]) -> tuple[int, tuple[Cell, ...]]:
    """The mines that a number would still need, and its cells that would still be undecided.

    ``supposed`` says of some cells whether to take them for mines, or for safe.
    """
    supposed_mines = [cell for cell in need.cells if supposed.get(cell)]
    free_cells = sorted(need.cells - supposed.keys())
    return need.mines - len(supposed_mines), tuple(free_cells)


def _links_to(broken: Need, too_many: bool, links: list[Link]) -> tuple[Link, ...]:
    """Trim a chain to the links that lead to the broken number, working back from that number.

    ``too_many`` is True if that number has too many mines, and False if it has too few cells.
    """
    # Each fact is a cell, and whether it is a mine. Too many mines are caused by the cells that
    # are mines, and too few cells by those that are safe.
    facts_used = {(cell, too_many) for cell in broken.cells}
    kept = []
    for link in reversed(links):
        cells_used = tuple(cell for cell in link.cells if (cell, link.is_mine) in facts_used)
        if not cells_used:
            continue
        # A link keeps all its mines, so that a reader can count them, but only the safe cells used.
        kept.append(link if link.is_mine else link._replace(cells=cells_used))
        # A number forces mines because its other cells are safe, and the other way round.
        facts_used |= {(cell, not link.is_mine) for cell in link.need.cells}
        if link.inner:
            facts_used |= set(product(link.need.cells | link.inner.cells, (True, False)))
    kept.reverse()
    return tuple(kept)
