"""The recursive flood fill, and the grid of blocks that it runs on.

The blocks and ``neighbours`` are those of the exercise, so students see the code that they would
write.
"""

from typing import cast

from minesweeper.engine.board import Board
from minesweeper.engine.symbols import CLOSED_SYMBOLS, FLAG
from minesweeper.starter import Block, Grid, neighbours


# The demo shows this source beside a board, so keep its lines short.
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
