"""The results of ``autoplay``, as text and as data for JSON."""

from collections.abc import Sequence

from minesweeper.autoplay.standings import FORFEITS, Standing
from minesweeper.text import show_name
from minesweeper.words import count


def tell_rate(standing: Standing) -> str:
    rate, low, high = standing.rate
    won = standing.results["won"]
    return f"Won {won:,} of {standing.games:,}: {rate:.1%} (95% interval {low:.1%} to {high:.1%})"


def draw_standings(standings: Sequence[Standing]) -> list[str]:
    """Commands can be long, so the table has their numbers."""
    lines = [
        f"bot {number}: {show_name(standing.name)}" for number, standing in enumerate(standings, 1)
    ]
    versus = "  points over bot 1" if len(standings) > 1 else ""
    lines += ["", f"bot     won  {'rate, %':<21} timeout crash stalled{versus}"]
    for number, standing in enumerate(standings, 1):
        timeouts, crashes, stalls = (standing.results[result] for result in FORFEITS)
        rate = "{:5.1f} ({:.1f} to {:.1f})".format(*(100 * each for each in standing.rate))
        lead = "{:+.1f} ({:+.1f} to {:+.1f})".format(*(100 * each for each in standing.difference))
        row = f"{number:>3} {standing.results['won']:>7,} {rate:<22} {timeouts:>7} {crashes:>5} {stalls:>7}"
        lines.append(row if number == 1 else f"{row}  {lead}")
    return [
        *lines,
        f"Each played the same {count(standings[0].games, 'board')}. In brackets: the 95% interval.",
    ]


def standings_data(standings: Sequence[Standing], seed: int | None) -> list[dict[str, object]]:
    return [
        {
            "games": standing.games,
            "won": standing.results["won"],
            **dict(zip(("rate", "low", "high"), standing.rate, strict=True)),
            "seed": seed,
            "bot": standing.name,
            "forfeits": {result: standing.results[result] for result in FORFEITS},
            "difference": dict(zip(("rate", "low", "high"), standing.difference, strict=True))
            if place
            else None,
        }
        for place, standing in enumerate(standings)
    ]
