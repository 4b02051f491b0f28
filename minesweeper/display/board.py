"""A labelled board, or the part of one that fits the screen."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from minesweeper.display.screen import DIM, RED, REVERSE, YELLOW, Screen
from minesweeper.engine import Cell, Run

_NUMBER_STYLES = dict(zip("12345678", ("94", "32", "91", "35", "33", "36", "1", "1"), strict=True))
STYLES = {**_NUMBER_STYLES, ".": DIM, "F": YELLOW, "?": "36", "*": RED, "x": "1;35", "@": "1;97;41"}
_LINES_AROUND = 6  # left for the status, notes and the prompt
_WHOLE_LABELS = 23  # up to this many columns, whole two-digit labels fit in 80 characters


class Window(NamedTuple):
    """Which cells of a board are drawn, and how many characters each is given."""

    size: tuple[int, int]
    rows: range
    cols: range
    pitch: int

    @property
    def whole(self) -> bool:
        return (len(self.rows), len(self.cols)) == self.size

    def __str__(self) -> str:
        return f"Showing rows {self.rows[0]}-{self.rows[-1]} and columns {self.cols[0]}-{self.cols[-1]}"


def fit(rows: int, cols: int, screen: Screen, centre: Cell = (0, 0), pitch: int | None = None) -> Window:
    """The largest window that the screen has room for, as near to a centre as it can be."""
    margins = 2 * len(str(rows - 1)) + 6
    if pitch is None:
        roomy = screen.width is None or 3 * cols + margins <= screen.width
        pitch = 3 if 10 < cols <= _WHOLE_LABELS and roomy else 2
    high = rows if screen.height is None else screen.height - _label_rows(cols, pitch) - _LINES_AROUND
    wide = cols if screen.width is None else (screen.width - margins) // pitch
    return Window((rows, cols), around(centre[0], high, rows), around(centre[1], wide, cols), pitch)


def draw(
    line: Callable[[int], Sequence[str]],
    window: Window,
    screen: Screen,
    changed: Iterable[Run] = (),
    marks: Mapping[Cell, str] | None = None,
    styles: Mapping[str, str] = STYLES,
) -> list[str]:
    """Draw the rows that ``line`` gives. Changed cells get brackets; a mark stands just before its cell."""
    cols, pitch = window.cols, window.pitch
    bracketed: dict[int, set[int]] = {}
    for row, start, stop in changed:
        if row in window.rows:
            bracketed.setdefault(row, set()).update(range(max(start, cols.start), min(stop, cols.stop)))
    marked: dict[int, dict[int, str]] = {}
    for (row, col), mark in (marks or {}).items():
        marked.setdefault(row, {})[col] = mark

    digits = len(str(window.size[0] - 1))
    left = "|" if cols.start == 0 else "<"
    right = "|" if cols.stop == window.size[1] else ">"
    lines = [" " * (digits + 2) + labels for labels in _labels(window)]
    for row in window.rows:
        cells = line(row)[cols.start : cols.stop]
        if isinstance(cells, str) and not (screen.colour or row in bracketed or row in marked):
            gap = " " * (pitch - 1)
            body = f"{gap}{gap.join(cells)} "
        else:
            body = _decorated(cells, window, screen, bracketed.get(row, set()), marked.get(row, {}), styles)
        lines.append(f"{row:>{digits}} {left}{body}{right}{f' {row}' if len(cols) > 10 else ''}")
    return lines


def _decorated(
    cells: Sequence[str],
    window: Window,
    screen: Screen,
    changed: set[int],
    marks: Mapping[int, str],
    styles: Mapping[str, str],
) -> str:
    pieces = []
    for col, text in zip(window.cols, cells, strict=True):
        gap = [" "] * (window.pitch - len(text))
        if col - 1 in changed and col not in changed:
            gap[0] = "]"
        elif col in changed and col - 1 not in changed:
            gap[-1] = "["
        if col in marks:
            gap[-1] = marks[col]
        style = styles.get(text, "")
        if col in marks:
            style = f"{style};{REVERSE}".lstrip(";")
        pieces += [*gap, screen.paint(text, style)]
    return "".join(pieces) + ("]" if window.cols[-1] in changed else " ")


def _labels(window: Window) -> list[str]:
    """Column numbers. Where a cell is too narrow for one, its digits stand one above the other."""
    height = _label_rows(window.size[1], window.pitch)
    if height == 1:
        return ["".join(f"{col:>{window.pitch}}" for col in window.cols)]
    labels = [f"{col:>{height}}" for col in window.cols]
    return ["".join(label[place].rjust(window.pitch) for label in labels).rstrip() for place in range(height)]


def _label_rows(cols: int, pitch: int) -> int:
    digits = len(str(cols - 1))
    return 1 if digits < pitch else digits


def around(centre: int, room: int, size: int) -> range:
    """The part of ``range(size)`` that fits the room, with the centre as near its middle as can be."""
    length = min(max(room, 3), size)
    start = min(max(centre - length // 2, 0), size - length)
    return range(start, start + length)
