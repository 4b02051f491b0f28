"""Unfinished games, as rows of the store's tables ``games``, ``setups`` and ``moves``."""

import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from minesweeper.storage.stored_game import StoredGame

_SELECT = "SELECT games.*, text AS setup FROM games LEFT JOIN setups ON game = id"
_COLUMNS = "revision, key, undone, seconds, paused, fair, assist"
# The step up is random, or two copies of a store would give the same revision to different games.
_NEXT_REVISION = "SELECT coalesce(max(revision), 0) + 1 + abs(random() % 1000000) FROM games"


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


def _game_of(store: sqlite3.Connection, row: sqlite3.Row) -> StoredGame:
    """The game in a row that ``_SELECT`` gave."""
    moves = store.execute("SELECT text FROM moves WHERE game = ? ORDER BY number", (row["id"],))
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
    (revision,) = store.execute(_NEXT_REVISION).fetchone()
    insert = f"INSERT INTO games ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?)"
    row_id = store.execute(insert, (revision, *_columns_of(game))).lastrowid
    assert row_id is not None
    store.execute("INSERT INTO setups VALUES (?, ?)", (row_id, game.setup))
    _write_steps(store, row_id, game.steps, start=0)
    return Receipt(row_id, revision)


def replace_game(
    store: sqlite3.Connection, row_id: int, old: StoredGame, new: StoredGame
) -> Receipt:
    """Write ``new`` over ``old``, which is in the row ``row_id``, and make it the newest game."""
    (revision,) = store.execute(_NEXT_REVISION).fetchone()
    update = f"UPDATE games SET ({_COLUMNS}) = (?, ?, ?, ?, ?, ?, ?) WHERE id = ?"
    store.execute(update, (revision, *_columns_of(new), row_id))
    if new.setup != old.setup:
        store.execute("UPDATE setups SET text = ? WHERE game = ?", (new.setup, row_id))
    _write_steps(store, row_id, new.steps, start=_common_prefix_length(old.steps, new.steps))
    return Receipt(row_id, revision)


def remove_game(store: sqlite3.Connection, row_id: int) -> None:
    store.execute("DELETE FROM games WHERE id = ?", (row_id,))


def _columns_of(game: StoredGame) -> tuple[object, ...]:
    """A game's values for the ``_COLUMNS`` that follow the revision."""
    return game.key, game.undone, game.seconds, game.paused, game.ranked, game.assist


def _write_steps(store: sqlite3.Connection, row_id: int, steps: Sequence[str], start: int) -> None:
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
