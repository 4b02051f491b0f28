"""The board in words, for ``look``, ``row`` and ``--speak``."""

from itertools import groupby

from minesweeper.display.status import is_uncovered
from minesweeper.engine import Cell, Cells, Game, count

_LISTED = 8  # more changed cells than this are summed up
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


def cell_name(cell: Cell) -> str:
    return f"row {cell[0]} column {cell[1]}"


def describe_cell(game: Game, cell: Cell) -> str:
    row, col = cell
    around = [
        f"{direction} {_word(game, _line(game, row + down)[col + right])}"
        for (down, right), direction in _DIRECTIONS.items()
        if 0 <= row + down < game.level.rows and 0 <= col + right < game.level.cols
    ]
    here = f"{cell_name(cell).capitalize()} is {_word(game, _line(game, row)[col])}."
    return f"{here} Around it: {', '.join(around)}." if around else here


def describe_row(game: Game, row: int) -> str:
    parts, col = [], 0
    for symbol, run in groupby(_line(game, row)):
        last = col + len(list(run)) - 1
        parts.append(f"{_span('column', col, last)} {'is' if col == last else 'are'} {_word(game, symbol)}")
        col = last + 1
    return f"Row {row}: {'; '.join(parts)}."


def describe_change(game: Game, changed: Cells) -> str:
    """What some cells show now: each of a few, or the extent of many."""
    if len(changed) <= _LISTED:
        shown = {cell_name(cell).capitalize(): game.board.symbol(*cell) for cell in changed}
        return " ".join(f"{name} is {_WORDS.get(symbol, symbol)}." for name, symbol in shown.items())
    rows, starts, stops = zip(*changed.runs, strict=True)
    extent = f"{_span('row', min(rows), max(rows))} and {_span('column', min(starts), max(stops) - 1)}"
    symbols = "".join(game.board.symbols(*run) for run in changed.runs)
    if symbols[0] in "#F?":
        return f"{count(len(symbols), 'cell')} changed, in {extent}."
    numbers = len(symbols) - symbols.count(".") - symbols.count("@")
    return f"{count(len(symbols), 'cell')} opened, in {extent}, with {count(numbers, 'number')} among them."


def describe_progress(game: Game) -> str:
    return f"{count(game.safe_left, 'safe cell')} and {count(game.flags_left, 'flag')} left."


def _line(game: Game, row: int) -> str:
    return game.board.uncovered_line(row) if is_uncovered(game) else game.board.line(row)


def _word(game: Game, symbol: str) -> str:
    return (_FINAL_WORDS if is_uncovered(game) else _WORDS).get(symbol, symbol)


def _span(noun: str, first: int, last: int) -> str:
    return f"{noun} {first}" if first == last else f"{noun}s {first} to {last}"
