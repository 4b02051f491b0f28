"""The process in which a student's code runs. It reads requests and writes replies, a JSON line each.

The limits here guard against accidents. They are no defence against code that means harm.
"""

import builtins
import io
import json
import os
import signal
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from types import FrameType, ModuleType
from typing import Any

from minesweeper.classroom.students.calls import Call, perform
from minesweeper.classroom.tracing import MOST_EVENTS, TooLong, trace
from minesweeper.storage.text import escape

MEMORY = 512 * 2**20
_FILE = "<student>"
Message = dict[str, Any]


class Overrun(BaseException):
    pass


class AskedForInput(BaseException):
    pass


_TROUBLES: dict[type, str] = {
    Overrun: "does not stop in time",
    TooLong: "does not stop",
    AskedForInput: "calls input(), but nobody is there to answer",
    SystemExit: "calls exit",
    NotImplementedError: "is unwritten, or calls one that is",
    RecursionError: "recurses too deep (RecursionError)",
    MemoryError: "runs out of memory",
}


class _Sink(io.BytesIO):
    """Throws away what is printed, but remembers that something was."""

    used = False

    def write(self, data: Any) -> int:
        self.used = self.used or bool(data)
        return len(data)


class Worker:
    def __init__(self, send: Callable[[Message], None]) -> None:
        self._send = send
        self._module = sys.modules["student"] = ModuleType("student")
        self._sink = _Sink()
        sys.stdout = sys.stderr = io.TextIOWrapper(self._sink, "utf-8", write_through=True)
        self._recursive = self._imports_game = False

    def find_spec(self, name: str, *_: object) -> None:
        """As an import hook: notice an import of the game, however it is spelt."""
        if name == "minesweeper":
            self._imports_game = True
            raise ImportError("the exercise may not import minesweeper")

    def answer(self, request: Message) -> None:
        try:
            with self._time_limit(request["seconds"]):
                reply = self._carry_out(request)
        except BaseException as error:
            reply = _describe(error)
        self._reply(reply)

    def _reply(self, reply: Message) -> None:
        seen = {"printed": self._sink.used, "recursive": self._recursive, "imports": self._imports_game}
        self._send(reply | seen)

    def _carry_out(self, request: Message) -> Message:
        if "source" in request:
            exec(compile(request["source"], _FILE, "exec"), vars(self._module))
            return {}
        if "trace" in request:
            size = len(request["trace"]) * len(request["trace"][0])
            most = min(20_000 + 400 * size, MOST_EVENTS)
            events, error = trace(self._module.reveal, request["trace"], request["cell"], most=most)
            return {"events": events} | (_describe(error) if error else {})
        call = Call(*request["call"])
        function = getattr(self._module, call.task, None)
        if not callable(function):
            return {"error": "is missing from the file", "kind": "NotImplementedError"}
        with self._watching_for_recursion(call.task == "reveal" and not self._recursive):
            return perform(function, call)._asdict()

    @contextmanager
    def _watching_for_recursion(self, wanted: bool) -> Iterator[None]:
        """It counts if any function of the student's is called while it is still running."""
        running = []

        def watch(frame: FrameType, event: str, _: object) -> None:
            if frame.f_code.co_filename == _FILE and event == "call":
                self._recursive = self._recursive or frame.f_code in running
                running.append(frame.f_code)
            elif frame.f_code.co_filename == _FILE and event == "return":
                running.pop()

        sys.setprofile(watch if wanted else None)
        try:
            yield
        finally:
            sys.setprofile(None)

    @contextmanager
    def _time_limit(self, seconds: float) -> Iterator[None]:
        """In processor time, so a busy machine costs no marks. Without timers, the parent's limit is left."""
        if not hasattr(signal, "setitimer"):
            yield
            return
        alarms = 0

        def alarm(*_: object) -> None:
            nonlocal alarms
            alarms += 1
            if alarms > 2:  # a bare "except:" is swallowing the alarms
                self._reply(_describe(Overrun()) | {"last": True})
                os._exit(0)
            raise Overrun

        signal.signal(signal.SIGPROF, alarm)
        signal.setitimer(signal.ITIMER_PROF, seconds, seconds)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)


def _describe(error: BaseException) -> Message:
    lines = [line for at, line in traceback.walk_tb(error.__traceback__) if at.f_code.co_filename == _FILE]
    kind = type(error).__name__
    words = _TROUBLES.get(type(error)) or f"raises {kind}: {str(error)[:120]}"
    endless = isinstance(error, (RecursionError, Overrun, TooLong))
    where = f" (line {lines[-1]})" if lines and not endless else ""
    return {"error": escape(words) + where, "kind": kind}


def _refuse_input(*_: object) -> str:
    raise AskedForInput


def main() -> None:
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    for descriptor in (0, 1):  # the student's reading and printing must not touch the requests and replies
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    sys.setrecursionlimit(3000)  # enough for a right fill on the largest board of 'lab play'
    builtins.input = _refuse_input
    time.sleep = lambda _: None  # a student may slow the fill down to watch it; that should cost no marks

    def send(reply: Message) -> None:
        print(json.dumps(reply), file=replies, flush=True)

    worker = Worker(send)
    for name in [name for name in sys.modules if name.partition(".")[0] == "minesweeper"]:
        del sys.modules[name]  # or importing it would not reach the hook
    sys.meta_path.insert(0, worker)
    for line in requests:
        worker.answer(json.loads(line))
