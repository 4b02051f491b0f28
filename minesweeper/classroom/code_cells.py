"""The new home of these names."""

from minesweeper.classroom.students.code_cells import LARGEST, LARGEST_NOTEBOOK, defines_a_task

__all__ = ["LARGEST", "LARGEST_NOTEBOOK", "defines_a_task"]
