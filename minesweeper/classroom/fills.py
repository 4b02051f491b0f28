"""The flood fill without recursion, in two ways.

The demo shows this source beside a board, so keep its lines short.
"""

from collections import deque

from minesweeper.starter import Grid, neighbours
from minesweeper.tracing.flood import reveal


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
