"""The model answers."""

from collections.abc import Callable, Iterator
from typing import Any

from minesweeper.classroom.fills import by_stack
from minesweeper.classroom.starter import Block, Grid, neighbours
from minesweeper.classroom.students.calls import Answer, Call, perform
from minesweeper.engine.shuffle import fisher_yates


def blocks(grid: Grid) -> Iterator[Block]:
    """Every block of a grid, row by row."""
    return (block for line in grid for block in line)


def block_status(block: Block, finished: bool) -> str:
    if finished and block.is_mine:
        return "MINE_CORRECT" if block.flagged else "MINE_WRONG"
    if block.flagged:
        return "FLAGGED"
    if block.revealed:
        return f"M_{block.mines_around}"
    return "HIDDEN"


def available_flags(grid: Grid) -> int:
    mines = [block for block in blocks(grid) if block.is_mine]
    flags = [block for block in blocks(grid) if block.flagged]
    return len(mines) - len(flags)


def count_mines_around(grid: Grid, row: int, col: int) -> int:
    return sum(1 for r, c in neighbours(grid, row, col) if grid[r][c].is_mine)


def has_unflagged_mines(grid: Grid) -> bool:
    return any(block.is_mine and not block.flagged for block in blocks(grid))


def has_revealed_mine(grid: Grid) -> bool:
    return any(block.is_mine and block.revealed for block in blocks(grid))


ANSWERS: dict[str, Callable[..., Any]] = {
    "block_status": block_status,
    "fisher_yates": fisher_yates,
    "available_flags": available_flags,
    "count_mines_around": count_mines_around,
    "has_unflagged_mines": has_unflagged_mines,
    "has_revealed_mine": has_revealed_mine,
    "reveal": by_stack,
}


def expected(call: Call) -> Answer:
    """The right answer to a call."""
    return perform(ANSWERS[call.task], call)
