"""The usual slips, each written as the wrong function that it leads to.

A slip is named only if the student's function gives the very same answers, on every call tried.
Its advice must be true of any code that acts so. A function that does nothing is not here, for
example, because too many different slips lead to it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from minesweeper.classroom.calls import Answer, Call, perform
from minesweeper.classroom.cases import available_flags, block_status, blocks
from minesweeper.classroom.faults import fault_of
from minesweeper.engine.cells import Cell
from minesweeper.starter import Block, Grid, neighbours

Function = Callable[..., Any]
Neighbours = Callable[[Grid, int, int], list[Cell]]


class Slip(NamedTuple):
    """A wrong function, and what to tell a student whose function acts like it."""

    # Words to follow "Probably".
    advice: str
    function: Function


# The slips for each of the seven functions. The rest of this module fills it.
SLIPS: dict[str, list[Slip]] = defaultdict(list)


def matching_slip(task: str, answers: Iterable[tuple[Call, Answer]]) -> str:
    """The advice for the known slip that acts just like a student's function, or "" if unsure.

    ``answers`` are calls, each with the answer that the student's function gave.
    """
    matching = SLIPS[task]
    for call, answer in answers:
        matching = [slip for slip in matching if attempt(slip.function, call).same(answer)]
        if not matching:
            return ""
    # Several slips may match. That is good enough only if they all give the same advice.
    distinct_advice = {slip.advice for slip in matching}
    return distinct_advice.pop() if len(distinct_advice) == 1 else ""


def attempt(function: Function, call: Call) -> Answer:
    """Call a wrong function, which may run off the board or recurse for ever."""
    try:
        return perform(function, call)
    except (IndexError, RecursionError) as error:
        return Answer(fault=fault_of(error))


def _add(task: str, advice: str, *functions: Function) -> None:
    """Add the wrong functions that get one piece of advice."""
    SLIPS[task] += [Slip(advice, function) for function in functions]


def _every_block_a_mine(block: Block, finished: bool) -> str:
    """A wrong block_status, which takes every block for a mine."""
    return block_status(replace(block, is_mine=True), finished)


def _every_flag_a_mine(block: Block, finished: bool) -> str:
    """A wrong block_status, which takes every flagged block for a mine."""
    return block_status(replace(block, is_mine=block.is_mine or block.flagged), finished)


def _wrong_flag_a_wrong_mine(block: Block, finished: bool) -> str:
    """A wrong block_status, which gives MINE_WRONG for a flag on a safe block."""
    if finished and block.flagged and not block.is_mine:
        return "MINE_WRONG"
    return block_status(block, finished)


_add(
    "block_status",
    "a safe block is given a mine's status: test is_mine as well as finished",
    _every_block_a_mine,
    _every_flag_a_mine,
    _wrong_flag_a_wrong_mine,
)
_add(
    "block_status",
    "a mine is given away before the game is finished",
    lambda block, finished: block_status(block, finished=True),
)


def _shuffle(
    items: list[int],
    random: Callable[[], float],
    choices: Callable[[int, int], range],
    moves_last: bool = False,
) -> None:
    """A shuffle that swaps item i, of n, with one whose index is drawn from ``choices(i, n)``.

    The last item gets a swap of its own only with ``moves_last``.
    """
    n = len(items)
    for i in range(n if moves_last else n - 1):
        indexes = choices(i, n)
        j = indexes[int(random() * len(indexes))]
        items[i], items[j] = items[j], items[i]


def _shuffle_downward(items: list[int], random: Callable[[], float]) -> None:
    for i in range(len(items) - 1, 0, -1):
        j = int(random() * (i + 1))
        items[i], items[j] = items[j], items[i]


_add(
    "fisher_yates",
    "the shuffle is biased: j must be i + int(random() * (n - i))",
    partial(_shuffle, choices=lambda i, n: range(n)),
    partial(_shuffle, choices=lambda i, n: range(n), moves_last=True),
    partial(_shuffle, choices=lambda i, n: range(i + 1, n)),
    partial(_shuffle, choices=lambda i, n: range(i, n - 1)),
)
_add("fisher_yates", "the swaps go down from the end: go up from i = 0", _shuffle_downward)

_add(
    "available_flags",
    "wrong flags are left uncounted: a flag on a safe block is used up too",
    lambda grid: len([block for block in blocks(grid) if block.is_mine and not block.flagged]),
)
_add(
    "available_flags",
    "the result is kept from going below 0",
    lambda grid: max(available_flags(grid), 0),
)
_add(
    "available_flags",
    "the subtraction is the wrong way round: take the flags from the mines",
    lambda grid: -available_flags(grid),
)

_add(
    "has_unflagged_mines",
    "the win is judged from the count of flags: a flag may be on a safe block",
    lambda grid: available_flags(grid) > 0,
    lambda grid: available_flags(grid) != 0,
)
_add(
    "has_revealed_mine",
    "a revealed safe block is taken for a mine",
    lambda grid: any(block.revealed for block in blocks(grid)),
)
_add(
    "has_revealed_mine",
    "a mine is counted though it is not revealed",
    lambda grid: any(block.is_mine for block in blocks(grid)),
)


def _count(grid: Grid, row: int, col: int, around: Neighbours = neighbours) -> int:
    """Count the mines around a cell. ``around`` says which cells are its neighbours."""
    return len([(r, c) for r, c in around(grid, row, col) if grid[r][c].is_mine])


def _fill(
    grid: Grid,
    row: int,
    col: int,
    around: Neighbours = neighbours,
    skips: Callable[[Block], bool] = lambda block: block.revealed or block.flagged,
    stops: Callable[[Block], bool] = lambda block: block.is_mine or block.mines_around > 0,
) -> None:
    """A flood fill that is right by default. A slip passes in a wrong version of one part.

    ``around`` gives a cell's neighbours, ``skips`` says which blocks to leave as they are, and
    ``stops`` says which blocks to open without going on.
    """
    block = grid[row][col]
    if skips(block):
        return
    block.revealed = True
    if stops(block):
        return
    for r, c in around(grid, row, col):
        _fill(grid, r, c, around, skips, stops)


def _no_edges(grid: Grid, row: int, col: int) -> list[Cell]:
    """Wrong neighbours: all eight, even those off the board."""
    square = [(r, c) for r in range(row - 1, row + 2) for c in range(col - 1, col + 2)]
    square.remove((row, col))
    return square


def _only_far_edges(grid: Grid, row: int, col: int) -> list[Cell]:
    """Wrong neighbours: the bottom and right edges are tested, but -1 gets through."""
    return [(r, c) for r, c in _no_edges(grid, row, col) if r < len(grid) and c < len(grid[0])]


def _edges_swapped(grid: Grid, row: int, col: int) -> list[Cell]:
    """Wrong neighbours: rows are tested against the width, and columns against the height."""
    rows, cols = len(grid), len(grid[0])
    return [(r, c) for r, c in _no_edges(grid, row, col) if 0 <= r < cols and 0 <= c < rows]


def _edges_of_a_square(grid: Grid, row: int, col: int) -> list[Cell]:
    """Wrong neighbours: the grid is taken to be as wide as it is high."""
    side = len(grid)
    return [(r, c) for r, c in _no_edges(grid, row, col) if 0 <= r < side and 0 <= c < side]


def _no_diagonals(grid: Grid, row: int, col: int) -> list[Cell]:
    """Wrong neighbours: only the four in the same row or column."""
    return [(r, c) for r, c in neighbours(grid, row, col) if r == row or c == col]


def _column_first(grid: Grid, row: int, col: int) -> list[Cell]:
    """Wrong neighbours: each is given as (col, row)."""
    return [(c, r) for r, c in neighbours(grid, row, col)]


def _with_itself(grid: Grid, row: int, col: int) -> list[Cell]:
    """Wrong neighbours: the cell itself is among them."""
    return [*neighbours(grid, row, col), (row, col)]


def _add_wrong_neighbours(advice: str, around: Neighbours) -> None:
    """Add a slip for both of the functions that look at neighbours."""
    _add("count_mines_around", advice, partial(_count, around=around))
    _add("reveal", advice, partial(_fill, around=around))


_MIXED_UP = (
    "rows and columns are mixed up: use grid[row][col], len(grid) rows and len(grid[0]) columns"
)
_add_wrong_neighbours(_MIXED_UP, _edges_swapped)
_add_wrong_neighbours(_MIXED_UP, _edges_of_a_square)
_add_wrong_neighbours(
    "a negative index wraps around to the far side: test that row and col are at least 0",
    _only_far_edges,
)
_add_wrong_neighbours(
    "a neighbour is off the board: test row and col against all four edges", _no_edges
)
_add_wrong_neighbours(
    "only four neighbours are used: a block has eight, with the diagonals", _no_diagonals
)

_add(
    "count_mines_around",
    _MIXED_UP,
    lambda grid, row, col: _count(grid, col, row),
    partial(_count, around=_column_first),
)
_add(
    "count_mines_around",
    "the block itself is counted: only its neighbours count",
    partial(_count, around=_with_itself),
)


def _skips_numbers_too(block: Block) -> bool:
    return block.revealed or block.flagged or block.mines_around > 0


_add("reveal", _MIXED_UP, lambda grid, row, col: _fill(grid, col, row))
_add(
    "reveal",
    "the flood goes round for ever: return if the block is revealed, "
    "and reveal it before its neighbours",
    partial(_fill, skips=lambda block: block.flagged),
)
_add(
    "reveal",
    "the flood goes through flags: return if the block is flagged",
    partial(_fill, skips=lambda block: block.revealed),
)
_add(
    "reveal",
    "the flood goes on from a mine: a mine opens alone, even with no mine around it",
    partial(_fill, stops=lambda block: block.mines_around > 0),
)
_add(
    "reveal",
    "the flood goes on from a number: it must stop at a block with a mine around it",
    partial(_fill, stops=lambda block: block.is_mine),
)
_add(
    "reveal",
    "a number or a mine is left closed: reveal the block before testing it",
    partial(_fill, skips=_skips_numbers_too),
    partial(_fill, skips=lambda block: _skips_numbers_too(block) or block.is_mine),
)
