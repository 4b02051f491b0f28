"""The flood fill: how one reveal opens a whole region.

This simple version is here to be read. It would fail on a large board, because Python lets calls
nest only about a thousand deep. So the game runs ``CellGrid.flood``, and the tests check that both
open the same cells.
"""

from minesweeper.engine.cells import Cell, neighbours
from minesweeper.engine.grid import CellGrid


def flood_by_recursion(grid: CellGrid, row: int, col: int) -> list[Cell]:
    """Open a cell and, if it is a blank, each neighbour likewise. Returns the cells that opened."""
    # An open cell ends the recursion. So does a flag, even a wrong one.
    if not grid.can_open(row, col):
        return []
    grid.open_cell(row, col)
    opened = [(row, col)]
    # A blank has no mine around it, so all its neighbours are safe to open.
    if grid.is_blank(row, col):
        for neighbour in neighbours(grid.rows, grid.cols, row, col):
            opened += flood_by_recursion(grid, *neighbour)
    return opened
