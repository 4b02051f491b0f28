import json
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout

import pytest

from minesweeper.classroom.students.messages import Request
from minesweeper.classroom.students.worker import Worker, _refuse_input


class WorkerInThisProcess:
    """Stands in for the child process that a worker runs in."""

    def __init__(self, *_):
        self._worker = Worker()

    def ask(self, line, seconds):
        with redirect_stdout(self._worker.output):
            return json.dumps(self._worker.reply_to(Request.from_json(line)))

    def stop(self):
        sys.modules.pop("student", None)


@pytest.fixture
def in_process(monkeypatch):
    """Saves starting Python again, for a test of harmless files that is not about the process."""
    monkeypatch.setattr("minesweeper.classroom.students.student.start_worker", WorkerInThisProcess)
    monkeypatch.setattr("builtins.input", _refuse_input)
    # Workers in this process share sys.stdout, so they must take turns.
    monkeypatch.setattr(
        "minesweeper.classroom.lab.marking.marker.ThreadPoolExecutor",
        lambda _: ThreadPoolExecutor(1),
    )
