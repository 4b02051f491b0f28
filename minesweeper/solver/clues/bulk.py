"""Single-number deductions for a whole position at once.

Most numbers of a real position are settled alone: one that has just as many closed neighbours as it needs
makes them mines, and one that has all its mines makes the rest safe. Here the position is one big integer,
a byte to a cell. Shifting it moves every cell to a neighbour, so eight operations count around all the cells
together. ``deductions.py`` does the same a clue at a time, and finishes whatever this leaves.
"""

from collections.abc import Callable
from typing import NamedTuple

from minesweeper.engine.symbols import CLOSED_SYMBOLS, NUMBERS
from minesweeper.solver.clues.deductions import Contradiction
from minesweeper.solver.clues.spots import Spots

OTHER, UNDECIDED, PROVED_SAFE, PROVED_MINE = range(4)  # OTHER: open, or the border


def _table(change: Callable[[int], int]) -> bytes:
    return bytes(map(change, range(256)))


_IS_CLOSED = _table(lambda symbol: chr(symbol) in CLOSED_SYMBOLS)
_IS_OPENED_MINE = _table(lambda symbol: symbol == ord("@"))
_IS_NUMBER = _table(lambda symbol: NUMBERS.get(chr(symbol), -1) >= 0)
_NUMBER = _table(lambda symbol: max(NUMBERS.get(chr(symbol), 0), 0))


class Settled(NamedTuple):
    """A byte for each spot."""

    states: bytes
    is_clue: bytes  # 1 for a number that has undecided neighbours
    needs: bytes  # how many mines it lacks


def settle_in_bulk(spots: Spots, rounds: int) -> Settled:
    text, row = spots.text, 8 * spots.stride
    closed, opened_mines, numbered, numbers = (
        int.from_bytes(text.translate(which), "little")
        for which in (_IS_CLOSED, _IS_OPENED_MINE, _IS_NUMBER, _NUMBER)
    )
    ones = int.from_bytes(b"\1" * len(text), "little")
    carry, at_numbers = ones * 0x7F, numbered * 0xFF

    def around(cells: int) -> int:
        across = (cells << 8) + cells + (cells >> 8)
        return (across << row) + across + (across >> row)

    def nonzero(counts: int) -> int:
        return ((counts + carry) >> 7) & ones

    undecided, mines = closed, 0
    for rounds_left in range(rounds, -1, -1):
        has = around(mines | opened_mines) & at_numbers
        room = around(undecided) & at_numbers
        needs = numbers - has
        if (needs | (room - needs)) & (ones << 7):  # a byte went below zero
            raise Contradiction
        clues = nonzero(room)
        full, tight = clues & (clues ^ nonzero(needs)), clues & (clues ^ nonzero(room - needs))
        if not rounds_left or not (full | tight):
            break
        new_mines = nonzero(around(tight)) & undecided
        undecided ^= new_mines | (nonzero(around(full)) & undecided)
        mines |= new_mines
    states = (
        undecided * UNDECIDED + (closed ^ undecided ^ mines) * PROVED_SAFE + mines * PROVED_MINE
    )
    return Settled(*(value.to_bytes(len(text), "little") for value in (states, clues, needs)))
