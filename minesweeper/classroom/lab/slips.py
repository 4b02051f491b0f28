"""The usual slips, each written as the wrong function that it leads to.

A slip is named only if the student's function gives the very same answers, to every call that was tried.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from minesweeper.classroom.lab.answers import available_flags, block_status, blocks
from minesweeper.classroom.starter import Block, Grid, neighbours
from minesweeper.classroom.students.calls import Answer, Call, perform
from minesweeper.engine.cells import Cell
from minesweeper.engine.shuffle import fisher_yates

Around = Callable[[Grid, int, int], list[Cell]]
Function = Callable[..., Any]

MIXED_UP = (
    "rows and columns are mixed up: use grid[row][col], len(grid) rows and len(grid[0]) columns"
)
NO_BASE_CASE = (
    "a base case is missing: return if the block is revealed, and reveal it before its neighbours"
)
IGNORES_RANDOM = (
    "the random that is passed in is not called: write random(), and use no other chance"
)
_BIASED = "the shuffle is biased: j must be i + int(random() * (n - i)), "
_MINE_STATUS = "a safe block is given a mine's status: test is_mine as well as finished"
_EARLY = "the loop returns too soon: say False only after every block has been seen"


def _around(keep: Callable[[Grid, int, int], bool]) -> Around:
    ways = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
    return lambda grid, row, col: [
        (row + d, col + r) for d, r in ways if keep(grid, row + d, col + r)
    ]


_WRONG_NEIGHBOURS: list[tuple[str, Around]] = [
    (
        "a negative index wraps around to the far side: test that row and col are at least 0",
        _around(lambda grid, r, c: r < len(grid) and c < len(grid[0])),
    ),
    (
        "a neighbour is off the board: test row and col against all four edges",
        _around(lambda grid, r, c: True),
    ),
    (MIXED_UP, _around(lambda grid, r, c: 0 <= r < len(grid[0]) and 0 <= c < len(grid))),
    (MIXED_UP, _around(lambda grid, r, c: 0 <= r < len(grid) and 0 <= c < len(grid))),
    (
        "only four neighbours are used: a block has eight, with the diagonals",
        lambda grid, row, col: [
            (r, c) for r, c in neighbours(grid, row, col) if r == row or c == col
        ],
    ),
]


def _count(grid: Grid, row: int, col: int, around: Around) -> int:
    return sum(grid[r][c].is_mine for r, c in around(grid, row, col))


def _fill(
    grid: Grid,
    row: int,
    col: int,
    around: Around = neighbours,
    skips: Callable[[Block], bool] = lambda block: block.revealed or block.flagged,
    stops: Callable[[Block], bool] = lambda block: block.is_mine or block.mines_around > 0,
) -> None:
    block = grid[row][col]
    if not skips(block):
        block.revealed = True
        for cell in [] if stops(block) else around(grid, row, col):
            _fill(grid, *cell, around, skips, stops)


def _swaps(items: list[int], random: Callable[[], float], choose: Function, spare: int = 1) -> None:
    for i in range(len(items) - spare):
        j = choose(i, len(items), random())
        items[i], items[j] = items[j], items[i]


def _swaps_downward(items: list[int], random: Callable[[], float]) -> None:
    for i in range(len(items) - 1, 0, -1):
        j = int(random() * (i + 1))
        items[i], items[j] = items[j], items[i]


SLIPS: dict[str, list[tuple[str, Function]]] = {
    "block_status": [
        (_MINE_STATUS, lambda block, done: block_status(replace(block, is_mine=True), done)),
        (
            _MINE_STATUS,
            lambda b, done: block_status(replace(b, is_mine=b.is_mine or b.flagged), done),
        ),
        (
            _MINE_STATUS,
            lambda b, done: (
                "MINE_WRONG" if done and b.flagged != b.is_mine else block_status(b, done)
            ),
        ),
        (
            "the mines never show: once the game is finished, a mine comes before all else",
            lambda block, done: block_status(block, False),
        ),
        (
            "a mine is given away before the game is finished",
            lambda block, done: block_status(block, True),
        ),
    ],
    "fisher_yates": [
        (_BIASED + "not any index", partial(_swaps, choose=lambda i, n, x: int(x * n), spare=0)),
        (_BIASED + "not any index", partial(_swaps, choose=lambda i, n, x: int(x * n))),
        (
            _BIASED + "so an item can stay",
            partial(_swaps, choose=lambda i, n, x: i + 1 + int(x * (n - i - 1))),
        ),
        (
            _BIASED + "so it can be the last",
            partial(_swaps, choose=lambda i, n, x: i + int(x * (n - i - 1))),
        ),
        ("the swaps go down from the end: go up from i = 0", _swaps_downward),
        (
            "the list is left as it was: swap its items in place",
            lambda items, random: fisher_yates(items[:], random),
        ),
    ],
    "available_flags": [
        (
            "wrong flags are left uncounted: a flag on a safe block is used up too",
            lambda grid: sum(block.is_mine and not block.flagged for block in blocks(grid)),
        ),
        ("the result is kept from going below 0", lambda grid: max(available_flags(grid), 0)),
        ("it is flags less mines, the wrong way round", lambda grid: -available_flags(grid)),
    ],
    "count_mines_around": [
        *((slip, partial(_count, around=around)) for slip, around in _WRONG_NEIGHBOURS),
        (MIXED_UP, lambda grid, row, col: _count(grid, col, row, neighbours)),
        (MIXED_UP, partial(_count, around=lambda *place: [(c, r) for r, c in neighbours(*place)])),
        (
            "the block itself is counted: only its neighbours count",
            lambda grid, row, col: _count(grid, row, col, neighbours) + grid[row][col].is_mine,
        ),
    ],
    "has_unflagged_mines": [
        *(
            ("the win is judged from the count of flags: a flag may be on a safe block", wrong)
            for wrong in (
                lambda grid: available_flags(grid) > 0,
                lambda grid: available_flags(grid) != 0,
            )
        ),
        (_EARLY, lambda grid: grid[0][0].is_mine and not grid[0][0].flagged),
    ],
    "has_revealed_mine": [
        (
            "a revealed safe block is taken for a mine",
            lambda grid: any(block.revealed for block in blocks(grid)),
        ),
        (
            "a mine is counted though it is not revealed",
            lambda grid: any(block.is_mine for block in blocks(grid)),
        ),
        (_EARLY, lambda grid: grid[0][0].is_mine and grid[0][0].revealed),
    ],
    "reveal": [
        *((slip, partial(_fill, around=around)) for slip, around in _WRONG_NEIGHBOURS),
        (MIXED_UP, lambda grid, row, col: _fill(grid, col, row)),
        (NO_BASE_CASE, partial(_fill, skips=lambda block: block.flagged)),
        (
            "the flood goes through flags: return if the block is flagged",
            partial(_fill, skips=lambda b: b.revealed),
        ),
        (
            "the flood goes on from a mine: a mine opens alone, even with no mine around it",
            partial(_fill, stops=lambda block: block.mines_around > 0),
        ),
        (
            "a base case is missing: the flood must stop at a number",
            partial(_fill, stops=lambda b: b.is_mine),
        ),
        (
            "a number or a mine is left closed: reveal the block before testing it",
            partial(_fill, skips=lambda b: b.revealed or b.flagged or b.mines_around > 0),
        ),
        (
            "a number or a mine is left closed: reveal the block before testing it",
            partial(
                _fill, skips=lambda b: b.revealed or b.flagged or b.is_mine or b.mines_around > 0
            ),
        ),
        (
            "nothing is revealed: block.revealed = True is missing, or is never reached",
            lambda grid, row, col: None,
        ),
        (
            "there is no flood: a blank block reveals its neighbours",
            partial(_fill, stops=lambda block: True),
        ),
    ],
}


def attempt(function: Function, call: Call) -> Answer:
    try:
        return perform(function, call)
    except (IndexError, RecursionError) as error:
        return Answer(kind=type(error).__name__)


def matching_slip(task: str, seen: Sequence[tuple[Call, Answer]]) -> str:
    """The slip that gives every one of these answers, if there is just one such."""
    if task == "fisher_yates" and all(
        given.ignored_random for call, given in seen if call.size > 1
    ):
        return IGNORES_RANDOM
    slips = {
        slip
        for slip, wrong in SLIPS[task]
        if all(attempt(wrong, call).same(given) for call, given in seen)
    }
    return slips.pop() if len(slips) == 1 else ""
