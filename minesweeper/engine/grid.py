"""How a board is held: a row is a bytearray, and a cell is one byte of it.

The low four bits of the byte count the mines around the cell; the high four are below. With a cell in a
byte, ``translate`` and ``re`` can work on a whole stretch of a row at once, which is what makes a board
of a million cells quick.
"""

from collections.abc import Callable, Sequence

AROUND = 0b0000_1111
MINE = 0b0001_0000
MARK = 0b0010_0000
FLAG = 0b0100_0000
OPEN = 0b1000_0000  # a mark stays beneath it, so that undo brings the mark back

Grid = list[bytearray]


def table(change: Callable[[int], int]) -> bytes:
    """A table with which ``translate`` applies a function to each cell of a row."""
    return bytes(map(change, range(256)))


def _symbol(cell: int) -> int:
    if cell & OPEN:
        return ord("@" if cell & MINE else str(min(cell & AROUND, 8) or "."))
    return ord("F" if cell & FLAG else "?" if cell & MARK else "#")


def _uncovered_symbol(cell: int) -> int:
    if cell & FLAG:
        return ord("F" if cell & MINE else "x")
    return ord("*") if cell & MINE and not cell & OPEN else _symbol(cell | OPEN)


SYMBOLS = table(_symbol)
UNCOVERED_SYMBOLS = table(_uncovered_symbol)
_ONE_FOR_A_MINE = table(lambda symbol: symbol == ord("*"))


def make_grid(lines: Sequence[str]) -> Grid:
    """The closed cells for rows of ``*`` and ``.``, with the mines around each counted.

    A row is read as one big integer, a byte to a cell. Adding the rows above and below, then adding that
    sum shifted a cell to each side, counts every 3x3 block at once; no count is large enough to carry.
    """
    cols = len(lines[0])
    on_board = (1 << 8 * cols) - 1
    mines = [0, *(int.from_bytes(line.encode().translate(_ONE_FOR_A_MINE), "big") for line in lines), 0]
    grid = []
    for above, row, below in zip(mines, mines[1:], mines[2:], strict=False):
        columns = above + row + below
        around = ((columns << 8) + columns + (columns >> 8) - row) & on_board
        grid.append(bytearray((around + row * MINE).to_bytes(cols, "big")))
    return grid
