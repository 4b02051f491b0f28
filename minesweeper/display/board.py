"""A labelled board, or the part of one that fits the screen.

Programs read the boards on a pipe, so their look is fixed. Guides, rulers and windows are for terminals.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from minesweeper.display.screen import DIM, RED, REVERSE, YELLOW, Screen
from minesweeper.engine.cells import Cell, Run

_PIPE_STYLES = {".": DIM, "F": YELLOW, "?": "36", "*": RED, "x": "1;35", "@": "1;97;41"}
_PIPE_STYLES |= zip("12345678", ("94", "32", "91", "35", "33", "36", "1", "1"), strict=True)
# Middle tones of the 256 colours, which read on black and on white. A terminal's own 16 suit only one.
_STYLES = {**_PIPE_STYLES, "#": "38;5;244", ".": "38;5;244", "F": "1;38;5;166", "?": "1;38;5;31"}
_STYLES |= zip(
    "123456", (f"1;38;5;{colour}" for colour in (33, 28, 197, 135, 130, 30)), strict=True
)
MARK_STYLES = {
    ">": "1;30;42",
    "=": f"1;{REVERSE}",
    "!": "1;97;41",
}  # of a hint's cell, numbers and mines
_UNDERLINE = "4"
_GROUP = 5  # columns between guides
_SMALL = 10  # a board with no more rows or columns needs no help to find one
_PIPE_WHOLE_LABELS = 23  # up to this many columns, whole two-digit labels fit in 80 characters
_FEWEST_ROWS = 3


class Window(NamedTuple):
    """Which cells of a board are drawn, and how."""

    size: tuple[int, int]
    rows: range
    cols: range
    pitch: int  # the characters that each cell is given
    guides: bool = False  # whether there is a gap every five columns
    ruler_below: int = 0  # how many lines of column numbers stand under the board too

    @property
    def whole(self) -> bool:
        return (len(self.rows), len(self.cols)) == self.size

    def room_at(self, col: int) -> int:
        """The characters that a column is given, with any guide before it."""
        return (
            self.pitch + 1
            if self.guides and col % _GROUP == 0 and col != self.cols.start
            else self.pitch
        )

    def __str__(self) -> str:
        rows, cols = self.rows, self.cols
        return f"Rows {rows[0]}-{rows[-1]}, columns {cols[0]}-{cols[-1]}"


def fits_across(rows: int, cols: int, pitch: int, width: int) -> bool:
    guides = (cols - 1) // _GROUP if cols > _SMALL else 0
    return cols * pitch + guides + _margins(rows) <= width


def _margins(rows: int) -> int:
    return 2 * len(str(rows - 1)) + 6


def fit(
    rows: int, cols: int, screen: Screen, centre: Cell = (0, 0), pitch: int = 0, text: int = 0
) -> Window:
    """The largest window around a centre that leaves room for so many lines of text, and for the prompt.

    A window on a larger board also leaves a line for saying which part it is.
    """
    if screen.width is None or screen.height is None:
        pitch = pitch or (3 if _SMALL < cols <= _PIPE_WHOLE_LABELS else 2)
        return Window((rows, cols), range(rows), range(cols), pitch)
    whole_labels = len(str(cols - 1)) + 1
    pitch = pitch or (whole_labels if fits_across(rows, cols, whole_labels, screen.width) else 2)
    wide = cols
    if not fits_across(rows, cols, pitch, screen.width):
        wide = (screen.width - _margins(rows) - 1) * _GROUP // (_GROUP * pitch + 1)
    ruler = 1 if pitch >= whole_labels else 2
    high = screen.height - text - ruler - 1
    if wide < cols or high < rows:
        high -= (
            1 if high > rows else 2
        )  # where rows are lost anyway, the line that was typed stays in view
    below = (
        min(max(high - rows - 1, 0), ruler) if rows > _SMALL else 0
    )  # the line that was typed comes first
    return Window(
        (rows, cols),
        around(centre[0], high, rows),
        around(centre[1], wide, cols),
        pitch,
        cols > _SMALL,
        below,
    )


def around(centre: int, room: int, size: int) -> range:
    """The part of ``range(size)`` that fits the room, with the centre as near its middle as can be."""
    length = min(max(room, _FEWEST_ROWS), size)
    start = min(max(centre - length // 2, 0), size - length)
    return range(start, start + length)


def styles_for(screen: Screen) -> Mapping[str, str]:
    return _STYLES if screen.width else _PIPE_STYLES


def draw(
    line: Callable[[int], Sequence[str]],
    window: Window,
    screen: Screen,
    changed: Iterable[Run] = (),
    marks: Mapping[Cell, str] | None = None,
    styles: Mapping[str, str] | None = None,
    by_style: bool = False,
) -> list[str]:
    """Draw the rows that ``line`` gives.

    Changed cells get brackets, and a mark stands before its cell. With ``by_style``, styles do both jobs.
    """
    cols, marks, styles = window.cols, marks or {}, styles or styles_for(screen)
    changed_cols: dict[int, set[int]] = {}
    for row, start, stop in changed:
        if row in window.rows:
            changed_cols.setdefault(row, set()).update(
                range(max(start, cols.start), min(stop, cols.stop))
            )
    marked_rows = {row for row, _ in marks}

    def decorated(row: int, cells: Sequence[str]) -> str:
        changed, pieces = changed_cols.get(row, set()), []
        for col, text in zip(cols, cells, strict=True):
            room, mark, style = (
                window.room_at(col) - len(text),
                marks.get((row, col), ""),
                [styles.get(text, "")],
            )
            if mark:
                style = [MARK_STYLES[mark]] if by_style else [*style, REVERSE]
            if by_style and col in changed:
                style.append(_UNDERLINE)
            pieces.append(" " * room if by_style else _gap(col, room, changed, mark))
            pieces.append(screen.paint(text, ";".join(filter(None, style))))
        return "".join(pieces) + ("]" if cols[-1] in changed and not by_style else " ")

    digits = len(str(window.size[0] - 1))
    left = "|" if cols.start == 0 else "<"
    right = "|" if cols.stop == window.size[1] else ">"
    ruler = _ruler(window, digits + 2)
    lines = list(ruler)
    for row in window.rows:
        cells = line(row)[cols.start : cols.stop]
        if isinstance(cells, str) and not (
            screen.colour or window.guides or row in changed_cols or row in marked_rows
        ):
            gap = " " * (window.pitch - 1)
            body = f"{gap}{gap.join(cells)} "
        else:
            body = decorated(row, cells)
        lines.append(
            f"{row:>{digits}} {left}{body}{right}{f' {row}' if len(cols) > _SMALL else ''}"
        )
    return lines + ruler[: window.ruler_below][::-1]


def _gap(col: int, room: int, changed: set[int], mark: str) -> str:
    """What stands before a cell where styles do not: spaces, a bracket or a mark."""
    gap = [" "] * room
    if col - 1 in changed and col not in changed:
        gap[0] = "]"
    elif col in changed and col - 1 not in changed:
        gap[-1] = "["
    gap[-1] = mark or gap[-1]
    return "".join(gap)


def _ruler(window: Window, indent: int) -> list[str]:
    """Column numbers. Where a cell is too narrow for one, they take more than one line."""
    digits = len(str(window.size[1] - 1))
    if digits < window.pitch:
        lines = [[str(col) for col in window.cols]]
    elif window.guides:  # each group's first number, over every column's last digit
        lines = [
            ["" if col % _GROUP else str(col) for col in window.cols],
            [str(col % 10) for col in window.cols],
        ]
    else:  # each number reads downward
        lines = [[f"{col:>{digits}}"[place] for col in window.cols] for place in range(digits)]
    widths = [window.room_at(col) for col in window.cols]
    widths[0] += indent
    return ["".join(map(str.rjust, labels, widths)).rstrip() for labels in lines]
