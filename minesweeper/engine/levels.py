"""Sizes of board."""

from dataclasses import dataclass

from minesweeper.engine.errors import check_range
from minesweeper.words import count

MAX_SIDE = 1000


def check_size(rows: int, cols: int) -> tuple[int, int]:
    return check_range("rows", rows, 1, MAX_SIDE), check_range("columns", cols, 1, MAX_SIDE)


@dataclass(frozen=True)
class Level:
    """A size of board and a number of mines. At least one cell is safe."""

    rows: int
    cols: int
    mines: int

    def __post_init__(self) -> None:
        rows, cols = check_size(self.rows, self.cols)
        mines = check_range(f"mines on a {rows}x{cols} board", self.mines, 0, rows * cols - 1)
        vars(self).update(rows=rows, cols=cols, mines=mines)  # it is frozen, so not by assignment

    def __str__(self) -> str:
        return f"{self.rows}x{self.cols}, {count(self.mines, 'mine')}"

    @property
    def name(self) -> str:
        return next((name for name, level in LEVELS.items() if level == self), "custom")

    @property
    def centre(self) -> tuple[int, int]:
        return self.rows // 2, self.cols // 2


EASY = Level(9, 9, 10)
MEDIUM = Level(16, 16, 40)
HARD = Level(16, 30, 99)
LEVELS = {"easy": EASY, "medium": MEDIUM, "hard": HARD}
OTHER_NAMES = {"easy": "beginner", "medium": "intermediate", "hard": "expert"}
LEVEL_WORDS = LEVELS | {OTHER_NAMES[name]: level for name, level in LEVELS.items()}
