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
_AROUND = _BLOCK - {(0, 0)}
# Where a number's partner, the second of a pair, can stand. The nearest are likeliest to help.
_PARTNERS = sorted(
    {(row, col) for row in range(-2, 3) for col in range(-2, 3)} - {(0, 0)},
    key=lambda partner: (distance(partner, (0, 0)), partner),
)
# For each of those places, the first number's own cells: those that its partner does not touch.
_OWN_CELLS = {
    (down, right): [(row, col) for row, col in _AROUND if (row - down, col - right) not in _BLOCK]
    for down, right in _PARTNERS
}
_TO_BITS = str.maketrans(MINE + SAFE, "10")
_FROM_BITS = str.maketrans("10", MINE + SAFE)


class Bitboard:
    """A layout, and how far a player has got with it. Each set of cells is an integer."""

    def __init__(self, layout: Layout) -> None:
        self.rows = layout.rows
        self.cols = layout.cols
        # From the bit of a cell to that of the cell below it.
        self._stride = self.cols + _GAP
        # Every cell of the board, and the cells that are mines.
        self.all = self._bits_of_lines([MINE * self.cols] * self.rows)
        self.mines = self._bits_of_lines(layout)
        # The cells that are neither open nor proved to be mines.
        self.undecided = self.all
        # The operations on whole boards that have been spent on this one.
        self.work = 0

        # A step is how many bits lie from one cell to another. These lead to a cell's neighbours.
        self._steps = [self._place(cell) for cell in _AROUND]
        # For each place that a partner can stand: the step to it, and the steps to the first
        # number's own cells.
        self._pairs = []
        for partner, own_cells in _OWN_CELLS.items():
            own_steps = [row * self._stride + col for row, col in own_cells]
            self._pairs.append((self._place(partner), own_steps))

    # Playing

    def begin(self, first_cell: Cell) -> None:
        """Close every cell but the first."""
        self.undecided = self.all ^ self.bits_of([first_cell])

    @property
    def open(self) -> int:
        """The set of the open cells: those that are decided, and are not mines."""
        return self.all & ~(self.undecided | self.mines)

    @property
    def is_cleared(self) -> bool:
        """Whether every safe cell is open."""
        closed_safe_cells = self.undecided & ~self.mines
        return closed_safe_cells == 0

    @property
    def all_mines_found(self) -> bool:
        """Whether every mine is proved."""
        hidden_mines = self.undecided & self.mines
        return hidden_mines == 0

    @property
    def unfinished_numbers(self) -> int:
        """The set of the open numbers that touch an undecided cell."""
        return self.open & self.spread(self.undecided)

    @property
    def frontier(self) -> tuple[int, int]:
        """Two sets: the unfinished numbers, and the undecided mines that they touch."""
        numbers = self.unfinished_numbers
        mines_touched = self.spread(numbers) & self.undecided & self.mines
        return numbers, mines_touched

    def spread(self, cells: int) -> int:
        """These cells with their neighbours, and some bits that are off the board."""
        across = (cells << 1) | cells | (cells >> 1)
        return (across << self._stride) | across | (across >> self._stride)

    def sweep(self) -> None:
        """Decide all that single numbers decide, round after round."""
        # Each ``^`` here takes a set away from one that contains it.
        all_safe = self.all ^ self.mines
        while True:
            self.work += _ROUND_WORK
            hidden_mines = self.undecided & self.mines
            hidden_safe = self.undecided ^ hidden_mines
            numbers = all_safe ^ hidden_safe
            # A number decides its undecided neighbours, unless it has both mines and safe cells.
            stuck = numbers & self.spread(hidden_mines) & self.spread(hidden_safe)
            deciding = numbers ^ stuck
            decided = self.spread(deciding) & self.undecided
            if not decided:
                return
            self.undecided ^= decided

    def pair_deductions(self) -> Iterator[int]:
        """Yield sets of the cells that pairs of numbers decide. A sweep must come first.

        A pair decides the cells that it does not share, if the first number's own cells are all
        mines and the second's are all safe. Each set is for one place of the second number, such as
        just right of the first, and covers all such pairs on the board.
        """
        hidden_mines = self.undecided & self.mines
        hidden_safe = self.undecided ^ hidden_mines
        numbers = self.unfinished_numbers
        # For each step to a neighbour, the cells from which it leads to a safe cell, or to a mine.
        safe_at = {step: _moved(hidden_safe, -step) for step in self._steps}
        mine_at = {step: _moved(hidden_mines, -step) for step in self._steps}

        for to_second, own_steps in self._pairs:
            self.work += _PARTNER_WORK
            # A first number may have no safe cell of its own, and a second number no mine.
            has_own_safe = 0
            has_own_mine = 0
            for step in own_steps:
                has_own_safe |= safe_at[step]
                # By symmetry, the second number's own cells lie the opposite ways from it.
                has_own_mine |= mine_at[-step]
            seconds = numbers & ~has_own_mine
            # A first number also needs one of those seconds in the right place beside it.
            firsts = numbers & ~has_own_safe & _moved(seconds, -to_second)
            if firsts:
                decided = _own_cells(firsts, to_second, own_steps) & self.undecided
                if decided:
                    yield decided

    # From and to the engine's types

    def bits_of(self, cells: Iterable[Cell]) -> int:
        """These cells as a set: an integer with a bit for each."""
        return sum(1 << self._place(cell) for cell in cells)

    @property
    def layout(self) -> Layout:
        """Where the mines are now."""
        lines = [digits.translate(_FROM_BITS) for digits in self._digits(self.mines)]
        return Layout(lines)

    @property
    def position(self) -> Position:
        """What a player sees now. The mines that are proved show as opened ones."""
        layout = self.layout
        # Start from the board with every cell open, and cover the undecided cells.
        all_open = [line.replace(MINE, EXPLODED) for line in layout.with_numbers()]
        lines = []
        for undecided, symbols in zip(self._digits(self.undecided), all_open, strict=True):
            cells = zip(undecided, symbols, strict=True)
            lines.append("".join([CLOSED if digit == "1" else symbol for digit, symbol in cells]))
        return Position(tuple(lines), layout.mines)

    def _place(self, cell: Cell) -> int:
        """Which bit stands for a cell. Given rows down and columns right, this is their step."""
        row, col = cell
        return row * self._stride + col

    def _bits_of_lines(self, lines: Iterable[str]) -> int:
        """The set of the mines in the lines of a layout."""
        gap = SAFE * _GAP
        digits = gap.join(lines).translate(_TO_BITS)
        # The first cell is the lowest bit, which is written last.
        return int(digits[::-1], 2)

    def _digits(self, cells: int) -> list[str]:
        """A set of cells as rows of 1 and 0."""
        binary = format(cells, "b").zfill(self.rows * self._stride)
        # The first cell is the lowest bit, which is written last.
        digits = binary[::-1]
        row_starts = range(0, len(digits), self._stride)
        return [digits[start : start + self.cols] for start in row_starts]


def _own_cells(firsts: int, to_second: int, own_steps: list[int]) -> int:
    """The set of the cells that touch just one number of a pair, for many pairs at once.

    ``firsts`` is the set of the first numbers. From each, ``to_second`` is the step to the second
    number, and ``own_steps`` lead to the cells that it does not share.
    """
    cells = 0
    for step in own_steps:
        # The second number's own cells lie the opposite ways from it.
        cells |= _moved(firsts, step) | _moved(firsts, to_second - step)
    return cells


def _moved(cells: int, step: int) -> int:
    """A set with each of its cells moved by a step."""
    return cells << step if step >= 0 else cells >> -step


def pick(cells: int, random: Chance) -> int:
    """Pick one cell of a set, each with equal chance. Returns a set of just that cell."""
    # Choose how many of the cells come before it. Then keep the half that holds it, over and over.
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
