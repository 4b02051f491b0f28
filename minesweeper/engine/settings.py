"""All that is chosen before a game begins."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, SupportsIndex, get_args

from minesweeper.engine.errors import MinesweeperError, check_choice, check_range, check_type
from minesweeper.engine.levels import EASY, Level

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
