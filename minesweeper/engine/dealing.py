"""From a seed and a first cell to a layout. A seed must deal the same board in every release."""

from collections.abc import Callable, MutableSequence
from random import Random, SystemRandom
from typing import Any, NamedTuple

from minesweeper.engine.cells import Cell, neighbours
from minesweeper.engine.layout import Layout
from minesweeper.engine.settings import SEEDS, First, Level, Settings
from minesweeper.engine.symbols import MINE, SAFE

Shuffle = Callable[[MutableSequence[Any], Callable[[], float]], None]


def fisher_yates(items: MutableSequence[Any], random: Callable[[], float]) -> None:
    """Shuffle in place, every order equally likely. ``random()`` gives a float in [0, 1)."""
    n = len(items)
    for i in range(n - 1):
        j = i + int(random() * (n - i))
        items[i], items[j] = items[j], items[i]


# A function that places the mines for a game's settings and the first cell that is revealed.
Dealer = Callable[[Settings, Cell], Layout]


class Deal(NamedTuple):
    """A game's mines, and how it came by them."""

    layout: Layout
    # The first cell, which they were dealt for. A board from a file may name none.
    start: Cell | None = None
    # True if they are on the board from the beginning, whichever cell is revealed first.
    fixed: bool = False


def deal(settings: Settings, first_cell: Cell, shuffle: Shuffle = fisher_yates) -> Layout:
    """Shuffle the mines over all the cells but those that the first reveal spares."""
    level = settings.level
    spared = spared_cells(level, settings.first, first_cell)
    # One character for each cell. A bytearray works like a list, in an eighth of the room.
    cells = bytearray(MINE * level.mines + SAFE * (level.safe_cells - len(spared)), "ascii")
    shuffle(cells, Random(settings.seed).random)
    # The spared cells go in from first to last, so none is pushed out of place by a later one.
    for row, col in spared:
        cells.insert(row * level.cols + col, ord(SAFE))
    text = cells.decode()
    row_starts = range(0, len(text), level.cols)
    return Layout(text[start : start + level.cols] for start in row_starts)


def spared_cells(level: Level, first: First, first_cell: Cell) -> list[Cell]:
    """The cells that get no mine, row by row."""
    if first == "any":
        return []
    block = sorted([first_cell, *neighbours(level.rows, level.cols, *first_cell)])
    if first == "open" and len(block) <= level.safe_cells:
        return block
    return [first_cell]


def fresh_seed(digits: int = 8) -> int:
    return SystemRandom().randrange(10 ** (digits - 1), 10**digits)


def seed_after(seed: int, steps: int) -> int:
    """Count up from a seed. After the greatest comes 0."""
    return (seed + steps) % SEEDS
