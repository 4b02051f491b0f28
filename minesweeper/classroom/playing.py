"""The real game on a student's seven functions.

The game asks the functions everything that they can answer. Each answer is checked against the
model answer first, so a wrong function is named at once and does not quietly spoil the game.
"""

from ast import literal_eval
from collections.abc import Callable, Iterable, MutableSequence
from functools import partial
from typing import Any, SupportsIndex

from minesweeper.classroom.calls import Call, Picture, picture_of_board
from minesweeper.classroom.cases import expected
from minesweeper.classroom.students.student import Student
from minesweeper.engine.board import Board
from minesweeper.engine.cells import Cell, Cells, check_cell
from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.game import Equipment
from minesweeper.engine.layout import Layout
from minesweeper.referee.equipment import deal_by_kind

# A recursive fill can go as deep as the board has cells.
MOST_CELLS = 900
# A block's neighbours, and theirs, are within this many rows and columns of it.
_NEAR = 2


class StudentFault(Exception):
    """A student's function is wrong. This ends the game, where a refusal would not."""


def student_equipment(student: Student, usual: Equipment) -> Equipment:
    """The usual equipment, but with the student's shuffle and a board that asks their functions."""
    dealer = partial(deal_by_kind, shuffle=partial(_shuffle, student))
    return usual._replace(dealer=dealer, make_board=partial(StudentBoard, student))


def _ask(student: Student, call: Call) -> Any:
    """The result of a student's function. Raises ``StudentFault`` if it is wrong."""
    answer = student.call(call)
    if answer.same(expected(call)):
        # The value is a repr, such as "True" or "[2, 0, 1]". Reveal has none.
        return literal_eval(answer.value) if answer.value else None
    if student.fault:
        raise StudentFault(student.fault.words)
    if answer.fault:
        raise StudentFault(f"its {call.task} {answer.fault.words}")
    if answer.changed_grid:
        raise StudentFault(f"its {call.task} changes the grid")
    raise StudentFault(f"its {call.task} gives a wrong result")


def _shuffle(student: Student, items: MutableSequence[Any], random: Callable[[], float]) -> None:
    """Shuffle items in place, using the student's fisher_yates.

    Their function runs in another process, so it shuffles the indexes 0, 1, 2 and so on, with
    numbers drawn here. The items are then put in that order.
    """
    draws = [random() for _ in range(len(items) - 1)]
    indexes = _ask(student, Call("fisher_yates", size=len(items), draws=draws))
    items[:] = [items[index] for index in indexes]


class StudentBoard(Board):
    """A board that asks a student's function before it does the same work itself."""

    def __init__(self, student: Student, rows: int, cols: int, mines: Iterable[Cell]) -> None:
        if rows * cols > MOST_CELLS:
            raise MinesweeperError(
                "bad_arguments", f"the lab takes {MOST_CELLS} cells at most; choose fewer"
            )
        self._student = student
        # The kinds of block whose status has been asked: symbol, mines around, and game finished.
        self._statuses_asked: set[tuple[str, int, bool]] = set()
        super().__init__(rows, cols, mines)

    def lay(self, layout: Layout) -> None:
        """Lay the mines, and check the student's count of the mines around every cell."""
        super().lay(layout)
        if layout.mines:
            for row in range(self.rows):
                for col in range(self.cols):
                    _ask(self._student, _call_near("count_mines_around", layout, row, col))

    def reveal(self, row: SupportsIndex, col: SupportsIndex) -> Cells:
        """Check that the student's reveal gets this move right, and then make the move."""
        row, col = check_cell(self.rows, self.cols, row, col)
        _ask(self._student, Call("reveal", picture_of_board(self), (row, col)))
        return super().reveal(row, col)

    def line(self, row: int) -> str:
        self._ask_statuses(row, finished=False)
        return super().line(row)

    def uncovered_line(self, row: int) -> str:
        self._ask_statuses(row, finished=True)
        return super().uncovered_line(row)

    @property
    def available_flags(self) -> int:
        return int(self._ask_of_whole_grid("available_flags"))

    @property
    def has_unflagged_mines(self) -> bool:
        return bool(self._ask_of_whole_grid("has_unflagged_mines"))

    @property
    def has_revealed_mine(self) -> bool:
        return bool(self._ask_of_whole_grid("has_revealed_mine"))

    def _ask_of_whole_grid(self, task: str) -> Any:
        return _ask(self._student, Call(task, picture_of_board(self)))

    def _ask_statuses(self, row: int, finished: bool) -> None:
        """Check the student's block_status on a row. Each kind of block is checked only once."""
        picture = picture_of_board(self)
        for col, symbol in enumerate(picture[row]):
            kind = (symbol, self.mines_around(row, col), finished)
            if kind not in self._statuses_asked:
                call = _call_near("block_status", picture, row, col)
                _ask(self._student, call._replace(finished=finished))
                self._statuses_asked.add(kind)


def _call_near(task: str, picture: Picture, row: int, col: int) -> Call:
    """A call on just the blocks near a cell, since sending the whole board for each is slow."""
    top = max(row - _NEAR, 0)
    left = max(col - _NEAR, 0)
    bottom = row + _NEAR
    right = col + _NEAR
    near = [line[left : right + 1] for line in picture[top : bottom + 1]]
    cell_in_near = (row - top, col - left)
    return Call(task, near, cell_in_near)
