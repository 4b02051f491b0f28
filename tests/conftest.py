import gc
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# As in the program itself, frequent collections would only slow the games down.
gc.set_threshold(100_000)

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=100,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def tmp_path(tmp_path_factory):
    """In place of pytest's own, which lists the folders of all earlier tests to name the next."""
    return Path(tempfile.mkdtemp(dir=tmp_path_factory.getbasetemp()))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has its own working folder and data folder, and no settings of the user's."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MSWEEP_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("TERM", "xterm")
    for name in (
        "NO_COLOR",
        "FORCE_COLOR",
        "COLUMNS",
        "LINES",
        "PYTHONUNBUFFERED",
        "JPY_PARENT_PID",
    ):
        monkeypatch.delenv(name, raising=False)
    # Or each process that a test starts would compile the whole package again.
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    return tmp_path / "home"
