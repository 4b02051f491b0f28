"""Splits the cells next to numbers into independent parts, each in a good order for counting."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from minesweeper.solver.clues.spots import Spot

_TOO_WIDE = (
    200  # with more clues half done than this, counting is hopeless and the order does not matter
)


class Group(NamedTuple):
    """Cells that touch the same numbers: only how many of them are mines matters."""

    numbers: tuple[Spot, ...]
    cells: list[Spot]


def split(touching: Mapping[Spot, Sequence[Spot]]) -> list[list[Group]]:
    """The parts, given the numbers that each cell touches.

    Counting is cheap while few clues are half done, so the clue with the fewest groups left goes next.
    """
    grouped: dict[tuple[Spot, ...], list[Spot]] = {}
    for cell, numbers in touching.items():
        grouped.setdefault(tuple(numbers), []).append(cell)
    keys_of: dict[Spot, list[tuple[Spot, ...]]] = {}
    for key in grouped:
        for number in key:
            keys_of.setdefault(number, []).append(key)

    parts = []
    for first in sorted(keys_of):
        if keys_of[first][0] not in grouped:
            continue
        part = []
        left = {first: len(keys_of[first])}  # the clues that are half done
        while left:
            nearest = (
                min(left, key=left.__getitem__) if len(left) < _TOO_WIDE else next(reversed(left))
            )
            for key in keys_of[nearest]:
                if cells := grouped.pop(key, None):
                    part.append(Group(key, cells))
                    for number in key:
                        left[number] = left.get(number, len(keys_of[number])) - 1
                        if not left[number]:
                            del left[number]
        parts.append(part)
    return parts
