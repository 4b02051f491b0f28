"""From a seed and a first cell to a layout. Seeds are promised: this must never deal differently."""

from collections.abc import Callable
from random import Random, SystemRandom

from minesweeper.engine.cells import Cell, neighbours
from minesweeper.engine.layout import Layout
from minesweeper.engine.levels import Level
from minesweeper.engine.shuffle import Shuffle, fisher_yates
from minesweeper.engine.words import MAX_DIGITS

FIRST_RULES = ("open", "safe", "any")
SEEDS: int = 10**MAX_DIGITS  # every JSON reader holds a number below this exactly

Dealer = Callable[[Level, int, str, Cell], Layout]


def fresh_seed(digits: int = 8) -> int:
    return SystemRandom().randrange(10 ** (digits - 1), 10**digits)


def seed_after(seed: int, steps: int) -> int:
    """Seeds count up, and go on from 0 after the greatest."""
    return (seed + steps) % SEEDS


def spared_cells(level: Level, first: str, cell: Cell) -> list[Cell]:
    """The cells that get no mine, in row-major order."""
    if first == "any":
        return []
    block = sorted([cell, *neighbours(level.rows, level.cols, *cell)])
    mines_fit = level.mines <= level.rows * level.cols - len(block)
    return block if first == "open" and mines_fit else [cell]


def deal(level: Level, seed: int, first: str, cell: Cell, shuffle: Shuffle = fisher_yates) -> Layout:
    """Shuffle the mines over the eligible cells."""
    spared = spared_cells(level, first, cell)
    eligible = level.rows * level.cols - len(spared)
    cells = bytearray(b"*" * level.mines + b"." * (eligible - level.mines))
    shuffle(cells, Random(seed).random)
    for row, col in spared:
        cells.insert(row * level.cols + col, ord("."))
    return Layout.fold(cells.decode(), level.cols)
