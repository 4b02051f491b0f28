"""The rules that a game can be given, and the ways that it can stand."""

from typing import Literal, get_args

from minesweeper.engine.errors import MinesweeperError, check_type
from minesweeper.engine.levels import Level

# The first reveal opens a region ("open"), is only safe ("safe"), or can lose ("any").
First = Literal["open", "safe", "any"]
FIRST_RULES = get_args(First)
SEED_DIGITS = 15  # every JSON reader holds a number this long exactly
SEEDS: int = 10**SEED_DIGITS

# A game is won by opening every safe cell ("clear"), by flagging every mine ("flag"), or by "either".
Win = Literal["either", "clear", "flag"]
WIN_RULES = get_args(Win)


def check_rules(level: Level, first: First, win: Win) -> None:
    check_type("a level, such as EASY,", level, Level)
    for name, rule, rules in (("first", first, FIRST_RULES), ("win", win, WIN_RULES)):
        if rule not in rules:
            raise MinesweeperError(
                "bad_arguments", f"{name} must be one of {', '.join(rules)}, not {rule!a}"
            )
    if win == "flag" and level.mines == 0:
        raise MinesweeperError(
            "bad_arguments", "the 'flag' rule needs a mine: add one, or use 'clear'"
        )
