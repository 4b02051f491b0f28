"""Three ways to write the flood fill. The demo shows this source as it runs, so keep its lines short."""

from collections import deque

from minesweeper.classroom.starter import Grid, neighbours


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
