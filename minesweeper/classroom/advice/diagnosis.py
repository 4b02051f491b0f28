"""The new home of these names."""

from minesweeper.classroom.lab.marking.diagnosis import Failure, diagnose, first_wrong

__all__ = ["Failure", "diagnose", "first_wrong"]
