"""Sizes of board."""

from dataclasses import dataclass
from typing import SupportsIndex

from minesweeper.engine.cells import Cell
from minesweeper.engine.errors import check_range
from minesweeper.words import count

MAX_SIDE = 1000


def check_size(rows: SupportsIndex, cols: SupportsIndex) -> tuple[int, int]:
    return check_range("rows", rows, 1, MAX_SIDE), check_range("columns", cols, 1, MAX_SIDE)


@dataclass(frozen=True, init=False)
class Level:
    """A size of board and a number of mines. At least one cell is safe."""

    rows: int
    cols: int
    mines: int

    def __init__(self, rows: SupportsIndex, cols: SupportsIndex, mines: SupportsIndex) -> None:
        rows, cols = check_size(rows, cols)
        mines = check_range(f"mines on a {rows}x{cols} board", mines, 0, rows * cols - 1)
        # A frozen dataclass refuses plain assignment.
        vars(self).update(rows=rows, cols=cols, mines=mines)

    def __str__(self) -> str:
        return f"{self.rows}x{self.cols}, {count(self.mines, 'mine')}"

    @property
    def name(self) -> str:
        for name, level in LEVELS.items():
            if level == self:
                return name
        return "custom"

    @property
    def centre(self) -> Cell:
        return self.rows // 2, self.cols // 2

    @property
    def safe_cells(self) -> int:
        return self.rows * self.cols - self.mines


EASY = Level(9, 9, 10)
MEDIUM = Level(16, 16, 40)
HARD = Level(16, 30, 99)

LEVELS = {"easy": EASY, "medium": MEDIUM, "hard": HARD}
OTHER_NAMES = {"easy": "beginner", "medium": "intermediate", "hard": "expert"}
# Every word that names a level.
LEVEL_WORDS = LEVELS | {OTHER_NAMES[name]: level for name, level in LEVELS.items()}
