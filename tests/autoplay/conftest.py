import os
import time
from types import SimpleNamespace

import pytest

from minesweeper import child


@pytest.fixture
def short_limit(monkeypatch):
    """A short --timeout, whose clock stands still until the bot has called ``hang``."""
    first_reading = []

    def seconds_hanging():
        if not os.path.exists("hanging"):
            return 0
        if not first_reading:
            first_reading.append(time.monotonic())
        return time.monotonic() - first_reading[0]

    monkeypatch.setattr(child, "time", SimpleNamespace(monotonic=seconds_hanging))
    monkeypatch.setattr("minesweeper.autoplay.games.STDERR_WAIT", 0)
    return "--timeout=0.02"
