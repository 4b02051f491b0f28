import sqlite3
from functools import partial

import pytest

from minesweeper.storage import database, journal
from tests.storage.stores import QuickConnection


@pytest.fixture(autouse=True)
def quick_store(monkeypatch):
    """The store waits neither for a lock nor for the disk."""
    monkeypatch.setattr(journal, "PATIENCE", 0)
    monkeypatch.setattr(database, "SHORT_WAIT", 0)
    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=QuickConnection))
