"""The model answers, and the 70 cases.

A case is a few calls that must all be right, so a constant answer earns nothing. Half are public
and fixed. The private half are made here, at random, in the symbols that ``public_cases`` explains.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from random import Random
from typing import Any

from minesweeper.classroom.calls import TASKS, Answer, Call, Picture, perform
from minesweeper.classroom.public_cases import PUBLIC_CASES, shuffle_call, with_symbol
from minesweeper.engine.cells import Cell
from minesweeper.engine.dealing import fisher_yates
from minesweeper.starter import Block, Grid, neighbours
from minesweeper.tracing.fills import by_stack

# A function has this many public cases, and as many private ones.
HALF = 5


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


@dataclass(frozen=True)
class Case:
    public: bool
    calls: list[Call]

    @cached_property
    def right_answers(self) -> list[Answer]:
        """The answer to each call. It is worked out once for a whole class."""
        return [expected(call) for call in self.calls]


# Each function's cases, by its name.
Cases = Mapping[str, Sequence[Case]]


def all_cases(seed: int) -> dict[str, list[Case]]:
    """Each function's cases: first the public ones, then the private ones of this seed."""
    random = Random(seed)
    cases = {}
    for task in TASKS:
        public = [Case(True, calls) for calls in PUBLIC_CASES[task]()]
        private = [Case(False, _PRIVATE[task](random)) for _ in range(HALF)]
        cases[task] = public + private
    return cases


def _random_picture(random: Random, symbols: str) -> list[str]:
    """A grid of up to 9x9 that is not square. A symbol that is listed twice is twice as likely."""
    rows, cols = random.sample(range(2, 10), 2)
    return ["".join(random.choices(symbols, k=cols)) for _ in range(rows)]


def _random_cell(random: Random, picture: Picture) -> Cell:
    return random.randrange(len(picture)), random.randrange(len(picture[0]))


def _private_block_status(random: Random) -> list[Call]:
    """Calls on each kind of block, put at one cell of a random grid, in and after the game."""
    picture = _random_picture(random, "...ooo*Fx@")
    cell = _random_cell(random, picture)
    calls = []
    for symbol in ".xo*F@":
        for finished in (False, True):
            calls.append(Call("block_status", with_symbol(picture, cell, symbol), cell, finished))
    return calls


def _private_fisher_yates(random: Random) -> list[Call]:
    calls = []
    for _ in range(2):
        draw_count = random.randint(5, 30)
        calls.append(shuffle_call([random.random() for _ in range(draw_count)]))
    return calls


def _private_available_flags(random: Random) -> list[Call]:
    mixtures = ("...o**Fx@", "..o***F", "...oFxx")
    return [Call("available_flags", _random_picture(random, symbols)) for symbols in mixtures]


def _private_count_mines_around(random: Random) -> list[Call]:
    picture = _random_picture(random, "...ooo*Fx@")
    return [Call("count_mines_around", picture, _random_cell(random, picture)) for _ in range(8)]


def _private_search(task: str, others: str, sought: str, random: Random) -> list[Call]:
    """Calls on a random grid of the symbols ``others``, and on that with one ``sought`` in it."""
    without_one = _random_picture(random, others)
    with_one = with_symbol(without_one, _random_cell(random, without_one), sought)
    return [Call(task, without_one), Call(task, with_one)]


def _private_reveal(random: Random) -> list[Call]:
    # Most of the grid is safe, so that a flood can spread.
    picture = _random_picture(random, "." * 20 + "**xF")
    start = _random_cell(random, picture)
    on_closed_safe_cell = Call("reveal", with_symbol(picture, start, "."), start)
    anywhere = [Call("reveal", picture, _random_cell(random, picture)) for _ in range(3)]
    return [on_closed_safe_cell, *anywhere]


_PRIVATE: dict[str, Callable[[Random], list[Call]]] = {
    "block_status": _private_block_status,
    "fisher_yates": _private_fisher_yates,
    "available_flags": _private_available_flags,
    "count_mines_around": _private_count_mines_around,
    "has_unflagged_mines": partial(_private_search, "has_unflagged_mines", "...oFx", "*"),
    "has_revealed_mine": partial(_private_search, "has_revealed_mine", "..oo*Fx", "@"),
    "reveal": _private_reveal,
}
