"""Which part of a board fits the screen, and how widely its cells are spaced."""

from typing import NamedTuple

from minesweeper.display.screen import Screen
from minesweeper.engine.cells import Cell

# At a terminal, columns stand in groups of this many.
GROUP = 5
# Past this many rows or columns, a board gets aids to the eye: gaps, and labels on both sides.
SMALL = 10

# On a pipe, up to this many columns with whole two-digit labels fit in 80 characters.
_MOST_COLS_WITH_WHOLE_LABELS = 23
_NARROWEST_PITCH = 2
_FEWEST_SHOWN = 3
PROMPT_LINES = 1


class Window(NamedTuple):
    """Which cells of a board are drawn, and how."""

    # The rows and columns of the whole board.
    size: tuple[int, int]
    rows: range
    cols: range
    # How many characters each cell is given.
    pitch: int
    # Whether there is a gap between groups of columns.
    grouped: bool = False
    # How many lines of column numbers stand under the board, as well as over it.
    ruler_lines_below: int = 0

    @property
    def whole(self) -> bool:
        """Whether the window shows the whole board."""
        return (len(self.rows), len(self.cols)) == self.size

    @property
    def ruler_lines(self) -> int:
        """How many lines the column numbers take at a terminal."""
        _, all_cols = self.size
        return _ruler_lines(all_cols, self.pitch)

    def shows(self, cell: Cell) -> bool:
        row, col = cell
        return row in self.rows and col in self.cols

    def room_at(self, col: int) -> int:
        """How many characters a column is given, with any gap before it."""
        starts_group = self.grouped and col % GROUP == 0 and col != self.cols.start
        return self.pitch + 1 if starts_group else self.pitch

    def __str__(self) -> str:
        return f"Rows {self.rows[0]}-{self.rows[-1]}, columns {self.cols[0]}-{self.cols[-1]}"


def fit(
    rows: int,
    cols: int,
    screen: Screen,
    centre: Cell = (0, 0),
    pitch: int | None = None,
    reserved_lines: int = 0,
) -> Window:
    """The largest window around ``centre`` that fits the screen with ``reserved_lines`` to spare.

    ``pitch`` is how many characters each cell gets. By default it is chosen to suit the screen.
    """
    if screen.width is None or screen.height is None:
        # A pipe gets the whole board.
        return Window((rows, cols), range(rows), range(cols), pitch or _pitch_on_a_pipe(cols))

    pitch = pitch or _pitch_at_a_terminal(rows, cols, screen.width)
    cols_shown = _cols_that_fit(rows, cols, pitch, screen.width)

    ruler_lines = _ruler_lines(cols, pitch)
    free_lines = screen.height - reserved_lines - ruler_lines - PROMPT_LINES
    rows_shown, spare_lines = _share_lines(free_lines, rows, hides_cols=cols_shown < cols)

    centre_row, centre_col = centre
    return Window(
        size=(rows, cols),
        rows=around(centre_row, rows_shown, rows),
        cols=around(centre_col, cols_shown, cols),
        pitch=pitch,
        grouped=cols > SMALL,
        ruler_lines_below=min(spare_lines, ruler_lines) if rows > SMALL else 0,
    )


def _share_lines(free_lines: int, rows: int, hides_cols: bool) -> tuple[int, int]:
    """How many of a board's rows to show in the free lines, and how many lines are then spare.

    ``hides_cols`` says that the board is too wide for the screen.
    """
    if hides_cols or free_lines < rows:
        # A window on part of the board needs a line to say which part.
        free_lines -= 1
    # The line that the player typed stays in view, unless only that would cut the board short.
    if free_lines != rows:
        free_lines -= 1
    rows_shown = min(free_lines, rows)
    return rows_shown, free_lines - rows_shown


def _pitch_on_a_pipe(cols: int) -> int:
    """The room for each cell: wider where two-digit column numbers are needed, and fit."""
    if SMALL < cols <= _MOST_COLS_WITH_WHOLE_LABELS:
        return _label_pitch(cols)
    return _NARROWEST_PITCH


def _pitch_at_a_terminal(rows: int, cols: int, width: int) -> int:
    """The room for each cell: enough for whole column numbers, if the board then fits across."""
    pitch = _label_pitch(cols)
    return pitch if fits_across(rows, cols, pitch, width) else _NARROWEST_PITCH


def _label_pitch(cols: int) -> int:
    """The room that a column needs for its whole number to stand over it."""
    return len(str(cols - 1)) + 1


def _ruler_lines(cols: int, pitch: int) -> int:
    """How many lines the column numbers take at a terminal: two, if one has no room for them."""
    return 1 if pitch >= _label_pitch(cols) else 2


def fits_across(rows: int, cols: int, pitch: int, width: int) -> bool:
    """Whether every column of a board fits a screen's width, at ``pitch`` characters a cell."""
    gaps_between_groups = (cols - 1) // GROUP if cols > SMALL else 0
    return cols * pitch + gaps_between_groups + _margins(rows) <= width


def _cols_that_fit(rows: int, cols: int, pitch: int, width: int) -> int:
    """How many columns of a board fit a screen's width, at ``pitch`` characters a cell."""
    if fits_across(rows, cols, pitch, width):
        return cols
    # A window that starts in the middle of a group has one gap more.
    room = width - _margins(rows) - 1
    # Each GROUP columns take this much, with their gap.
    group_width = GROUP * pitch + 1
    return room * GROUP // group_width


def _margins(rows: int) -> int:
    """The width of a row's number and the board's edge, on both sides together."""
    return 2 * (len(str(rows - 1)) + len(" | "))


def around(centre: int, room: int, size: int) -> range:
    """A run of ``room`` numbers out of ``range(size)``, with ``centre`` near its middle.

    ``around(5, 3, 10)`` is 4 to 6, and ``around(0, 3, 10)`` is 0 to 2.
    """
    length = min(max(room, _FEWEST_SHOWN), size)
    centred_start = centre - length // 2
    last_start = size - length
    start = min(max(centred_start, 0), last_start)
    return range(start, start + length)
