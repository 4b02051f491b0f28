"""Draws a game's board so that what matters stands out: the last move, a hint, the frontier.

At a terminal with colour, styles do that. Otherwise brackets and marks do.
"""

from collections.abc import Callable, Mapping
from functools import cache

from minesweeper.display.board import draw, join_styles
from minesweeper.display.screen import (
    FINISHED,
    POINTER_STYLES,
    REGION_STYLES,
    SYMBOL_STYLES,
    TOO_MANY_FLAGS,
    UNDERLINE,
    Pointer,
    Screen,
)
from minesweeper.display.window import Window
from minesweeper.engine.cells import Cell, Cells, neighbours
from minesweeper.engine.symbols import CLOSED, FLAG, MARK, NUMBERS, OPENED_MINE

Pointers = Mapping[Cell, Pointer]


def draw_highlighted(
    symbols_in_row: Callable[[int], str],
    window: Window,
    screen: Screen,
    changed: Cells,
    pointers: Pointers,
    in_play: bool,
    letters: Mapping[Cell, str] = {},
) -> list[str]:
    """Draw a board so that the cells that ``changed``, and those with ``pointers``, stand out.

    While the game is ``in_play``, colour also shows the numbers that are finished or overflagged.
    ``letters`` are drawn in place of the cells of a hint's regions.
    """

    def texts_in_row(row: int) -> str:
        symbols = symbols_in_row(row)
        for (its_row, col), letter in letters.items():
            if its_row == row:
                symbols = symbols[:col] + letter + symbols[col + 1 :]
        return symbols

    changed_here = set(changed.within(window.rows, window.cols))
    if not (screen.is_terminal and screen.colour):
        marks = {cell: pointer.value for cell, pointer in pointers.items()}
        return draw(texts_in_row, window, screen, marks, bracketed=changed_here)

    # Each cell looks at its neighbours, so each row is asked for many times.
    symbols_in_row = cache(symbols_in_row)

    def style_of(cell: Cell, symbol: str) -> str:
        """A pointer outranks the state of a number, which outranks the symbol's own colour."""
        style = SYMBOL_STYLES.get(symbol, "")
        if cell in pointers:
            style = POINTER_STYLES[pointers[cell]]
        elif cell in letters:
            style = REGION_STYLES[letters[cell]]
        elif in_play and symbol in NUMBERS:
            around = [symbols_in_row(row)[col] for row, col in neighbours(*window.size, *cell)]
            style = _style_of_number(symbol, around) or style
        return join_styles(style, UNDERLINE if cell in changed_here else "")

    return draw(texts_in_row, window, screen, style_of=style_of)


def _style_of_number(symbol: str, around: list[str]) -> str:
    """The style of a number that has too many flags ``around`` it, or nothing left to open.

    For any other open cell, the style is empty.
    """
    number = NUMBERS[symbol]
    if number == OPENED_MINE:
        return ""
    if around.count(FLAG) > number:
        return TOO_MANY_FLAGS
    if number > 0 and CLOSED not in around and MARK not in around:
        return FINISHED
    return ""
