"""All that is chosen for a game: its level, seed, rules and kind of board."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, SupportsIndex, get_args

from minesweeper.engine.cells import Cell
from minesweeper.engine.errors import MinesweeperError, check_choice, check_range, check_type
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


# Every JSON reader holds a number of this many digits exactly.
SEED_DIGITS = 15
SEEDS: int = 10**SEED_DIGITS

# The first reveal opens a region ("open"), is only safe ("safe"), or can lose ("any").
First = Literal["open", "safe", "any"]
FIRST_RULES = get_args(First)

# A game is won by opening every safe cell ("clear"), by flagging every mine ("flag"), or by either.
Win = Literal["either", "clear", "flag"]
WIN_RULES = get_args(Win)

# The hardest reasoning that a board needs: one number at a time, two together, or more.
Logic = Literal["single", "pairs", "deep"]
LOGICS = get_args(Logic)

# The kind of board. A "random" one may force a guess, and every other kind can be cleared by proof.
Kind = Literal["random", "no-guess", Logic]
KINDS = get_args(Kind)


# Some fields of ``Settings``, by name: those that a player has asked for.
Asked = Mapping[str, Any]


@dataclass(frozen=True)
class Settings:
    """A game's settings. They never change. A rule that is unknown or impossible is refused."""

    level: Level = EASY
    seed: int | None = None
    first: First = "open"
    win: Win = "either"
    kind: Kind = "random"

    def __post_init__(self) -> None:
        check_type("a level, such as EASY,", self.level, Level)
        check_choice("first", self.first, FIRST_RULES)
        check_choice("win", self.win, WIN_RULES)
        check_choice("the kind of board", self.kind, KINDS)
        if self.win == "flag" and self.level.mines == 0:
            cause = "the 'flag' rule needs a mine: add one, or use 'clear'"
            raise MinesweeperError("bad_arguments", cause)

    @property
    def takes_thought(self) -> bool:
        """Whether the board needs harder reasoning than looking at one number at a time."""
        return self.kind in ("pairs", "deep")


def check_seed(seed: SupportsIndex | None) -> int | None:
    """Return a caller's seed as an ``int``, or refuse it. None asks for a fresh one."""
    if seed is None:
        return None
    return check_range("a seed", seed, 0, SEEDS - 1)
