"""The name that cli/demo.py still imports."""

from minesweeper.classroom.fills import METHODS

__all__ = ["METHODS"]
