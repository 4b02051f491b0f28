"""The store: one SQLite file in the data folder. docs/storage.rst describes its tables."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from minesweeper.files import file_error, os_cause
from minesweeper.platforms.paths import data_folder
from minesweeper.text import escape

# How many seconds to wait for a store that another process has locked.
PATIENCE = 3.0
# The longest that SQLite may wait at a time, since Ctrl-C cannot stop it meanwhile.
SHORT_WAIT = 0.05
# A reason can quote a damaged value of any length.
_LONGEST_REASON = 80
# Words in SQLite's errors that blame the disk or the folder, and not what the store holds.
_DISK_TROUBLE = ("readonly", "unable to open", "full", "I/O")

# For each schema, the statements that make it from the one before. An empty file has schema 0.
_MIGRATIONS = {
    1: [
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
    ],
    2: ["ALTER TABLE results ADD COLUMN logic TEXT"],
}
NEWEST_SCHEMA = max(_MIGRATIONS)


def store_path() -> Path:
    """Where the store is: in the folder that MSWEEP_HOME names, or else in the data folder."""
    return Path(_store_name()).absolute()


def _store_name() -> str:
    folder = os.environ.get("MSWEEP_HOME") or os.path.join(data_folder(), "msweep")
    return os.path.join(os.path.expanduser(folder), "msweep.db")


@contextmanager
def writing(patience: float = PATIENCE) -> Iterator[sqlite3.Connection]:
    """Open the store for one transaction, which also makes or migrates its tables if need be.

    If the block fails or is interrupted, the store stays as it was. ``patience`` is how many
    seconds to wait for a store that another process has locked.
    """
    path = store_path()
    with _errors_explained(path):
        # XDG asks that the folder be open only to its owner.
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with closing(_connect(path)) as store:
            # With every lock taken here, no later statement has to wait.
            _execute_when_unlocked(store, "BEGIN EXCLUSIVE", patience)
            _migrate(store, _schema_of(store, path))
            yield store
            store.execute("COMMIT")


@contextmanager
def reading(patience: float = PATIENCE) -> Iterator[sqlite3.Connection]:
    """Open the store for reading, in the newest schema. No file is made or changed.

    A store with an older schema is copied into memory and migrated there. A missing one is empty.
    ``patience`` is how many seconds to wait for a store that another process has locked.
    """
    path = store_path()
    with _errors_explained(path), closing(_connect_without_creating(path)) as store:
        store.execute("BEGIN")
        # The first read of a transaction takes the lock, which is then held to the end.
        _execute_when_unlocked(store, "PRAGMA user_version", patience)
        schema = _schema_of(store, path)
        if schema == NEWEST_SCHEMA:
            yield store
        else:
            with closing(_connect(":memory:")) as copy:
                store.backup(copy)
                _migrate(copy, schema)
                yield copy


def file_stamp() -> object:
    """A value that changes when the store's file is written to or replaced, by any program."""
    try:
        file = os.stat(_store_name())
    except OSError:
        # This is equal to no other stamp.
        return object()
    return file.st_ino, file.st_size, file.st_mtime_ns


def _connect(path: Path | str) -> sqlite3.Connection:
    store = sqlite3.connect(path, timeout=SHORT_WAIT, isolation_level=None)
    store.row_factory = sqlite3.Row
    store.execute("PRAGMA foreign_keys = ON")
    return store


def _connect_without_creating(path: Path) -> sqlite3.Connection:
    """Connect to the store or, if its file is missing, to an empty one in memory."""
    return _connect(path if path.exists() else ":memory:")


def _execute_when_unlocked(store: sqlite3.Connection, statement: str, patience: float) -> None:
    """Try a statement again and again while the store is locked, for ``patience`` seconds."""
    deadline = time.monotonic() + patience
    while True:
        try:
            store.execute(statement)
            return
        except sqlite3.OperationalError as error:
            if not _is_locked(error) or time.monotonic() >= deadline:
                raise


def _schema_of(store: sqlite3.Connection, path: Path) -> int:
    """The number of a store's schema. One that is too new for this release is refused."""
    (schema,) = store.execute("PRAGMA user_version").fetchone()
    if schema > NEWEST_SCHEMA:
        raise file_error(str(path), f"has schema {schema}, from a newer msweep; upgrade to use it")
    return int(schema)


def _migrate(store: sqlite3.Connection, present_schema: int) -> None:
    """Bring a store's tables up to the newest schema."""
    for schema, statements in _MIGRATIONS.items():
        if schema > present_schema:
            for statement in statements:
                store.execute(statement)
            store.execute(f"PRAGMA user_version = {schema}")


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
    """The cause and the cure of an SQLite error, as words to follow the store's name."""
    reason = str(error)
    if _is_locked(error):
        return (
            "is locked; close the program that holds it or, if it is on a share, "
            "set MSWEEP_HOME to a local folder"
        )
    is_disk_trouble = any(words in reason for words in _DISK_TROUBLE)
    if is_disk_trouble:
        return _unusable(escape(reason))
    return _damaged(reason)


def _is_locked(error: sqlite3.Error) -> bool:
    # Before Python 3.11 an error has no code, and only SQLite's words tell its kind.
    return "locked" in str(error) or "locking" in str(error)


def _unusable(reason: str) -> str:
    return f"cannot be used ({reason}); set MSWEEP_HOME to another folder"


def _damaged(reason: str) -> str:
    return f"is damaged ({escape(reason[:_LONGEST_REASON])}); move it away to start a new store"
