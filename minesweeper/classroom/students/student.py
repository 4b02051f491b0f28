"""A student's file, running in a worker process. If the worker dies or hangs, another starts."""

import ast
import math
import threading
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from minesweeper.child import Child, Ended, TimedOut
from minesweeper.classroom.students.calls import Answer, Call
from minesweeper.classroom.students.launching import (
    check_worker,
    exchange,
    marker_error,
    start_worker,
)
from minesweeper.classroom.students.load_notes import notes_on_loading, why_missing
from minesweeper.classroom.students.messages import Action, Limits, Reply, Request
from minesweeper.classroom.students.outcomes import Outcome
from minesweeper.classroom.students.program import IMPORTS_GAME, TOO_COMPLEX, Skipped, read_program
from minesweeper.files import os_cause, read_bytes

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


class Student:
    """Calls the functions of a student's file. Use it in a ``with`` block.

    ``data`` is the file's contents. Without it, the file called ``name`` is read from the disk.
    ``modules`` are the student's other Python files, by name, such as "helpers.py".
    Another thread can set ``cancelled`` to break off a call.
    """

    def __init__(
        self,
        name: str,
        data: bytes | None = None,
        cancelled: threading.Event | None = None,
        modules: Mapping[str, bytes] | None = None,
    ) -> None:
        self._modules = modules or {}
        self.program = read_program(read_bytes(name) if data is None else data)
        # Why the file cannot be used at all.
        self.trouble = self.program.trouble
        # The pieces that could not be read or run, in the order of the file.
        self.skipped = list(self.program.unreadable)
        # The number of the line that first printed, or 0.
        self.first_print = 0
        # Whether a call of reveal has been seen to recurse.
        self.recursive = False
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
            for name, data in self._modules.items():
                Path(self._scratch.name, Path(name).name).write_bytes(data)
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

    @property
    def notes(self) -> list[str]:
        """Sentences on what was skipped, and on any other surprise in how the file has loaded."""
        return notes_on_loading(self.program, self.skipped)

    def call(self, call: Call) -> Answer:
        """Call one of the student's functions, within the limits."""
        answer = self._ask_for_call(Action.CALL, call).answer
        self._cut_limits(call.task, answer.outcome)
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
        answer = reply.answer
        if answer.outcome is Outcome.DONE:
            return reply
        if answer.outcome is Outcome.MISSING_FUNCTION:
            error = why_missing(call.task, self.program, self.skipped)
        else:
            error = self._error_with_place(answer)
        return reply._replace(answer=answer._replace(error=error))

    def _error_with_place(self, answer: Answer) -> str:
        if not answer.line:
            return answer.error
        return f"{answer.error} ({self.program.place(answer.line)})"

    def _load(self) -> None:
        """Hand the file to a worker, and run it a statement at a time, skipping each that fails."""
        request = Request(Action.READ, Limits(LINES, SECONDS), source=self.program.text)
        if self._ask(request).answer.outcome is not Outcome.DONE:
            self.trouble = TOO_COMPLEX
            return
        self._setup_requests.append(request)

        lines = self.program.text.split("\n")
        for index, statement in enumerate(self.program.tree.body):
            answer = self._run_statement(index)
            if answer.outcome is not Outcome.DONE:
                self._note_skipped(statement, answer, lines)
            if self.trouble:
                break
        self.skipped.sort(key=lambda skipped: skipped.line)

    def _run_statement(self, index: int) -> Answer:
        """Run the top-level statement at an index."""
        # Limits are kept by task, so all the top-level statements count as one made-up task.
        request = Request(Action.RUN, self._limits(Call(_TOP_LEVEL)), statement=index)
        answer = self._ask(request).answer
        self._cut_limits(_TOP_LEVEL, answer.outcome)
        if answer.outcome is Outcome.OUT_OF_MEMORY:
            # End this worker: its memory is full, which would make the functions fail too.
            self.forget()
        # If the worker survived, any later one repeats the statement, to reach the same state.
        # The same limit on lines makes an endless loop stop at the same place.
        if self._worker:
            limits = Limits(request.limits.lines, SECONDS)
            self._setup_requests.append(request._replace(limits=limits))
        return answer

    def _note_skipped(self, statement: ast.stmt, answer: Answer, lines: list[str]) -> None:
        """Record a statement that failed. ``lines`` are those of the whole program."""
        # A note names the statement's own line, so the cause need not name it again.
        is_own_line = answer.line == statement.lineno
        cause = answer.error if is_own_line else self._error_with_place(answer)
        code = "\n".join(lines[statement.lineno - 1 : statement.end_lineno])
        self.skipped.append(Skipped(statement.lineno, answer.outcome, cause, code))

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

    def _cut_limits(self, task: str, outcome: Outcome) -> None:
        """If a task has run past a limit, give its later calls a lower one."""
        if outcome is Outcome.TOO_MANY_LINES:
            self._overran.add(task)
        if outcome is Outcome.OUT_OF_TIME:
            self._stalled.add(task)

    def _ask(self, request: Request) -> Reply:
        """The worker's reply to a request, or a reply that says why there is none."""
        if self.trouble:
            return Reply(Answer(outcome=Outcome.UNUSABLE_FILE, error="cannot be run"))
        for _ in range(_TRIES):
            try:
                reply = exchange(self._loaded_worker(), request)
            except Ended:
                # The machine may have killed the worker, so try again before blaming the student.
                self.forget()
                continue
            except TimedOut:
                self.forget()
                return Reply(Answer(outcome=Outcome.OUT_OF_TIME, error="does not return in time"))
            self._take_notes(reply)
            return reply
        return Reply(Answer(outcome=Outcome.DIED, error="ends the process that it runs in"))

    def _loaded_worker(self) -> Child:
        """The worker. If there is none, one is started and tested, and then loads the file."""
        if self._worker is None:
            self._worker = start_worker(self._scratch.name, self._cancelled)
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
            self.trouble = IMPORTS_GAME
