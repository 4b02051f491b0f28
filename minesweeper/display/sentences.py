"""The board in words, for ``look``, ``row``, ``col``, ``frontier`` and ``--speak``."""

from collections.abc import Iterable
from itertools import groupby

from minesweeper.display.status import is_uncovered, seen_line
from minesweeper.engine.board import Board
from minesweeper.engine.cells import Cell, Cells, distance
from minesweeper.engine.game import Game
from minesweeper.engine.symbols import (
    BLANK,
    CLOSED,
    CLOSED_SYMBOLS,
    EXPLODED,
    FLAG,
    MARK,
    MINE,
    WRONG_FLAG,
)
from minesweeper.referee.shortcuts import flags_needed
from minesweeper.words import count, listing, name_number, they_are

# More changed cells than this are summed up.
_MOST_CELLS_TOLD = 8
_MOST_NUMBERS_TOLD = 8

# A number needs no word: it is said as it is shown.
_WORDS = {
    CLOSED: "closed",
    BLANK: "blank",
    FLAG: "flagged",
    MARK: "marked",
    EXPLODED: "an opened mine",
}
_FINAL_WORDS = _WORDS | {FLAG: "a flagged mine", MINE: "a mine", WRONG_FLAG: "wrongly flagged"}
_DIRECTIONS = {
    "up left": (-1, -1),
    "up": (-1, 0),
    "up right": (-1, 1),
    "left": (0, -1),
    "right": (0, 1),
    "down left": (1, -1),
    "down": (1, 0),
    "down right": (1, 1),
}


def describe_cell(game: Game, cell: Cell) -> str:
    row, col = cell
    here = f"{_name(cell)} is {_word(game, seen_line(game, row)[col])}."
    around = {}
    for direction, (down, right) in _DIRECTIONS.items():
        if 0 <= row + down < game.level.rows and 0 <= col + right < game.level.cols:
            around[direction] = seen_line(game, row + down)[col + right]
    if not around:
        return here
    closed = sum(symbol in (CLOSED, MARK, MINE) for symbol in around.values())
    flagged = sum(symbol in (FLAG, WRONG_FLAG) for symbol in around.values())
    counts = f"{closed} closed, {flagged} flagged, {len(around) - closed - flagged} open"
    each = ", ".join(f"{direction} {_word(game, symbol)}" for direction, symbol in around.items())
    return f"{here} Around it: {counts}. {each.capitalize()}."


def describe_row(game: Game, row: int) -> str:
    return f"Row {row}: {_describe_line(game, seen_line(game, row), 'column')}."


def describe_column(game: Game, col: int) -> str:
    symbols = (seen_line(game, row)[col] for row in range(game.level.rows))
    return f"Column {col}: {_describe_line(game, symbols, 'row')}."


def _describe_line(game: Game, symbols: Iterable[str], noun: str) -> str:
    """The cells of a row or a column, with neighbours that look alike told together."""
    parts = []
    first = 0
    for symbol, alike in groupby(symbols):
        last = first + len(list(alike)) - 1
        verb = "is" if first == last else "are"
        parts.append(f"{_span(noun, first, last)} {verb} {_word(game, symbol)}")
        first = last + 1
    return "; ".join(parts)


def describe_frontier(board: Board, near: Cell, decided_first: bool, in_full: bool) -> str:
    """A line for each number that has a cell left to open, or too many flags, the nearest first."""
    numbers = sorted({*board.frontier(), *board.overflagged()})
    if not numbers:
        return "No open number has a closed neighbour without a flag."
    numbers.sort(key=lambda number: distance(number, near))
    if decided_first:
        numbers.sort(key=lambda number: _is_undecided(board, number))
    told = numbers if in_full else numbers[:_MOST_NUMBERS_TOLD]
    lines = [_describe_number(board, number) for number in told]
    if len(told) < len(numbers):
        more = count(len(numbers) - len(told), "more number")
        lines.append(f"And {more}; 'frontier all' tells every one.")
    return "\n".join(lines)


def _is_undecided(board: Board, number: Cell) -> bool:
    """Whether a number by itself leaves open which of its closed neighbours are mines."""
    return 0 < flags_needed(board, number) < len(board.closed_around(*number))


def _describe_number(board: Board, number: Cell) -> str:
    name = name_number(board.mines_around(*number), number)
    needed = flags_needed(board, number)
    closed = board.closed_around(*number)
    if needed < 0:
        return f"{name.capitalize()} has {count(-needed, 'flag')} too many."
    if needed == 0:
        return f"{they_are(closed, is_mine=False)}, if the flags of {name} are right."
    if needed == len(closed):
        return f"{they_are(closed, is_mine=True)}: {name} needs {needed} more."
    return f"{name.capitalize()} needs {needed} of {listing(closed)}."


def describe_change(game: Game, changed: Cells) -> str:
    """What some cells show now: each of a few, or the extent of many."""
    symbols = game.board.symbols(changed)
    if len(changed) <= _MOST_CELLS_TOLD:
        shown = zip(changed, symbols, strict=True)
        return " ".join(f"{_name(cell)} is {_WORDS.get(symbol, symbol)}." for cell, symbol in shown)
    rows, cols = changed.extent
    extent = f"{_span('row', rows[0], rows[-1])} and {_span('column', cols[0], cols[-1])}"
    opened = len(symbols) - sum(symbols.count(symbol) for symbol in CLOSED_SYMBOLS)
    if opened == 0:
        return f"{count(len(symbols), 'cell')} changed, in {extent}."
    numbers = count(opened - symbols.count(BLANK) - symbols.count(EXPLODED), "number")
    flagged = f" and {symbols.count(FLAG):,} flagged" if FLAG in symbols else ""
    return f"{count(opened, 'cell')} opened{flagged}, in {extent}, with {numbers} among them."


def describe_progress(game: Game) -> str:
    return f"{count(game.safe_left, 'safe cell')} and {count(game.flags_left, 'flag')} left."


def _name(cell: Cell) -> str:
    row, col = cell
    return f"Row {row} column {col}"


def _word(game: Game, symbol: str) -> str:
    words = _FINAL_WORDS if is_uncovered(game) else _WORDS
    return words.get(symbol, symbol)


def _span(noun: str, first: int, last: int) -> str:
    return f"{noun} {first}" if first == last else f"{noun}s {first} to {last}"
