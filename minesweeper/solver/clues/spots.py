"""A position as one string of bytes, in which a cell is an index and its neighbours are eight additions."""

from collections.abc import Iterable, Iterator

from minesweeper.engine.cells import Cell
from minesweeper.engine.position import Position

Spot = int


class Spots:
    """The rows are joined, with a border that is one newline between rows and a row of them at each end."""

    def __init__(self, position: Position) -> None:
        self.stride = stride = position.cols + 1
        border = "\n" * (stride + 1)
        self.text = "".join([border, "\n".join(position.lines), border]).encode()
        self.around = (-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1)

    def spot(self, cell: Cell) -> Spot:
        return (cell[0] + 1) * self.stride + cell[1] + 1

    def cell(self, spot: Spot) -> Cell:
        return divmod(spot - self.stride - 1, self.stride)

    def cells(self, spots: Iterable[Spot]) -> list[Cell]:
        stride = self.stride
        return [divmod(spot - stride - 1, stride) for spot in spots]


def find_all(text: bytes | bytearray, value: int) -> Iterator[Spot]:
    spot = text.find(value)
    while spot >= 0:
        yield spot
        spot = text.find(value, spot + 1)
