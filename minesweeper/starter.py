"""Minesweeper: write the seven functions that the game runs on.

    msweep lab check FILE    marks your work, and shows what to mend
    msweep lab play FILE     plays the game on your functions

A grid is a list of rows, and a row is a list of blocks: grid[row][col], both counted
from 0. A grid need not be square. Only reveal may change one.

Leave Block and the two helpers as they are. Give each helper of your own a docstring,
write names in snake_case, and print nothing: the marker reports on these too.
Keep the seven functions in this one file. A file that imports minesweeper gets no marks.
Put code that prints or asks for input under  if __name__ == "__main__":  at the end.
To try the examples below:  python -m doctest FILE
"""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass
class Block:
    is_mine: bool = False
    flagged: bool = False
    revealed: bool = False
    mines_around: int = 0  # how many of its neighbours are mines; a mine has this too


Grid = list[list[Block]]


# Two helpers, ready to use.


def neighbours(grid: Grid, row: int, col: int) -> list[tuple[int, int]]:
    """The (row, col) of the up to eight blocks around a block, row by row.

    >>> neighbours(make_grid("... ..."), 0, 0)
    [(0, 1), (1, 0), (1, 1)]
    """
    return [
        (r, c)
        for r in (row - 1, row, row + 1)
        for c in (col - 1, col, col + 1)
        if (r, c) != (row, col) and 0 <= r < len(grid) and 0 <= c < len(grid[0])
    ]


def make_grid(text: str) -> Grid:
    """A grid from a picture, with spaces or line breaks between its rows.

        .  safe      x  safe and flagged      o  safe and revealed
        *  a mine    F  a flagged mine        @  a revealed mine

    >>> make_grid("o* ..")[0][0]
    Block(is_mine=False, flagged=False, revealed=True, mines_around=1)
    """
    grid = [[Block(s in "*F@", s in "xF", s in "o@") for s in line] for line in text.split()]
    for row, line in enumerate(grid):
        for col, block in enumerate(line):
            if block.is_mine:
                for r, c in neighbours(grid, row, col):
                    grid[r][c].mines_around += 1
    return grid


# Your seven functions.


def block_status(block: Block, finished: bool) -> str:
    """What a block shows.

    Once the game is finished, a flagged mine is "MINE_CORRECT", and any other mine is
    "MINE_WRONG". In every other case a flagged block is "FLAGGED", a revealed one is
    "M_0" to "M_8" by its mines_around, and the rest are "HIDDEN".

    >>> block_status(Block(revealed=True, mines_around=3), False)
    'M_3'
    >>> block_status(Block(is_mine=True), True)
    'MINE_WRONG'
    """
    raise NotImplementedError


def fisher_yates(items: list[object], random: Callable[[], float]) -> None:
    """Shuffle a list of n items in place, and return nothing.

    For each i from 0 to n - 2, swap item i with item i + int(random() * (n - i)).
    Each call of random() gives a number from 0 up to, but never, 1. Use no other chance.

    >>> items = ["a", "b", "c"]
    >>> fisher_yates(items, lambda: 0.5)
    >>> items
    ['b', 'c', 'a']
    """
    raise NotImplementedError


def available_flags(grid: Grid) -> int:
    """The number of mines less the number of flags, right or wrong. It can be below 0.

    >>> available_flags(make_grid("F** x.."))
    1
    """
    raise NotImplementedError


def count_mines_around(grid: Grid, row: int, col: int) -> int:
    """How many of a block's neighbours are mines: 0 to 8.

    Count from is_mine. The game fills in mines_around with this, so that is not set yet.

    >>> count_mines_around(make_grid("*.* .*."), 1, 1)
    2
    """
    raise NotImplementedError


def has_unflagged_mines(grid: Grid) -> bool:
    """True if some mine has no flag on it, else False.

    >>> has_unflagged_mines(make_grid("*x"))
    True
    """
    raise NotImplementedError


def has_revealed_mine(grid: Grid) -> bool:
    """True if some mine is revealed, else False.

    >>> has_revealed_mine(make_grid("*o"))
    False
    """
    raise NotImplementedError


def reveal(grid: Grid, row: int, col: int) -> None:
    """The flood fill. It returns nothing.

    A block that is revealed or flagged is left as it is. Any other becomes revealed; then,
    if it is no mine and has no mine around it, each neighbour is revealed the same way.

    >>> grid = make_grid("...*")
    >>> reveal(grid, 0, 0)
    >>> [block.revealed for block in grid[0]]
    [True, True, True, False]
    """
    raise NotImplementedError
