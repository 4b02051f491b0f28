"""The flood fill: first its definition, then the same thing made fit for a million cells."""

from minesweeper.engine.cells import Cell, Run, neighbours
from minesweeper.engine.grid import CellGrid


def flood_by_recursion(grid: CellGrid, row: int, col: int) -> list[Cell]:
    """Open a cell and, if it is a blank, do the same to each neighbour. Returns the cells that opened."""
    if not grid.can_open(row, col):  # it is open already, or flagged: even a wrong flag stops the flood
        return []
    grid.open_cell(row, col)
    opened = [(row, col)]
    if grid.is_blank(row, col):
        for neighbour in neighbours(grid.rows, grid.cols, row, col):
            opened += flood_by_recursion(grid, *neighbour)
    return opened


def flood(grid: CellGrid, row: int, col: int) -> list[Run]:
    """Open the same cells, which the tests check. This is the fill that the game plays with.

    Python allows about a thousand calls at a time, so a list of what is waiting does the recursion's job.
    And it goes a run at a time, not a cell. The neighbours of a run of blanks are the cell at each end, and
    the runs above and below, which are as wide as all that:

        a a a a a      the run above: it waits
        e . . . e      the blanks and their ends: they open now
        b b b b b      the run below: it waits
    """
    if not grid.can_open(row, col):
        return []
    if not grid.is_blank(row, col):
        grid.open_cell(row, col)
        return [(row, col, col + 1)]

    opened: list[Run] = []
    waiting = [(row, col, col + 1)]
    while waiting:
        run = waiting.pop()
        if not grid.any_can_open(*run):  # such as the run that the flood came from
            continue
        for row, start, stop in grid.closed_blanks(*run):
            start, stop = max(start - 1, 0), min(stop + 1, grid.cols)
            opened += grid.open_run(row, start, stop)
            waiting += [(beside, start, stop) for beside in (row - 1, row + 1) if 0 <= beside < grid.rows]
        opened += grid.open_run(*run)  # what is left of it is numbers, where the flood stops
    return sorted(opened)
