"""One call of one of the seven functions, made the same way on a student's function and on ours."""

from collections.abc import Callable, Sequence
from itertools import cycle
from typing import Any, NamedTuple

from minesweeper.classroom.pictures import Picture, picture_of_grid
from minesweeper.classroom.starter import Block, Grid, make_grid
from minesweeper.text import escape

TASKS = (
    "block_status",
    "fisher_yates",
    "available_flags",
    "count_mines_around",
    "has_unflagged_mines",
    "has_revealed_mine",
    "reveal",
)


class Call(NamedTuple):
    task: str
    picture: Picture = ()
    cell: tuple[int, ...] = ()  # where the function takes one; for block_status, which block
    finished: bool = False
    size: int = 0  # for fisher_yates: the items are 0 to size - 1
    draws: Sequence[float] = ()

    def __str__(self) -> str:
        if self.task == "fisher_yates":
            return f"fisher_yates({list(range(min(self.size, 12)))}{'...' if self.size > 12 else ''}, random)"
        if self.task == "block_status":
            return f"block_status(grid[{self.cell[0]}][{self.cell[1]}], {self.finished})"
        return f"{self.task}({', '.join(['grid', *map(str, self.cell)])})"


class Answer(NamedTuple):
    value: str = ""  # as its repr, so that 1 is not True; for fisher_yates, the items afterwards
    picture: Picture = ()  # for reveal: the grid afterwards
    changed_grid: bool = False  # whether it changed what it should only read
    ignored_random: bool = False
    kind: str = ""  # the name of what stopped it, such as an exception
    # The rest helps to explain an answer, and has no part in judging it.
    error: str = ""  # in words, to follow "it"
    line: int = 0  # where it stopped
    printed: str = ""  # the start of what it printed
    called: Sequence[str] = ()  # the student's functions that ran

    def same(self, other: "Answer") -> bool:
        judged = self._fields.index("error")
        return self[:judged] == other[:judged]


def perform(
    function: Callable[..., Any],
    call: Call,
    copy_block: Callable[[Block], Block] = lambda block: block,
) -> Answer:
    """``copy_block`` turns each of our blocks into one of the student's class."""
    if call.task == "fisher_yates":
        return _shuffle(function, call)
    ours = make_grid(" ".join(call.picture))
    if call.task == "count_mines_around":  # the answer must not be there to be copied
        for line in ours:
            for block in line:
                block.mines_around = 0
    grid = [list(map(copy_block, line)) for line in ours]
    reveals = call.task == "reveal"
    before = _fixed_facts(grid, reveals)
    if call.task == "block_status":
        value = function(grid[call.cell[0]][call.cell[1]], call.finished)
    else:
        value = function(grid, *call.cell)
    try:
        changed_grid = _fixed_facts(grid, reveals) != before
        picture = tuple(picture_of_grid(grid)) if reveals else ()
    except (AttributeError, TypeError):  # it is not even a grid any more
        changed_grid, picture = True, ()
    shown = repr(
        "".join(value) if isinstance(value, str) else value
    )  # a str enum counts as its text
    return Answer("" if reveals else escape(shown[:200]), picture, changed_grid)


def _shuffle(function: Callable[..., Any], call: Call) -> Answer:
    items, drawn = list(range(call.size)), False
    draws = cycle([*call.draws, 0.5])  # a draw too many does no harm

    def random() -> float:
        nonlocal drawn
        drawn = True
        return next(draws)

    function(items, random)
    return Answer(repr(items), ignored_random=call.size > 1 and not drawn)


def _fixed_facts(grid: Grid, may_reveal: bool) -> list[list[object]]:
    return [
        [(b.is_mine, b.flagged, b.mines_around, may_reveal or b.revealed) for b in line]
        for line in grid
    ]
