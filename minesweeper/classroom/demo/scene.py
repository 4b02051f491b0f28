"""What a flood demo runs on, and the run itself."""

import inspect
from collections.abc import Sequence
from typing import NamedTuple

from minesweeper.classroom.fills import METHODS
from minesweeper.classroom.pictures import Picture, picture_of_board
from minesweeper.engine.board import Board
from minesweeper.engine.cells import Cell, check_cell
from minesweeper.engine.layout import Layout
from minesweeper.tracing.recorder import trace
from minesweeper.tracing.tree import TracedFill

# Short, yet five calls deep, and it meets an open cell, a number and a flag. The flag is wrong, and keeps
# the blank below it closed.
TEACHING_LAYOUT = Layout(("....", "....", "..*."))
TEACHING_FLAGS = ((1, 0),)


class Source(NamedTuple):
    lines: list[str]
    first: int  # the number of the first line in its file


class Scene(NamedTuple):
    picture: Picture
    start: Cell

    @classmethod
    def of(cls, layout: Layout, start: Cell | None, flags: Sequence[Cell]) -> "Scene":
        """Without a start, it is the first cell that floods."""
        board = Board.of(layout)
        for flag in flags:
            board.put_sign(*flag, "F")
        if start is None:
            blanks = ((row, board.uncovered_line(row).find(".")) for row in range(board.rows))
            start = next((cell for cell in blanks if cell[1] >= 0), (0, 0))
        check_cell(board.rows, board.cols, *start)
        return cls(picture_of_board(board), start)

    def run(self, method: str, lines: bool = False) -> TracedFill:
        return TracedFill.of(trace(METHODS[method], self.picture, self.start, lines), method)


def source_of(method: str) -> Source:
    lines, first = inspect.getsourcelines(METHODS[method])
    return Source([line.rstrip() for line in lines], first)
