"""The table of best times."""

from collections.abc import Sequence

from minesweeper.storage.scores import Ranking
from minesweeper.text import escape


def draw_scores(rankings: Sequence[Ranking]) -> list[str]:
    if not rankings:
        return ["No scores yet. Games count if played unaided at a terminal, on a fresh seed."]
    lines = []
    for ranking in rankings:
        level, rules, played, won, streak, best = ranking
        kind = escape("; ".join([str(level), *rules.unusual]))
        record = f"played {played}, won {won} ({ranking.rate:.0%}), streak {streak}"
        lines.append(f"{level.name.capitalize()} ({kind}): {record}")
        if best:
            lines.append("      seconds    3BV   3BV/s  date")
        for place, time in enumerate(best, 1):
            speed = "-" if time.bbbv_per_second is None else f"{time.bbbv_per_second:.2f}"
            lines.append(
                f"  {place}. {time.seconds:8.2f} {time.bbbv:6} {speed:>7}  {escape(time.date)}"
            )
    return lines
