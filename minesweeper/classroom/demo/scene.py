"""What a flood demo runs on: a board, a starting cell, and the source of a fill."""

import inspect
from collections.abc import Sequence
from typing import NamedTuple

from minesweeper.engine.board import Board
from minesweeper.engine.cells import Cell, check_cell
from minesweeper.engine.layout import Layout
from minesweeper.engine.symbols import BLANK, FLAG
from minesweeper.tracing.events import Trace
from minesweeper.tracing.fills import METHODS, trace_fill

# The fill on this board is short, yet five calls deep, and meets an open cell, a number and a flag.
# The flag is wrong, and keeps the blank below it closed.
TEACHING_LAYOUT = Layout(("....", "....", "..*."))
TEACHING_FLAGS = ((1, 0),)

# The lines of source to show, by their numbers in the file.
Source = dict[int, str]


class Scene(NamedTuple):
    """A board with no cell open, and the cell at which a fill starts."""

    board: Board
    start: Cell

    @classmethod
    def of(cls, layout: Layout, start: Cell | None, flags: Sequence[Cell]) -> "Scene":
        """Set up a scene. With no ``start``, the fill starts at the first blank."""
        board = Board.of(layout)
        for row, col in flags:
            board.put_sign(row, col, FLAG)
        if start is None:
            start = _first_blank(board)
        check_cell(board.rows, board.cols, *start)
        return cls(board, start)

    def run(self, method: str, lines: bool = False) -> Trace:
        return trace_fill(self.board, self.start, method, lines)


def _first_blank(board: Board) -> Cell:
    """The first unflagged cell that would flood, or the corner if there is none."""
    for row in range(board.rows):
        line = board.uncovered_line(row)
        if BLANK in line:
            return row, line.index(BLANK)
    return 0, 0


def source_of(method: str) -> Source:
    """The source of a method's fill, by line number."""
    lines, first_number = inspect.getsourcelines(METHODS[method])
    return {number: line.rstrip() for number, line in enumerate(lines, first_number)}
