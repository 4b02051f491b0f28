"""The store: one SQLite file in the data folder."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from minesweeper.engine.errors import MinesweeperError
from minesweeper.platforms import data_folder
from minesweeper.storage.files import file_error, os_cause
from minesweeper.text import escape

SCHEMA_VERSION = 1
PATIENCE = 3.0  # seconds to wait for another process to finish writing
_SCHEMA = (
    # AUTOINCREMENT never reuses an id, so one terminal cannot take another's game for its own.
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT, revision INTEGER NOT NULL, key TEXT NOT NULL,
        undone INTEGER NOT NULL, seconds REAL NOT NULL, paused INTEGER NOT NULL,
        fair INTEGER NOT NULL, assist INTEGER NOT NULL)""",
    # A setup holds the whole layout. It stands apart so that a move does not write it again.
    """CREATE TABLE setups (
        game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE, text TEXT NOT NULL)""",
    """CREATE TABLE moves (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, number INTEGER NOT NULL,
        text TEXT NOT NULL, PRIMARY KEY (game, number))""",
    """CREATE TABLE results (
        key TEXT PRIMARY KEY, rows INTEGER NOT NULL, cols INTEGER NOT NULL, mines INTEGER NOT NULL,
        first TEXT NOT NULL, win TEXT NOT NULL, no_guess INTEGER NOT NULL,
        won INTEGER NOT NULL, seconds REAL, bbbv INTEGER NOT NULL, date TEXT NOT NULL)""",
    f"PRAGMA user_version = {SCHEMA_VERSION}",
)


def store_path() -> Path:
    if home := os.environ.get("MSWEEP_HOME"):
        return Path(os.path.expanduser(home), "msweep.db").absolute()
    return Path(os.path.expanduser(data_folder()), "msweep", "msweep.db").absolute()


@contextmanager
def writing(patience: float = PATIENCE) -> Iterator[sqlite3.Connection]:
    """One transaction, on a store that is made if need be."""
    path = store_path()
    with _explained(path):
        for folder in reversed(path.parents):
            if not folder.is_dir():
                folder.mkdir(mode=0o700, exist_ok=True)  # as the XDG specification asks
        with closing(_connect(path, patience)) as store:
            store.execute("BEGIN IMMEDIATE")
            if not _has_tables(store, path):
                for statement in _SCHEMA:
                    store.execute(statement)
            yield store
            store.execute("COMMIT")


@contextmanager
def reading(patience: float = PATIENCE) -> Iterator[sqlite3.Connection | None]:
    """A steady view of the store, or None if there is none yet. Nothing is made."""
    path = store_path()
    with _explained(path):
        if not path.exists():
            yield None
            return
        with closing(_connect(path, patience)) as store:
            store.execute("BEGIN")
            yield store if _has_tables(store, path) else None


def _connect(path: Path, patience: float) -> sqlite3.Connection:
    store = sqlite3.connect(path, timeout=patience, isolation_level=None)
    store.execute("PRAGMA foreign_keys = ON")
    return store


def _has_tables(store: sqlite3.Connection, path: Path) -> bool:
    (version,) = store.execute("PRAGMA user_version").fetchone()
    if version > SCHEMA_VERSION:
        raise file_error(str(path), f"has schema {version}, from a newer msweep; upgrade to use it")
    return bool(version)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = f"cannot be used ({os_cause(error)}); set MSWEEP_HOME to another folder"
        raise file_error(str(path), cause) from None
    except (
        sqlite3.Error,
        TypeError,
        ValueError,
    ) as error:  # the last two: a value of the wrong kind
        raise _store_error(path, str(error)) from None


def _store_error(path: Path, reason: str) -> MinesweeperError:
    if "locked" in reason or "locking" in reason:
        cure = "close the program that holds it or, if it is on a share, set MSWEEP_HOME to a local folder"
        return file_error(str(path), f"is locked; {cure}")
    if any(word in reason for word in ("readonly", "unable to open", "full", "I/O")):
        return file_error(
            str(path), f"cannot be used ({escape(reason)}); set MSWEEP_HOME to another folder"
        )
    return file_error(
        str(path), f"is damaged ({escape(reason[:80])}); move it away to start a new store"
    )
