"""A position as one string of bytes, in which a cell is just an index: its *spot*.

The rows are joined, with a border around them. Here is a board of two rows and three columns,
with ``~`` for the border, and the spot of each byte::

    ~ ~ ~ ~         0  1  2  3
    ~ 1 # #         4  5  6  7
    ~ 1 # #         8  9 10 11
    ~ ~ ~ ~ ~      12 13 14 15 16

The neighbours of any cell are then found by the same eight additions, here -5, -4, -3, -1, +1, +3,
+4 and +5. A step off the board lands on the border, so it needs no check.
"""

from collections.abc import Iterable, Iterator

from minesweeper.engine.cells import Cell
from minesweeper.engine.position import Position

Spot = int

_BORDER = "\n"


class Spots:
    """A position's symbols by spot, and the conversions between spots and cells."""

    def __init__(self, position: Position) -> None:
        # From a spot to the one below it.
        self.stride = position.cols + 1
        # The spot of the cell (0, 0).
        self._first = self.stride + 1

        margin = _BORDER * self._first
        self.text = (margin + _BORDER.join(position.lines) + margin).encode()

        # What to add to a spot to reach each of its neighbours.
        up, down = -self.stride, self.stride
        self.around = (up - 1, up, up + 1, -1, 1, down - 1, down, down + 1)

    def spot(self, cell: Cell) -> Spot:
        """The spot of a cell."""
        row, col = cell
        return self._first + row * self.stride + col

    def cell(self, spot: Spot) -> Cell:
        """The row and column of a spot."""
        return divmod(spot - self._first, self.stride)

    def cells(self, spots: Iterable[Spot]) -> list[Cell]:
        """The row and column of each spot."""
        return [self.cell(spot) for spot in spots]


def find_all(by_spot: bytes | bytearray, value: int) -> Iterator[Spot]:
    """The spots whose byte has this value, in order."""
    spot = by_spot.find(value)
    while spot >= 0:
        yield spot
        spot = by_spot.find(value, spot + 1)
