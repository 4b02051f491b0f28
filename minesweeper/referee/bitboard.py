"""Plays a known layout by proof alone, a whole board at a step, for the no-guess dealer.

A set of cells is one integer with a bit for each cell, so one shift moves every cell to a neighbour.

A player counts to make a deduction. This code knows the mines, so it can tell without counting whether the
player's count would succeed:

* A number has all its mines if none of its undecided neighbours is a mine. They are then proved safe.
* A number has no cell to spare if none of its undecided neighbours is safe. They are then proved mines.
* Two overlapping numbers decide the cells that they do not share if those of one are all mines, and those
  of the other all safe.
"""

from collections.abc import Callable, Iterable

from minesweeper.engine.cells import Cell
from minesweeper.engine.layout import Layout

_GAP = 2  # unused bits after each row: a step of two columns must not reach the next row
_BLOCK = {(row, col) for row in (-1, 0, 1) for col in (-1, 0, 1)}
# Where the second number of a pair can stand; the nearest are the likeliest to help.
_PARTNERS = sorted(
    {(row, col) for row in range(-2, 3) for col in range(-2, 3)} - {(0, 0)},
    key=lambda way: (way[0] ** 2 + way[1] ** 2, way),
)
_TO_BITS, _FROM_BITS = str.maketrans("*.", "10"), str.maketrans("10", "*.")


class Bitboard:
    def __init__(self, layout: Layout) -> None:
        self.rows, self.cols = len(layout.lines), len(layout.lines[0])
        self.stride = stride = self.cols + _GAP
        self.all = self._bits(["*" * self.cols] * self.rows)
        self.mines = self._bits(layout.lines)
        self.undecided = self.all  # neither open nor proved to be a mine
        self.work = 0  # about how many operations on whole boards have been done
        # For each partner: the step to it, and the steps to the cells that only the first number touches.
        self._pairs = [
            (
                down * stride + right,
                [r * stride + c for r, c in _BLOCK if (r - down, c - right) not in _BLOCK],
            )
            for down, right in _PARTNERS
        ]

    def _bits(self, lines: Iterable[str]) -> int:
        return int(("." * _GAP).join(lines).translate(_TO_BITS)[::-1], 2)

    def bits_of(self, cells: Iterable[Cell]) -> int:
        return sum(1 << (row * self.stride + col) for row, col in cells)

    @property
    def layout(self) -> Layout:
        text = f"{self.mines:0{self.rows * self.stride}b}"[::-1].translate(_FROM_BITS)
        return Layout(
            tuple(text[start : start + self.cols] for start in range(0, len(text), self.stride))
        )

    @property
    def open(self) -> int:
        return self.all ^ (self.undecided | self.mines)

    def spread(self, cells: int) -> int:
        """The cells with their neighbours, and some bits off the board."""
        across = (cells << 1) | cells | (cells >> 1)
        return (across << self.stride) | across | (across >> self.stride)

    def prove(self) -> bool:
        """Go on until stuck. Returns whether the board is cleared, which the mine total may finish."""
        spread = self.spread
        while True:
            self.work += 40
            mines = self.undecided & self.mines
            safe = self.undecided ^ mines
            if not mines or not safe:
                return True
            unsure = spread(mines) & spread(safe)  # numbers that decide nothing alone
            opened = self.open
            unsure &= opened
            decided = (spread(opened ^ unsure) & self.undecided) or self._by_pairs(
                unsure, mines, safe
            )
            if not decided:
                return False
            self.undecided ^= decided

    def _by_pairs(self, numbers: int, mines: int, safe: int) -> int:
        for partner, own in self._pairs:
            self.work += 20
            firsts = numbers & _back(numbers, partner)
            # By symmetry, the partner's own cells lie the opposite ways from it.
            for step in own:
                firsts ^= firsts & (_back(safe, step) | _back(mines, partner - step))
                if not firsts:
                    break
            else:
                decided = 0
                for step in own:
                    decided |= _back(firsts, -step) | _back(firsts, step - partner)
                if decided := decided & self.undecided:
                    return decided
        return 0


def _back(cells: int, step: int) -> int:
    """The cells from which a step leads into the set."""
    return cells >> step if step >= 0 else cells << -step


def pick(cells: int, random: Callable[[], float]) -> int:
    """One cell of a set, each equally likely, found by halving."""
    rank, offset = int(random() * cells.bit_count()), 0
    while cells & (cells - 1):  # more than one is left
        half = cells.bit_length() // 2
        low = cells & ((1 << half) - 1)
        if rank < (below := low.bit_count()):
            cells = low
        else:
            cells, rank, offset = cells >> half, rank - below, offset + half
    return cells << offset
