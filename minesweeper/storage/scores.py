"""Results of fair games, and the best times among them."""

import datetime
import sqlite3
from typing import NamedTuple

from minesweeper.engine import WON, Level
from minesweeper.referee.match import Match, Rules
from minesweeper.storage.database import reading

TOP = 5
_KIND = "rows, cols, mines, first, win, no_guess"  # only games alike in all of these are ranked together
_SAME_KIND = f"({_KIND}) = (?, ?, ?, ?, ?, ?)"


class Result(NamedTuple):
    key: str
    kind: tuple[int, int, int, str, str, bool]
    won: bool
    seconds: float | None  # only for a win that can be a best time
    bbbv: int
    date: str


class BestTime(NamedTuple):
    seconds: float
    bbbv: int
    date: str

    @property
    def bbbv_per_second(self) -> float | None:
        return self.bbbv / self.seconds if self.seconds else None


class Ranking(NamedTuple):
    level: Level
    rules: Rules
    played: int
    won: int
    best: list[BestTime]


def result_of(match: Match) -> Result:
    game, level = match.game, match.game.level
    won = game.status is WON
    seconds = round(game.seconds, 3) if won and match.timed else None
    bbbv = game.layout.bbbv if game.layout else 0
    kind = (level.rows, level.cols, level.mines, *match.rules)
    return Result(match.key, kind, won, seconds, bbbv, datetime.date.today().isoformat())


def record(store: sqlite3.Connection, result: Result) -> bool:
    """Add a result, unless that game has one. Returns whether it is the best time of its kind."""
    (best,) = store.execute(f"SELECT min(seconds) FROM results WHERE {_SAME_KIND}", result.kind).fetchone()
    added = store.execute(
        "INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (result.key, *result.kind, result.won, result.seconds, result.bbbv, result.date),
    ).rowcount
    return bool(added) and result.seconds is not None and (best is None or result.seconds < best)


def rankings() -> list[Ranking]:
    with reading() as store:
        if store is None:
            return []
        query = f"SELECT {_KIND}, count(*), sum(won) FROM results GROUP BY {_KIND}"
        kinds = store.execute(f"{query} ORDER BY rows * cols, {_KIND}").fetchall()
        return [
            Ranking(
                Level(rows, cols, mines),
                Rules(str(first), str(win), bool(no_guess)),
                played,
                int(won),
                _best_times(store, (rows, cols, mines, first, win, no_guess)),
            )
            for rows, cols, mines, first, win, no_guess, played, won in kinds
        ]


def _best_times(store: sqlite3.Connection, kind: tuple[object, ...]) -> list[BestTime]:
    found = store.execute(
        f"SELECT seconds, bbbv, date FROM results WHERE {_SAME_KIND} AND seconds IS NOT NULL "
        f"ORDER BY seconds, rowid LIMIT {TOP}",
        kind,
    )
    return [BestTime(float(seconds), int(bbbv), str(date)) for seconds, bbbv, date in found]
