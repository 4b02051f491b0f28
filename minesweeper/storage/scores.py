"""Results of fair games, and the best times among them."""

import datetime
import sqlite3
from itertools import takewhile
from typing import NamedTuple

from minesweeper.engine.game import GameStatus
from minesweeper.engine.levels import Level
from minesweeper.engine.settings import Settings
from minesweeper.referee.match import Match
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
    settings: Settings
    played: int
    won: int
    streak: int  # the wins since the last loss
    best: list[BestTime]

    @property
    def rate(self) -> float:
        return self.won / self.played


def result_of(match: Match) -> Result:
    game, level = match.game, match.game.level
    won = game.status is GameStatus.WON
    seconds = round(game.seconds, 3) if won and match.timed else None
    kind = (
        level.rows,
        level.cols,
        level.mines,
        game.settings.first,
        game.settings.win,
        game.settings.kind != "random",
    )
    return Result(match.key, kind, won, seconds, game.bbbv or 0, datetime.date.today().isoformat())


def record(store: sqlite3.Connection, result: Result) -> str:
    """Add a result, unless that game has one. Returns what to tell of its time's rank, if it has one."""
    added = store.execute(
        "INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (result.key, *result.kind, result.won, result.seconds, result.bbbv, result.date),
    ).rowcount
    if not added or result.seconds is None:
        return ""
    query = f"SELECT sum(seconds <= ?), count(seconds) FROM results WHERE {_SAME_KIND}"
    rank, times = store.execute(query, (result.seconds, *result.kind)).fetchone()
    return "That is your best time!" if rank == 1 else f"That time ranks {rank} of your {times}."


def rankings() -> list[Ranking]:
    with reading() as store:
        if store is None:
            return []
        query = f"SELECT {_KIND}, count(*), sum(won) FROM results GROUP BY {_KIND}"
        kinds = store.execute(f"{query} ORDER BY rows * cols, {_KIND}").fetchall()
        return [
            Ranking(
                Settings(
                    Level(rows, cols, mines), None, first, win, "no-guess" if no_guess else "random"
                ),
                played,
                int(won),
                _streak(store, (rows, cols, mines, first, win, no_guess)),
                _best_times(store, (rows, cols, mines, first, win, no_guess)),
            )
            for rows, cols, mines, first, win, no_guess, played, won in kinds
        ]


def _streak(store: sqlite3.Connection, kind: tuple[object, ...]) -> int:
    newest_first = store.execute(
        f"SELECT won FROM results WHERE {_SAME_KIND} ORDER BY rowid DESC", kind
    )
    return len(list(takewhile(any, newest_first)))


def _best_times(store: sqlite3.Connection, kind: tuple[object, ...]) -> list[BestTime]:
    found = store.execute(
        f"SELECT seconds, bbbv, date FROM results WHERE {_SAME_KIND} AND seconds IS NOT NULL "
        f"ORDER BY seconds, rowid LIMIT {TOP}",
        kind,
    )
    return [BestTime(float(seconds), int(bbbv), str(date)) for seconds, bbbv, date in found]
