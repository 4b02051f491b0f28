"""A student's file, running in a process of its own. If that dies or hangs, another is started."""

import threading
from tempfile import TemporaryDirectory

from minesweeper.classroom.students.calls import TASKS, Answer, Call
from minesweeper.classroom.students.process import Died, Message, Stalled, WorkerProcess
from minesweeper.classroom.students.source import IMPORTS_GAME, read_program
from minesweeper.storage.files import read_bytes

LINES = 2_000_000  # for a call on up to 100 cells; a plain right answer runs under 20,000
SECONDS = 30.0  # only for a call that is stuck where no line of the student's runs
_SHORTER = (
    20  # a function that has passed a limit gets this many times less, so it cannot hold up a class
)
_TRIES = 3  # before a worker's death is laid on the student


class Student:
    """Use it in a ``with`` block. Without ``data``, the file is read by its name."""

    def __init__(
        self, name: str, data: bytes | None = None, cancelled: threading.Event | None = None
    ) -> None:
        self.name = name
        self.program = read_program(read_bytes(name) if data is None else data)
        self.trouble = self.program.trouble  # why the file cannot be used at all
        self.load_error = Answer()  # what stopped the code outside the functions
        self.first_print = 0  # the line that first printed
        self.recursive = False
        self._cancelled = cancelled or threading.Event()
        self._process: WorkerProcess | None = None
        self._loading: list[
            Message
        ] = []  # the requests that bring a new worker to where the last one was
        self._accidents: set[tuple[str, str]] = (
            set()
        )  # each task, with each kind of error that it has had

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
        lines = _lines_for(call) // (_SHORTER if (call.task, "Overrun") in self._accidents else 1)
        seconds = SECONDS / (_SHORTER if (call.task, "Stalled") in self._accidents else 1)
        answer = _answer(self._ask({"call": call, "lines": lines, "seconds": seconds}))
        self._accidents.add((call.task, answer.kind))
        if answer.kind == "Missing" and self.load_error.kind:
            return answer._replace(error="is not defined before the file stops")
        return answer

    def trace(self, call: Call) -> Message:
        """The ``events`` of a call, with its ``error`` and ``kind`` if it broke off."""
        return self._ask({"trace": call, "lines": _lines_for(call)})

    def forget(self) -> None:
        """Make the next call in a fresh process."""
        if self._process:
            self._process.stop()
            self._process = None

    def _load(self) -> None:
        """Run the file a statement at a time. If one fails, the functions before it can still be called."""
        statements = self.program.tree.body
        self._loading.append({"source": self.program.text})
        for number, statement in enumerate(statements):
            answer = _answer(self._ask({"statement": number}))
            if self._process:
                self._loading.append({"statement": number})
            if answer.kind:
                where = "" if answer.line else f" (line {statement.lineno})"
                self.load_error = answer._replace(
                    error=f"cannot be loaded in full: it {answer.error}{where}"
                )
                break
        if (
            self.load_error.kind
            and not self.trouble
            and not self._ask({"defined": TASKS}).get("defined")
        ):
            self.trouble = f"{self.load_error.error}; {self.cure}"

    @property
    def cure(self) -> str:
        """What to do about ``load_error``."""
        if self.load_error.kind == "ModuleNotFoundError":
            return "use only what comes with Python, and keep all the work in this one file"
        return "put code that is outside the functions under: if __name__ == '__main__':"

    def _ask(self, request: Message) -> Message:
        if self.trouble:
            return {"error": "cannot be run", "kind": "Unusable"}
        for _ in range(_TRIES):
            try:
                return self._exchange(request)
            except Died:
                self.forget()
            except Stalled:
                self.forget()
                return {"error": "does not return in time", "kind": "Stalled"}
        return {"error": "ends the process that it runs in", "kind": "Died"}

    def _exchange(self, request: Message) -> Message:
        limits = {"lines": LINES, "seconds": SECONDS}
        if self._process is None:
            self._process = WorkerProcess(self._scratch.name, self._cancelled)
            for step in self._loading:
                self._process.exchange(limits | step)
        reply = self._process.exchange(limits | request)
        self.first_print = self.first_print or reply["first_print"]
        self.recursive |= reply["recursive"]
        if reply["imports"]:
            self.trouble = IMPORTS_GAME
        return reply


def _lines_for(call: Call) -> int:
    return LINES * max(1, sum(map(len, call.picture)) // 100)


def _answer(reply: Message) -> Answer:
    answer = Answer(**{field: reply[field] for field in Answer._fields if field in reply})
    return answer._replace(picture=tuple(answer.picture))
