"""Deductions by counting: the mines that a number needs are all accounted for.

One idea covers a single number, two numbers, several, and the mine total. Take a *whole*, which is
a number or the total. Other numbers, its *parts*, each put some mines in cells that they share with
it. If those add up to all that the whole needs, its other cells are safe:

    a b c      The left 1 puts a mine in a or b, and the right 1 shares both.
    1 1 .      That is all that the right 1 needs, so c is safe.

With no parts, this is a number that already has all its mines. And with the words "mine" and "safe"
swapped, it proves mines: if the whole's safe cells are all accounted for, the others are mines.
"""

from collections.abc import Sequence
from typing import NamedTuple

from minesweeper.engine.cells import Cell, distance
from minesweeper.solver.budget import Budget
from minesweeper.solver.proofs.view import Need, View

# The total can decide a great many cells at once. A deduction names no more than this.
_MOST_CELLS = 8


class Count(NamedTuple):
    """A deduction that these cells of the whole are all mines, or all safe."""

    cells: tuple[Cell, ...]
    is_mine: bool
    whole: Need
    parts: tuple[Need, ...]

    @property
    def needs(self) -> tuple[Need, ...]:
        """All the needs that the deduction uses."""
        return (*self.parts, self.whole)


class _Share(NamedTuple):
    """The least ``amount`` that a part accounts for, in the ``cells`` it shares with the whole."""

    amount: int
    cells: frozenset[Cell]
    part: Need


def find_count(
    view: View, whole: Need, cell: Cell, is_mine: bool, most_parts: int, budget: Budget
) -> Count | None:
    """Prove that a cell of the whole is a mine, or is safe, with as few parts as will do.

    Returns None if ``most_parts`` are not enough.
    """
    # To prove a mine it is the safe cells that must be accounted for, and the other way round.
    counting_mines = not is_mine
    wanted = whole.how_many(counting_mines)
    shares = []
    # Finding the shares takes work, so it is skipped if no part is needed, or none is allowed.
    if wanted > 0 and most_parts > 0:
        budget.spend(len(whole.cells))
        shares = _shares_of(view, whole, cell, counting_mines)

    for part_count in range(most_parts + 1):
        parts = _add_up_to(wanted, shares, part_count, budget)
        if parts is not None:
            return Count(_cells_decided(whole, parts, near=cell), is_mine, whole, parts)
    return None


def _shares_of(view: View, whole: Need, cell: Cell, counting_mines: bool) -> list[_Share]:
    """What each overlapping number accounts for in the whole, the largest share first.

    A number that touches ``cell`` is left out: a count decides only the cells outside its parts.
    """
    shares = []
    for part in view.needs_touching(whole.cells):
        amount = least_shared(part, whole, counting_mines)
        if amount > 0 and cell not in part.cells:
            shares.append(_Share(amount, part.cells & whole.cells, part))
    return sorted(shares, key=lambda share: share.amount, reverse=True)


def _cells_decided(whole: Need, parts: Sequence[Need], near: Cell) -> tuple[Cell, ...]:
    """The whole's cells that are in none of its parts, row by row. Of many, only the nearest."""
    cells = whole.cells
    for part in parts:
        cells -= part.cells
    nearest_first = sorted(cells, key=lambda cell: (distance(cell, near), cell))
    return tuple(sorted(nearest_first[:_MOST_CELLS]))


def least_shared(part: Need, whole: Need, is_mine: bool) -> int:
    """How many of a part's mines, or safe cells, must be among those it shares with the whole."""
    unshared_cells = part.cells - whole.cells
    return part.how_many(is_mine) - len(unshared_cells)


def _add_up_to(
    wanted: int, shares: Sequence[_Share], part_count: int, budget: Budget
) -> tuple[Need, ...] | None:
    """Find ``part_count`` parts whose shares do not overlap, and add up to ``wanted``; or None.

    ``shares`` must be sorted from the largest down.
    """
    if part_count == 0:
        return () if wanted == 0 else None
    for place, share in enumerate(shares):
        # No later share is larger than this one, so if it falls short then they all do.
        if share.amount * part_count < wanted:
            break
        budget.spend(len(shares) - place)

        # Take this share, and look for the rest among the later ones that do not overlap it.
        apart = [later for later in shares[place + 1 :] if later.cells.isdisjoint(share.cells)]
        rest = _add_up_to(wanted - share.amount, apart, part_count - 1, budget)
        if rest is not None:
            return (share.part, *rest)
    return None
