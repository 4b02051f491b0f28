"""The results of ``autoplay``, as text and as data for JSON."""

from collections.abc import Sequence

from minesweeper.autoplay.bots import Conduct
from minesweeper.autoplay.standings import FORFEITS, Estimate, Standing
from minesweeper.autoplay.tournament import Outcome
from minesweeper.text import quote, show_name
from minesweeper.words import count

Data = dict[str, object]

_STDERR_LINES = 5
_STDERR_WIDTH = 200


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
    heading = "bot     won  rate, %               timeout crash stalled"
    if len(standings) > 1:
        heading += "  points over bot 1"
    lines += ["", heading]
    for number, standing in enumerate(standings, 1):
        row = _draw_row(number, standing)
        if number > 1:
            row += f"  {_draw_difference(standing.difference)}"
        lines.append(row)
    boards = count(standings[0].games, "board")
    lines.append(f"Each played the same {boards}. In brackets: the 95% interval.")
    return lines


def _draw_row(number: int, standing: Standing) -> str:
    results = standing.results
    return (
        f"{number:>3} {standing.won:>7,} {_draw_rate(standing.win_rate):<22} "
        f"{results['timeout']:>7} {results['crash']:>5} {results['stalled']:>7}"
    )


def _draw_rate(estimate: Estimate) -> str:
    return f"{100 * estimate.rate:5.1f} ({100 * estimate.low:.1f} to {100 * estimate.high:.1f})"


def _draw_difference(estimate: Estimate) -> str:
    return f"{100 * estimate.rate:+.1f} ({100 * estimate.low:+.1f} to {100 * estimate.high:+.1f})"


def standings_data(standings: Sequence[Standing], seed: int | None) -> list[Data]:
    """The lines of ``--json``."""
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
            }
        )
    return lines


def log_data(name: str, number: int, outcome: Outcome) -> Data:
    """A line of ``--log``."""
    return {
        "bot": name,
        "seed": outcome.seed,
        "result": outcome.result,
        "safe_left": outcome.safe_left,
        "needless_guesses": outcome.needless_guesses,
        "game": number,
    }


def tell_forfeit(bot: int, game: int, conduct: Conduct) -> list[str]:
    """The warning about a bot's first forfeit of a kind."""
    if conduct.forfeit == "timeout":
        return [
            f"Bot {bot} first timed out in game {game}. Does it flush each line that it writes?"
        ]
    if conduct.forfeit == "stalled":
        return [
            f"Bot {bot} first stalled in game {game}.",
            f"  Its line {quote(conduct.idle_line or '')} changed nothing.",
            "  It must write one command for each reply, and anything else to stderr.",
        ]
    if not conduct.stderr:
        return [f"Bot {bot} first crashed in game {game}. It wrote nothing to stderr."]
    lines = [f"Bot {bot} first crashed in game {game}. The end of its stderr:"]
    for line in conduct.stderr.splitlines()[-_STDERR_LINES:]:
        lines.append(f"  {show_name(line.expandtabs()[:_STDERR_WIDTH])}")
    return lines
