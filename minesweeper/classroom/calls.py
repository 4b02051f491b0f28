"""One call of one of the seven functions, made the same way on a student's function and on ours.

A call holds its grid as a picture: rows of text, in the symbols of the starter's ``make_grid``.
That is how a grid travels to a student's process, and how a report shows it.
"""

from collections.abc import Callable, Sequence
from itertools import cycle
from typing import Any, NamedTuple

from minesweeper.classroom.faults import Fault, Kind
from minesweeper.engine.board import Board
from minesweeper.engine.symbols import CLOSED_SYMBOLS, FLAG, MINE, POSITION_SYMBOLS, SAFE
from minesweeper.starter import Block, Grid, make_grid
from minesweeper.text import escape

Picture = Sequence[str]

KEY = "Safe: . closed  x flagged  o revealed.  Mines: * closed  F flagged  @ revealed"

TASKS = (
    "block_status",
    "fisher_yates",
    "available_flags",
    "count_mines_around",
    "has_unflagged_mines",
    "has_revealed_mine",
    "reveal",
)
# What the handout defines besides those.
GIVEN = ("Block", "Grid", "neighbours", "make_grid")
_ITEMS_SHOWN = 12
_LONGEST_VALUE = 200


def _symbol(is_mine: bool, flagged: bool, revealed: bool) -> str:
    """A cell's symbol in a picture, as ``KEY`` lists them."""
    if revealed:
        return "@" if is_mine else "o"
    if flagged:
        return "F" if is_mine else "x"
    return "*" if is_mine else "."


# A picture's symbol, by what the layout has in a cell and what the player sees there.
_SYMBOLS = {
    (laid, seen): _symbol(laid == MINE, seen == FLAG, seen not in CLOSED_SYMBOLS)
    for laid in (MINE, SAFE)
    for seen in POSITION_SYMBOLS
}


def picture_of_board(board: Board) -> list[str]:
    """A board as rows of text that show both its mines and its moves: ``["oo*", "x.F"]``."""
    position_rows = str(board).split()
    picture = []
    for laid_row, seen_row in zip(board.layout, position_rows, strict=True):
        symbols = [_SYMBOLS[laid, seen] for laid, seen in zip(laid_row, seen_row, strict=True)]
        picture.append("".join(symbols))
    return picture


def picture_of_grid(grid: Grid) -> list[str]:
    """A grid as rows of text that show both its mines and its moves: ``["oo*", "x.F"]``."""
    picture = []
    for row in grid:
        symbols = [_symbol(block.is_mine, block.flagged, block.revealed) for block in row]
        picture.append("".join(symbols))
    return picture


class Call(NamedTuple):
    """The name of one of the seven functions, and the arguments to give it."""

    task: str
    picture: Picture = ()
    # The row and column, if the function takes them. For block_status, which block to give it.
    cell: tuple[int, ...] = ()
    finished: bool = False
    # For fisher_yates: the items are 0 to size - 1, and random() gives the draws in turn.
    size: int = 0
    draws: Sequence[float] = ()

    def __str__(self) -> str:
        """The call as a student would write it, such as ``reveal(grid, 2, 3)``."""
        if self.task == "fisher_yates":
            items = list(range(min(self.size, _ITEMS_SHOWN)))
            more = "..." if self.size > _ITEMS_SHOWN else ""
            return f"fisher_yates({items}{more}, random)"
        if not self.cell:
            return f"{self.task}(grid)"
        row, col = self.cell
        if self.task == "block_status":
            return f"block_status(grid[{row}][{col}], {self.finished})"
        return f"{self.task}(grid, {row}, {col})"


class Answer(NamedTuple):
    """What came of a call."""

    # The repr of the result, so that 1 is not True. For fisher_yates, of the items afterwards.
    value: str = ""
    # For reveal: the grid afterwards.
    picture: Picture = ()
    # Whether the function changed something that it should only read.
    changed_grid: bool = False
    ignored_random: bool = False
    # What stopped the call, if anything did. Only its kind is judged.
    fault: Fault | None = None

    # The rest helps to explain an answer, and has no part in judging it.
    # The start of what the call printed.
    printed: str = ""
    # The student's functions that ran.
    called: Sequence[str] = ()

    @property
    def fault_kind(self) -> Kind | None:
        return self.fault.kind if self.fault else None

    def same(self, other: "Answer") -> bool:
        """Whether two answers agree in all that is judged."""
        return (
            self.value == other.value
            and self.picture == other.picture
            and self.changed_grid == other.changed_grid
            and self.ignored_random == other.ignored_random
            and self.fault_kind is other.fault_kind
        )


def perform(
    function: Callable[..., Any],
    call: Call,
    copy_block: Callable[[Block], Block] = lambda block: block,
) -> Answer:
    """Call a function with the arguments in ``call``, and return what came of it.

    ``copy_block`` turns each of our blocks into one of the student's class.
    """
    if call.task == "fisher_yates":
        return _perform_shuffle(function, call)

    grid = [[copy_block(block) for block in line] for line in _grid_for(call)]
    fields_before = _read_only_fields(grid, call.task)
    result = function(*_arguments(call, grid))

    # Reveal is judged by the grid that it leaves, and the others by what they return.
    is_reveal = call.task == "reveal"
    value = "" if is_reveal else _shown(result)
    try:
        changed_grid = _read_only_fields(grid, call.task) != fields_before
        picture = tuple(picture_of_grid(grid)) if is_reveal else ()
    except (AttributeError, TypeError):
        # The function has put something other than blocks into the grid.
        return Answer(value, changed_grid=True)
    return Answer(value, picture, changed_grid)


def _arguments(call: Call, grid: Grid) -> tuple[object, ...]:
    """What to pass: a block for block_status, or else the grid and any row and column."""
    if call.task == "block_status":
        row, col = call.cell
        return grid[row][col], call.finished
    return grid, *call.cell


def _grid_for(call: Call) -> Grid:
    """A new grid of blocks, made from the call's picture."""
    grid = make_grid(" ".join(call.picture))
    if call.task == "count_mines_around":
        # Wipe the counts, or the function could just read its answer from the block.
        for line in grid:
            for block in line:
                block.mines_around = 0
    return grid


def _shown(result: object) -> str:
    """The start of a result's repr, safe to print."""
    if isinstance(result, str):
        # This gives a plain str, so that a member of a str enum counts as its text.
        result = "".join(result)
    return escape(repr(result)[:_LONGEST_VALUE])


def _perform_shuffle(function: Callable[..., Any], call: Call) -> Answer:
    """Have a function shuffle [0, 1, 2, ...], with a ``random`` that gives the call's draws."""
    items = list(range(call.size))
    # The draws never run out, so a draw too many does no harm. The 0.5 is in case there are none.
    draws = cycle([*call.draws, 0.5])
    has_drawn = False

    def random() -> float:
        nonlocal has_drawn
        has_drawn = True
        return next(draws)

    function(items, random)
    needs_a_draw = call.size > 1
    return Answer(repr(items), ignored_random=needs_a_draw and not has_drawn)


def _read_only_fields(grid: Grid, task: str) -> list[list[object]]:
    """The fields of each block that a task must not change. Only reveal may set ``revealed``."""
    names = ["is_mine", "flagged", "mines_around"]
    if task != "reveal":
        names.append("revealed")
    # A tuple for each block would not fit a student's memory on the largest board.
    return [[getattr(block, name) for block in line for name in names] for line in grid]
