"""A student's file, running in a worker process. If the worker dies or hangs, another starts."""

import json
import os
import sys
import threading
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import minesweeper
from minesweeper.child import Child, Ended, TimedOut
from minesweeper.classroom.students.calls import TASKS, Answer, Call
from minesweeper.classroom.students.source import IMPORTS_GAME, read_program
from minesweeper.storage.files import read_bytes

Message = dict[str, Any]

# The limit for a call on each 100 cells, of which a plain right answer needs under a hundredth.
LINES = 2_000_000
# The clock is only for a call that is stuck where no line of the student's runs.
SECONDS = 30.0
# Once a function has passed a limit, that limit is divided by this, so as not to hold up a class.
_CUT = 20
# How many workers must die on a request before the student's code is blamed.
_TRIES = 3
# The worker looks for modules in the folder that it is given, and not in the current one.
_WORKER_SCRIPT = (
    "import sys; del sys.path[0]; sys.path.append(sys.argv.pop()); "
    f"from {__package__}.worker import main; main()"
)


class Student:
    """Calls the functions of a student's file. Use it in a ``with`` block.

    Without ``data``, the file is read by its name.
    """

    def __init__(
        self, name: str, data: bytes | None = None, cancelled: threading.Event | None = None
    ) -> None:
        self.name = name
        self.program = read_program(read_bytes(name) if data is None else data)
        # Why the file cannot be used at all.
        self.trouble = self.program.trouble
        # What stopped the code outside the functions.
        self.load_error = Answer()
        # The number of the line that first printed, or 0.
        self.first_print = 0
        self.recursive = False
        self._cancelled = cancelled
        self._worker: Child | None = None
        # The requests that bring a new worker to where the last one was.
        self._loading: list[Message] = []
        # The tasks that have passed the limit on lines, and those that have passed the time limit.
        self._overran: set[str] = set()
        self._stalled: set[str] = set()

    def __enter__(self) -> "Student":
        self._scratch = TemporaryDirectory(prefix="msweep-", ignore_cleanup_errors=True)
        try:
            if not self.trouble:
                self._load()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.forget()
        self._scratch.cleanup()

    def call(self, call: Call) -> Answer:
        """Call one of the student's functions, within the limits."""
        lines = _lines_for(call)
        if call.task in self._overran:
            lines //= _CUT
        seconds = SECONDS
        if call.task in self._stalled:
            seconds /= _CUT
        answer = _as_answer(self._ask({"call": call, "lines": lines, "seconds": seconds}))
        if answer.kind == "Overrun":
            self._overran.add(call.task)
        if answer.kind == "Stalled":
            self._stalled.add(call.task)
        if answer.kind == "Missing" and self.load_error.kind:
            return answer._replace(error="is not defined before the file stops")
        return answer

    def trace(self, call: Call) -> Message:
        """The ``events`` of a call, with its ``error`` and ``kind`` if it broke off."""
        return self._ask({"trace": call, "lines": _lines_for(call)})

    def forget(self) -> None:
        """End the worker, so that the next call is made in a fresh one."""
        if self._worker:
            self._worker.stop()
            self._worker = None

    def _load(self) -> None:
        """Run the file a statement at a time, up to the first that fails."""
        self._loading.append({"source": self.program.text})
        for number, statement in enumerate(self.program.tree.body):
            answer = _as_answer(self._ask({"statement": number}))
            if self._worker:
                self._loading.append({"statement": number})
            if answer.kind:
                where = "" if answer.line else f" (line {statement.lineno})"
                error = f"cannot be loaded in full: it {answer.error}{where}"
                self.load_error = answer._replace(error=error)
                break
        if self.trouble or not self.load_error.kind:
            return
        if not self._ask({"defined": TASKS}).get("defined"):
            self.trouble = f"{self.load_error.error}; {self.cure}"

    @property
    def cure(self) -> str:
        """What to do about ``load_error``."""
        if self.load_error.kind == "ModuleNotFoundError":
            return "use only what comes with Python, and keep all the work in this one file"
        return "put code that is outside the functions under: if __name__ == '__main__':"

    def _ask(self, request: Message) -> Message:
        """The worker's reply to a request, or a reply that says why there is none."""
        if self.trouble:
            return {"error": "cannot be run", "kind": "Unusable"}
        for _ in range(_TRIES):
            try:
                reply = _exchange(self._loaded_worker(), request)
            except Ended:
                self.forget()
                continue
            except TimedOut:
                self.forget()
                return {"error": "does not return in time", "kind": "Stalled"}
            self._take_notes(reply)
            return reply
        return {"error": "ends the process that it runs in", "kind": "Died"}

    def _loaded_worker(self) -> Child:
        """The worker. If there is none, one is started, and loads the file."""
        if self._worker is None:
            self._worker = start_worker(self._scratch.name, self._cancelled)
            for request in self._loading:
                _exchange(self._worker, request)
        return self._worker

    def _take_notes(self, reply: Message) -> None:
        """Keep what any reply says about the file as a whole."""
        if not self.first_print:
            self.first_print = reply["first_print"]
        if reply["recursive"]:
            self.recursive = True
        if reply["imports"]:
            self.trouble = IMPORTS_GAME


def start_worker(folder: str, cancelled: threading.Event | None) -> Child:
    """Start a worker in a folder, so that no setting of the user's Python can change a mark."""
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith("PYTHON")
    }
    # This fixes the order of a set.
    environment["PYTHONHASHSEED"] = "0"
    installed_in = str(Path(minesweeper.__file__).parents[1])
    command = [sys.executable, "-s", "-W", "ignore", "-c", _WORKER_SCRIPT, installed_in]
    return Child(command, cwd=folder, env=environment, cancelled=cancelled)


def _exchange(worker: Child, request: Message) -> Message:
    """Send a request, with the usual limits if it has none, and return the reply."""
    request = {"lines": LINES, "seconds": SECONDS} | request
    line = worker.ask(json.dumps(request), request["seconds"])
    try:
        reply: Message = json.loads(line)
    except ValueError:
        # The worker died in the middle of the line.
        raise Ended from None
    return reply


def _lines_for(call: Call) -> int:
    cells = sum(len(line) for line in call.picture)
    return LINES * max(1, cells // 100)


def _as_answer(reply: Message) -> Answer:
    answer = Answer(**{field: reply[field] for field in Answer._fields if field in reply})
    return answer._replace(picture=tuple(answer.picture))
