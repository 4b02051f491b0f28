"""The new home of these names."""

from minesweeper.classroom.lab.marking.quality import CHECKS

__all__ = ["CHECKS"]

NO_CODE = dict.fromkeys(CHECKS, "there is no code that can be read")
