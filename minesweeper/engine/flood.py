"""The flood fill: first its definition, then the same thing made fit for a million cells."""

from minesweeper.engine.cells import Cell, Run, neighbours
from minesweeper.engine.grid import CellGrid


def flood_by_recursion(grid: CellGrid, row: int, col: int) -> list[Cell]:
    """Open a cell and, if it is a blank, do the same to each neighbour. Returns the cells that opened."""
    if not grid.can_open(
        row, col
    ):  # it is open already, or flagged: even a wrong flag stops the flood
        return []
    grid.open_cell(row, col)
    opened = [(row, col)]
    if grid.is_blank(row, col):
        for neighbour in neighbours(grid.rows, grid.cols, row, col):
            opened += flood_by_recursion(grid, *neighbour)
    return opened


def flood(grid: CellGrid, row: int, col: int) -> list[Run]:
    """The fill that the game plays with. It opens what ``flood_by_recursion`` opens, and the tests say so.

    Python allows about a thousand calls at a time, so a list of what is waiting does the recursion's job.
    And it goes a run at a time, not a cell. These are the neighbours of a run of three blanks:

        a a a a a      the run above: it waits
        e . . . e      the blanks, and the cell at each end: they open now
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
        for here, start, stop in grid.closed_blanks(
            *run
        ):  # they may reach far past it: so the flood widens
            left, right = max(start - 1, 0), min(stop + 1, grid.cols)
            opened += grid.open_run(here, left, right)
            waiting += [
                (beside, left, right) for beside in (here - 1, here + 1) if 0 <= beside < grid.rows
            ]
        opened += grid.open_run(*run)  # what is left of it is numbers, where the flood stops
    return sorted(opened)
