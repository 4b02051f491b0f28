"""The results of ranked games, and the best times among them."""

import datetime
import sqlite3
from dataclasses import replace
from typing import NamedTuple

from minesweeper.engine.game import GameStatus
from minesweeper.engine.levels import Level
from minesweeper.engine.settings import Kind, Settings
from minesweeper.referee.match import Match
from minesweeper.storage.database import reading

BEST_TIMES_SHOWN = 5
# Games are ranked together only if they are alike in all of these columns.
_SETTINGS_COLUMNS = "rows, cols, mines, first, win, no_guess"
_SAME_SETTINGS = f"({_SETTINGS_COLUMNS}) = (?, ?, ?, ?, ?, ?)"


class Result(NamedTuple):
    """How a ranked match ended."""

    key: str
    settings: Settings
    won: bool
    # None unless it is a win that can be a best time.
    seconds: float | None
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
    """The scores of all the games that have the same settings, whatever their seeds."""

    settings: Settings
    played: int
    won: int
    # The wins since the last loss.
    streak: int
    best: list[BestTime]

    @property
    def rate(self) -> float:
        return self.won / self.played


def result_of(match: Match) -> Result:
    game = match.game
    won = game.status is GameStatus.WON
    return Result(
        key=match.key,
        settings=replace(game.settings, seed=None),
        won=won,
        seconds=round(game.seconds, 3) if won and match.timed else None,
        bbbv=game.bbbv or 0,
        date=datetime.date.today().isoformat(),
    )


def record(store: sqlite3.Connection, result: Result) -> str:
    """Add a result, unless its game has one. Returns a sentence on its time's rank, or ``""``."""
    columns = _columns_of(result.settings)
    added = store.execute(
        "INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (result.key, *columns, result.won, result.seconds, result.bbbv, result.date),
    ).rowcount
    if not added or result.seconds is None:
        return ""
    query = f"SELECT sum(seconds <= ?), count(seconds) FROM results WHERE {_SAME_SETTINGS}"
    rank, times = store.execute(query, (result.seconds, *columns)).fetchone()
    if rank == 1:
        return "That is your best time!"
    return f"That time ranks {rank} of your {times}."


def rankings() -> list[Ranking]:
    """A ranking for each set of settings that has been played, the smallest board first."""
    with reading() as store:
        if store is None:
            return []
        found = store.execute(
            f"SELECT DISTINCT {_SETTINGS_COLUMNS} FROM results "
            f"ORDER BY rows * cols, {_SETTINGS_COLUMNS}"
        )
        return [_ranking(store, _settings_of(row)) for row in found.fetchall()]


def _ranking(store: sqlite3.Connection, settings: Settings) -> Ranking:
    query = f"SELECT won FROM results WHERE {_SAME_SETTINGS} ORDER BY rowid"
    played = wins = streak = 0
    for (won,) in store.execute(query, _columns_of(settings)):
        played += 1
        if won:
            wins += 1
            streak += 1
        else:
            streak = 0
    return Ranking(settings, played, wins, streak, _best_times(store, settings))


def _best_times(store: sqlite3.Connection, settings: Settings) -> list[BestTime]:
    found = store.execute(
        f"SELECT seconds, bbbv, date FROM results WHERE {_SAME_SETTINGS} AND seconds IS NOT NULL "
        f"ORDER BY seconds, rowid LIMIT {BEST_TIMES_SHOWN}",
        _columns_of(settings),
    )
    return [BestTime(float(seconds), int(bbbv), str(date)) for seconds, bbbv, date in found]


def _columns_of(settings: Settings) -> tuple[object, ...]:
    """The values of ``_SETTINGS_COLUMNS`` for some settings."""
    level = settings.level
    no_guess = settings.kind != "random"
    return level.rows, level.cols, level.mines, settings.first, settings.win, no_guess


def _settings_of(row: sqlite3.Row) -> Settings:
    """The settings that a row of ``_SETTINGS_COLUMNS`` stands for."""
    rows, cols, mines, first, win, no_guess = row
    kind: Kind = "no-guess" if no_guess else "random"
    return Settings(Level(rows, cols, mines), first=first, win=win, kind=kind)
