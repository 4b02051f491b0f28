"""Joins the counts of independent parts, and the cells outside them, under the mine total.

Say that 3 mines are left, 4 cells are outside, and a part has one layout with 1 mine and one with
2. The first leaves 2 mines to go outside, in 6 ways, and the second leaves 1, in 4 ways. So the
part's *weights* are 6 for 1 mine and 4 for 2 mines, and there are 10 layouts in all.

Several parts are joined by a pass forward and a pass backward, as groups are in ``counting.py``.
Here a state is just the number of mines used so far.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import comb, prod
from typing import NamedTuple

from minesweeper.solver.budget import Budget
from minesweeper.solver.odds.counting import Part

# With up to this many cells outside, the ways to fill them are worked out in full.
FEW_OUTSIDE = 3000

# To multiply two counts is taken to cost the square of the number of states, divided by this.
_SQUARED_STATES_PER_STEP = 4000

# Looking ahead asks for the same binomials many times. On a 50x55 board this saves a third of that.
_comb = lru_cache(maxsize=4096)(comb)

# For each number of mines, a number of ways.
WaysByMines = dict[int, int]


class Combined(NamedTuple):
    """The count of a whole position.

    With more than ``FEW_OUTSIDE`` cells outside, all of these are scaled by one common factor, so
    only their ratios have a meaning.
    """

    layout_count: int
    # For each part, and each number of mines in it, the ways to fill the rest of the board.
    weights: list[WaysByMines]
    # The mines in the outside cells, summed over all layouts.
    mines_outside: int


def combine(parts: Sequence[Part], cells_outside: int, mines: int, budget: Budget) -> Combined:
    """Count the ways to share a total of ``mines`` among the parts and the cells outside them."""
    # Forward: count the ways to fill the parts so far, by the mines that they use.
    ways_into_parts = []
    ways_in = {0: 1}
    for part in parts:
        # More states mean longer counts, which cost more to multiply.
        steps_each = 1 + len(ways_in) ** 2 // _SQUARED_STATES_PER_STEP
        budget.spend(len(ways_in) * len(part.counts) * steps_each)
        ways_into_parts.append(ways_in)
        ways_in = _forward(part, ways_in, mines)

    # The mines that the parts do not use go outside, if they fit.
    totals = [used for used in ways_in if 0 <= mines - used <= cells_outside]
    ways_on = _ways_outside(totals, cells_outside, mines)
    mines_outside = 0
    for used in totals:
        mines_outside += ways_in[used] * ways_on[used] * (mines - used)

    # Backward: count the ways to fill all that comes after each part, and so find its weights.
    weights = []
    for part in reversed(parts):
        ways_on, part_weights = _backward(part, ways_into_parts.pop(), ways_on)
        weights.append(part_weights)
    weights.reverse()
    # Each layout is a way on from the start, where no mine is used.
    layouts = ways_on.get(0, 0)
    return Combined(layouts, weights, mines_outside)


def _forward(part: Part, ways_in: WaysByMines, most_mines: int) -> WaysByMines:
    """Join one more part to those before it. Returns the ways to fill them all, by mines used."""
    ways_after: WaysByMines = {}
    for used, count in ways_in.items():
        for placed, ways in part.counts.items():
            total = used + placed
            if total <= most_mines:
                ways_after[total] = ways_after.get(total, 0) + count * ways
    return ways_after


def _backward(
    part: Part, ways_in: WaysByMines, ways_on: WaysByMines
) -> tuple[WaysByMines, WaysByMines]:
    """Take one step of the pass backward, over a part.

    ``ways_in[m]`` is the ways to fill the earlier parts with m mines. ``ways_on[m]`` is the ways to
    finish the board after this part, if m mines are used by then.

    Returns the ways to finish the board from before this part, and the part's weights: for each
    number of mines in it, the ways to fill all the rest of the board.
    """
    ways_on_before = dict.fromkeys(ways_in, 0)
    weights = dict.fromkeys(part.counts, 0)
    for used, count in ways_in.items():
        for placed, ways in part.counts.items():
            endings = ways_on.get(used + placed)
            if endings:
                ways_on_before[used] += ways * endings
                weights[placed] += count * endings
    return ways_on_before, weights


def _ways_outside(totals: list[int], cells_outside: int, mines: int) -> WaysByMines:
    """For each total of mines in the parts, the ways to put the rest of the ``mines`` outside."""
    if not totals:
        return {}
    if cells_outside <= FEW_OUTSIDE:
        return {used: _comb(cells_outside, mines - used) for used in totals}
    scaled = _scaled_binomials(cells_outside, mines - max(totals), mines - min(totals))
    return {used: scaled[mines - used] for used in totals}


def _scaled_binomials(n: int, first: int, last: int) -> dict[int, int]:
    """For each k from first to last, a whole number that is in proportion to C(n, k).

    C(n, k) itself can have many thousands of digits, but the step from one to the next is small:
    C(n, k + 1) = C(n, k) * (n - k) / (k + 1).
    """
    # Starting from the product of all the divisors makes every division exact.
    value = prod(range(first + 1, last + 1))
    scaled = {}
    for k in range(first, last + 1):
        scaled[k] = value
        value = value * (n - k) // (k + 1)
    return scaled
