"""Draws a labelled board, or a window on one.

Programs read the boards on a pipe, so their look is fixed.
"""

from collections.abc import Callable, Collection, Mapping, Sequence

from minesweeper.display.screen import REVERSE, Screen
from minesweeper.display.styles import styles_for
from minesweeper.display.window import GROUP, SMALL, Window
from minesweeper.engine.cells import Cell

# Gives what the cells of a row show: a string of symbols, or a longer text for each.
Line = Callable[[int], Sequence[str]]
# Gives the style of a cell, from where it is and what it shows.
Styler = Callable[[Cell, str], str]


def draw(
    line: Line,
    window: Window,
    screen: Screen,
    marks: Mapping[Cell, str] | None = None,
    bracketed: Collection[Cell] = (),
    style_of: Styler | None = None,
) -> list[str]:
    """Draw a window's rows between their labels. A mark is a character before its cell."""
    marks = marks or {}
    style_of = style_of or _usual_styler(screen, marks)
    is_plain = not (screen.colour or window.grouped or marks or bracketed)
    all_rows, all_cols = window.size
    digits = len(str(all_rows - 1))
    left_edge = "|" if window.cols.start == 0 else "<"
    right_edge = "|" if window.cols.stop == all_cols else ">"
    ruler = _ruler(window, indent=digits + len(" |"))

    lines = list(ruler)
    for row in window.rows:
        texts = line(row)[window.cols.start : window.cols.stop]
        if is_plain and isinstance(texts, str):
            # One join for the row draws a million cells many times as fast.
            gap = " " * (window.pitch - 1)
            cells = gap + gap.join(texts) + " "
        else:
            cells = ""
            for col, text in zip(window.cols, texts, strict=True):
                cells += _gap((row, col), window.room_at(col) - len(text), marks, bracketed)
                cells += screen.paint(text, style_of((row, col), text))
            cells += "]" if (row, window.cols[-1]) in bracketed else " "
        right_label = f" {row}" if len(window.cols) > SMALL else ""
        lines.append(f"{row:>{digits}} {left_edge}{cells}{right_edge}{right_label}")
    return lines + list(reversed(ruler[: window.ruler_below]))


def _usual_styler(screen: Screen, marks: Mapping[Cell, str]) -> Styler:
    """Each symbol has its colour, and a marked cell is reversed too."""
    styles = styles_for(screen)

    def style_of(cell: Cell, text: str) -> str:
        return join_styles(styles.get(text, ""), REVERSE if cell in marks else "")

    return style_of


def join_styles(*styles: str) -> str:
    return ";".join(style for style in styles if style)


def _gap(cell: Cell, width: int, marks: Mapping[Cell, str], bracketed: Collection[Cell]) -> str:
    """What stands before a cell: spaces, with any bracket or mark among them."""
    row, col = cell
    is_inside = cell in bracketed
    left_is_inside = (row, col - 1) in bracketed
    gap = [" "] * width
    if left_is_inside and not is_inside:
        gap[0] = "]"
    if is_inside and not left_is_inside:
        gap[-1] = "["
    if cell in marks:
        gap[-1] = marks[cell]
    return "".join(gap)


def _ruler(window: Window, indent: int) -> list[str]:
    """The column numbers. Where a cell is too narrow for one, they take more than one line."""
    _, all_cols = window.size
    digits = len(str(all_cols - 1))
    if digits < window.pitch:
        label_lines = [[str(col) for col in window.cols]]
    elif window.grouped:
        first_of_groups = [str(col) if col % GROUP == 0 else "" for col in window.cols]
        last_digits = [str(col % 10) for col in window.cols]
        label_lines = [first_of_groups, last_digits]
    else:
        # Each number reads downward.
        labels = [str(col).rjust(digits) for col in window.cols]
        label_lines = [[label[place] for label in labels] for place in range(digits)]
    widths = [window.room_at(col) for col in window.cols]
    widths[0] += indent
    return ["".join(map(str.rjust, labels, widths)).rstrip() for labels in label_lines]
