"""Cells, their neighbours, and sets of cells."""

from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import islice
from operator import index
from typing import TypeVar

from minesweeper.engine.errors import MinesweeperError

T = TypeVar("T")
Cell = tuple[int, int]  # row, col
Run = tuple[int, int, int]  # row, start, stop: cells side by side, as in a slice

_TOO_LONG_TO_SHOW = 10**15


def neighbours(rows: int, cols: int, row: int, col: int) -> list[Cell]:
    """The up to eight cells around a cell, in row-major order."""
    return [
        (r, c)
        for r in range(max(row - 1, 0), min(row + 2, rows))
        for c in range(max(col - 1, 0), min(col + 2, cols))
        if r != row or c != col
    ]


def check_cell(rows: int, cols: int, row: int, col: int) -> Cell:
    """The cell, if it is on the board. A negative index never wraps around."""
    try:
        row, col = index(row), index(col)
    except TypeError:
        given = f"{type(row).__name__} and {type(col).__name__}"
        raise MinesweeperError(
            "bad_arguments", f"a row and a column are whole numbers, not {given}"
        ) from None
    if 0 <= row < rows and 0 <= col < cols:
        return row, col
    axis, value, size = ("column", col, cols) if 0 <= row < rows else ("row", row, rows)
    name = f"{axis} {value}" if abs(value) < _TOO_LONG_TO_SHOW else f"that {axis}"
    raise MinesweeperError("out_of_range", f"{name} is off the board ({axis}s are 0 to {size - 1})")


def check_pair(rows: int, cols: int, cell: Cell) -> Cell:
    """The same for a cell that comes as one value, which may be no pair at all."""
    try:
        row, col = cell
    except (TypeError, ValueError):
        raise MinesweeperError(
            "bad_arguments", f"a cell is a pair (row, col), not this {type(cell).__name__}"
        ) from None
    return check_cell(rows, cols, row, col)


class Cells(Set[Cell]):
    """A read-only set of cells, kept as runs, so that a flood of a million cells stays small."""

    __slots__ = ("_members", "runs")

    def __init__(self, runs: Sequence[Run] = ()) -> None:
        self.runs = runs
        self._members: frozenset[Cell] | None = None

    @classmethod
    def _from_iterable(cls, items: Iterable[T]) -> frozenset[T]:
        """What the set operators return."""
        return frozenset(items)

    def __iter__(self) -> Iterator[Cell]:
        for row, start, stop in sorted(self.runs):
            for col in range(start, stop):
                yield row, col

    def __len__(self) -> int:
        return sum(stop - start for _, start, stop in self.runs)

    def __contains__(self, cell: object) -> bool:
        if self._members is None:
            self._members = frozenset(self)
        return cell in self._members

    def __repr__(self) -> str:
        more = f", ... {len(self):,} cells in all" if len(self) > 8 else ""
        return "{" + ", ".join(map(str, islice(self, 8))) + more + "}"
