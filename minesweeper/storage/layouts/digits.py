"""What the digits in a layout mean, whatever the form of the file.

In a grid of only 0s and 1s, each 1 is a mine. Anywhere else a digit is a safe cell that counts the
mines around it, though a 0 may also just mean "safe".
"""

import re
from collections.abc import Sequence

from minesweeper.engine.board import Board
from minesweeper.engine.cells import Cell
from minesweeper.engine.layout import Layout
from minesweeper.engine.symbols import BLANK, MINE, SAFE, SAFE_SYMBOLS
from minesweeper.storage.fields import Fault
from minesweeper.storage.layouts.board_file import EMPTY, SYMBOL_ADVICE, FoundBoard

_ALL_SAFE = str.maketrans(dict.fromkeys(SAFE_SYMBOLS + EMPTY, SAFE))
_SAFE_AS_ZERO = str.maketrans({SAFE: "0", EMPTY: "0"})
_COUNT = re.compile("[1-9]")


def layout_of(found: FoundBoard) -> tuple[Layout, list[str]]:
    """Where a board's mines are, and a notice if its digits were not plain counts."""
    if is_zeros_and_ones(found.rows):
        rows = [row.replace("1", MINE) for row in found.rows]
        return _mines_in(rows), ["has only 0s and 1s, so each 1 is read as a mine."]
    layout = _mines_in(found.rows)
    cell = first_miscount(found.rows)
    if cell is None:
        return layout, []
    row, col = cell
    digit = f"{found.rows[row][col]} at {cell}"
    if not layout.mines:
        cause = f"the board has digits, such as the {digit}, but no mine; {SYMBOL_ADVICE}"
        raise Fault(found.line, cause)
    notice = f"has a {digit} that disagrees with the mines around it; it is played as a safe cell."
    return layout, [notice]


def is_zeros_and_ones(rows: Sequence[str]) -> bool:
    """Whether a board has a 1, and nothing else but 0s and empty fields."""
    symbols = set("".join(rows))
    return "1" in symbols and symbols <= {"0", "1", EMPTY}


def first_miscount(rows: Sequence[str]) -> Cell | None:
    """The first digit from 1 to 9 that is not the number of mines around it."""
    if not _COUNT.search("".join(rows)):
        return None
    for row, counts in enumerate(_true_counts(rows)):
        for digit in _COUNT.finditer(rows[row]):
            col = digit.start()
            if rows[row][col] != counts[col]:
                return row, col
    return None


def shows_every_count(rows: Sequence[str]) -> bool:
    """Whether each safe cell gives the number of mines around it, with any other symbol as 0."""
    return [row.translate(_SAFE_AS_ZERO) for row in rows] == _true_counts(rows)


def _true_counts(rows: Sequence[str]) -> list[str]:
    """The same board, with the right digit in every safe cell."""
    board = Board.of(_mines_in(rows))
    return [board.uncovered_line(row).replace(BLANK, "0") for row in range(board.rows)]


def _mines_in(rows: Sequence[str]) -> Layout:
    return Layout(tuple(row.translate(_ALL_SAFE) for row in rows))
