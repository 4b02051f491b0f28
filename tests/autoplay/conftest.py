import pytest


@pytest.fixture(autouse=True)
def no_wait_for_stderr(monkeypatch):
    """A logged game does not wait for a bot's late words, unless its test asks for that."""
    monkeypatch.setattr("minesweeper.autoplay.runner.STDERR_WAIT", 0)
