"""The results of ranked games, and the best times among them."""

import datetime
import sqlite3
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.game import GameStatus
from minesweeper.engine.settings import KINDS, LOGICS, Kind, Level, Settings
from minesweeper.referee.match import Match
from minesweeper.storage.database import reading
from minesweeper.storage.stored_game import parse_setup

BEST_TIMES_SHOWN = 5
# Games are ranked together only if they are alike in all of these columns.
_SETTINGS_COLUMNS = "rows, cols, mines, first, win, no_guess, logic"
# Unlike =, IS finds one null equal to another.
_SAME_SETTINGS = f"({_SETTINGS_COLUMNS}) IS (?, ?, ?, ?, ?, ?, ?)"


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
    # The stored games that would count here if they were finished. ``played`` leaves them out.
    unfinished: int

    @property
    def rate(self) -> float:
        """The share of the games that were won. At least one must have been played."""
        return self.won / self.played


def result_of(match: Match) -> Result | None:
    """What a match adds to the scores as it stands, if anything."""
    game = match.game
    is_ranked_ending = game.over and match.ranked
    if not (is_ranked_ending or match.lost_early):
        return None
    won = game.status is GameStatus.WON and not match.lost_early
    return Result(
        key=match.key,
        # All seeds are ranked together.
        settings=replace(game.settings, seed=None),
        won=won,
        seconds=round(game.seconds, 3) if won and match.timed else None,
        # A game that is given up before its mines are dealt has no 3BV.
        bbbv=game.layout.bbbv if game.layout else 0,
        date=datetime.date.today().isoformat(),
    )


def stored_outcome(store: sqlite3.Connection, key: str) -> tuple[bool, float | None] | None:
    """The ``won`` and ``seconds`` of a game's result, if it has one."""
    row = store.execute("SELECT won, seconds FROM results WHERE key = ?", (key,)).fetchone()
    return None if row is None else (bool(row["won"]), row["seconds"])


def add_result(store: sqlite3.Connection, result: Result) -> list[str]:
    """Add a game's only result. Returns a note on the rank of its time, if it has one."""
    settings_values = _columns_of(result.settings)
    store.execute(
        f"INSERT INTO results (key, won, seconds, bbbv, date, {_SETTINGS_COLUMNS}) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (result.key, result.won, result.seconds, result.bbbv, result.date, *settings_values),
    )
    if result.seconds is None:
        return []
    return [_rank_note(store, result.settings, result.seconds)]


def _rank_note(store: sqlite3.Connection, settings: Settings, seconds: float) -> str:
    """Tell the player how a time that was just stored ranks among those with the same settings."""
    # A comparison is 1 or 0, so the sum counts the times that are as fast or faster.
    query = f"SELECT sum(seconds <= ?), count(seconds) FROM results WHERE {_SAME_SETTINGS}"
    rank, total = store.execute(query, (seconds, *_columns_of(settings))).fetchone()
    if rank == 1:
        return "That is your best time!"
    return f"That time ranks {rank} of your {total}."


def rankings() -> list[Ranking]:
    """A ranking for all settings that have a result or an unfinished game, smallest board first."""
    with reading() as store:
        rows = store.execute(f"SELECT DISTINCT {_SETTINGS_COLUMNS} FROM results")
        with_results = {_settings_of(row) for row in rows}
        unfinished_counts = _count_unfinished(store)
        all_settings = sorted(with_results | set(unfinished_counts), key=_sort_key)
        return [_ranking(store, settings, unfinished_counts[settings]) for settings in all_settings]


def _count_unfinished(store: sqlite3.Connection) -> Counter[Settings]:
    """How many stored games are ranked and have no result yet, by their settings."""
    # The column "fair" says whether a game is ranked.
    # Two terminals may each have stored the same game, which can only count once.
    setups = store.execute(
        "SELECT text FROM games JOIN setups ON game = id "
        "WHERE fair AND key NOT IN (SELECT key FROM results) GROUP BY key"
    )
    counts: Counter[Settings] = Counter()
    for (setup,) in setups:
        # A game with a damaged setup can never be finished.
        with suppress(MinesweeperError):
            settings, _deal = parse_setup(str(setup))
            counts[replace(settings, seed=None)] += 1
    return counts


def _sort_key(settings: Settings) -> tuple[int | str, ...]:
    """Put the smallest board first. The other settings only break ties."""
    level = settings.level
    size = level.rows * level.cols
    return size, level.rows, level.mines, settings.first, settings.win, KINDS.index(settings.kind)


def _ranking(store: sqlite3.Connection, settings: Settings, unfinished: int) -> Ranking:
    """Add up the results for some settings. ``unfinished`` is how many stored games have them."""
    query = f"SELECT won FROM results WHERE {_SAME_SETTINGS} ORDER BY rowid"
    played = wins = streak = 0
    for (won,) in store.execute(query, _columns_of(settings)):
        played += 1
        if won:
            wins += 1
            streak += 1
        else:
            streak = 0
    return Ranking(settings, played, wins, streak, _best_times(store, settings), unfinished)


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
    logic = settings.kind if settings.kind in LOGICS else None
    return level.rows, level.cols, level.mines, settings.first, settings.win, no_guess, logic


def _settings_of(row: sqlite3.Row) -> Settings:
    """The settings that a row of ``_SETTINGS_COLUMNS`` stands for."""
    kind: Kind = "no-guess" if row["no_guess"] else "random"
    try:
        level = Level(row["rows"], row["cols"], row["mines"])
        return Settings(level, first=row["first"], win=row["win"], kind=row["logic"] or kind)
    except MinesweeperError as error:
        # The fault is in the store, and not in anything that the player asked for.
        raise sqlite3.DataError(str(error)) from None
