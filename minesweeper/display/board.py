"""Draws a labelled board, or a window on one.

Programs read the boards on a pipe, so their look is fixed.
"""

from collections.abc import Callable, Collection, Mapping, Sequence

from minesweeper.display.screen import REVERSE, SYMBOL_STYLES, Screen
from minesweeper.display.window import GROUP, SMALL, Window
from minesweeper.engine.cells import Cell

# Gives what the cells of a row show: a string of symbols, or a longer text for each.
RowTexts = Callable[[int], Sequence[str]]
# Gives the style of a cell, from where it is and what it shows.
Styler = Callable[[Cell, str], str]


def draw(
    texts_in_row: RowTexts,
    window: Window,
    screen: Screen,
    marks: Mapping[Cell, str] | None = None,
    bracketed: Collection[Cell] = (),
    style_of: Styler | None = None,
) -> list[str]:
    """Draw the cells in a window, framed by their row and column numbers.

    ``texts_in_row`` gives what each cell of a whole row shows. ``marks`` are characters to put
    before cells, as in ``>#``. ``bracketed`` cells are put in brackets, as in ``[1 2]``.
    ``style_of`` replaces the usual colours.
    """
    marks = marks or {}
    style_of = style_of or _usual_styler(marks)
    is_plain = not (screen.colour or window.grouped or marks or bracketed)

    drawn_rows = []
    for row in window.rows:
        texts = texts_in_row(row)[window.cols.start : window.cols.stop]
        is_one_character_each = isinstance(texts, str)
        if is_plain and is_one_character_each:
            # One join for the row draws a large board four times as fast as going cell by cell.
            gap = " " * (window.pitch - 1)
            drawn_rows.append(gap + gap.join(texts) + " ")
        else:
            drawn_rows.append(_draw_row(row, texts, window, screen, marks, bracketed, style_of))
    return _frame(drawn_rows, window)


def _draw_row(
    row: int,
    texts: Sequence[str],
    window: Window,
    screen: Screen,
    marks: Mapping[Cell, str],
    bracketed: Collection[Cell],
    style_of: Styler,
) -> str:
    """Draw the texts of one row's cells, each in its style and after any mark or bracket."""
    drawn = ""
    for col, text in zip(window.cols, texts, strict=True):
        cell = (row, col)
        gap_width = window.room_at(col) - len(text)
        drawn += _gap(cell, gap_width, marks, bracketed)
        drawn += screen.paint(text, style_of(cell, text))
    last_cell = (row, window.cols[-1])
    return drawn + ("]" if last_cell in bracketed else " ")


def _frame(drawn_rows: list[str], window: Window) -> list[str]:
    """Put the board's edges, and the numbers of its rows and columns, around a window's rows."""
    all_rows, all_cols = window.size
    digits = len(str(all_rows - 1))
    # An arrow in place of an edge says that the board goes on.
    left_edge = "|" if window.cols.start == 0 else "<"
    right_edge = "|" if window.cols.stop == all_cols else ">"
    is_wide = len(window.cols) > SMALL

    body = []
    for row, drawn in zip(window.rows, drawn_rows, strict=True):
        right_label = f" {row}" if is_wide else ""
        body.append(f"{row:>{digits}} {left_edge}{drawn}{right_edge}{right_label}")

    top_ruler = _ruler(window, indent=digits + len(" |"))
    # The bottom ruler mirrors the top one, as far as there is room for it.
    bottom_ruler = top_ruler[: window.ruler_lines_below]
    bottom_ruler.reverse()
    return top_ruler + body + bottom_ruler


def _usual_styler(marks: Mapping[Cell, str]) -> Styler:
    """A styler that gives each symbol its colour, and shows marked cells in reverse video."""

    def style_of(cell: Cell, text: str) -> str:
        return join_styles(SYMBOL_STYLES.get(text, ""), REVERSE if cell in marks else "")

    return style_of


def join_styles(*styles: str) -> str:
    """One style that applies all of these. Empty ones are skipped."""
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
    """The lines of column numbers, each after ``indent`` spaces."""
    widths = [window.room_at(col) for col in window.cols]
    widths[0] += indent
    lines = []
    for labels in _column_labels(window):
        padded = [label.rjust(width) for label, width in zip(labels, widths, strict=True)]
        lines.append("".join(padded).rstrip())
    return lines


def _column_labels(window: Window) -> list[list[str]]:
    """For each line of the ruler, what stands over each column."""
    _, all_cols = window.size
    digits = len(str(all_cols - 1))
    whole_numbers_fit = digits < window.pitch
    if whole_numbers_fit:
        return [[str(col) for col in window.cols]]
    if window.grouped:
        first_of_groups = [str(col) if col % GROUP == 0 else "" for col in window.cols]
        last_digits = [str(col % 10) for col in window.cols]
        return [first_of_groups, last_digits]
    # Each number reads downward, a digit to a line.
    numbers = [str(col).rjust(digits) for col in window.cols]
    return [[number[place] for number in numbers] for place in range(digits)]
