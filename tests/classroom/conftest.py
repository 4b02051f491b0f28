import json
import sys
from contextlib import redirect_stdout

import pytest

from minesweeper.classroom.students.worker import Worker


class WorkerInThisProcess:
    def __init__(self, *_):
        self._worker = Worker()

    def exchange(self, request):
        with redirect_stdout(self._worker.output):
            return json.loads(json.dumps(self._worker.answer(json.loads(json.dumps(request)))))

    def stop(self):
        sys.modules.pop("student", None)


@pytest.fixture
def in_process(monkeypatch):
    """Saves starting Python again, for a test of one harmless file that is not about the process."""
    monkeypatch.setattr("minesweeper.classroom.students.student.WorkerProcess", WorkerInThisProcess)
