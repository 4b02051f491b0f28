"""From a seed and a first cell to a layout. A seed must deal the same board in every release."""

from collections.abc import Callable
from random import Random, SystemRandom
from typing import NamedTuple

from minesweeper.engine.cells import Cell, neighbours
from minesweeper.engine.layout import Layout
from minesweeper.engine.levels import Level
from minesweeper.engine.settings import SEEDS
from minesweeper.engine.shuffle import Shuffle, fisher_yates

Dealer = Callable[[Level, int, str, Cell], Layout]  # level, seed, first rule, first cell


class Deal(NamedTuple):
    """A layout, and the first cell that it was dealt for."""

    cell: Cell
    layout: Layout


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


def deal(
    level: Level, seed: int, first: str, cell: Cell, shuffle: Shuffle = fisher_yates
) -> Layout:
    """Shuffle the mines over all the cells but those that the first reveal spares."""
    spared = spared_cells(level, first, cell)
    eligible = level.rows * level.cols - len(spared)
    cells = bytearray(
        b"*" * level.mines + b"." * (eligible - level.mines)
    )  # a list is eight times as large
    shuffle(cells, Random(seed).random)
    for row, col in spared:  # in row-major order, so each lands in its own place
        cells.insert(row * level.cols + col, ord("."))
    starts = range(0, len(cells), level.cols)
    return Layout(tuple(cells[start : start + level.cols].decode() for start in starts))
