"""The table of best times."""

from collections.abc import Sequence

from minesweeper.display.settings import rules_in_words, unusual_rules
from minesweeper.storage.scores import Ranking
from minesweeper.text import escape


def draw_scores(rankings: Sequence[Ranking]) -> list[str]:
    if not rankings:
        return ["No scores yet. Games count if played unaided at a terminal, on a fresh seed."]
    lines = []
    for ranking in rankings:
        settings, played, won, streak, best = ranking
        level = settings.level
        kind = escape("; ".join([str(level), *rules_in_words(unusual_rules(settings))]))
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


def scores_data(rankings: Sequence[Ranking]) -> dict[str, object]:
    return {"scores": [_ranking_data(ranking) for ranking in rankings]}


def _ranking_data(ranking: Ranking) -> dict[str, object]:
    settings = ranking.settings
    return {
        "level": settings.level.name,
        **vars(settings.level),
        "first": settings.first,
        "win": settings.win,
        "no_guess": settings.kind != "random",
        "played": ranking.played,
        "won": ranking.won,
        "rate": ranking.rate,
        "streak": ranking.streak,
        "best": [
            {**time._asdict(), "bbbv_per_second": time.bbbv_per_second} for time in ranking.best
        ],
    }
