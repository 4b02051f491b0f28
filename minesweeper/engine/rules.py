"""The rules that a game can be given, and the ways that it can stand."""

from enum import Enum
from typing import Literal, get_args

from minesweeper.engine.dealing import FIRST_RULES, First
from minesweeper.engine.errors import MinesweeperError, check_type
from minesweeper.engine.levels import Level

# A game is won by opening every safe cell ("clear"), by flagging every mine ("flag"), or by "either".
Win = Literal["either", "clear", "flag"]
WIN_RULES = get_args(Win)


class GameStatus(str, Enum):
    PLAYING = "playing"
    PAUSED = "paused"
    WON = "won"
    LOST = "lost"

    def __str__(self) -> str:
        return self.value


PLAYING, PAUSED, WON, LOST = GameStatus


def check_rules(level: Level, first: First, win: Win) -> None:
    check_type("a level, such as EASY,", level, Level)
    for name, rule, rules in (("first", first, FIRST_RULES), ("win", win, WIN_RULES)):
        if rule not in rules:
            raise MinesweeperError("bad_arguments", f"{name} must be one of {', '.join(rules)}, not {rule!a}")
    if win == "flag" and level.mines == 0:
        raise MinesweeperError("bad_arguments", "the 'flag' rule needs a mine: add one, or use 'clear'")
