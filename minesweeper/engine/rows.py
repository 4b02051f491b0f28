"""Checks that rows of text make a board."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from minesweeper.engine.errors import MinesweeperError, check_type
from minesweeper.engine.levels import MAX_SIDE


class BadRow(NamedTuple):
    """The place of a row among the rows, from 0, and what is wrong with it."""

    place: int
    cause: str


def find_bad_row(rows: Sequence[str], symbols: str) -> BadRow | None:
    """The first row that keeps these from being a board of the given symbols, if there is one."""
    for place, row in enumerate(rows):
        strange = row.strip(symbols)
        if strange:
            return BadRow(place, f"has {strange[0]!a}: use only {symbols}")
        if len(row) != len(rows[0]):
            return BadRow(place, f"is {len(row)} wide, not {len(rows[0])}")
        if place >= MAX_SIDE or len(row) > MAX_SIDE:
            return BadRow(place, f"is past the limit of {MAX_SIDE} rows and columns")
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
    if bad:
        raise MinesweeperError("bad_arguments", f"row {bad.place} {bad.cause}")
    return rows
