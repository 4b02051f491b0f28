"""Draws a game's board so that what matters stands out: the last move, a hint, the frontier.

At a terminal with colour, styles do that. Otherwise brackets and marks do.
"""

from collections.abc import Callable, Mapping
from functools import cache

from minesweeper.display.board import draw, join_styles
from minesweeper.display.screen import UNDERLINE, Screen
from minesweeper.display.styles import (
    FINISHED,
    POINTER_STYLES,
    TOO_MANY_FLAGS,
    Pointer,
    styles_for,
)
from minesweeper.display.window import Window
from minesweeper.engine.cells import Cell, Cells, neighbours
from minesweeper.engine.symbols import CLOSED, FLAG, MARK, NUMBERS, OPENED_MINE

Pointers = Mapping[Cell, Pointer]


def draw_highlighted(
    line: Callable[[int], str],
    window: Window,
    screen: Screen,
    changed: Cells,
    pointers: Pointers,
    in_play: bool,
) -> list[str]:
    """Draw the rows that ``line`` gives. Only ``in_play`` do numbers show whether they are done."""
    changed_here = set(changed.within(window.rows, window.cols))
    if not (screen.is_terminal and screen.colour):
        marks = {cell: pointer.value for cell, pointer in pointers.items()}
        return draw(line, window, screen, marks, bracketed=changed_here)

    line = cache(line)
    styles = styles_for(screen)

    def style_of(cell: Cell, symbol: str) -> str:
        style = styles.get(symbol, "")
        if cell in pointers:
            style = POINTER_STYLES[pointers[cell]]
        elif in_play:
            around = [line(row)[col] for row, col in neighbours(*window.size, *cell)]
            style = _style_of_number(symbol, around) or style
        return join_styles(style, UNDERLINE if cell in changed_here else "")

    return draw(line, window, screen, style_of=style_of)


def _style_of_number(symbol: str, around: list[str]) -> str:
    """The style of an open number that has too many flags, or nothing left to open. Else empty."""
    number = NUMBERS.get(symbol)
    if number is None or number == OPENED_MINE:
        return ""
    if around.count(FLAG) > number:
        return TOO_MANY_FLAGS
    if CLOSED not in around and MARK not in around:
        return FINISHED
    return ""
