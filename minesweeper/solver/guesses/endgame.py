"""Perfect play, where so few layouts are left that every line of play can be searched.

The layouts are numbered, and a set of them is an integer with a bit for each. Revealing a cell splits a set
by the number shown. The value of a set is how many of its layouts the best play wins.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from minesweeper.solver.budget import Budget
from minesweeper.solver.clues.knowledge import Knowledge
from minesweeper.solver.clues.spots import Spot
from minesweeper.solver.odds.counting import Part

Mines = tuple[Spot, ...]


class Probe(NamedTuple):
    """A cell that might be revealed."""

    survivors: int  # in how many of the layouts it is safe
    spot: Spot
    outcomes: list[int]  # those layouts, split by its number


def list_layouts(parts: Sequence[Part], outside: Sequence[Spot], mines: int) -> list[Mines]:
    # possible[i]: the totals of mines that the parts from i on, and the cells outside, can hold.
    possible = [set(range(len(outside) + 1))]
    for part in reversed(parts):
        possible.insert(0, {more + rest for more in part.counts for rest in possible[0]})
    layouts: list[Mines] = [()]
    for part, rest in zip(parts, possible[1:], strict=True):
        layouts = [
            begun + more
            for begun in layouts
            for count in part.counts
            if mines - len(begun) - count in rest
            for more in part.layouts(count)
        ]
    return [begun + more for begun in layouts for more in combinations(outside, mines - len(begun))]


def best_play(
    knowledge: Knowledge, cells: Sequence[Spot], layouts: Sequence[Mines], budget: Budget
) -> Spot | None:
    """The cell that wins the most layouts. None if no cell's number can tell them apart."""
    budget.spend(len(cells) * len(layouts) // 4)
    everything = (1 << len(layouts)) - 1
    mined = dict.fromkeys(cells, 0)
    for bit, layout in enumerate(layouts):
        for spot in layout:
            mined[spot] |= 1 << bit
    probes = []
    for spot in cells:
        showing = [everything ^ mined[spot]]  # showing[n]: the layouts with n mines around it
        for other in knowledge.undecided_around(spot):
            mine = mined.get(other, 0)
            showing = [
                (same & ~mine) | (fewer & mine)
                for same, fewer in zip([*showing, 0], [0, *showing], strict=True)
            ]
        probes.append(Probe(0, spot, showing))
    return _Search(budget).best(everything, probes)[1]


class _Search:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._wins: dict[int, int] = {}

    def best(self, layouts: int, probes: list[Probe]) -> tuple[int, Spot | None]:
        self._budget.spend(len(probes))
        probes = sorted(_telling(layouts, probes), key=lambda probe: -probe.survivors)
        most, choice = 0, None
        for survivors, spot, outcomes in probes:
            if survivors <= most:
                break
            wins = survivors  # at best; each outcome then takes off what it loses
            for outcome in outcomes:
                wins -= outcome.bit_count() - self._value(outcome, probes)
                if wins <= most:
                    break
            else:
                most, choice = wins, spot
            if (
                survivors == layouts.bit_count()
            ):  # a safe cell that tells something is never a mistake
                break
        return max(most, 1), choice  # with nothing to go by, one layout can still be bet on

    def _value(self, layouts: int, probes: list[Probe]) -> int:
        if layouts.bit_count() <= 1:
            return 1
        if layouts not in self._wins:
            self._wins[layouts] = self.best(layouts, probes)[0]
        return self._wins[layouts]


def _telling(layouts: int, probes: list[Probe]) -> Iterator[Probe]:
    """The cells that can show more than one number. Revealing another is all risk and no gain."""
    for _, spot, outcomes in probes:
        left = [common for outcome in outcomes if (common := outcome & layouts)]
        if len(left) > 1:
            yield Probe(sum(left).bit_count(), spot, left)
