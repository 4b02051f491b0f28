"""The three flood fills that can be traced, and how one is run on a board.

The blocks and ``neighbours`` are those of the exercise, so students see the code that they would
write. The demo shows a fill's source beside a board, so each is written out in full, in short
lines.
"""

import sys
from collections import deque
from copy import copy
from typing import cast

from minesweeper.engine.board import Board
from minesweeper.engine.cells import Cell, Cells
from minesweeper.engine.symbols import CLOSED_SYMBOLS, FLAG
from minesweeper.starter import Block, Grid, neighbours
from minesweeper.tracing.events import Trace
from minesweeper.tracing.recorder import Recorder


def reveal(grid: Grid, row: int, col: int) -> None:
    block = grid[row][col]
    if block.revealed:
        return
    if block.flagged:
        return
    block.revealed = True
    if block.is_mine or block.mines_around > 0:
        return
    for r, c in neighbours(grid, row, col):
        reveal(grid, r, c)


def by_stack(grid: Grid, row: int, col: int) -> None:
    waiting = [(row, col)]
    while waiting:
        row, col = waiting.pop()
        block = grid[row][col]
        if block.revealed or block.flagged:
            continue
        block.revealed = True
        if block.is_mine or block.mines_around > 0:
            continue
        for cell in neighbours(grid, row, col):
            waiting.append(cell)


def by_queue(grid: Grid, row: int, col: int) -> None:
    waiting = deque([(row, col)])
    while waiting:
        row, col = waiting.popleft()
        block = grid[row][col]
        if block.revealed or block.flagged:
            continue
        block.revealed = True
        if block.is_mine or block.mines_around > 0:
            continue
        for cell in neighbours(grid, row, col):
            waiting.append(cell)


METHODS = {"recursive": reveal, "stack": by_stack, "queue": by_queue}


def trace_fill(board: Board, cell: Cell, method: str = "recursive", lines: bool = False) -> Trace:
    """Trace one of the ``METHODS`` from a cell. The board is left as it is.

    With ``lines``, each line of the fill's source that runs is recorded as well.
    """
    fill = METHODS[method]
    is_loop = fill is not reveal
    recorder = Recorder(
        grid_of(board), lambda code: code is fill.__code__, lines=lines, is_loop=is_loop
    )
    events, error = recorder.run(fill, cell)
    if is_loop:
        # The loop is inside one call. Its steps are the pushes and pops, not that call.
        events = [event for event in events if event.kind not in ("call", "return")]

    # These fills are correct, so an error means that one was too deep or too long.
    if isinstance(error, RecursionError):
        limit = f"which stops at about {sys.getrecursionlimit():,} calls"
        return Trace(events, method, f"The fill is too deep for Python, {limit} (RecursionError).")
    return Trace(events, method, "The fill is too long to trace in full." if error else "")


def trace_move(board: Board, cell: Cell, opened: Cells) -> Trace:
    """Trace a reveal that has just been played, on a copy where what it ``opened`` is closed."""
    before = copy(board)
    before.close(opened)
    return trace_fill(before, cell)


def block_at(board: Board, row: int, col: int) -> Block:
    """A copy of one cell of a board."""
    symbol = board.symbol(row, col)
    return Block(
        is_mine=board.is_mine(row, col),
        flagged=symbol == FLAG,
        revealed=symbol not in CLOSED_SYMBOLS,
        mines_around=board.mines_around(row, col),
    )


def grid_of(board: Board) -> Grid:
    """A grid that starts as the board stands. A fill on the grid leaves the board as it is."""
    return cast(Grid, [_LazyRow(board, row) for row in range(board.rows)])


class _LazyRow:
    """A row that makes each block on first use, so that a small fill on a huge board is cheap."""

    def __init__(self, board: Board, row: int) -> None:
        self._board = board
        self._row = row
        self._blocks: dict[int, Block] = {}

    def __len__(self) -> int:
        return self._board.cols

    def __getitem__(self, col: int) -> Block:
        if col not in self._blocks:
            self._blocks[col] = block_at(self._board, self._row, col)
        return self._blocks[col]
