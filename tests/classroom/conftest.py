import json
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout
from functools import cache, lru_cache

import pytest

from minesweeper.classroom.advice.known_slips import attempt
from minesweeper.classroom.cases import all_cases, expected
from minesweeper.classroom.students.messages import Request
from minesweeper.classroom.students.worker import Worker, _compile_statements, _refuse_input
from minesweeper.starter import Block, make_grid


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
        "minesweeper.classroom.marker.ThreadPoolExecutor",
        lambda _: ThreadPoolExecutor(1),
    )


@lru_cache(2000)
def fields_of(picture):
    return [[tuple(vars(block).values()) for block in line] for line in make_grid(picture)]


def new_grid(picture):
    return [[Block(*fields) for fields in line] for line in fields_of(picture)]


def remembered(function):
    """A cache for a function whose arguments hold lists, and so cannot be hashed."""
    results = {}

    def look_up(*arguments):
        key = repr(arguments)
        if key not in results:
            results[key] = function(*arguments)
        return results[key]

    return look_up


# Pure functions that the tests would call thousands of times with the same arguments.
WORKED_OUT_ONCE = {
    "minesweeper.classroom.calls.make_grid": new_grid,
    "minesweeper.classroom.students.worker._compile_statements": cache(_compile_statements),
    "minesweeper.classroom.advice.diagnosis.expected": remembered(expected),
    "minesweeper.classroom.advice.known_slips.attempt": remembered(attempt),
    "minesweeper.cli.lab.all_cases": cache(all_cases),
}


@pytest.fixture(autouse=True)
def shared_work(monkeypatch):
    """Shares that work among the tests. Those that start the real program go without."""
    for name, function in WORKED_OUT_ONCE.items():
        monkeypatch.setattr(name, function)
