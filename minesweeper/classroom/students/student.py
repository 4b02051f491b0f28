"""A student's file, running in a worker process. If the worker dies or hangs, another starts."""

import json
import math
import os
import sys
import threading
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from minesweeper.child import Child, Ended, TimedOut
from minesweeper.classroom.students.calls import Answer, Call
from minesweeper.classroom.students.source import IMPORTS_GAME, read_program
from minesweeper.engine.errors import MinesweeperError
from minesweeper.storage.files import os_cause, read_bytes
from minesweeper.text import show_name

Message = dict[str, Any]

# The limits for a call on each 100 cells. A plain right answer needs under a hundredth of the
# lines. The clock is only for a call that is stuck where no line of the student's runs.
LINES = 2_000_000
SECONDS = 30.0
# Once a function has passed a limit, that limit is divided by this, so as not to hold up a class.
_CUT = 20
# For those cuts, the statements outside the functions count as one function of this name.
_OUTSIDE = "<outside the functions>"
# How many workers must die on a request before the student's code is blamed.
_TRIES = 3
# The worker looks for modules in the folder that it is given, and not in the current one.
_WORKER_SCRIPT = (
    "import sys; del sys.path[0]; sys.path.append(sys.argv.pop()); "
    f"from {__package__}.worker import main; main()"
)


class Skipped(NamedTuple):
    """A statement outside the functions that could not be run to its end."""

    line: int
    # The name of what stopped it, and that in words to follow "it".
    kind: str
    cause: str

    def __str__(self) -> str:
        return f"The statement on line {self.line} is skipped: it {self.cause}."


def marker_error(cause: str) -> MinesweeperError:
    """The error for a failure of our own, which must never turn into a student's 0."""
    return MinesweeperError(
        "file_error",
        f"msweep cannot run students' code here ({cause}). No student is to blame; "
        "check this machine's limits on memory, processes and files",
    )


class Student:
    """Calls the functions of a student's file. Use it in a ``with`` block.

    Without ``data``, the file is read by its name.
    """

    def __init__(
        self, name: str, data: bytes | None = None, cancelled: threading.Event | None = None
    ) -> None:
        self.program = read_program(read_bytes(name) if data is None else data)
        # Why the file cannot be used at all.
        self.trouble = self.program.trouble
        self.skipped: list[Skipped] = []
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
        try:
            self._scratch = TemporaryDirectory(prefix="msweep-", ignore_cleanup_errors=True)
        except OSError as error:
            raise marker_error(f"no scratch folder: {os_cause(error)}") from None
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
        reply = self._ask({"call": call} | self._limits(call))
        self._cut_limits(call.task, reply)
        answer = Answer(**{field: reply[field] for field in Answer._fields if field in reply})
        return answer._replace(picture=tuple(answer.picture))

    def trace(self, call: Call) -> Message:
        """The ``events`` of a call, with its ``error`` and ``kind`` if it broke off."""
        return self._ask({"trace": call} | self._limits(call))

    def forget(self) -> None:
        """End the worker, so that the next call is made in a fresh one."""
        if self._worker:
            self._worker.stop()
            self._worker = None

    def _load(self) -> None:
        """Run the file a statement at a time, skipping each that fails."""
        source = {"source": self.program.text}
        if "kind" in self._ask(source):
            self.trouble = "is too long or too deeply nested to be run; make it simpler"
        self._loading.append(source)
        for number, statement in enumerate(self.program.tree.body):
            if not self.trouble:
                self._run_statement(number, statement.lineno)

    def _run_statement(self, number: int, line: int) -> None:
        request = {"statement": number} | self._limits(Call(_OUTSIDE))
        reply = self._ask(request)
        self._cut_limits(_OUTSIDE, reply)
        if "kind" in reply:
            # The error says on which line it was raised, which is news only if that is another.
            cause = reply["cause"] if reply.get("line") == line else reply["error"]
            self.skipped.append(Skipped(line, reply["kind"], cause))
        if reply.get("kind") == "MemoryError":
            # What the statement has filled would leave no room for the functions.
            self.forget()
        if self._worker:
            self._loading.append({"statement": number, "lines": request["lines"]})

    def _limits(self, call: Call) -> Message:
        """The lines and the seconds that a call may take."""
        cells = sum(len(line) for line in call.picture)
        hundreds = max(1, math.ceil(cells / 100))
        lines = LINES * hundreds
        seconds = SECONDS * hundreds
        if call.task in self._overran:
            lines //= _CUT
        if call.task in self._stalled:
            seconds /= _CUT
        return {"lines": lines, "seconds": seconds}

    def _cut_limits(self, task: str, reply: Message) -> None:
        """If a reply says that a task has passed a limit, give the task less from now on."""
        if reply.get("kind") == "Overrun":
            self._overran.add(task)
        if reply.get("kind") == "Stalled":
            self._stalled.add(task)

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
        """The worker. If there is none, one is started and tested, and then loads the file."""
        if self._worker is None:
            try:
                self._worker = start_worker(self._scratch.name, self._cancelled)
            except OSError as error:
                raise marker_error(f"Python does not start: {os_cause(error)}") from None
            _test_worker(self._worker)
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
    # The folder that holds the package, of which this is classroom/students/student.py.
    installed_in = str(Path(__file__).parents[3])
    command = [sys.executable, "-s", "-W", "ignore", "-c", _WORKER_SCRIPT, installed_in]
    return Child(command, cwd=folder, env=environment, cancelled=cancelled)


def _test_worker(worker: Child) -> None:
    """Raise an error if a new worker fails. It has run none of the student's code yet."""
    try:
        reply = _exchange(worker, {"self_test": True})
    except TimedOut:
        raise marker_error("Python does not start in time") from None
    except Ended:
        complaints = worker.take_stderr().strip().splitlines()
        cause = show_name(complaints[-1]) if complaints else "Python ends at once"
        raise marker_error(cause) from None
    if "kind" in reply:
        raise marker_error(f"Python {reply['error']}")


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
