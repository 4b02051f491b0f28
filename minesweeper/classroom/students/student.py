"""A student's file, running in a worker process. If the worker dies or hangs, another starts."""

import ast
import json
import math
import re
import sys
import threading
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from minesweeper.child import Child, Ended, TimedOut
from minesweeper.classroom.advice.load_notes import notes_on_loading, why_missing
from minesweeper.classroom.calls import Answer, Call
from minesweeper.classroom.faults import Fault, Kind
from minesweeper.classroom.students.guard import WORK, make_own_folders
from minesweeper.classroom.students.messages import Action, Limits, Reply, Request
from minesweeper.classroom.students.program import IMPORTS_GAME, TOO_COMPLEX, read_program
from minesweeper.engine.errors import MinesweeperError
from minesweeper.files import os_cause
from minesweeper.text import show_name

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
# A file's name that can be imported, and is no device on Windows.
_MODULE_NAME = re.compile(r"(?!(?i:con|prn|aux|nul|com\d|lpt\d)\.)\w{1,60}\.py")

# The worker takes msweep from the folder that it is given, even if another is installed. It takes
# nothing else from there, nor from the current folder.
_WORKER_SCRIPT = f"""
import importlib.machinery, importlib.util, sys
del sys.path[0]
spec = importlib.machinery.PathFinder.find_spec("minesweeper", [sys.argv.pop()])
sys.modules["minesweeper"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules["minesweeper"])
from {__package__}.worker import main
main()
"""


class Student:
    """Calls the functions of a student's file. Use it in a ``with`` block.

    ``data`` is the file's contents. ``modules`` are the student's other Python files, by name,
    such as "helpers.py". Another thread can set ``cancelled`` to break off a call.
    """

    def __init__(
        self,
        data: bytes,
        modules: Mapping[str, bytes] = {},
        cancelled: threading.Event | None = None,
    ) -> None:
        self.program = read_program(data)
        # Why the file cannot be used at all.
        self.fault = self.program.fault
        # The pieces that could not be read or run, in the order of the file.
        self.skipped = list(self.program.unreadable)
        # The number of the line that first printed, or 0.
        self.first_print = 0
        # Whether a call of reveal has been seen to recurse.
        self.recursive = False
        self._modules = {**modules, **self.program.modules}
        self._cancelled = cancelled
        self._worker: Child | None = None
        # The requests that bring a new worker to where the last one was.
        self._setup_requests: list[Request] = []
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
            if not self.fault:
                self._load()
        except BaseException:
            # Python does not call __exit__ when __enter__ fails.
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.forget()
        self._scratch.cleanup()

    @property
    def notes(self) -> list[str]:
        """Sentences on what was skipped, and on any other surprise in how the file has loaded."""
        return notes_on_loading(self.program, self.skipped)

    def call(self, call: Call) -> Answer:
        """Call one of the student's functions, within the limits."""
        answer = self._ask_for_call(Action.CALL, call).answer
        self._cut_limits(call.task, answer)
        return answer

    def trace(self, call: Call) -> Reply:
        """Trace a call of reveal. The reply has the events, even if the call fails."""
        return self._ask_for_call(Action.TRACE, call)

    def forget(self) -> None:
        """End the worker, so that the next call is made in a fresh one."""
        if self._worker:
            self._worker.stop()
            self._worker = None

    def _ask_for_call(self, action: Action, call: Call) -> Reply:
        """Have a call made. If it fails, add to the error's words what the worker cannot know."""
        reply = self._ask(Request(action, self._limits(call), call=call))
        fault = reply.answer.fault
        if fault is None:
            return reply
        if fault.kind is Kind.MISSING_FUNCTION:
            words = why_missing(call.task, self.program, self.skipped)
        else:
            words = self._words_with_place(fault)
        return reply._replace(answer=reply.answer._replace(fault=fault._replace(words=words)))

    def _words_with_place(self, fault: Fault) -> str:
        return f"{fault.words} ({self.program.place(fault.line)})" if fault.line else fault.words

    def _load(self) -> None:
        """Hand the file to a worker, and run it a statement at a time, skipping each that fails.

        The loop is here, since only this side can give up on a statement that is stuck.
        """
        request = Request(Action.READ, Limits(LINES, SECONDS), source=self.program.text)
        if self._ask(request).answer.fault:
            self.fault = TOO_COMPLEX
            return
        self._setup_requests.append(request)

        lines = self.program.text.split("\n")
        for index, statement in enumerate(self.program.tree.body):
            if fault := self._run_statement(index).fault:
                self._note_skipped(statement, fault, lines)
            if self.fault:
                break
        self.skipped.sort(key=lambda skipped: skipped.line)

    def _run_statement(self, index: int) -> Answer:
        """Run the top-level statement at an index."""
        request = Request(Action.RUN, self._limits(Call(_TOP_LEVEL)), statement=index)
        answer = self._ask(request).answer
        self._cut_limits(_TOP_LEVEL, answer)
        if answer.fault_kind is Kind.OUT_OF_MEMORY:
            # End this worker: its memory is full, which would make the functions fail too.
            self.forget()
        # If the worker survived, any later one repeats the statement, to reach the same state.
        # The same limit on lines makes an endless loop stop at the same place.
        if self._worker:
            limits = Limits(request.limits.lines, SECONDS)
            self._setup_requests.append(request._replace(limits=limits))
        return answer

    def _note_skipped(self, statement: ast.stmt, fault: Fault, lines: list[str]) -> None:
        """Record a statement that failed. ``lines`` are those of the whole program."""
        # A note names the statement's own line, so the words need not name it again.
        words = fault.words if fault.line == statement.lineno else self._words_with_place(fault)
        code = "\n".join(lines[statement.lineno - 1 : statement.end_lineno])
        self.skipped.append(Fault(words, fault.kind, statement.lineno, code))

    def _limits(self, call: Call) -> Limits:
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
        return Limits(lines, seconds)

    def _cut_limits(self, task: str, answer: Answer) -> None:
        """If a task has run past a limit, give its later calls a lower one."""
        if answer.fault_kind is Kind.TOO_MANY_LINES:
            self._overran.add(task)
        if answer.fault_kind is Kind.OUT_OF_TIME:
            self._stalled.add(task)

    def _ask(self, request: Request) -> Reply:
        """The worker's reply to a request, or a reply that says why there is none."""
        if self.fault:
            return Reply(Answer(fault=Fault("cannot be run")))
        for _ in range(_TRIES):
            try:
                reply = exchange(self._loaded_worker(), request)
            except Ended:
                # The machine may have killed the worker, so try again before blaming the student.
                self.forget()
                continue
            except TimedOut:
                self.forget()
                return Reply(Answer(fault=Fault("does not return in time", Kind.OUT_OF_TIME)))
            self._take_notes(reply)
            return reply
        return Reply(Answer(fault=Fault("ends the process that it runs in", Kind.DIED)))

    def _loaded_worker(self) -> Child:
        """The worker. If there is none, one is started and tested, and then loads the file."""
        if self._worker is None:
            self._worker = start_worker(Path(self._scratch.name), self._modules, self._cancelled)
            check_worker(self._worker, Limits(LINES, SECONDS))
            for request in self._setup_requests:
                exchange(self._worker, request)
        return self._worker

    def _take_notes(self, reply: Reply) -> None:
        """Record whether a reply shows that the file prints, recurses or imports the game."""
        if not self.first_print:
            self.first_print = reply.first_print
        if reply.recursive:
            self.recursive = True
        if reply.imports_game:
            self.fault = IMPORTS_GAME


def marker_error(cause: str) -> MinesweeperError:
    """The error for a failure of our own, which must never turn into a student's 0."""
    return MinesweeperError(
        "file_error",
        f"msweep cannot run students' code here ({cause}). No student is to blame; "
        "check this machine's limits on memory, processes and files",
    )


def start_worker(
    folder: Path, modules: Mapping[str, bytes], cancelled: threading.Event | None
) -> Child:
    """Start a worker process in a student's folder. Setting ``cancelled`` ends a wait for it."""
    # The folder that holds the package, of which this is classroom/students/student.py.
    installed_in = str(Path(__file__).parents[3])
    # -s leaves out the user's own packages, and "-W ignore" silences warnings.
    command = [sys.executable, "-s", "-W", "ignore", "-c", _WORKER_SCRIPT, installed_in]
    try:
        # With the seed fixed, a set has the same order on every run.
        environment = make_own_folders(folder) | {"PYTHONHASHSEED": "0"}
        for name, data in modules.items():
            if _MODULE_NAME.fullmatch(name):
                (folder / WORK / name).write_bytes(data)
        return Child(command, cwd=str(folder / WORK), env=environment, cancelled=cancelled)
    except OSError as error:
        raise marker_error(f"Python does not start: {os_cause(error)}") from None


def check_worker(worker: Child, limits: Limits) -> None:
    """Check that a new worker answers. No student's code has run yet, so a failure is ours."""
    try:
        answer = exchange(worker, Request(Action.SELF_TEST, limits)).answer
    except TimedOut:
        raise marker_error("Python does not start in time") from None
    except Ended:
        complaints = worker.take_stderr().strip().splitlines()
        cause = show_name(complaints[-1]) if complaints else "Python ends at once"
        raise marker_error(cause) from None
    if answer.fault:
        raise marker_error(f"Python {answer.fault.words}")


def exchange(worker: Child, request: Request) -> Reply:
    """Send a request, and return the reply. Raises ``TimedOut`` or ``Ended``."""
    line = worker.ask(json.dumps(request), request.limits.seconds)
    try:
        return Reply.from_json(line)
    except ValueError:
        # The worker died in the middle of the line.
        raise Ended from None
