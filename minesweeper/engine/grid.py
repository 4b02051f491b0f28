"""The cells of a board, packed so that a million of them are quick. No other file knows how.

A row is a bytearray, and a cell is one byte of it. The low four bits count the mines around the
cell, and the high four say what it is. So ``translate`` can change a whole run of cells in one
call, and a regular expression can find one.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from copy import copy

from minesweeper.engine import symbols
from minesweeper.engine.cells import Cell, Cells, Run

_AROUND = 0b0000_1111
_MINE = 0b0001_0000
_MARK = 0b0010_0000
_FLAG = 0b0100_0000
# A mark stays beneath an open cell, so that undo brings the mark back.
_OPEN = 0b1000_0000

_BITS_OF_SIGN = {symbols.CLOSED: 0, symbols.MARK: _MARK, symbols.FLAG: _FLAG}
_BITS_PER_CELL = 8
_as_integer = int.from_bytes


def _symbol(cell: int) -> str:
    """What the player sees in a cell."""
    if cell & _OPEN:
        if cell & _MINE:
            return symbols.EXPLODED
        # The tables below also ask about counts over 8, which no real cell has.
        mines_around = min(cell & _AROUND, 8)
        return str(mines_around) if mines_around else symbols.BLANK
    if cell & _FLAG:
        return symbols.FLAG
    if cell & _MARK:
        return symbols.MARK
    return symbols.CLOSED


def _uncovered_symbol(cell: int) -> str:
    """What a cell shows once the game is over."""
    if cell & _FLAG:
        return symbols.FLAG if cell & _MINE else symbols.WRONG_FLAG
    if cell & _MINE and not cell & _OPEN:
        return symbols.MINE
    return _symbol(cell | _OPEN)


def _is_number(cell: int) -> bool:
    """Whether a cell is open and safe."""
    return cell & (_OPEN | _MINE) == _OPEN


def _table(change: Callable[[int], int]) -> bytes:
    """A table with which ``translate`` applies a function to each byte of a row."""
    return bytes(map(change, range(256)))


_TO_SYMBOL = _table(lambda cell: ord(_symbol(cell)))
_TO_UNCOVERED_SYMBOL = _table(lambda cell: ord(_uncovered_symbol(cell)))
_NUMBER_OF = [symbols.OPENED_MINE if cell & _MINE else cell & _AROUND for cell in range(256)]
_TO_OPEN = _table(lambda cell: cell | _OPEN)
_TO_CLOSED = _table(lambda cell: cell & ~_OPEN)
_ONE_IF_MINE_SYMBOL = _table(lambda symbol: chr(symbol) == symbols.MINE)
_ONE_IF_CAN_OPEN = _table(lambda cell: not cell & (_OPEN | _FLAG))
_ONE_IF_FLAGGED = _table(lambda cell: cell & _FLAG != 0)

# A byte is compared with a limit by adding what takes it to _TOP_BIT once it is over that limit.
# These tables give that head start to open, safe cells. Any other cell gets none.
_TOP_BIT = 0b1000_0000
_OVER_NONE = _table(lambda cell: _TOP_BIT - 1 if _is_number(cell) else 0)
_OVER_ITS_NUMBER = _table(lambda cell: _TOP_BIT - 1 - (cell & _AROUND) if _is_number(cell) else 0)
_ONE_IF_TOP_BIT = _table(lambda total: total >= _TOP_BIT)
# An opened mine, which is not counted and has no limit. It keeps the rows of a block apart.
_WALL = bytes([_OPEN | _MINE])

# The two bytes that a closed blank with no flag can be, and a pattern for a run of them.
_CLOSED_BLANK = bytes([0, _MARK])
_CLOSED_BLANKS = re.compile(b"[%b]+" % _CLOSED_BLANK)
# A run of cells that can open. Neither _FLAG nor _OPEN is set in a byte that is less than _FLAG.
_CAN_OPEN = re.compile(b"[\x00-%b]+" % re.escape(bytes([_FLAG - 1])))


class CellGrid:
    """A board's cells, one byte each. Coordinates are not checked."""

    def __init__(self, lines: Sequence[str]) -> None:
        """Start from the lines of a layout, with every cell closed."""
        self.rows = len(lines)
        self.cols = len(lines[0])
        self._lines = _pack(lines)

    def copy(self) -> "CellGrid":
        twin = copy(self)
        twin._lines = [bytearray(line) for line in self._lines]
        return twin

    # One cell

    def is_mine(self, row: int, col: int) -> bool:
        return bool(self._lines[row][col] & _MINE)

    def mines_around(self, row: int, col: int) -> int:
        return self._lines[row][col] & _AROUND

    def is_blank(self, row: int, col: int) -> bool:
        """Whether a cell is safe, with no mine around it."""
        return not self._lines[row][col] & (_MINE | _AROUND)

    def can_open(self, row: int, col: int) -> bool:
        """Whether a cell is closed and has no flag."""
        return not self._lines[row][col] & (_OPEN | _FLAG)

    def symbol(self, row: int, col: int) -> str:
        """What the player sees in a cell."""
        return chr(_TO_SYMBOL[self._lines[row][col]])

    def open_cell(self, row: int, col: int) -> None:
        self._lines[row][col] |= _OPEN

    def put_sign(self, row: int, col: int, sign: str) -> None:
        """Make a closed cell show a flag, a mark or neither."""
        without_sign = self._lines[row][col] & ~(_FLAG | _MARK)
        self._lines[row][col] = without_sign | _BITS_OF_SIGN[sign]

    # Many cells

    def line(self, row: int) -> str:
        """What the player sees in a row."""
        return self._lines[row].translate(_TO_SYMBOL).decode()

    def uncovered_line(self, row: int) -> str:
        """What a row shows once the game is over."""
        return self._lines[row].translate(_TO_UNCOVERED_SYMBOL).decode()

    def symbols(self, cells: Cells) -> str:
        """What the player sees in some cells, in their order."""
        runs = [self._lines[row][start:stop] for row, start, stop in sorted(cells.runs)]
        return b"".join(runs).translate(_TO_SYMBOL).decode()

    def numbers(self, cells: Cells) -> list[tuple[int, int, int]]:
        """The row, column and number of each of some open cells."""
        numbers = []
        for row, start, stop in sorted(cells.runs):
            line = self._lines[row]
            for col in range(start, stop):
                numbers.append((row, col, _NUMBER_OF[line[col]]))
        return numbers

    def close(self, cells: Cells) -> None:
        for row, start, stop in cells.runs:
            line = self._lines[row]
            line[start:stop] = line[start:stop].translate(_TO_CLOSED)

    def flood(self, row: int, col: int) -> Cells:
        """Open what ``flood_by_recursion`` would open, and return those cells.

        A list of what is waiting does the recursion's job, and it holds runs, not single cells.
        These are the neighbours of a run of three blanks:

            a a a a a      the run above, which waits
            e . . . e      the blanks, and the cell at each end, which open now
            b b b b b      the run below, which waits
        """
        if not self.can_open(row, col):
            return Cells()
        if not self.is_blank(row, col):
            self.open_cell(row, col)
            return Cells([(row, col, col + 1)])

        opened: list[Run] = []
        waiting = [(row, col, col + 1)]
        while waiting:
            row, start, stop = waiting.pop()
            if not _CAN_OPEN.search(self._lines[row], start, stop):
                continue
            for first_blank, past_blanks in self._closed_blanks(row, start, stop):
                left = first_blank - 1 if first_blank > 0 else 0
                right = past_blanks + 1 if past_blanks < self.cols else self.cols
                opened += self._open_run(row, left, right)
                if row > 0:
                    waiting.append((row - 1, left, right))
                if row < self.rows - 1:
                    waiting.append((row + 1, left, right))
            # What is left of the run is numbers, where the flood stops.
            opened += self._open_run(row, start, stop)
        return Cells(sorted(opened))

    def flood_all(self) -> Iterator[Cells]:
        """Flood from each blank that is still closed, and yield what each flood opens."""
        for row in range(self.rows):
            for col, _ in self._closed_blanks(row, 0, self.cols):
                # An earlier flood may have come round to this blank meanwhile.
                if self.can_open(row, col):
                    yield self.flood(row, col)

    def _closed_blanks(self, row: int, start: int, stop: int) -> list[tuple[int, int]]:
        """The start and stop of each run of closed blanks that overlaps the given run.

        Each is given whole, however far it reaches to the left or right. That widens the flood.
        """
        line = self._lines[row]
        if line[start] in _CLOSED_BLANK:
            start = len(line[:start].rstrip(_CLOSED_BLANK))
        blanks_at_end = _CLOSED_BLANKS.match(line, stop - 1)
        if blanks_at_end:
            stop = blanks_at_end.end()
        return [found.span() for found in _CLOSED_BLANKS.finditer(line, start, stop)]

    def _open_run(self, row: int, start: int, stop: int) -> list[Run]:
        """Open the cells of a run that can open, and return them."""
        line = self._lines[row]
        opened = []
        while found := _CAN_OPEN.search(line, start, stop):
            left, right = found.span()
            line[left:right] = line[left:right].translate(_TO_OPEN)
            opened.append((row, left, right))
            start = right
        return opened

    def numbers_beside_closed(self, near: Cells | None) -> list[Cell]:
        return self._numbers_over(_OVER_NONE, _ONE_IF_CAN_OPEN, near)

    def numbers_with_too_many_flags(self, near: Cells | None) -> list[Cell]:
        return self._numbers_over(_OVER_ITS_NUMBER, _ONE_IF_FLAGGED, near)

    def _numbers_over(self, limit: bytes, counted: bytes, near: Cells | None) -> list[Cell]:
        """The open, safe cells with more ``counted`` neighbours than their ``limit``, row by row.

        With ``near``, only those that are among these cells or beside one.
        """
        runs = [(row, 0, self.cols) for row in range(self.rows)] if near is None else near.runs
        found = set()
        for row, start, stop in runs:
            top = row - 2 if row > 2 else 0
            left = start - 2 if start > 2 else 0
            block = []
            for line in self._lines[top : row + 3]:
                block.append(line[left : stop + 2])
            for down, across in _over_limit(block, limit, counted):
                # The rim of the block is there only to be counted.
                if abs(top + down - row) <= 1 and start - 1 <= left + across <= stop:
                    found.add((top + down, left + across))
        return sorted(found)


def _over_limit(lines: list[bytearray], limit: bytes, counted: bytes) -> list[Cell]:
    """The cells of a block that have more ``counted`` neighbours in it than their ``limit``.

    The whole block is read as one big integer. As in ``_pack``, adding it to itself, shifted,
    counts the neighbours of all its cells at once.
    """
    block = _WALL.join(lines)
    width = len(lines[0]) + 1
    bits_per_row = _BITS_PER_CELL * width
    ones = _as_integer(block.translate(counted), "little")
    in_column = (ones << bits_per_row) + ones + (ones >> bits_per_row)
    around = (in_column << _BITS_PER_CELL) + in_column + (in_column >> _BITS_PER_CELL)
    sums = around + _as_integer(block.translate(limit), "little")
    # The shifts have made the sums up to a row and a cell longer than the block.
    is_over = sums.to_bytes(len(block) + width + 1, "little").translate(_ONE_IF_TOP_BIT)
    found = []
    place = -1
    while (place := is_over.find(1, place + 1)) >= 0:
        found.append(divmod(place, width))
    return found


def _pack(lines: Sequence[str]) -> list[bytearray]:
    """Pack the lines of a layout, with the mines around each cell counted.

    A row is read as one big integer, a byte to a cell. Adding the rows above and below, then
    adding that sum shifted a cell to each side, counts every 3x3 block at once. No count is large
    enough to carry into the next byte.
    """
    cols = len(lines[0])
    on_board = (1 << _BITS_PER_CELL * cols) - 1
    mines = [_as_integer(line.encode().translate(_ONE_IF_MINE_SYMBOL), "little") for line in lines]
    packed = []
    for row, in_row in enumerate(mines):
        in_column = sum(mines[max(row - 1, 0) : row + 2])
        in_block = (in_column << _BITS_PER_CELL) + in_column + (in_column >> _BITS_PER_CELL)
        around = (in_block - in_row) & on_board
        packed.append(bytearray((around + in_row * _MINE).to_bytes(cols, "little")))
    return packed
