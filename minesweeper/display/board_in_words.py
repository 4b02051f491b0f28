"""The board in words, for ``look``, ``row``, ``col``, ``frontier`` and ``--speak``."""

from collections.abc import Collection, Iterable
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
from minesweeper.referee.match import flags_needed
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
    """What a cell shows, a tally of its neighbours, and what each of those shows."""
    row, col = cell
    symbol = seen_line(game, row)[col]
    here = f"{_name(cell)} is {_word(game, symbol)}."
    around = _symbols_around(game, cell)
    if not around:
        return here
    each = ", ".join(f"{direction} {_word(game, seen)}" for direction, seen in around.items())
    return f"{here} Around it: {_tally(around.values())}. {each.capitalize()}."


def _symbols_around(game: Game, cell: Cell) -> dict[str, str]:
    """What each neighbour of a cell shows, by its direction, such as "up left"."""
    row, col = cell
    around = {}
    for direction, (down, right) in _DIRECTIONS.items():
        is_on_board = 0 <= row + down < game.level.rows and 0 <= col + right < game.level.cols
        if is_on_board:
            around[direction] = seen_line(game, row + down)[col + right]
    return around


def _tally(symbols: Collection[str]) -> str:
    """Such as ``3 closed, 1 flagged, 4 open``."""
    closed = sum(symbol in (CLOSED, MARK, MINE) for symbol in symbols)
    flagged = sum(symbol in (FLAG, WRONG_FLAG) for symbol in symbols)
    return f"{closed} closed, {flagged} flagged, {len(symbols) - closed - flagged} open"


def describe_row(game: Game, row: int) -> str:
    return f"Row {row}: {_describe_line(game, seen_line(game, row), 'column')}."


def describe_column(game: Game, col: int) -> str:
    symbols = (seen_line(game, row)[col] for row in range(game.level.rows))
    return f"Column {col}: {_describe_line(game, symbols, 'row')}."


def _describe_line(game: Game, symbols: Iterable[str], noun: str) -> str:
    """A row or a column in words, such as ``columns 0 to 2 are blank; column 3 is 1``.

    ``noun`` is what a place along it is called: "column" or "row".
    """
    parts = []
    first = 0
    for symbol, alike in groupby(symbols):
        last = first + len(list(alike)) - 1
        verb = "is" if first == last else "are"
        parts.append(f"{_span(noun, first, last)} {verb} {_word(game, symbol)}")
        first = last + 1
    return "; ".join(parts)


def describe_frontier(board: Board, near: Cell, decided_first: bool, in_full: bool) -> str:
    """A line for each number that has a cell left to open, or too many flags.

    Those closest to ``near`` come first, but ``decided_first`` puts ahead of them the numbers
    that decide a cell by themselves. Only the first few are told, unless ``in_full``.
    """
    numbers = sorted({*board.frontier(), *board.overflagged()})
    if not numbers:
        return "No open number has a closed neighbour without a flag."

    numbers.sort(key=lambda cell: distance(cell, near))
    if decided_first:
        # False sorts before True, and a sort keeps the order of equals.
        numbers.sort(key=lambda cell: _is_undecided(board, cell))

    told = numbers if in_full else numbers[:_MOST_NUMBERS_TOLD]
    lines = [_describe_number(board, cell) for cell in told]
    if len(told) < len(numbers):
        more = count(len(numbers) - len(told), "more number")
        lines.append(f"And {more}; 'frontier all' tells every one.")
    return "\n".join(lines)


def _is_undecided(board: Board, cell: Cell) -> bool:
    """Whether the number in a cell needs flags on some of its closed neighbours, but not all."""
    return 0 < flags_needed(board, cell) < len(board.closed_around(*cell))


def _describe_number(board: Board, cell: Cell) -> str:
    """A sentence on what the number in a cell says about its closed neighbours."""
    name = name_number(board.mines_around(*cell), cell)
    needed = flags_needed(board, cell)
    closed = board.closed_around(*cell)
    if needed < 0:
        return f"{name.capitalize()} has {count(-needed, 'flag')} too many."
    if needed == 0:
        return f"{they_are(closed, is_mine=False)}, if the flags of {name} are right."
    if needed == len(closed):
        return f"{they_are(closed, is_mine=True)}: {name} needs {needed} more."
    return f"{name.capitalize()} needs {needed} of {listing(closed)}."


def describe_change(game: Game, changed: Cells) -> str:
    """What the cells that changed show: one by one if they are few, or else summed up."""
    symbols = game.board.symbols(changed)
    if len(changed) > _MOST_CELLS_TOLD:
        return _sum_up_change(changed, symbols)
    sentences = []
    for cell, symbol in zip(changed, symbols, strict=True):
        sentences.append(f"{_name(cell)} is {_WORDS.get(symbol, symbol)}.")
    return " ".join(sentences)


def _sum_up_change(changed: Cells, symbols: str) -> str:
    """How many cells changed, and where. ``symbols`` is what each of them shows."""
    rows, cols = changed.extent
    extent = f"{_span('row', rows[0], rows[-1])} and {_span('column', cols[0], cols[-1])}"
    still_closed = sum(symbols.count(symbol) for symbol in CLOSED_SYMBOLS)
    opened = len(symbols) - still_closed
    if opened == 0:
        return f"{count(len(symbols), 'cell')} changed, in {extent}."
    numbered = opened - symbols.count(BLANK) - symbols.count(EXPLODED)
    and_flagged = f" and {symbols.count(FLAG):,} flagged" if FLAG in symbols else ""
    return (
        f"{count(opened, 'cell')} opened{and_flagged}, in {extent}, "
        f"with {count(numbered, 'number')} among them."
    )


def describe_progress(game: Game) -> str:
    return f"{count(game.safe_left, 'safe cell')} and {count(game.flags_left, 'flag')} left."


def _name(cell: Cell) -> str:
    row, col = cell
    return f"Row {row} column {col}"


def _word(game: Game, symbol: str) -> str:
    """How a symbol is said, such as "flagged" for F. A number is said as it is."""
    words = _FINAL_WORDS if is_uncovered(game) else _WORDS
    return words.get(symbol, symbol)


def _span(noun: str, first: int, last: int) -> str:
    """Such as ``row 3``, or ``rows 3 to 5``."""
    return f"{noun} {first}" if first == last else f"{noun}s {first} to {last}"
