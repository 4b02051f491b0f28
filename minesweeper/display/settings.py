"""A game's settings, in words and as the options that ask for them."""

from collections.abc import Mapping

from minesweeper.engine.game import Game
from minesweeper.engine.settings import LOGICS, Settings


def unusual_rules(settings: Settings) -> dict[str, object]:
    """The settings that differ from the defaults, by name, leaving out the level and the seed."""
    # The level and the seed are copied, so that they never differ.
    defaults = vars(Settings(settings.level, settings.seed))
    return {name: value for name, value in vars(settings).items() if value != defaults[name]}


def describe_rules(settings: Settings) -> str:
    """Such as ``first open, win either, no guess``."""
    rules = {"first": settings.first, "win": settings.win} | unusual_rules(settings)
    return ", ".join(rules_in_words(rules))


def rules_in_words(rules: Mapping[str, object]) -> list[str]:
    """Each of some settings in words, such as ``first safe``."""
    return [_rule_in_words(name, value) for name, value in rules.items()]


def _rule_in_words(name: str, value: object) -> str:
    """One setting in words, such as ``first safe``, ``logic pairs`` or ``no guess``."""
    if name != "kind":
        return f"{name} {value}"
    return f"logic {value}" if value in LOGICS else "no guess"


def option_for(name: str, value: object) -> str:
    """The option that asks for a setting, such as ``--first safe``."""
    if name != "kind":
        return f"--{name} {value}"
    return f"--logic {value}" if value in LOGICS else "--no-guess"


def command_for(game: Game) -> str:
    """The command that deals a game again and makes its first move.

    It is empty for a game that has no seed, or no first reveal yet.
    """
    start = game.deal.start if game.deal else None
    # Undoing the first reveal keeps the deal and its start, but takes the layout off the board.
    if game.seed is None or game.layout is None or start is None:
        return ""
    level = game.level
    if level.name == "custom":
        size = f"--rows {level.rows} --cols {level.cols} --mines {level.mines}"
    else:
        size = f"--{level.name}"
    row, col = start
    rules = [option_for(name, value) for name, value in unusual_rules(game.settings).items()]
    return " ".join([f"msweep play {size} --seed {game.seed} --at {row} {col}", *rules])
