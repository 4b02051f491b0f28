"""The flood fill that plays.

By definition a reveal opens a cell and, if that is a *blank* (safe, with no mine around), reveals each
neighbour. This gets the same result without recursion, and a stretch of a row at a time: a run of blanks
opens together with the cell at each end, and the stretches above and below it are put on a stack.
"""

import re

from minesweeper.engine.cells import Run
from minesweeper.engine.grid import FLAG, MARK, OPEN, Grid, table

BLANK = bytes([0, MARK])  # closed and unflagged, too: a flag stops the flood, even a wrong one
BLANKS = re.compile(b"[%b]+" % BLANK)
_OPENABLE = re.compile(b"[\x00-%b]+" % re.escape(bytes([FLAG - 1])))  # neither FLAG nor OPEN is set
_OPENED = table(lambda cell: cell if cell & FLAG else cell | OPEN)


def flood(grid: Grid, row: int, col: int) -> list[Run]:
    """Reveal a cell, and return the runs of cells that opened."""
    cell = grid[row][col]
    if cell & (OPEN | FLAG):
        return []
    if cell not in BLANK:
        grid[row][col] |= OPEN
        return [(row, col, col + 1)]

    opened: list[Run] = []
    stack = [(row, col, col + 1)]
    while stack:
        row, start, stop = stack.pop()
        line = grid[row]
        if not _OPENABLE.search(line, start, stop):  # as in the stretch that the flood came from
            continue
        start, stop = _widen(line, max(start, 0), min(stop, len(line)))
        for blanks in BLANKS.finditer(line, start, stop):
            for next_row in (row - 1, row + 1):
                if 0 <= next_row < len(grid):
                    stack.append((next_row, blanks.start() - 1, blanks.end() + 1))
        opened += [(row, run.start(), run.end()) for run in _OPENABLE.finditer(line, start, stop)]
        line[start:stop] = line[start:stop].translate(_OPENED)
    return opened


def _widen(line: bytearray, start: int, stop: int) -> tuple[int, int]:
    """Where a stretch ends in a blank, take in the rest of those blanks and one cell more."""
    if line[start] in BLANK:
        start = max(len(line[:start].rstrip(BLANK)) - 1, 0)
    if blanks := BLANKS.match(line, stop - 1):
        stop = min(blanks.end() + 1, len(line))
    return start, stop
