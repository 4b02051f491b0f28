"""The results of ``autoplay``, as text and as data for JSON."""

from collections.abc import Sequence

from minesweeper.autoplay.bot_record import FORFEITS
from minesweeper.autoplay.runner import Outcome
from minesweeper.autoplay.standings import Estimate, Standing
from minesweeper.text import show_name
from minesweeper.words import count

Data = dict[str, object]


def tell_rate(standing: Standing) -> str:
    """One player's result, as a sentence."""
    estimate = standing.win_rate
    return (
        f"Won {standing.won:,} of {standing.games:,}: {estimate.rate:.1%} "
        f"(95% interval {estimate.low:.1%} to {estimate.high:.1%})"
    )


def draw_standings(standings: Sequence[Standing]) -> list[str]:
    """The bots' results, as a table. Commands can be long, so a list above it numbers them."""
    lines = []
    for number, standing in enumerate(standings, 1):
        lines.append(f"bot {number}: {show_name(standing.name)}")
    lines += ["", "bot     won  rate, %               timeout crash stalled   refused"]
    for number, standing in enumerate(standings, 1):
        lines.append(_draw_row(number, standing))
    return [*lines, "", *_notes_on(standings)]


def _notes_on(standings: Sequence[Standing]) -> list[str]:
    """The lines below the table: each bot against the first, any warnings, and a key."""
    lines = []
    board_count = max(standing.games for standing in standings)
    for number, standing in enumerate(standings, 1):
        if number > 1:
            lines.append(_tell_difference(number, standing, board_count))
    for number, standing in enumerate(standings, 1):
        lines += _warnings_on(number, standing)

    dropped = [standing for standing in standings if standing.is_dropped]
    if not dropped:
        lines.append(f"Each played the same {count(board_count, 'board')}.")
    elif len(dropped) < len(standings):
        lines.append(f"The rest played the same {count(board_count, 'board')}.")
    lines.append("In brackets: the 95% interval. 'refused' counts lines, and the rest count games.")
    return lines


def _warnings_on(number: int, standing: Standing) -> list[str]:
    """A line for each reason to doubt the row of the bot with this number."""
    lines = []
    if standing.extra_output:
        lines.append(f"Bot {number} wrote extra lines, so its score may not be its own.")
    if standing.is_dropped:
        lines.append(f"Bot {number} was dropped after {count(standing.games, 'board')}.")
    return lines


def _draw_row(number: int, standing: Standing) -> str:
    """A bot's row of the table: its number, wins, win rate, forfeits and refused lines."""
    results = standing.results
    return (
        f"{number:>3} {standing.won:>7,} {_draw_rate(standing.win_rate):<22} "
        f"{results['timeout']:>7,} {results['crash']:>5,} {results['stalled']:>7,} "
        f"{standing.refused:>9,}"
    )


def _draw_rate(estimate: Estimate) -> str:
    """A rate and its interval, in percent: ``50.0 (23.7 to 76.3)``."""
    return f"{100 * estimate.rate:5.1f} ({100 * estimate.low:.1f} to {100 * estimate.high:.1f})"


def _tell_difference(number: int, standing: Standing, board_count: int) -> str:
    """Say how far a bot is ahead of bot 1, and on how many boards if not all ``board_count``."""
    lead = standing.difference
    text = (
        f"Bot {number} against bot 1: {100 * lead.rate:+.1f} points "
        f"({100 * lead.low:+.1f} to {100 * lead.high:+.1f})"
    )
    if standing.shared_boards < board_count:
        text += f", on {count(standing.shared_boards, 'board')}"
    return f"{text}."


def standings_data(standings: Sequence[Standing], seed: int | None) -> list[Data]:
    """The data that ``--json`` writes: an object for each player."""
    lines: list[Data] = []
    for standing in standings:
        is_first = standing is standings[0]
        lines.append(
            {
                "games": standing.games,
                "won": standing.won,
                **standing.win_rate._asdict(),
                "seed": seed,
                "bot": standing.name,
                "forfeits": {result: standing.results[result] for result in FORFEITS},
                "difference": None if is_first else standing.difference._asdict(),
                "refused": standing.refused,
                "extra_lines": standing.extra_output is not None,
                "dropped": standing.is_dropped,
            }
        )
    return lines


def log_data(name: str, outcome: Outcome) -> Data:
    """The data that ``--log`` writes on one game of the player with this name."""
    return {
        "bot": name,
        "seed": outcome.seed,
        "result": outcome.result,
        "safe_left": outcome.safe_left,
        "needless_guesses": outcome.needless_guesses,
        "game": outcome.number,
        "at": outcome.first_cell,
        "refused": outcome.record.refused,
        "stderr": outcome.record.stderr,
    }
