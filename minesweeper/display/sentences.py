"""The rules in words; and the board, for ``look``, ``row``, ``col``, ``frontier`` and ``--speak``."""

from collections.abc import Iterable
from itertools import groupby

from minesweeper.display.status import is_uncovered, seen_line
from minesweeper.engine.cells import Cell, Cells
from minesweeper.engine.game import Game
from minesweeper.engine.symbols import CLOSED_SYMBOLS
from minesweeper.referee.shortcuts import flags_needed
from minesweeper.words import count, listing

_LISTED = 8  # more changed cells than this are summed up
_NUMBERS_TOLD = 8
_WORDS = {"#": "closed", ".": "blank", "F": "flagged", "?": "marked", "@": "an opened mine"}
_FINAL_WORDS = {**_WORDS, "F": "a flagged mine", "*": "a mine", "x": "wrongly flagged"}
_DIRECTIONS = {
    (-1, -1): "up left",
    (-1, 0): "up",
    (-1, 1): "up right",
    (0, -1): "left",
    (0, 1): "right",
    (1, -1): "down left",
    (1, 0): "down",
    (1, 1): "down right",
}
RULES = """\
The goal is to open every cell that has no mine under it.
'r 3 4' opens row 3, column 4. Open a mine and you lose.

An open cell shows how many of its eight neighbours are
mines. A dot means none, and # is a cell still closed.

    0 1 2 3
0 | . 1 # # |
1 | . 1 1 # |

The 1 at (0, 1) has just one closed neighbour, so (0, 2)
is a mine. That is the one mine of the 1 at (1, 2) too,
so (0, 3) and (1, 3) are safe.

'f 0 2' puts a flag on a mine, to remind you. Then 'c'
opens all around each number that has its flags.
You win when every safe cell is open. Flagging every mine
wins too, unless the game was started with another rule."""


def describe_cell(game: Game, cell: Cell) -> str:
    row, col = cell
    here = f"{_name(cell)} is {_word(game, seen_line(game, row)[col])}."
    around = {
        direction: seen_line(game, row + down)[col + right]
        for (down, right), direction in _DIRECTIONS.items()
        if 0 <= row + down < game.level.rows and 0 <= col + right < game.level.cols
    }
    if not around:
        return here
    closed, flagged = (sum(symbol in kind for symbol in around.values()) for kind in ("#?*", "Fx"))
    counts = f"{closed} closed, {flagged} flagged, {len(around) - closed - flagged} open"
    each = ", ".join(f"{direction} {_word(game, symbol)}" for direction, symbol in around.items())
    return f"{here} Around it: {counts}. {each.capitalize()}."


def describe_row(game: Game, row: int) -> str:
    return f"Row {row}: {_describe_runs(game, seen_line(game, row), 'column')}."


def describe_column(game: Game, col: int) -> str:
    symbols = (seen_line(game, row)[col] for row in range(game.level.rows))
    return f"Column {col}: {_describe_runs(game, symbols, 'row')}."


def _describe_runs(game: Game, symbols: Iterable[str], noun: str) -> str:
    parts, first = [], 0
    for symbol, run in groupby(symbols):
        last = first + len(list(run)) - 1
        parts.append(
            f"{_span(noun, first, last)} {'is' if first == last else 'are'} {_word(game, symbol)}"
        )
        first = last + 1
    return "; ".join(parts)


def describe_frontier(game: Game, near: Cell) -> str:
    """The numbers that have a closed, unflagged neighbour, a line each, from the nearest to a cell."""
    board = game.board
    numbers = board.frontier()
    if not numbers:
        return "No open number has a closed neighbour without a flag."
    lines = []
    numbers.sort(key=lambda cell: (cell[0] - near[0]) ** 2 + (cell[1] - near[1]) ** 2)
    for cell in numbers[:_NUMBERS_TOLD]:
        needed, closed = flags_needed(board, cell), board.closed_around(*cell)
        state = f"needs {needed} of" if needed else "has its flags, and leaves"
        if needed < 0:
            state = f"has {count(-needed, 'flag')} too many, and leaves"
        lines.append(f"The {board.mines_around(*cell)} at {cell} {state} {listing(closed)}.")
    if more := len(numbers) - len(lines):
        lines.append(f"And {count(more, 'more number')}; 'frontier ROW COL' starts elsewhere.")
    return "\n".join(lines)


def describe_change(game: Game, changed: Cells) -> str:
    """What some cells show now: each of a few, or the extent of many."""
    if len(changed) <= _LISTED:
        shown = {_name(cell): game.board.symbol(*cell) for cell in changed}
        return " ".join(
            f"{name} is {_WORDS.get(symbol, symbol)}." for name, symbol in shown.items()
        )
    rows, starts, stops = zip(*changed.runs, strict=True)
    extent = (
        f"{_span('row', min(rows), max(rows))} and {_span('column', min(starts), max(stops) - 1)}"
    )
    symbols = game.board.symbols(changed)
    opened = len(symbols) - sum(map(symbols.count, CLOSED_SYMBOLS))
    if not opened:
        return f"{count(len(symbols), 'cell')} changed, in {extent}."
    numbers = count(opened - symbols.count(".") - symbols.count("@"), "number")
    flagged = f" and {symbols.count('F'):,} flagged" if "F" in symbols else ""
    return f"{count(opened, 'cell')} opened{flagged}, in {extent}, with {numbers} among them."


def describe_progress(game: Game) -> str:
    return f"{count(game.safe_left, 'safe cell')} and {count(game.flags_left, 'flag')} left."


def _name(cell: Cell) -> str:
    return f"Row {cell[0]} column {cell[1]}"


def _word(game: Game, symbol: str) -> str:
    return (_FINAL_WORDS if is_uncovered(game) else _WORDS).get(symbol, symbol)


def _span(noun: str, first: int, last: int) -> str:
    return f"{noun} {first}" if first == last else f"{noun}s {first} to {last}"
