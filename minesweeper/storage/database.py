"""The store: one SQLite file in the data folder."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from minesweeper.platforms import data_folder
from minesweeper.storage.files import file_error, os_cause
from minesweeper.text import escape

SCHEMA_VERSION = 1
# How many seconds to wait for another process to finish writing.
PATIENCE = 3.0
# A reason can quote a damaged value of any length.
_LONGEST_REASON = 80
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
    folder = os.environ.get("MSWEEP_HOME") or os.path.join(data_folder(), "msweep")
    return Path(os.path.expanduser(folder), "msweep.db").absolute()


@contextmanager
def writing(patience: float = PATIENCE) -> Iterator[sqlite3.Connection]:
    """Open the store for one transaction. The store is made if there is none yet."""
    path = store_path()
    with _errors_explained(path):
        _make_folders_above(path)
        with closing(_connect(path, patience)) as store:
            store.execute("BEGIN IMMEDIATE")
            if not _has_tables(store, path):
                for statement in _SCHEMA:
                    store.execute(statement)
            yield store
            store.execute("COMMIT")


@contextmanager
def reading(patience: float = PATIENCE) -> Iterator[sqlite3.Connection | None]:
    """Open the store for reading, or give None if there is none yet. No file is made."""
    path = store_path()
    with _errors_explained(path):
        if not path.exists():
            yield None
            return
        with closing(_connect(path, patience)) as store:
            store.execute("BEGIN")
            yield store if _has_tables(store, path) else None


def _make_folders_above(path: Path) -> None:
    """Make each missing folder, open only to its owner, as the XDG specification asks."""
    for folder in reversed(path.parents):
        if not folder.is_dir():
            folder.mkdir(mode=0o700, exist_ok=True)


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
def _errors_explained(path: Path) -> Iterator[None]:
    """Turn each failure of the store into an error that names the cause and the cure."""
    try:
        yield
    except OSError as error:
        raise file_error(str(path), _unusable(os_cause(error))) from None
    except sqlite3.Error as error:
        raise file_error(str(path), _explain(error)) from None
    except (TypeError, ValueError) as error:
        # A column holds a value of the wrong kind.
        raise file_error(str(path), _damaged(str(error))) from None


def _explain(error: sqlite3.Error) -> str:
    # Before Python 3.11 an error has no code, and only SQLite's words tell its kind.
    reason = str(error)
    if "locked" in reason or "locking" in reason:
        return (
            "is locked; close the program that holds it or, if it is on a share, "
            "set MSWEEP_HOME to a local folder"
        )
    if any(words in reason for words in ("readonly", "unable to open", "full", "I/O")):
        return _unusable(escape(reason))
    return _damaged(reason)


def _unusable(reason: str) -> str:
    return f"cannot be used ({reason}); set MSWEEP_HOME to another folder"


def _damaged(reason: str) -> str:
    return f"is damaged ({escape(reason[:_LONGEST_REASON])}); move it away to start a new store"
