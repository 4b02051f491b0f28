"""Cells, their neighbours, and sets of cells."""

from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import islice
from operator import index
from typing import SupportsIndex, TypeVar

from minesweeper.engine.errors import MinesweeperError

T = TypeVar("T")

# A row and a column, counted from 0 at the top left.
Cell = tuple[int, int]
# The same from a caller, who may use any integer type, such as NumPy's.
AnyCell = tuple[SupportsIndex, SupportsIndex]

_TOO_LONG_TO_SHOW = 10**15
_CELLS_SHOWN = 8


def neighbours(rows: int, cols: int, row: int, col: int) -> list[Cell]:
    """The up to eight cells around a cell, row by row."""
    return [
        (r, c)
        for r in range(max(row - 1, 0), min(row + 2, rows))
        for c in range(max(col - 1, 0), min(col + 2, cols))
        if (r, c) != (row, col)
    ]


def distance(one: Cell, other: Cell) -> int:
    """The square of the distance between two cells, which is enough to tell which is nearer."""
    return (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2


def check_cell(rows: int, cols: int, row: SupportsIndex, col: SupportsIndex) -> Cell:
    """Return the cell, or refuse it if it is off the board. A negative index never wraps around."""
    try:
        row, col = index(row), index(col)
    except TypeError:
        given = f"{type(row).__name__} and {type(col).__name__}"
        cause = f"a row and a column are whole numbers, not {given}"
        raise MinesweeperError("bad_arguments", cause) from None
    if not 0 <= row < rows:
        raise _off_the_board("row", row, rows)
    if not 0 <= col < cols:
        raise _off_the_board("column", col, cols)
    return row, col


def check_pair(rows: int, cols: int, cell: AnyCell) -> Cell:
    """Like ``check_cell``, for a cell that comes as one value, which may be no pair at all."""
    try:
        row, col = cell
    except (TypeError, ValueError):
        cause = f"a cell is a pair (row, col), not this {type(cell).__name__}"
        raise MinesweeperError("bad_arguments", cause) from None
    return check_cell(rows, cols, row, col)


def _off_the_board(axis: str, value: int, size: int) -> MinesweeperError:
    name = f"{axis} {value}" if abs(value) < _TOO_LONG_TO_SHOW else f"that {axis}"
    cause = f"{name} is off the board ({axis}s are 0 to {size - 1})"
    return MinesweeperError("out_of_range", cause)


# A run is cells side by side in one row: its row, first column, and the column after its last.
Run = tuple[int, int, int]


class Cells(Set[Cell]):
    """A read-only set of cells, which are listed row by row.

    Inside, they are kept as runs, so that a flood of a million cells stays small.
    """

    __slots__ = ("_members", "runs")

    def __init__(self, runs: Sequence[Run] = ()) -> None:
        self.runs = runs
        self._members: frozenset[Cell] | None = None

    @classmethod
    def of(cls, cells: Iterable[Cell]) -> "Cells":
        """The set of these cells, which must all be different."""
        return cls([(row, col, col + 1) for row, col in cells])

    @classmethod
    def join(cls, sets: Iterable["Cells"]) -> "Cells":
        """The cells of several sets. Overlaps are not merged: a shared cell comes twice."""
        return cls([run for cells in sets for run in cells.runs])

    @classmethod
    def _from_iterable(cls, items: Iterable[T]) -> frozenset[T]:
        """``Set`` calls this to make the result of ``&``, ``|`` and ``-``."""
        return frozenset(items)

    @property
    def extent(self) -> tuple[range, range]:
        """The rows and the columns of the smallest rectangle that holds all these cells."""
        rows, starts, stops = zip(*self.runs, strict=True)
        return range(min(rows), max(rows) + 1), range(min(starts), max(stops))

    def within(self, rows: range, cols: range) -> Iterator[Cell]:
        """Those of these cells that are in a rectangle."""
        for row, start, stop in self.runs:
            if row in rows:
                for col in range(max(start, cols.start), min(stop, cols.stop)):
                    yield row, col

    def __iter__(self) -> Iterator[Cell]:
        for row, start, stop in sorted(self.runs):
            for col in range(start, stop):
                yield row, col

    def __len__(self) -> int:
        total = 0
        for _, start, stop in self.runs:
            total += stop - start
        return total

    def __bool__(self) -> bool:
        return bool(self.runs)

    def __contains__(self, cell: object) -> bool:
        if self._members is None:
            self._members = frozenset(self)
        return cell in self._members

    def __repr__(self) -> str:
        shown = [str(cell) for cell in islice(self, _CELLS_SHOWN)]
        if len(self) > _CELLS_SHOWN:
            shown.append(f"... {len(self):,} cells in all")
        return "{" + ", ".join(shown) + "}"
