"""The one check that rows make a board, for callers' text and for files alike."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from minesweeper.engine.errors import MinesweeperError, check_type
from minesweeper.engine.levels import MAX_SIDE


class Flaw(Enum):
    """What can be wrong with a row."""

    STRANGE_SYMBOL = auto()
    # The row is not as wide as the first.
    UNEVEN_WIDTH = auto()
    # The row is empty, too wide, or one row too many.
    BAD_SIZE = auto()


class BadRow(NamedTuple):
    """The place of a row among the rows, from 0, its flaw, and its strange symbol if it has one."""

    place: int
    flaw: Flaw
    symbol: str = ""


def find_bad_row(rows: Sequence[Sequence[str]], symbols: Iterable[str]) -> BadRow | None:
    """The first row that keeps these from being a board of the given symbols, if there is one.

    A row is a string, or a list of the fields that a file gave for its cells.
    """
    allowed = set(symbols)
    for place, row in enumerate(rows):
        if not allowed.issuperset(row):
            strange = next(cell for cell in row if cell not in allowed)
            return BadRow(place, Flaw.STRANGE_SYMBOL, strange)
        if len(row) != len(rows[0]):
            return BadRow(place, Flaw.UNEVEN_WIDTH)
        if not row or len(row) > MAX_SIDE or place >= MAX_SIDE:
            return BadRow(place, Flaw.BAD_SIZE)
    return None


def bare_rows(text: str | Iterable[str], symbols: str) -> list[str]:
    """The rows of a caller's text, or of a list. Refused unless they are a board of the symbols."""
    check_type("the rows", text, str, Iterable)
    if not isinstance(text, str):
        given = list(text)
        for row in given:
            check_type("a row", row, str)
        text = "\n".join(given)
    rows = [line.strip() for line in text.strip().splitlines()]
    if not rows:
        raise MinesweeperError("bad_arguments", f"there are no rows: write rows of {symbols}")
    bad = find_bad_row(rows, symbols)
    if bad is None:
        return rows
    if bad.flaw is Flaw.STRANGE_SYMBOL:
        cause = f"has {bad.symbol!a}: use only {symbols}"
    elif bad.flaw is Flaw.UNEVEN_WIDTH:
        cause = f"is {len(rows[bad.place])} wide, not {len(rows[0])}"
    else:
        cause = f"is past the limit of {MAX_SIDE} rows and columns"
    raise MinesweeperError("bad_arguments", f"row {bad.place} {cause}")
