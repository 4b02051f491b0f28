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
        return (*self.parts, self.whole)


def find_count(
    view: View, whole: Need, cell: Cell, is_mine: bool, most_parts: int, budget: Budget
) -> Count | None:
    """Prove that a cell of the whole is a mine, or is safe, with as few parts as will do."""
    # To prove a mine it is the safe cells that must be accounted for, and the other way round.
    counting_mines = not is_mine
    wanted = whole.how_many(counting_mines)
    shares = []
    if wanted > 0 and most_parts > 0:
        budget.spend(len(whole.cells))
        for part in view.needs_touching(whole.cells):
            share = least_shared(part, whole, counting_mines)
            if share > 0 and cell not in part.cells:
                shares.append(_Share(share, part.cells & whole.cells, part))
        shares.sort(key=lambda share: -share.amount)

    for how_many in range(most_parts + 1):
        parts = _add_up_to(wanted, shares, how_many, budget)
        if parts is not None:
            others = whole.cells.difference(*(part.cells for part in parts))
            nearest = sorted(others, key=lambda other: (distance(other, cell), other))
            return Count(tuple(sorted(nearest[:_MOST_CELLS])), is_mine, whole, parts)
    return None


def least_shared(part: Need, whole: Need, is_mine: bool) -> int:
    """How many of a part's mines, or safe cells, must be among those it shares with the whole."""
    return part.how_many(is_mine) - len(part.cells - whole.cells)


class _Share(NamedTuple):
    """A part accounts for at least this amount, in these cells of the whole."""

    amount: int
    cells: frozenset[Cell]
    part: Need


def _add_up_to(
    wanted: int, shares: Sequence[_Share], how_many: int, budget: Budget
) -> tuple[Need, ...] | None:
    """So many parts that share no cell of the whole, and together account for what is wanted.

    ``shares`` are sorted from the largest down.
    """
    if how_many == 0:
        return () if wanted == 0 else None
    for place, share in enumerate(shares):
        if share.amount * how_many < wanted:
            break
        budget.spend(len(shares) - place)
        apart = [other for other in shares[place + 1 :] if other.cells.isdisjoint(share.cells)]
        others = _add_up_to(wanted - share.amount, apart, how_many - 1, budget)
        if others is not None:
            return (share.part, *others)
    return None
