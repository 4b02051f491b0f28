"""Joins independent parts: the mine total, and the cells outside them, weigh each part's layouts."""

from collections.abc import Sequence
from functools import lru_cache
from math import comb
from typing import NamedTuple

from minesweeper.solver.budget import Budget
from minesweeper.solver.odds.counting import Part

FEW_OUTSIDE = 3000  # up to here binomials are small enough to use whole

_comb = lru_cache(maxsize=4096)(comb)


class Combined(NamedTuple):
    """With more than ``FEW_OUTSIDE`` cells outside, all of these are scaled by one common factor."""

    layouts: int
    weights: list[
        dict[int, int]
    ]  # for each part and m, the ways to fill all the rest if it has m mines
    mines_outside: int  # summed over all layouts


def combine(parts: Sequence[Part], outside: int, mines: int, budget: Budget) -> Combined:
    """The same two passes as in a part, with whole parts for groups and the mines so far for a state."""
    layers = [{0: 1}]
    for part in parts:
        so_far = layers[-1]
        budget.spend(
            len(so_far) * len(part.counts) * (1 + len(so_far) ** 2 // 4000)
        )  # numbers grow too
        after: dict[int, int] = {}
        for used, count in so_far.items():
            for more, ways in part.counts.items():
                if used + more <= mines:
                    after[used + more] = after.get(used + more, 0) + count * ways
        layers.append(after)

    inside = layers.pop()
    onward = _ways_outside(
        [used for used in inside if 0 <= mines - used <= outside], outside, mines
    )
    mines_outside = sum([inside[used] * ways * (mines - used) for used, ways in onward.items()])
    weights = []
    for part, so_far in zip(reversed(parts), reversed(layers), strict=True):
        weight = dict.fromkeys(part.counts, 0)
        before = {}
        for used, count in so_far.items():
            paths = 0
            for more, ways in part.counts.items():
                if rest := onward.get(used + more):
                    weight[more] += count * rest
                    paths += ways * rest
            before[used] = paths
        weights.append(weight)
        onward = before
    return Combined(onward.get(0, 0), weights[::-1], mines_outside)


def _ways_outside(totals: list[int], outside: int, mines: int) -> dict[int, int]:
    """For each total of mines in the parts, the ways to put the others outside."""
    if outside <= FEW_OUTSIDE or not totals:
        return {used: _comb(outside, mines - used) for used in totals}
    # Only ratios matter, and C(n, k + 1) / C(n, k) = (n - k) / (k + 1). Starting from the product of all
    # the divisors keeps each step whole.
    fewest, most = mines - max(totals), mines - min(totals)
    ways = 1
    for k in range(fewest, most):
        ways *= k + 1
    scaled = {}
    for k in range(fewest, most + 1):
        scaled[mines - k] = ways
        ways = ways * (outside - k) // (k + 1)
    return {used: scaled[used] for used in totals}
