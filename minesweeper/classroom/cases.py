"""The new home of these names."""

from minesweeper.classroom.lab.marking.cases import HALF, Case, Cases, all_cases
from minesweeper.classroom.lab.marking.model_answers import expected

__all__ = ["HALF", "Case", "Cases", "all_cases", "expected"]
