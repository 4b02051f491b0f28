"""The rule that digits must make sense, whatever the form of the file.

Beside mines, a digit is a safe cell that counts the mines around it; a 0 may also just mean "safe". With no
mine, a grid of 0s and 1s has a mine at each 1. Any other digit then counts mines that cannot be seen.
"""

import re
from collections.abc import Sequence

from minesweeper.engine.board import Board
from minesweeper.engine.cells import Cell
from minesweeper.engine.layout import Layout
from minesweeper.storage.layouts.rows import EMPTY, IF_SYMBOL, Fault, FoundBoard


def layout_of(found: FoundBoard) -> tuple[Layout, list[str]]:
    """Where the mines are, and any notice of how that was decided."""
    rows = found.rows
    if is_binary(rows):
        return _mines_at("1", rows), ["has only 0s and 1s, so each 1 is read as a mine."]
    layout, wrong = _mines_at("*", rows), wrong_digit(rows)
    if wrong is None:
        return layout, []
    digit = rows[wrong[0]][wrong[1]]
    if not layout.mines:
        raise Fault(
            found.line,
            f"the board has digits, such as the {digit} at {wrong}, but no mine; {IF_SYMBOL}",
        )
    return layout, [
        f"has a {digit} at {wrong} that disagrees with the mines around it; it is played as a safe cell."
    ]


def is_binary(rows: Sequence[str]) -> bool:
    return {"1"} <= set("".join(rows)) <= {"0", "1", EMPTY}


def wrong_digit(rows: Sequence[str], zeros_too: bool = False) -> Cell | None:
    """The first digit that miscounts the mines around it. ``zeros_too`` takes other safe cells for 0."""
    board = Board.of(_mines_at("*", rows))
    for row, line in enumerate(rows):
        counts = board.uncovered_line(row).replace(".", "0")
        for digit in re.finditer("[^*]" if zeros_too else "[1-9]", line):
            if (digit[0] if digit[0].isdigit() else "0") != counts[digit.start()]:
                return row, digit.start()
    return None


def _mines_at(symbol: str, rows: Sequence[str]) -> Layout:
    plain = str.maketrans(
        {other: "*" if other == symbol else "." for other in f"*{EMPTY}0123456789"}
    )
    return Layout(tuple(row.translate(plain) for row in rows))
