"""Unfinished games, as rows of the store's tables ``games``, ``setups`` and ``moves``."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.game import Equipment
from minesweeper.referee.match import Match
from minesweeper.storage.database import check_written
from minesweeper.storage.saves import Record, restore

_SELECT = "SELECT games.*, text AS setup FROM games LEFT JOIN setups ON game = id"
_COLUMNS = "revision, key, undone, seconds, paused, fair, assist"
# The step up is random, or two copies of a store would give the same revision to different games.
_NEXT_REVISION = "SELECT coalesce(max(revision), 0) + 1 + abs(random() % 1000000) FROM games"


@dataclass(frozen=True)
class StoredGame:
    """A match as the store holds it. Two are equal if they differ in nothing but the clock."""

    key: str
    # The settings and the mines, as ``setup_text`` writes them.
    setup: str
    # Each step, as ``format_moves`` writes it. Those that were undone come last.
    steps: tuple[str, ...]
    undone: int
    paused: bool
    ranked: bool
    assist: bool
    seconds: float = field(compare=False)

    def to_match(self, equipment: Equipment) -> Match:
        """Rebuild the match by playing its steps. A damaged game raises ``MinesweeperError``."""
        # SQLite lets any column hold a value of any type.
        if not isinstance(self.undone, int) or not isinstance(self.seconds, float):
            raise MinesweeperError("file_error", "a number in it cannot be read")
        record = Record(self.setup, self.steps, self.undone, self.seconds, self.paused)
        match = Match(restore(record, equipment))
        match.mark_resumed(self.key, self.ranked, self.assist)
        return match

    def continues(self, earlier: "StoredGame") -> bool:
        """Whether this game is an earlier one with more steps played, and none taken back."""
        return (
            self.setup == earlier.setup
            and self.undone == 0
            and len(self.steps) > len(earlier.steps)
            and self.steps[: len(earlier.steps)] == earlier.steps
        )


class Receipt(NamedTuple):
    """Where a game was written, and the revision that it got. Every write gives a new one."""

    row_id: int
    revision: int


def has_games(store: sqlite3.Connection) -> bool:
    return store.execute("SELECT 1 FROM games").fetchone() is not None


def all_games(store: sqlite3.Connection) -> list[StoredGame]:
    """Every unfinished game, the newest first."""
    rows = store.execute(f"{_SELECT} ORDER BY revision DESC")
    return [_game_of(store, row) for row in rows]


def copies_of(store: sqlite3.Connection, key: str) -> dict[StoredGame, int]:
    """The stored games with the given key, each mapped to the id of its row.

    There are several if terminals have played on from the same game in different ways. An id is
    good only until the transaction ends: after that, someone may replace the store's file.
    """
    rows = store.execute(f"{_SELECT} WHERE key = ?", (key,))
    return {_game_of(store, row): row["id"] for row in rows}


def is_latest(store: sqlite3.Connection, receipt: Receipt) -> bool:
    """Whether a game's row still has the revision of this receipt."""
    found = store.execute("SELECT 1 FROM games WHERE id = ? AND revision = ?", receipt)
    return found.fetchone() is not None


def _game_of(store: sqlite3.Connection, row: sqlite3.Row, start: int = 0) -> StoredGame:
    """The game in a row that ``_SELECT`` gave, with its steps from number ``start`` on."""
    query = "SELECT text FROM moves WHERE game = ? AND number >= ? ORDER BY number"
    moves = store.execute(query, (row["id"], start))
    return StoredGame(
        key=row["key"],
        setup=str(row["setup"]),
        steps=tuple(str(text) for (text,) in moves),
        undone=row["undone"],
        paused=bool(row["paused"]),
        # The schema's word for ranked is "fair".
        ranked=bool(row["fair"]),
        assist=bool(row["assist"]),
        seconds=row["seconds"],
    )


def add_game(store: sqlite3.Connection, game: StoredGame) -> Receipt:
    """Add a game, as the newest."""
    insert = f"INSERT INTO games ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?)"
    row_id = store.execute(insert, _columns_of(store, game)).lastrowid
    store.execute("INSERT INTO setups VALUES (?, ?)", (row_id, game.setup))
    _write_steps(store, row_id, game.steps, start=0)
    return _read_back(store, row_id, game, start=0)


def replace_game(
    store: sqlite3.Connection, row_id: int, old: StoredGame, new: StoredGame
) -> Receipt:
    """Write ``new`` over ``old``, which is in the row ``row_id``, and make it the newest game."""
    update = f"UPDATE games SET ({_COLUMNS}) = (?, ?, ?, ?, ?, ?, ?) WHERE id = ?"
    store.execute(update, (*_columns_of(store, new), row_id))
    if new.setup != old.setup:
        store.execute("UPDATE setups SET text = ? WHERE game = ?", (new.setup, row_id))
    first_changed = _common_prefix_length(old.steps, new.steps)
    _write_steps(store, row_id, new.steps, start=first_changed)
    return _read_back(store, row_id, new, start=first_changed)


def _read_back(
    store: sqlite3.Connection, row_id: int | None, game: StoredGame, start: int
) -> Receipt:
    """Check that the store has a game that was just written, with its steps from ``start`` on."""
    row = store.execute(f"{_SELECT} WHERE id = ?", (row_id,)).fetchone()
    written = replace(game, steps=game.steps[start:])
    check_written(row is not None and _game_of(store, row, start) == written)
    return Receipt(row["id"], row["revision"])


def remove_game(store: sqlite3.Connection, row_id: int) -> None:
    deletion = store.execute("DELETE FROM games WHERE id = ?", (row_id,))
    check_written(deletion.rowcount == 1)


def _columns_of(store: sqlite3.Connection, game: StoredGame) -> tuple[object, ...]:
    """The values of ``_COLUMNS`` for a game. Its revision is the highest, so it is the newest."""
    (revision,) = store.execute(_NEXT_REVISION).fetchone()
    return revision, game.key, game.undone, game.seconds, game.paused, game.ranked, game.assist


def _write_steps(
    store: sqlite3.Connection, row_id: int | None, steps: Sequence[str], start: int
) -> None:
    """Write a game's steps from number ``start`` on, in place of any that are there."""
    store.execute("DELETE FROM moves WHERE game = ? AND number >= ?", (row_id, start))
    moves = [(row_id, number, steps[number]) for number in range(start, len(steps))]
    store.executemany("INSERT INTO moves VALUES (?, ?, ?)", moves)


def _common_prefix_length(first: Sequence[str], second: Sequence[str]) -> int:
    # Two states of one game differ at their ends, so the search starts there.
    length = min(len(first), len(second))
    while first[:length] != second[:length]:
        length -= 1
    return length
