"""The lines under a board: how the game stands, and how it ended."""

from minesweeper.engine.game import Game, GameStatus
from minesweeper.referee.match import Match
from minesweeper.words import count, listing

LEGEND = "F flagged mine   * unflagged mine   x wrong flag   @ opened mine"
LOSS_LEGEND = "@ opened mine  * mine  x wrong flag  # safe, never opened"


def is_uncovered(game: Game) -> bool:
    """Whether the mines are on show. A game given up before the deal has none."""
    return game.over and game.layout is not None


def seen_line(game: Game, row: int) -> str:
    """A row for a person: a win shows every mine as found, and a loss leaves closed what was not opened."""
    if not is_uncovered(game):
        return game.board.line(row)
    uncovered = game.board.uncovered_line(row)
    if game.status is GameStatus.WON:
        return uncovered.replace("*", "F")
    return "".join(
        [
            end if end in "*x" else seen
            for seen, end in zip(game.board.line(row), uncovered, strict=True)
        ]
    )


def clock_text(seconds: float) -> str:
    minutes, seconds = divmod(int(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def status_line(game: Game, with_clock: bool, at_terminal: bool) -> str:
    """``storage.positions`` reads the size and the mines back from this line."""
    all_found = at_terminal and game.status is GameStatus.WON
    parts = [
        str(game.level),
        "all found" if all_found else f"{count(game.flags_left, 'flag')} left",
    ]
    if with_clock:
        parts.append(f"time {clock_text(game.seconds)}")
    return " | ".join(parts)


def result_line(game: Game) -> str:
    if not game.over:
        return f"The game is unfinished, with {count(game.safe_left, 'safe cell')} to go."
    if game.status is GameStatus.WON:
        return (
            f"You won! {'Every mine is flagged' if game.safe_left else 'Every safe cell is open'}."
        )
    last = game.history[-1]
    if last.surrendered:
        return "You lost: you surrendered."
    mines = [(row, start) for row, start, _ in last.runs if game.board.is_mine(row, start)]
    return f"You lost: {listing(mines)} {'was a mine' if len(mines) == 1 else 'were mines'}."


def board_facts(game: Game) -> str:
    """What may be told only once the game is over."""
    facts = [f"Seed {game.seed}."] if game.seed is not None else []
    if game.bbbv:
        facts.append(f"3BV {game.bbbv}.")
    return " ".join(facts)


def command_for(match: Match) -> str:
    """The command that deals a finished game again, if there is one."""
    game, level = match.game, match.game.level
    cell = game.start if game.fixed else game.last_deal and game.last_deal.cell
    if not (cell and game.layout) or game.seed is None:
        return ""
    size = f"--rows {level.rows} --cols {level.cols} --mines {level.mines}"
    rules = [f" --{rule.replace('no guess', 'no-guess')}" for rule in match.rules.unusual]
    options = size if level.name == "custom" else f"--{level.name}"
    return f"msweep play {options} --seed {game.seed} --at {cell[0]} {cell[1]}{''.join(rules)}"


def time_of_win(match: Match) -> str:
    game = match.game
    assert game.bbbv
    time = f"Time {game.seconds:.2f} s"
    time += f", {game.bbbv / game.seconds:.2f} 3BV a second." if game.seconds >= 0.01 else "."
    if match.timed:
        return time
    return f"{time} It {'sets no best time' if match.fair else 'is not in the scores'}: {match.why_untimed}."
