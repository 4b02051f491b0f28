"""Which part of a board fits the screen, and how widely its cells are spaced."""

from typing import NamedTuple

from minesweeper.display.screen import Screen
from minesweeper.engine.cells import Cell

# At a terminal, columns stand in groups of this many.
GROUP = 5
# A board with no more rows or columns than this needs no help to find one.
SMALL = 10

# On a pipe, up to this many columns with whole two-digit labels fit in 80 characters.
_MOST_COLS_WITH_WHOLE_LABELS = 23
_NARROWEST_PITCH = 2
_FEWEST_SHOWN = 3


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
    ruler_below: int = 0

    @property
    def whole(self) -> bool:
        return (len(self.rows), len(self.cols)) == self.size

    @property
    def ruler_lines(self) -> int:
        """How many lines the column numbers take at a terminal."""
        _, all_cols = self.size
        return 1 if self.pitch >= _label_pitch(all_cols) else 2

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
    """The largest window around a centre that leaves some lines free, and one for the prompt.

    A window on only part of the board also leaves a line for saying which part that is.
    """
    if screen.width is None or screen.height is None:
        roomy = SMALL < cols <= _MOST_COLS_WITH_WHOLE_LABELS
        usual_pitch = 3 if roomy else _NARROWEST_PITCH
        return Window((rows, cols), range(rows), range(cols), pitch or usual_pitch)

    label_pitch = _label_pitch(cols)
    if pitch is None:
        labels_fit = fits_across(rows, cols, label_pitch, screen.width)
        pitch = label_pitch if labels_fit else _NARROWEST_PITCH
    cols_shown = _cols_that_fit(rows, cols, pitch, screen.width)

    ruler_lines = 1 if pitch >= label_pitch else 2
    room = screen.height - reserved_lines - ruler_lines - 1
    if cols_shown < cols or room < rows:
        room -= 1
    if room < rows:
        # Rows are lost anyway, so the line that was typed may as well stay in view.
        room -= 1
    # Lines to spare go first to the line that was typed, and then to a second ruler.
    spare = max(room - rows - 1, 0)
    return Window(
        size=(rows, cols),
        rows=around(centre[0], room, rows),
        cols=around(centre[1], cols_shown, cols),
        pitch=pitch,
        grouped=cols > SMALL,
        ruler_below=min(spare, ruler_lines) if rows > SMALL else 0,
    )


def _label_pitch(cols: int) -> int:
    """The room that a column needs for its whole number to stand over it."""
    return len(str(cols - 1)) + 1


def fits_across(rows: int, cols: int, pitch: int, width: int) -> bool:
    gaps = (cols - 1) // GROUP if cols > SMALL else 0
    return cols * pitch + gaps + _margins(rows) <= width


def _cols_that_fit(rows: int, cols: int, pitch: int, width: int) -> int:
    if fits_across(rows, cols, pitch, width):
        return cols
    # A window that starts in the middle of a group has one gap more.
    room = width - _margins(rows) - 1
    group_width = GROUP * pitch + 1
    return room * GROUP // group_width


def _margins(rows: int) -> int:
    """The width of a row's number and the board's edge, on both sides together."""
    return 2 * (len(str(rows - 1)) + len(" | "))


def around(centre: int, room: int, size: int) -> range:
    """The part of ``range(size)`` that fits the room, with the centre near its middle."""
    length = min(max(room, _FEWEST_SHOWN), size)
    start = min(max(centre - length // 2, 0), size - length)
    return range(start, start + length)
