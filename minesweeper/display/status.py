"""The lines under a board: how the game stands, how it ended, and the settings that deal it."""

from collections.abc import Mapping

from minesweeper.engine.game import Game, GameStatus
from minesweeper.engine.settings import LOGICS, Settings
from minesweeper.engine.symbols import FLAG, MINE, WRONG_FLAG
from minesweeper.referee.match import Match
from minesweeper.words import count, listing

PIPE_LEGEND = "F flagged mine   * unflagged mine   x wrong flag   @ opened mine"
LOSS_LEGEND = "@ opened mine  * mine  x wrong flag  # safe, never opened"


def is_uncovered(game: Game) -> bool:
    """Whether the mines are on show. A game that was given up before the deal has none."""
    return game.over and game.layout is not None


def seen_line(game: Game, row: int) -> str:
    """A row as a person is shown it.

    A win flags every mine. A loss adds the mines and the wrong flags, and leaves the rest as is.
    """
    in_play = game.board.line(row)
    if not is_uncovered(game):
        return in_play
    uncovered = game.board.uncovered_line(row)
    if game.status is GameStatus.WON:
        return uncovered.replace(MINE, FLAG)
    pairs = zip(in_play, uncovered, strict=True)
    return "".join([truth if truth in (MINE, WRONG_FLAG) else seen for seen, truth in pairs])


def clock_text(total_seconds: float) -> str:
    """A time as a clock shows it: ``2:05``, or ``1:02:05``."""
    minutes, seconds = divmod(int(total_seconds), 60)
    hours, minutes = divmod(minutes, 60)
    if hours:
        return f"{hours}:{minutes:02}:{seconds:02}"
    return f"{minutes}:{seconds:02}"


def status_line(game: Game, with_clock: bool, at_terminal: bool) -> str:
    """The line under a board. ``msweep solve`` reads the size and the mines back from it.

    A terminal shows every mine of a won game as flagged, so there no flags are said to be left.
    """
    parts = [str(game.level)]
    if at_terminal and game.status is GameStatus.WON:
        parts.append("all found")
    else:
        parts.append(f"{count(game.flags_left, 'flag')} left")
    if with_clock:
        parts.append(f"time {clock_text(game.seconds)}")
    if game.needs_no_guess:
        parts.append(game.settings.kind)
    return " | ".join(parts)


def result_line(game: Game) -> str:
    """How a game was won or lost, or how far it has to go."""
    if not game.over:
        return f"The game is unfinished, with {count(game.safe_left, 'safe cell')} to go."
    if game.status is GameStatus.WON:
        how = "Every mine is flagged" if game.safe_left else "Every safe cell is open"
        return f"You won! {how}."
    last_step = game.history[-1]
    if last_step.surrendered:
        return "You lost: you surrendered."
    # A mine opens alone, so only the floods of one cell need be searched.
    lone_cells = [cell for flood in last_step.floods if len(flood) == 1 for cell in flood]
    mines = [cell for cell in lone_cells if game.board.is_mine(*cell)]
    were_mines = "was a mine" if len(mines) == 1 else "were mines"
    return f"You lost: {listing(mines)} {were_mines}."


def seed_line(game: Game) -> str:
    """Such as ``Seed 7.``, or empty for a game with no seed.

    The seed gives the mines away, so this is only for a game that is over.
    """
    return "" if game.seed is None else f"Seed {game.seed}."


def time_of_win(match: Match) -> str:
    """How long a win took, and why that is no best time if it cannot be one."""
    time = f"Time {match.game.seconds:.2f} s"
    if match.reasoned:
        time += ", reasoned from start to end"
    if match.lost_early:
        return f"{time}. The game counts as lost in your scores: {match.why_unranked}."
    if not match.ranked:
        return f"{time}. This win does not count in your scores: {match.why_unranked}."
    if not match.timed:
        return f"{time}. It sets no best time: {match.why_untimed}."
    return f"{time}."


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
