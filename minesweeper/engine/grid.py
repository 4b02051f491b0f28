"""The cells of a board, packed so that a million of them are quick. No other file knows how.

A row is a bytearray, and a cell is one byte of it. The low four bits count the mines around the cell, and the
high four say what it is. So ``translate`` can change a whole run of cells in one call, and a regular
expression can find one.
"""

import re
from collections.abc import Callable, Sequence
from copy import copy

from minesweeper.engine.cells import Cell, Run

_AROUND = 0b0000_1111
_MINE = 0b0001_0000
_MARK = 0b0010_0000
_FLAG = 0b0100_0000
_OPEN = 0b1000_0000  # a mark stays beneath it, so that undo brings the mark back
_SIGNS = {"#": 0, "?": _MARK, "F": _FLAG}


def _table(change: Callable[[int], int]) -> bytes:
    """A table with which ``translate`` applies a function to each cell of a row."""
    return bytes(map(change, range(256)))


def _symbol(cell: int) -> int:
    if cell & _OPEN:
        return ord("@" if cell & _MINE else str(min(cell & _AROUND, 8) or "."))
    return ord("F" if cell & _FLAG else "?" if cell & _MARK else "#")


def _uncovered_symbol(cell: int) -> int:
    if cell & _FLAG:
        return ord("F" if cell & _MINE else "x")
    return ord("*") if (cell & _MINE) and not (cell & _OPEN) else _symbol(cell | _OPEN)


_SYMBOLS = _table(_symbol)
_UNCOVERED_SYMBOLS = _table(_uncovered_symbol)
_OPENED = _table(lambda cell: cell if cell & _FLAG else cell | _OPEN)
_CLOSED = _table(lambda cell: cell & ~_OPEN)
_ONE_FOR_A_MINE = _table(lambda symbol: symbol == ord("*"))
_ONE_IF_CAN_OPEN = _table(lambda cell: not (cell & (_OPEN | _FLAG)))
_ONE_IF_NUMBER = _table(lambda cell: (cell & (_OPEN | _MINE)) == _OPEN)
_CLOSED_BLANK = bytes([0, _MARK])
_CLOSED_BLANKS = re.compile(b"[%b]+" % _CLOSED_BLANK)
_CAN_OPEN = re.compile(
    b"[\x00-%b]+" % re.escape(bytes([_FLAG - 1]))
)  # neither _FLAG nor _OPEN is set


class CellGrid:
    """It trusts its caller to name only cells that are on the board."""

    def __init__(self, lines: Sequence[str]) -> None:
        """From rows of ``*`` and ``.``, with every cell closed."""
        self.rows, self.cols = len(lines), len(lines[0])
        self._lines = _count_mines(lines)

    def copy(self) -> "CellGrid":
        twin = copy(self)
        twin._lines = list(map(bytearray, self._lines))
        return twin

    def is_mine(self, row: int, col: int) -> bool:
        return bool(self._lines[row][col] & _MINE)

    def mines_around(self, row: int, col: int) -> int:
        return self._lines[row][col] & _AROUND

    def is_blank(self, row: int, col: int) -> bool:
        """Whether a cell is safe, with no mine around it."""
        return not (self._lines[row][col] & (_MINE | _AROUND))

    def can_open(self, row: int, col: int) -> bool:
        """Whether a cell is closed and has no flag."""
        return not (self._lines[row][col] & (_OPEN | _FLAG))

    def closed_blanks(self, row: int, start: int, stop: int) -> list[Run]:
        """The runs of unflagged, closed blanks that overlap a run. Each is whole, however far it reaches."""
        line = self._lines[row]
        if line[start] in _CLOSED_BLANK:
            start = len(line[:start].rstrip(_CLOSED_BLANK))
        if last := _CLOSED_BLANKS.match(line, stop - 1):
            stop = last.end()
        return [
            (row, found.start(), found.end())
            for found in _CLOSED_BLANKS.finditer(line, start, stop)
        ]

    def any_can_open(self, row: int, start: int, stop: int) -> bool:
        return _CAN_OPEN.search(self._lines[row], start, stop) is not None

    def frontier(self, row: int, start: int, stop: int) -> list[Cell]:
        """The open, safe cells of a run that have a neighbour which can open."""
        left, closed = max(start - 1, 0), 0
        for line in self._lines[max(row - 1, 0) : row + 2]:  # as integers, a byte to a cell
            closed |= int.from_bytes(line[left : stop + 1].translate(_ONE_IF_CAN_OPEN), "little")
        numbers = int.from_bytes(self._lines[row][left:stop].translate(_ONE_IF_NUMBER), "little")
        found = (numbers & ((closed << 8) | closed | (closed >> 8))).to_bytes(stop - left, "little")
        return [(row, col) for col in range(start, stop) if found[col - left]]

    def open_cell(self, row: int, col: int) -> None:
        self._lines[row][col] |= _OPEN

    def open_run(self, row: int, start: int, stop: int) -> list[Run]:
        """Open all of a run that can open. Returns those cells."""
        line = self._lines[row]
        opened = [
            (row, found.start(), found.end()) for found in _CAN_OPEN.finditer(line, start, stop)
        ]
        line[start:stop] = line[start:stop].translate(_OPENED)
        return opened

    def close_run(self, row: int, start: int, stop: int) -> None:
        line = self._lines[row]
        line[start:stop] = line[start:stop].translate(_CLOSED)

    def put_sign(self, row: int, col: int, sign: str) -> None:
        """Make a closed cell show ``F``, ``?`` or ``#``."""
        line = self._lines[row]
        line[col] = (line[col] & ~(_FLAG | _MARK)) | _SIGNS[sign]

    def symbol(self, row: int, col: int) -> str:
        """What the player sees in a cell."""
        return chr(_SYMBOLS[self._lines[row][col]])

    def symbols(self, row: int, start: int, stop: int) -> str:
        """What the player sees in a run."""
        return self._lines[row][start:stop].translate(_SYMBOLS).decode()

    def uncovered_symbols(self, row: int) -> str:
        """A row with every safe cell open, ``*`` for an unflagged mine and ``x`` for a wrong flag."""
        return self._lines[row].translate(_UNCOVERED_SYMBOLS).decode()


def _count_mines(lines: Sequence[str]) -> list[bytearray]:
    """Pack the rows, with the mines around each cell counted.

    A row is read as one big integer, a byte to a cell. Adding the rows above and below, then adding that
    sum shifted a cell to each side, counts every 3x3 block at once; no count is large enough to carry.
    """
    cols = len(lines[0])
    on_board = (1 << (8 * cols)) - 1
    mines = [
        0,
        *(int.from_bytes(line.encode().translate(_ONE_FOR_A_MINE), "big") for line in lines),
        0,
    ]
    packed = []
    for above, row, below in zip(mines, mines[1:], mines[2:], strict=False):
        columns = above + row + below
        around = ((columns << 8) + columns + (columns >> 8) - row) & on_board
        packed.append(bytearray((around + row * _MINE).to_bytes(cols, "big")))
    return packed
