"""The new home of these names."""

from minesweeper.classroom.pictures import KEY
from minesweeper.classroom.students.calls import TASKS, Answer, Call

__all__ = ["KEY", "TASKS", "Answer", "Call"]
