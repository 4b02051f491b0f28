"""Counts the layouts of one part, by their number of mines, without listing them.

The groups are filled one after another. All that the later groups need to know of the earlier ones
is the *state*: how many mines are used, and what each half-done clue still needs. Ways that
reach the same state are merged, and only counted. The row ``a 1 b 1 c`` has two states throughout::

    after a    0 mines, the first 1 needs 1     1 mine, the first 1 needs 0
    after b    1 mine, the second 1 needs 0     1 mine, the second 1 needs 1
    after c    1 mine                           2 mines

A pass forward counts the ways into each state, and a pass backward the ways on from it. Their
product is the number of layouts that go through that state.

A state is packed into one integer, which makes counting two to four times as fast as a tuple would.
The lowest bits hold the mines used. Above them each half-done clue has a *field* of five bits,
which holds its need::

    a clue that needs 2    a clue that needs 1    3 mines used
                0_0010                 0_0001           00011

Placing a mine is then one addition, which adds 1 to the mines and takes 1 from the need of each
clue that the group touches. No need is above 8, so the fifth bit of a field is free to be an
*alarm*. A need that falls below zero wraps around, and sets it. To find a need that is more than
the clue's *room*, its cells in later groups, 15 - room is added: the sum then reaches 16, and sets
it.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from math import comb
from typing import cast

from minesweeper.solver.budget import Budget, OverBudget
from minesweeper.solver.clues.spots import Spot
from minesweeper.solver.odds.parts import Group

State = int

_FIELD_BITS = 5
_ALARM = 0b1_0000
_BELOW_ALARM = 0b0_1111

# A group's cells are all around one number.
_LARGEST_GROUP = 8

# _WAYS[n][k] is the number of ways to put k mines in n cells.
_WAYS = [[comb(n, k) for k in range(n + 1)] for n in range(_LARGEST_GROUP + 1)]

# A count is given up at once if it is on course to cost this many times what is left to spend.
_HOPELESS = 4


@dataclass(slots=True)
class Stage:
    """How filling one group changes a packed state."""

    # The numbers whose first group this is, each with the lowest bit of its field.
    new_fields: dict[Spot, int]
    # What each mine in the group adds to a state.
    per_mine: int
    # The alarm bits of the clues that the group touches.
    alarms: int
    # Adding this to a state sets the alarm of each clue that needs more mines than it has room for.
    room_check: int
    # The ways to put 0, 1, 2 ... mines in the group.
    ways: list[int]

    def weighted(self, weights: list[float]) -> "Stage":
        """A copy of this stage in which placing m mines counts ``weights[m]`` times.

        The copy keeps no tally of the mines used. So a part that is counted by such stages ends in
        the one state 0, and its count is a float.
        """
        # Of what a mine adds to a state, 1 is for the tally.
        per_mine_untallied = self.per_mine - 1
        return replace(self, per_mine=per_mine_untallied, ways=cast("list[int]", weights))


class _Fields:
    """Gives each half-done clue a field of the packed state. A finished clue's field is reused."""

    def __init__(self, most_mines: int, budget: Budget) -> None:
        self._budget = budget
        # The lowest bits of a state are kept for the tally of mines.
        self._bits_used = most_mines.bit_length()
        self._free: list[int] = []

    def take(self) -> int:
        """A field that no clue is using, as the value of its lowest bit."""
        if self._free:
            return self._free.pop()
        # The longer a state is, the slower is all arithmetic on it.
        self._budget.spend(self._bits_used // _FIELD_BITS)
        field = 1 << self._bits_used
        self._bits_used += _FIELD_BITS
        return field

    def release(self, field: int) -> None:
        """Take back the field of a clue that is finished."""
        self._free.append(field)


def plan(groups: Sequence[Group], budget: Budget) -> list[Stage]:
    """Work out the stage of each group: how filling it changes a packed state.

    The stages do not depend on what the clues need, so one plan can serve many counts.
    """
    # How many cells each number has in the groups that are still to come.
    room = _count_cells_by_number(groups)
    fields = _Fields(_LARGEST_GROUP * len(groups), budget)
    field_of: dict[Spot, int] = {}
    stages = []
    for group in groups:
        # Give a field to each clue that begins here, and sum over the fields of the group's clues.
        new_fields = {}
        one_in_each_field = 0
        room_check = 0
        for number in group.numbers:
            if number not in field_of:
                field_of[number] = fields.take()
                new_fields[number] = field_of[number]
            room[number] -= len(group.cells)
            one_in_each_field += field_of[number]
            # This lifts the field to its alarm bit just when the need is more than the room.
            room_check += (_BELOW_ALARM - room[number]) * field_of[number]

        # A mine adds 1 to the mines used, and takes 1 from the need of each of these clues.
        per_mine = 1 - one_in_each_field
        alarms = _ALARM * one_in_each_field
        stages.append(Stage(new_fields, per_mine, alarms, room_check, _WAYS[len(group.cells)]))

        # A clue that has no cell to come is finished, and its field can serve a later one.
        for number in group.numbers:
            if room[number] == 0:
                fields.release(field_of[number])
    return stages


def _count_cells_by_number(groups: Sequence[Group]) -> dict[Spot, int]:
    """How many cells each number has in these groups."""
    cells: dict[Spot, int] = {}
    for group in groups:
        for number in group.numbers:
            cells[number] = cells.get(number, 0) + len(group.cells)
    return cells


@dataclass(slots=True)
class _Filling:
    """The filling of one group, with the states that it starts from."""

    stage: Stage
    # The ways into each state, before the group is filled.
    ways_in: dict[State, int]
    # What is added to each state first: the needs of the clues that begin at this group.
    new_needs: int

    def forward(self) -> dict[State, int]:
        """Fill the group in every way that its clues allow. Returns the ways into each state."""
        stage = self.stage
        ways_after: dict[State, int] = {}
        for before, count in self.ways_in.items():
            # The group is tried with no mine, then with one, and so on.
            after = before + self.new_needs
            for ways in stage.ways:
                # An alarm is set if a need is below zero, or is more than its clue has room for.
                alarms = (after | (after + stage.room_check)) & stage.alarms
                if not alarms:
                    ways_after[after] = ways_after.get(after, 0) + count * ways
                after += stage.per_mine
        return ways_after

    def backward(self, ways_on: Mapping[State, int]) -> tuple[dict[State, int], int]:
        """Step back over the group, given the ways to finish the part from each state after it.

        Returns the ways to finish from each state before it, and the group's mines summed over all
        layouts.
        """
        stage = self.stage
        ways_on_before = {}
        mines_in_group = 0
        for before, count in self.ways_in.items():
            # An ending is a way to fill this group and all the later ones.
            after = before + self.new_needs
            endings = 0
            mines_in_endings = 0
            for placed, ways in enumerate(stage.ways):
                if after in ways_on:
                    more_endings = ways * ways_on[after]
                    endings += more_endings
                    mines_in_endings += more_endings * placed
                after += stage.per_mine
            if endings:
                ways_on_before[before] = endings
                mines_in_group += count * mines_in_endings
        return ways_on_before, mines_in_group


class Part:
    """A part whose layouts have been counted.

    ``counts[m]`` is how many of its layouts have m mines. ``counts`` is empty if no layout fits.
    """

    def __init__(
        self,
        groups: Sequence[Group],
        stages: Sequence[Stage],
        needs: Mapping[Spot, int],
        budget: Budget,
    ) -> None:
        """Count the layouts in which each number gets what it ``needs``, by the pass forward."""
        self.groups = groups
        self._fillings: list[_Filling] = []
        ways_in = {0: 1}
        for stage in stages:
            stages_left = len(stages) - len(self._fillings)
            likely_cost = len(ways_in) * stages_left
            if likely_cost > _HOPELESS * budget.steps:
                raise OverBudget
            budget.spend(len(ways_in) * len(stage.ways))

            # The clues that begin at this group have their needs written into their fields.
            new_needs = 0
            for number, field in stage.new_fields.items():
                new_needs += needs[number] * field
            filling = _Filling(stage, ways_in, new_needs)
            self._fillings.append(filling)
            ways_in = filling.forward()
            if not ways_in:
                break
        # Every clue now needs 0, so all that is left of a state is its number of mines.
        self.counts = ways_in

    def mines_in_groups(self, weights: Mapping[int, int]) -> list[int]:
        """For each group, its mines summed over all layouts, by the pass backward.

        A layout with m mines is counted ``weights[m]`` times.
        """
        sums = []
        ways_on = weights
        for filling in reversed(self._fillings):
            ways_on, mines = filling.backward(ways_on)
            sums.append(mines)
        sums.reverse()
        return sums

    def layouts(self, mines: int) -> Iterator[tuple[Spot, ...]]:
        """List the layouts that have this many mines, by walking back through the states."""
        # Each entry is a layout that is chosen from the last group back to some point: how many
        # groups are left to fill, the state that they must reach, and the mines chosen so far.
        unfinished: list[tuple[int, State, tuple[Spot, ...]]] = [(len(self.groups), mines, ())]
        while unfinished:
            groups_left, after, chosen = unfinished.pop()
            if groups_left == 0:
                yield chosen
                continue
            group = self.groups[groups_left - 1]
            filling = self._fillings[groups_left - 1]
            for placed in range(len(group.cells) + 1):
                # Undo the placing of these mines. The pass forward must have reached that state.
                before = after - placed * filling.stage.per_mine - filling.new_needs
                if before in filling.ways_in:
                    for cells in combinations(group.cells, placed):
                        unfinished.append((groups_left - 1, before, chosen + cells))


def count_part(groups: Sequence[Group], needs: Mapping[Spot, int], budget: Budget) -> Part:
    """Count the layouts of a part's groups in which each number gets what it ``needs``."""
    return Part(groups, plan(groups, budget), needs, budget)
