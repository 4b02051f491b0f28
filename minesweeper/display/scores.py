"""The scores, as text and as data for JSON, and the list of unfinished games."""

from collections.abc import Sequence

from minesweeper.display.status import clock_text, rules_in_words, unusual_rules
from minesweeper.engine.game import Game
from minesweeper.engine.settings import LOGICS, Settings
from minesweeper.storage.scores import BestTime, Ranking
from minesweeper.text import escape


def draw_scores(rankings: Sequence[Ranking]) -> list[str]:
    """For each level and set of rules that has been played, a tally and the best times."""
    if not rankings:
        return ["No scores yet. Games count if played unaided at a terminal, on a fresh seed."]
    lines = []
    for ranking in rankings:
        lines.append(f"{_title(ranking.settings)}: {_tally(ranking)}")
        lines += _table_of_times(ranking.best)
    if any(ranking.best for ranking in rankings):
        lines.append("A board's 3BV is the fewest reveals that clear it.")
    return lines


def _title(settings: Settings) -> str:
    """Such as ``Easy (9x9, 10 mines; no guess)``."""
    level = settings.level
    details = [str(level), *rules_in_words(unusual_rules(settings))]
    return f"{level.name.capitalize()} ({'; '.join(details)})"


def _tally(ranking: Ranking) -> str:
    """Such as ``played 4, won 3 (75%), unfinished 1, streak 2``."""
    if ranking.played == 0:
        return f"unfinished {ranking.unfinished}"
    parts = [f"played {ranking.played}", f"won {ranking.won} ({ranking.rate:.0%})"]
    if ranking.unfinished:
        parts.append(f"unfinished {ranking.unfinished}")
    parts.append(f"streak {ranking.streak}")
    return ", ".join(parts)


def _table_of_times(times: Sequence[BestTime]) -> list[str]:
    """A heading, and a numbered line for each time. With no times, there is no heading."""
    if not times:
        return []
    lines = ["      seconds    3BV   3BV/s  date"]
    for place, time in enumerate(times, 1):
        speed = "-" if time.bbbv_per_second is None else f"{time.bbbv_per_second:.2f}"
        date = escape(time.date)
        lines.append(f"  {place}. {time.seconds:8.2f} {time.bbbv:6} {speed:>7}  {date}")
    return lines


def scores_data(rankings: Sequence[Ranking]) -> dict[str, object]:
    """The scores as data for JSON.

    Settings with no finished game have no win rate, so they go under ``only_unfinished``.
    """
    scores = []
    only_unfinished = []
    for ranking in rankings:
        entry = {**_settings_data(ranking.settings), "unfinished": ranking.unfinished}
        if ranking.played:
            scores.append(entry | _results_data(ranking))
        else:
            only_unfinished.append(entry)
    return {"scores": scores, "only_unfinished": only_unfinished}


def _results_data(ranking: Ranking) -> dict[str, object]:
    return {
        "played": ranking.played,
        "won": ranking.won,
        "rate": ranking.rate,
        "streak": ranking.streak,
        "best": [_time_data(time) for time in ranking.best],
    }


def _settings_data(settings: Settings) -> dict[str, object]:
    level = settings.level
    return {
        "level": level.name,
        "rows": level.rows,
        "cols": level.cols,
        "mines": level.mines,
        "first": settings.first,
        "win": settings.win,
        "no_guess": settings.kind != "random",
        "logic": settings.kind if settings.kind in LOGICS else None,
    }


def _time_data(time: BestTime) -> dict[str, object]:
    return {
        "seconds": time.seconds,
        "bbbv": time.bbbv,
        "date": time.date,
        "bbbv_per_second": time.bbbv_per_second,
    }


def list_games(games: Sequence[Game | None], in_play: Game) -> str:
    """A numbered line for each unfinished game. None stands for one that is damaged."""
    if not games:
        return "No game is unfinished. A game is stored from its first move."
    lines = []
    for number, game in enumerate(games, 1):
        summary = _summary(game) if game else "Damaged, and cannot be opened"
        remark = " (in play)" if game is in_play else ""
        lines.append(f"{number}. {summary}{remark}")
    return "\n".join([*lines, "Type 'games N' to go on with number N."])


def _summary(game: Game) -> str:
    """Such as ``Easy (9x9, 10 mines), pairs: 42% open, time 1:05``."""
    level = game.level
    kind = "from a file" if game.seed is None else game.settings.kind
    # Rounding down keeps 100% for a board with no safe cell left.
    percent = 100 * game.board.open_cells // level.safe_cells
    time = clock_text(game.seconds)
    return f"{level.name.capitalize()} ({level}), {kind}: {percent}% open, time {time}"
