"""What single numbers decide, worked out for the whole position at once.

Most numbers of a real position are settled alone. A *tight* number needs as many mines as it has
undecided neighbours, so they are all mines. A *full* number has all its mines, so they are all
safe. ``knowledge.py`` applies these two rules a clue at a time, and finishes what is left here.

Here they are applied to every number together, which nearly halves the time to find the odds of a
hard position. A *layer* is one big integer with a byte for each spot, so one addition or ``&`` acts
on all the cells, and a shift moves every cell onto a neighbour. For a board of one row::

    the position             1  #  2  #  1  #
    undecided                0  1  0  1  0  1
    shifted one way          1  0  1  0  1  0
    shifted the other way    0  0  1  0  1  0
    room (the two added)     1  0  2  0  2  0
    needs                    1  0  2  0  1  0
    tight (room = needs)     1  0  1  0  0  0
"""

from typing import NamedTuple

from minesweeper.engine.symbols import CLOSED_SYMBOLS, EXPLODED, SAFE_NUMBERS
from minesweeper.solver.clues.spots import Spots

# The state of a spot. NOT_CLOSED is an open cell or the border; the rest are closed cells.
NOT_CLOSED = 0
UNDECIDED = 1
PROVED_SAFE = 2
PROVED_MINE = 3

Layer = int

_BYTE = 8
_TOP_BIT = 7
_ALL_BITS = 0b1111_1111
_ALL_BUT_TOP_BIT = 0b0111_1111


def _table(values: dict[str, int]) -> bytes:
    """A table for ``bytes.translate`` that turns these symbols into values, and others into 0."""
    return bytes(values.get(chr(code), 0) for code in range(256))


_NUMBER_SHOWN = _table(SAFE_NUMBERS)
_IS_NUMBER = _table(dict.fromkeys(SAFE_NUMBERS, 1))
_IS_CLOSED = _table(dict.fromkeys(CLOSED_SYMBOLS, 1))
_IS_OPENED_MINE = _table({EXPLODED: 1})


class Contradiction(Exception):
    """No layout fits the clues."""


class Settled(NamedTuple):
    """What single numbers have decided. Each field has a byte for every spot."""

    states: bytes
    # 1 for a number that still has undecided neighbours.
    is_clue: bytes
    # How many more mines a number needs.
    needs: bytes


def settle_in_bulk(spots: Spots, rounds: int) -> Settled:
    """Decide every cell that a single number decides, up to ``rounds`` times over.

    Raises ``Contradiction`` if a number has too many mines, or too little room.
    """
    layers = _Layers(spots)
    closed = layers.read(_IS_CLOSED)
    opened_mines = layers.read(_IS_OPENED_MINE)
    numbers = layers.read(_NUMBER_SHOWN)
    # An ``&`` with this keeps the bytes of the open numbers, and clears all others.
    only_numbers = layers.read(_IS_NUMBER) * _ALL_BITS

    undecided = closed
    mines = 0
    for rounds_done in range(rounds + 1):
        # Find what each number still needs, and how many cells it has for that.
        room = layers.sum_around(undecided) & only_numbers
        found = layers.sum_around(mines | opened_mines) & only_numbers
        needs = numbers - found
        spare_room = room - needs
        if layers.any_negative(needs) or layers.any_negative(spare_room):
            raise Contradiction

        # A tight number has no cell to spare, and a full one has all its mines.
        clues = layers.nonzero(room)
        tight = clues & layers.zero(spare_room)
        full = clues & layers.zero(needs)
        # Stop before deciding more, or the ``clues`` and ``needs`` returned would be out of date.
        if rounds_done == rounds or not (tight or full):
            break

        new_mines = undecided & layers.next_to(tight)
        new_safe = undecided & layers.next_to(full)
        mines |= new_mines
        undecided -= new_mines | new_safe

    safe = closed - undecided - mines
    # A closed cell has a 1 in just one of these layers, so the sum gives each its state.
    states = undecided * UNDECIDED + safe * PROVED_SAFE + mines * PROVED_MINE
    return Settled(layers.to_bytes(states), layers.to_bytes(clues), layers.to_bytes(needs))


def closed_beside_numbers(spots: Spots) -> bytes:
    """A byte for every spot: 1 for a closed cell that touches a number, and 0 elsewhere."""
    layers = _Layers(spots)
    return layers.to_bytes(layers.read(_IS_CLOSED) & layers.next_to(layers.read(_IS_NUMBER)))


class _Layers:
    """Arithmetic on layers: integers that hold a small count in one byte for each spot."""

    def __init__(self, spots: Spots) -> None:
        self._text = spots.text
        self._bits_per_row = _BYTE * spots.stride
        # Three layers that have the same byte at every spot: 1, 128 and 127.
        self._ones = int.from_bytes(bytes([1]) * len(spots.text), "little")
        self._top_bits = self._ones << _TOP_BIT
        self._lower_bits = self._ones * _ALL_BUT_TOP_BIT

    def read(self, table: bytes) -> Layer:
        """The layer of the values that a table gives to the position's symbols."""
        return int.from_bytes(self._text.translate(table), "little")

    def to_bytes(self, layer: Layer) -> bytes:
        """A layer as bytes, which a spot can index."""
        return layer.to_bytes(len(self._text), "little")

    def sum_around(self, layer: Layer) -> Layer:
        """For each spot, the sum of the three by three block that has it in the middle."""
        three_across = (layer << _BYTE) + layer + (layer >> _BYTE)
        row = self._bits_per_row
        return (three_across << row) + three_across + (three_across >> row)

    def next_to(self, marked: Layer) -> Layer:
        """1 at each spot that is marked or touches a marked one, and 0 elsewhere."""
        return self.nonzero(self.sum_around(marked))

    def nonzero(self, counts: Layer) -> Layer:
        """1 at each spot whose count is above zero, and 0 elsewhere."""
        # Adding 127 to a count sets the top bit of its byte, unless the count is zero.
        return ((counts + self._lower_bits) & self._top_bits) >> _TOP_BIT

    def zero(self, counts: Layer) -> Layer:
        """1 at each spot whose count is zero, and 0 elsewhere."""
        return self._ones - self.nonzero(counts)

    def any_negative(self, difference: Layer) -> bool:
        """Whether a subtraction of layers went below zero at any spot."""
        # Such a byte wraps around to 255 or a little less, so its top bit is set.
        return (difference & self._top_bits) != 0
