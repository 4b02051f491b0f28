"""The real game on a student's seven functions.

The game asks them everything that they can answer. Each answer is checked against the model answer before
the board takes it, so a wrong function is named at once and does not quietly spoil the game.
"""

from ast import literal_eval
from collections.abc import Callable, Iterable, MutableSequence
from functools import partial
from typing import Any, SupportsIndex

from minesweeper.classroom.lab.answers import expected
from minesweeper.classroom.pictures import Picture, picture_of_board
from minesweeper.classroom.students.calls import Call
from minesweeper.classroom.students.student import Student
from minesweeper.engine.board import Board
from minesweeper.engine.cells import Cell, Cells, check_cell
from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.game import Equipment
from minesweeper.engine.layout import Layout
from minesweeper.referee.equipment import deal_by_kind

MOST_CELLS = 900  # a recursive fill can go as deep as the board has cells


class StudentFault(Exception):
    """Ends the game; unlike a refusal, it cannot be played on from."""


def student_equipment(student: Student, usual: Equipment) -> Equipment:
    def ask(call: Call) -> Any:
        answer = student.call(call)
        if not answer.same(expected(call)):
            fault = answer.error or (
                "changes the grid" if answer.changed_grid else "gives a wrong result"
            )
            raise StudentFault(student.trouble or f"its {call.task} {fault}")
        return literal_eval(answer.value or "None")

    def shuffle(items: MutableSequence[Any], random: Callable[[], float]) -> None:
        order = ask(Call("fisher_yates", size=len(items), draws=[random() for _ in items[1:]]))
        items[:] = [items[place] for place in order]

    return usual._replace(
        dealer=partial(deal_by_kind, shuffle=shuffle), make_board=partial(StudentBoard, ask)
    )


class StudentBoard(Board):
    def __init__(
        self, ask: Callable[[Call], Any], rows: int, cols: int, mines: Iterable[Cell]
    ) -> None:
        if rows * cols > MOST_CELLS:
            raise MinesweeperError(
                "bad_arguments", f"the lab takes {MOST_CELLS} cells at most; choose fewer"
            )
        self._ask = ask
        self._asked: set[tuple[str, bool, int]] = set()
        super().__init__(rows, cols, mines)

    def lay(self, layout: Layout) -> None:
        super().lay(layout)
        if layout.mines:
            for row in range(self.rows):
                for col in range(self.cols):
                    self._ask(self._call_near("count_mines_around", layout.lines, row, col))

    def reveal(self, row: SupportsIndex, col: SupportsIndex) -> Cells:
        row, col = check_cell(self.rows, self.cols, row, col)
        self._ask(Call("reveal", picture_of_board(self), (row, col)))
        return super().reveal(row, col)

    def line(self, row: int) -> str:
        self._ask_statuses(row, finished=False)
        return super().line(row)

    def uncovered_line(self, row: int) -> str:
        self._ask_statuses(row, finished=True)
        return super().uncovered_line(row)

    def _ask_statuses(self, row: int, finished: bool) -> None:
        """Drawing asks for the status of each kind of block the first time that it shows."""
        picture = picture_of_board(self)
        for col, symbol in enumerate(picture[row]):
            if (kind := (symbol, finished, self.mines_around(row, col))) not in self._asked:
                self._ask(
                    self._call_near("block_status", picture, row, col)._replace(finished=finished)
                )
                self._asked.add(kind)

    @property
    def available_flags(self) -> int:
        return int(self._ask(Call("available_flags", picture_of_board(self))))

    @property
    def has_unflagged_mines(self) -> bool:
        return bool(self._ask(Call("has_unflagged_mines", picture_of_board(self))))

    @property
    def has_revealed_mine(self) -> bool:
        return bool(self._ask(Call("has_revealed_mine", picture_of_board(self))))

    @staticmethod
    def _call_near(task: str, picture: Picture, row: int, col: int) -> Call:
        """A call on just the blocks near a cell: sending the whole board for each cell would be slow."""
        top, left = max(row - 2, 0), max(col - 2, 0)
        return Call(
            task, [line[left : col + 3] for line in picture[top : row + 3]], (row - top, col - left)
        )
