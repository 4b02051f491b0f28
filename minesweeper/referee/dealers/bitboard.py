"""Plays a known layout by proof alone, the whole board at a time.

A set of cells is one integer with a bit for each cell, so one shift moves every cell to a
neighbour, and ``&`` and ``|`` compare whole sets.

A player counts to make a deduction. This code knows the mines, so it can tell without counting
whether the player's count would succeed:

* A number has all its mines if none of its undecided neighbours is a mine. They are then safe.
* A number has no cell to spare if none of its undecided neighbours is safe. They are then mines.
* Two overlapping numbers decide the cells that they do not share, if those of the first are all
  mines and those of the second are all safe.
"""

from collections.abc import Callable, Iterable, Iterator

from minesweeper.engine.cells import Cell, distance
from minesweeper.engine.layout import Layout
from minesweeper.engine.position import Position
from minesweeper.engine.symbols import CLOSED, EXPLODED, MINE, SAFE

# Gives a float in [0, 1).
Chance = Callable[[], float]

# Unused bits after each row, so that a step of two columns cannot reach the next row.
_GAP = 2
# The work of a round of single numbers, and of trying the second number of a pair in one place.
# It is counted in operations on whole boards.
_ROUND_WORK = 40
_PARTNER_WORK = 20

_BLOCK = {(row, col) for row in (-1, 0, 1) for col in (-1, 0, 1)}
# Where the second number of a pair can stand. The nearest are the likeliest to help.
_PARTNERS = sorted(
    {(row, col) for row in range(-2, 3) for col in range(-2, 3)} - {(0, 0)},
    key=lambda partner: (distance(partner, (0, 0)), partner),
)
_TO_BITS = str.maketrans(MINE + SAFE, "10")
_FROM_BITS = str.maketrans("10", MINE + SAFE)


class Bitboard:
    def __init__(self, layout: Layout) -> None:
        self.rows = len(layout.lines)
        self.cols = len(layout.lines[0])
        self._stride = self.cols + _GAP
        self.all = self._bits_of_lines([MINE * self.cols] * self.rows)
        self.mines = self._bits_of_lines(layout.lines)
        # The cells that are neither open nor proved to be mines.
        self.undecided = self.all
        self.work = 0
        self._steps = [self._place(cell) for cell in _BLOCK]
        # For each partner: the step to it, and the steps to the cells that it does not share.
        self._pairs = []
        for down, right in _PARTNERS:
            unshared = [
                (row, col) for row, col in _BLOCK if (row - down, col - right) not in _BLOCK
            ]
            self._pairs.append((self._place((down, right)), [*map(self._place, unshared)]))

    # Playing

    def begin(self, first_cell: Cell) -> None:
        """Close every cell but the first."""
        self.undecided = self.all ^ self.bits_of([first_cell])

    @property
    def open(self) -> int:
        return self.all & ~(self.undecided | self.mines)

    @property
    def is_cleared(self) -> bool:
        """Whether every safe cell is open."""
        return not self.undecided & ~self.mines

    @property
    def all_mines_found(self) -> bool:
        return not self.undecided & self.mines

    @property
    def frontier(self) -> tuple[int, int]:
        """The open numbers that touch an undecided cell, and the undecided mines they touch."""
        numbers = self.open & self.spread(self.undecided)
        return numbers, self.spread(numbers) & self.undecided & self.mines

    def spread(self, cells: int) -> int:
        """These cells with their neighbours, and some bits that are off the board."""
        across = (cells << 1) | cells | (cells >> 1)
        return (across << self._stride) | across | (across >> self._stride)

    def sweep(self) -> None:
        """Decide all that single numbers decide, round after round."""
        all_safe = self.all ^ self.mines
        while True:
            self.work += _ROUND_WORK
            mines = self.undecided & self.mines
            safe = self.undecided ^ mines
            numbers = all_safe ^ safe
            sees_both = numbers & self.spread(mines) & self.spread(safe)
            decided = self.spread(numbers ^ sees_both) & self.undecided
            if not decided:
                return
            self.undecided ^= decided

    def pair_deductions(self) -> Iterator[int]:
        """After a sweep, yield the cells that pairs decide: a set for each place of the partner."""
        mines = self.undecided & self.mines
        safe = self.undecided ^ mines
        numbers = self.open & self.spread(self.undecided)
        # For each step to a neighbour, the cells from which it leads to a safe cell, or to a mine.
        safe_at = {step: _moved(safe, -step) for step in self._steps}
        mine_at = {step: _moved(mines, -step) for step in self._steps}
        for partner, unshared in self._pairs:
            self.work += _PARTNER_WORK
            has_own_safe = 0
            has_own_mine = 0
            for step in unshared:
                has_own_safe |= safe_at[step]
                # By symmetry, the second number's own cells lie the opposite ways from it.
                has_own_mine |= mine_at[-step]
            seconds = numbers & ~has_own_mine
            firsts = numbers & ~has_own_safe & _moved(seconds, -partner)
            if firsts:
                decided = 0
                for step in unshared:
                    decided |= _moved(firsts, step) | _moved(firsts, partner - step)
                if decided & self.undecided:
                    yield decided & self.undecided

    # From and to the engine's types

    def bits_of(self, cells: Iterable[Cell]) -> int:
        return sum(1 << self._place(cell) for cell in cells)

    @property
    def layout(self) -> Layout:
        return Layout(tuple(row.translate(_FROM_BITS) for row in self._digits(self.mines)))

    @property
    def position(self) -> Position:
        """What a player sees now. The mines that are proved show as opened ones."""
        layout = self.layout
        lines = []
        for digits, line in zip(self._digits(self.undecided), layout.with_numbers(), strict=True):
            cells = zip(digits, line.replace(MINE, EXPLODED), strict=True)
            lines.append("".join([CLOSED if digit == "1" else shown for digit, shown in cells]))
        return Position(tuple(lines), layout.mines)

    def _place(self, cell: Cell) -> int:
        row, col = cell
        return row * self._stride + col

    def _bits_of_lines(self, lines: Iterable[str]) -> int:
        digits = (SAFE * _GAP).join(lines).translate(_TO_BITS)
        # The first cell is the lowest bit, which is written last.
        return int(digits[::-1], 2)

    def _digits(self, cells: int) -> list[str]:
        """A set of cells as rows of 1 and 0."""
        digits = f"{cells:0{self.rows * self._stride}b}"[::-1]
        return [digits[start : start + self.cols] for start in range(0, len(digits), self._stride)]


def _moved(cells: int, step: int) -> int:
    """A set with each of its cells moved by a step."""
    return cells << step if step >= 0 else cells >> -step


def pick(cells: int, random: Chance) -> int:
    """One cell of a set, each equally likely, as a set of its own. It is found by halving."""
    rank = int(random() * cells.bit_count())
    bits_dropped = 0
    while cells.bit_count() > 1:
        half = cells.bit_length() // 2
        low_half = cells & ((1 << half) - 1)
        if rank < low_half.bit_count():
            cells = low_half
        else:
            rank -= low_half.bit_count()
            cells >>= half
            bits_dropped += half
    return cells << bits_dropped
