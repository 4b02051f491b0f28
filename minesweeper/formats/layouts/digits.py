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
from minesweeper.formats.fields import Fault
from minesweeper.formats.layouts.board_file import EMPTY, SYMBOL_ADVICE, FoundBoard

_DIGITS_AS_SAFE = str.maketrans(dict.fromkeys(SAFE_SYMBOLS + EMPTY, SAFE))
_ONES_AS_MINES = str.maketrans({"1": MINE, "0": SAFE, EMPTY: SAFE})
_SAFE_AS_ZERO = str.maketrans({SAFE: "0", EMPTY: "0"})
_COUNT = re.compile("[1-9]")


def layout_of(board: FoundBoard) -> tuple[Layout, list[str]]:
    """Where a board's mines are, and a notice if its digits are not right counts.

    A board is refused if it has no safe cell, or if it has counts but no mine.
    """
    layout = mines_of(board.rows)
    if not _has_safe_cell(layout):
        cause = "the board has no safe cell; write '.' for one (an empty line is not a row)"
        raise Fault(board.line, cause)
    if is_zeros_and_ones(board.rows):
        return layout, ["has only 0s and 1s, so each 1 is read as a mine."]
    miscount = _first_miscount(board.rows)
    if miscount is None:
        return layout, []
    row, col = miscount
    wrong_digit = f"{board.rows[row][col]} at {miscount}"
    if not layout.mines:
        cause = f"the board has digits, such as the {wrong_digit}, but no mine; {SYMBOL_ADVICE}"
        raise Fault(board.line, cause)
    doubt = f"has a {wrong_digit} that disagrees with the mines around it"
    return layout, [f"{doubt}; it is played as a safe cell."]


def mines_of(rows: Sequence[str]) -> Layout:
    """Where the mines are in the rows of a ``FoundBoard``."""
    meanings = _ONES_AS_MINES if is_zeros_and_ones(rows) else _DIGITS_AS_SAFE
    return Layout(tuple(row.translate(meanings) for row in rows))


def makes_sense(rows: Sequence[str]) -> bool:
    """Whether rows have a safe cell, and either are all 0s and 1s or have no wrong count."""
    if not _has_safe_cell(mines_of(rows)):
        return False
    return is_zeros_and_ones(rows) or _first_miscount(rows) is None


def _has_safe_cell(layout: Layout) -> bool:
    return any(SAFE in line for line in layout.lines)


def is_zeros_and_ones(rows: Sequence[str]) -> bool:
    """Whether a board has a 1, and nothing else but 0s and empty fields."""
    cells = "".join(rows)
    return "1" in cells and set(cells) <= {"0", "1", EMPTY}


def _first_miscount(rows: Sequence[str]) -> Cell | None:
    """The first cell with a digit from 1 to 9 that miscounts the mines around it, or None."""
    # Most boards have no digit, and so are spared the counting.
    if not _COUNT.search("".join(rows)):
        return None
    true_counts = _true_counts(rows)
    for row, written in enumerate(rows):
        for digit in _COUNT.finditer(written):
            col = digit.start()
            if written[col] != true_counts[row][col]:
                return row, col
    return None


def shows_every_count(rows: Sequence[str]) -> bool:
    """Whether each safe cell shows how many mines are around it. One with no digit shows 0."""
    shown_counts = [row.translate(_SAFE_AS_ZERO) for row in rows]
    return shown_counts == _true_counts(rows)


def _true_counts(rows: Sequence[str]) -> list[str]:
    """The same board, with the right digit in every safe cell."""
    board = Board.of(mines_of(rows))
    return [board.uncovered_line(row).replace(BLANK, "0") for row in range(board.rows)]
