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
from minesweeper.files import os_cause, read_bytes
from minesweeper.text import show_name

Message = dict[str, Any]

# The limits for a call on each 100 cells. A plain right answer needs under a hundredth of the
# lines. The clock is only for a call that is stuck where no line of the student's runs.
LINES = 2_000_000
SECONDS = 30.0
# Once a function has passed a limit, that limit is divided by this, so as not to hold up a class.
_CUT = 20
# For those cuts, the statements outside the functions count as one function of this name.
_TOP_LEVEL = "<outside the functions>"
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

    ``data`` is the file's contents. Without it, the file called ``name`` is read from the disk.
    Another thread can set ``cancelled`` to break off a call.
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
        # Whether a call of reveal has been seen to recurse.
        self.recursive = False
        self._cancelled = cancelled
        self._worker: Child | None = None
        # The requests that bring a new worker to where the last one was.
        self._setup_requests: list[Message] = []
        # The tasks that have run too many lines of code, and those that have run out of time.
        self._overran: set[str] = set()
        self._stalled: set[str] = set()

    def __enter__(self) -> "Student":
        """Make a scratch folder for the worker to run in, and load the student's file."""
        try:
            self._scratch = TemporaryDirectory(prefix="msweep-", ignore_cleanup_errors=True)
        except OSError as error:
            raise marker_error(f"no scratch folder: {os_cause(error)}") from None
        try:
            if not self.trouble:
                self._load()
        except BaseException:
            # Python does not call __exit__ when __enter__ fails.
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
        fields = {name: value for name, value in reply.items() if name in Answer._fields}
        answer = Answer(**fields)
        # JSON has turned the picture into a list, which would never equal the model's tuple.
        return answer._replace(picture=tuple(answer.picture))

    def trace(self, call: Call) -> Message:
        """Trace a call of reveal.

        The reply holds the ``events``, and also an ``error`` and its ``kind`` if the call failed.
        """
        return self._ask({"trace": call} | self._limits(call))

    def forget(self) -> None:
        """End the worker, so that the next call is made in a fresh one."""
        if self._worker:
            self._worker.stop()
            self._worker = None

    def _load(self) -> None:
        """Compile the file, and then run it a statement at a time, skipping each that fails."""
        compile_request = {"source": self.program.text}
        if _is_failure(self._ask(compile_request)):
            self.trouble = "is too long or too deeply nested to be run; make it simpler"
            return
        self._setup_requests.append(compile_request)

        for index, statement in enumerate(self.program.tree.body):
            self._run_statement(index, statement.lineno)
            if self.trouble:
                return

    def _run_statement(self, index: int, line: int) -> None:
        """Run the top-level statement at ``index``, which starts on ``line``. Note if it fails."""
        # Limits are kept by task, so all the top-level statements count as one made-up task.
        limits = self._limits(Call(_TOP_LEVEL))
        reply = self._ask({"statement": index} | limits)
        self._cut_limits(_TOP_LEVEL, reply)
        if _is_failure(reply):
            # "error" is "cause" plus the line that failed. Do not name the statement's line twice.
            cause = reply["cause"] if reply.get("line") == line else reply["error"]
            self.skipped.append(Skipped(line, reply["kind"], cause))
        if reply.get("kind") == "MemoryError":
            # End this worker: its memory is full, which would make the functions fail too.
            self.forget()
        # If the worker survived, any later one repeats the statement, to reach the same state.
        # The same limit on lines makes an endless loop stop at the same place.
        if self._worker:
            self._setup_requests.append({"statement": index, "lines": limits["lines"]})

    def _limits(self, call: Call) -> Message:
        """How many lines of code a call may run, and for how long. A larger grid gets more."""
        cell_count = sum(len(row) for row in call.picture)
        hundreds_of_cells = max(1, math.ceil(cell_count / 100))
        lines = LINES * hundreds_of_cells
        seconds = SECONDS * hundreds_of_cells
        # A task that has run past a limit before gets less, so as not to hold up a class.
        if call.task in self._overran:
            lines //= _CUT
        if call.task in self._stalled:
            seconds /= _CUT
        return {"lines": lines, "seconds": seconds}

    def _cut_limits(self, task: str, reply: Message) -> None:
        """If a reply says that a task ran past a limit, give its later calls a lower one."""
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
                # The machine may have killed the worker, so try again before blaming the student.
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
            for request in self._setup_requests:
                _exchange(self._worker, request)
        return self._worker

    def _take_notes(self, reply: Message) -> None:
        """Record whether a reply shows that the file prints, recurses or imports the game."""
        if not self.first_print:
            self.first_print = reply["first_print"]
        if reply["recursive"]:
            self.recursive = True
        if reply["imports"]:
            self.trouble = IMPORTS_GAME


def _is_failure(reply: Message) -> bool:
    """Whether a reply names a kind of error."""
    return bool(reply.get("kind"))


def start_worker(folder: str, cancelled: threading.Event | None) -> Child:
    """Start a worker process that runs in ``folder``. Setting ``cancelled`` ends a wait for it."""
    # Settings such as PYTHONPATH are left out, so that they cannot change a mark.
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith("PYTHON")
    }
    # A set then has the same order on every run.
    environment["PYTHONHASHSEED"] = "0"
    # The folder that holds the package, of which this is classroom/students/student.py.
    installed_in = str(Path(__file__).parents[3])
    # -s leaves out the user's own packages, and "-W ignore" silences warnings.
    command = [sys.executable, "-s", "-W", "ignore", "-c", _WORKER_SCRIPT, installed_in]
    return Child(command, cwd=folder, env=environment, cancelled=cancelled)


def _test_worker(worker: Child) -> None:
    """Check that a new worker answers. No student's code has run yet, so a failure is ours."""
    try:
        reply = _exchange(worker, {"self_test": True})
    except TimedOut:
        raise marker_error("Python does not start in time") from None
    except Ended:
        complaints = worker.take_stderr().strip().splitlines()
        cause = show_name(complaints[-1]) if complaints else "Python ends at once"
        raise marker_error(cause) from None
    if _is_failure(reply):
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
