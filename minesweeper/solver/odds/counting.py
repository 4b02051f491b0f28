"""Counts the layouts of one part, by its number of mines, without listing them.

The groups are filled one after another. Two ways of filling the first few have the same future if they used
as many mines and left each half-done clue with the same need, so they are merged into one *state* with a
count. A pass forward counts the ways into each state, and a pass backward the ways on from it; their product
is the layouts that pass through it.

A state is one integer: the mines so far in its low bits, then five bits for each half-done clue. Placing
mines is then one addition, and the fifth bits show whether any clue got too many, or has too little room.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from math import comb
from typing import NamedTuple

from minesweeper.solver.budget import Budget, OverBudget
from minesweeper.solver.clues.spots import Spot
from minesweeper.solver.odds.parts import Group

_HOPELESS = (
    4  # a count that would cost this many budgets, were it to stay as wide, is given up at once
)
_WAYS = [[comb(cells, mines) for mines in range(cells + 1)] for cells in range(9)]


class Stage(NamedTuple):
    """How filling one group changes a state."""

    opening: list[tuple[Spot, int]]  # the clues that begin here, each with the shift of its bits
    per_mine: int
    fifth_bits: int
    slack: (
        int  # adding this sets the fifth bit of a clue that needs more mines than it has cells left
    )
    ways: list[int]  # by the number of mines in the group


def plan(groups: Sequence[Group], budget: Budget) -> list[Stage]:
    room: dict[Spot, int] = {}
    for numbers, cells in groups:
        for number in numbers:
            room[number] = room.get(number, 0) + len(cells)
    shifts: dict[Spot, int] = {}
    spare: list[int] = []  # the bits of finished clues, to be used again
    top = (8 * len(groups)).bit_length()
    stages = []
    for numbers, cells in groups:
        opening = []
        units = slack = 0
        for number in numbers:
            if number not in shifts:
                if not spare:
                    budget.spend(top // 5)
                    spare.append(top)
                    top += 5
                shifts[number] = spare.pop()
                opening.append((number, shifts[number]))
            room[number] -= len(cells)
            units += 1 << shifts[number]
            slack += (15 - room[number]) << shifts[number]
        for number in numbers:
            if not room[number]:
                spare.append(shifts[number])
        stages.append(Stage(opening, 1 - units, units << 4, slack, _WAYS[len(cells)]))
    return stages


class Part:
    """A counted part. ``counts[m]`` is how many of its layouts have m mines; it is empty if none fits."""

    def __init__(
        self,
        groups: Sequence[Group],
        stages: Sequence[Stage],
        needs: Mapping[Spot, int],
        budget: Budget,
    ) -> None:
        self.groups = groups
        self._layers: list[tuple[dict[int, int], int, Stage]] = []
        states = {0: 1}
        for done, stage in enumerate(stages):
            opening, per_mine, fifth_bits, slack, ways = stage
            if len(states) * (len(stages) - done) > _HOPELESS * budget.steps:
                raise OverBudget
            budget.spend(len(states) * len(ways))
            begun = 0
            for number, shift in opening:
                begun += needs[number] << shift
            self._layers.append((states, begun, stage))
            after: dict[int, int] = {}
            for state, count in states.items():
                state += begun
                for way in ways:
                    if not ((state | (state + slack)) & fifth_bits):
                        after[state] = after.get(state, 0) + count * way
                    state += per_mine
            states = after
            if not states:
                break
        self.counts = states  # every clue is finished, so all that is left of a state is its mines

    def mines_in_groups(self, weights: Mapping[int, int]) -> list[int]:
        """For each group, its mines summed over all layouts; one with m mines counts ``weights[m]`` times."""
        sums = []
        onward = weights
        for states, begun, (_, per_mine, _, _, ways) in reversed(self._layers):
            before = {}
            total = 0
            for state, count in states.items():
                after = state + begun
                paths = mines = 0
                for placed, way in enumerate(ways):
                    if after in onward:
                        these = onward[after] * way
                        paths += these
                        mines += these * placed
                    after += per_mine
                if paths:
                    before[state] = paths
                    total += count * mines
            sums.append(total)
            onward = before
        return sums[::-1]

    def layouts(self, mines: int) -> Iterator[tuple[Spot, ...]]:
        """List the layouts with this many mines, by walking back through the states."""
        stack: list[tuple[int, int, tuple[Spot, ...]]] = [(len(self._layers), mines, ())]
        while stack:
            depth, state, chosen = stack.pop()
            if not depth:
                yield chosen
                continue
            states, begun, stage = self._layers[depth - 1]
            for placed in range(len(stage.ways)):
                if (before := state - begun - placed * stage.per_mine) in states:
                    for cells in combinations(self.groups[depth - 1].cells, placed):
                        stack.append((depth - 1, before, chosen + cells))


def count_part(groups: Sequence[Group], needs: Mapping[Spot, int], budget: Budget) -> Part:
    return Part(groups, plan(groups, budget), needs, budget)
