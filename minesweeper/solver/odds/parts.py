"""Splits the cells next to numbers into independent parts, each in a good order for counting.

In the row ``a 1 b 1 c d e 1 f``, where the letters are closed cells, the first two numbers share b.
So they tie the groups [a], [b] and [c] into one part. The cells e and f touch the same number, so
they are one group, and it is a part by itself. The cell d is outside, and in no part.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from minesweeper.solver.clues.spots import Spot

# With this many clues half done, counting is hopeless, so no time is spent on a good order.
_TOO_WIDE = 200


@dataclass(slots=True, eq=False)
class Group:
    """Cells that touch the same numbers, so that all that matters is how many of them are mines."""

    numbers: tuple[Spot, ...]
    cells: list[Spot]


def split(touching: Mapping[Spot, Sequence[Spot]]) -> list[list[Group]]:
    """Sort cells into groups, and the groups into parts, given the numbers that each touches."""
    groups = _group_cells(touching)
    groups_of: dict[Spot, list[Group]] = {}
    for group in groups:
        for number in group.numbers:
            groups_of.setdefault(number, []).append(group)

    parts = []
    taken: set[Group] = set()
    for number in sorted(groups_of):
        # A part takes all of a number's groups or none, so the first tells which.
        if groups_of[number][0] not in taken:
            parts.append(_take_part(number, groups_of, taken))
    return parts


def _group_cells(touching: Mapping[Spot, Sequence[Spot]]) -> list[Group]:
    """Put together the cells that touch the same numbers."""
    cells_by_numbers: dict[tuple[Spot, ...], list[Spot]] = {}
    for cell, numbers in touching.items():
        cells_by_numbers.setdefault(tuple(numbers), []).append(cell)
    return [Group(numbers, cells) for numbers, cells in cells_by_numbers.items()]


def _take_part(
    first: Spot, groups_of: Mapping[Spot, list[Group]], taken: set[Group]
) -> list[Group]:
    """Collect all the groups that are tied to the number ``first``, and add them to ``taken``.

    A clue is *half done* when the part has only some of its groups so far. Counting is cheap while
    few clues are half done, so the groups are taken a clue at a time.
    """
    part = []
    # For each clue that is half done, how many of its groups are still to take.
    groups_left = {first: len(groups_of[first])}
    while groups_left:
        for group in groups_of[_next_to_finish(groups_left)]:
            if group in taken:
                continue
            taken.add(group)
            part.append(group)
            # Taking a group may begin some of its clues, and finish others.
            for number in group.numbers:
                if number not in groups_left:
                    groups_left[number] = len(groups_of[number])
                groups_left[number] -= 1
                if groups_left[number] == 0:
                    del groups_left[number]
    return part


def _next_to_finish(groups_left: dict[Spot, int]) -> Spot:
    """The half-done clue to finish next: the one with the fewest groups left to take."""
    # With this many, the search would be slow and no order would help, so the newest is taken.
    if len(groups_left) >= _TOO_WIDE:
        return next(reversed(groups_left))
    return min(groups_left, key=groups_left.__getitem__)
