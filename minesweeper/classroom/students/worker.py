"""The process in which a student's code runs. Each request and each reply is a line of JSON.

A request has limits, ``lines`` and ``seconds``, and one of these:

    self_test   asks whether the worker can work at all
    source      the text of the file, to be compiled
    statement   the number of a statement of the file, to be run
    call        a call of one of the functions, to be answered
    trace       a call of reveal, to be traced

The limits guard against accidents. They are no defence against code that means harm.
"""

import __future__

import ast
import builtins
import faulthandler
import io
import json
import os
import random
import re
import sys
import threading
import time
import traceback
from collections.abc import Callable
from types import CodeType, ModuleType
from typing import Any, TextIO

from minesweeper.classroom.starter import Block
from minesweeper.classroom.students.calls import Call, perform
from minesweeper.classroom.students.following import follow, functions_to_follow
from minesweeper.classroom.students.meter import FILE, Meter, Overrun, add_meter
from minesweeper.platforms import processes
from minesweeper.text import show_name
from minesweeper.tracing.recorder import TooLong, is_cell

Message = dict[str, Any]
BlockCopier = Callable[[Block], Block]

MEMORY = 512 * 2**20
_LEAST_MEMORY = 32 * 2**20
_THREAD_STACK = 16 * 2**20
# Enough for a right fill on the largest board of 'lab play'.
_RECURSION_LIMIT = 3000
# Of a trace that never ends, this many events are enough to tell where it goes round.
_EVENTS_OF_ENDLESS = 20_000
_LONGEST_ERROR = 120
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")


class AskedForInput(BaseException):
    """Raised by ``input()``. A student's ``except Exception`` does not catch this."""


# What to say of the errors that are not simply named, in words to follow "it".
_WORDS_FOR: dict[type, str] = {
    Overrun: "does not stop",
    TooLong: "does not stop, or is too long to trace",
    AskedForInput: "calls input(), but nobody is there to answer",
    SystemExit: "calls exit",
    RecursionError: "recurses too deep (RecursionError)",
    MemoryError: "runs out of memory",
}


class Worker:
    """Holds the student's file as a module, and answers requests about it."""

    def __init__(self) -> None:
        self._meter = Meter()
        self._module = ModuleType("student")
        vars(self._module).update(self._meter.hooks, __file__="student.py")
        # A dataclass looks its own module up here.
        sys.modules["student"] = self._module
        self.output = io.TextIOWrapper(self._meter, "utf-8", "replace", write_through=True)
        self._imports_game = False
        self._source = ""
        self._statements: list[CodeType] = []

    def find_spec(self, name: str, *_: object) -> None:
        """Refuse an import of the game, however it is spelt. Python calls this on each import."""
        if name == "minesweeper":
            self._imports_game = True
            raise ImportError("the exercise may not import minesweeper")

    def answer(self, request: Message) -> Message:
        """Carry out a request, and reply with what came of it and what the meter saw."""
        is_reveal = "call" in request and Call(*request["call"]).task == "reveal"
        self._meter.restart(request["lines"], look_for_recursion=is_reveal)
        # Code that takes its own chances should get the same mark each time.
        random.seed(0)
        try:
            reply = self._carry_out(request)
        except BaseException as error:
            reply = _describe(error)
        reply["printed"] = self._meter.printed.decode(errors="replace")
        # An object's address differs from run to run, and a report must not.
        for field in reply.keys() & {"value", "cause", "error", "printed"}:
            reply[field] = _ADDRESS.sub("", reply[field])
        return reply | {
            "called": sorted(self._meter.called),
            "first_print": self._meter.first_print,
            "recursive": self._meter.recursive,
            "imports": self._imports_game,
        }

    def _carry_out(self, request: Message) -> Message:
        if "self_test" in request:
            # This raises MemoryError if the machine leaves too little room for a student's code.
            bytes(_LEAST_MEMORY)
            return {}
        if "source" in request:
            self._source = request["source"]
            self._statements = _compile_statements(self._source)
            return {}
        if "statement" in request:
            exec(self._statements[request["statement"]], vars(self._module))
            return {}

        is_trace = "trace" in request
        call = Call(*request["trace" if is_trace else "call"])
        function = getattr(self._module, call.task, None)
        if not callable(function):
            return {"error": "is missing from the file", "kind": "Missing"}
        if is_trace:
            return self._trace(function, call)
        return perform(function, call, self._block_copier())._asdict()

    def _trace(self, reveal: Callable[..., Any], call: Call) -> Message:
        trace = follow(reveal, call, self._block_copier(), functions_to_follow(self._source))
        if trace.error is None:
            return {"events": trace.events}
        events = trace.events
        if isinstance(trace.error, (Overrun, TooLong, RecursionError)):
            events = events[:_EVENTS_OF_ENDLESS]
        return {"events": events} | _describe(trace.error)

    def _block_copier(self) -> BlockCopier:
        """Return what copies our blocks into the student's ``Block``, if that takes our fields."""
        their_class: Any = getattr(self._module, "Block", None)

        def by_name(block: Block) -> Any:
            return their_class(**vars(block))

        def by_position(block: Block) -> Any:
            return their_class(*vars(block).values())

        for copier in (by_name, by_position):
            if _keeps_every_field(copier):
                return copier
        return lambda block: block


def _keeps_every_field(copier: BlockCopier) -> bool:
    """Whether a copier works, on two blocks that would show any mix-up of the fields."""
    try:
        for sample in (Block(True, True, False, 2), Block(False, True, True, 3)):
            copy = copier(sample)
            if any(getattr(copy, name) != value for name, value in vars(sample).items()):
                return False
    except Exception:
        return False
    return True


def _compile_statements(source: str) -> list[CodeType]:
    """Compile each statement of a file by itself, so that they can be run one at a time."""
    tree = ast.parse(source)
    add_meter(tree)
    # "from __future__ import annotations" must still apply to the statements after it.
    flags = compile(tree, FILE, "exec").co_flags & __future__.annotations.compiler_flag
    return [compile(ast.Module([statement], []), FILE, "exec", flags) for statement in tree.body]


def _describe(error: BaseException) -> Message:
    """A reply that says what stopped the student's code, and on which line."""
    kind = type(error).__name__
    if isinstance(error, AttributeError) and is_cell(error.obj):
        kind = "CellTakenForBlock"
    cause = show_name(_words_for(error))
    line = _line_of(error)
    with_line = f"{cause} (line {line})" if line else cause
    return {"kind": kind, "cause": cause, "line": line, "error": with_line}


def _words_for(error: BaseException) -> str:
    if isinstance(error, AskedForInput) and _is_in_debugger(error):
        return "stops in the debugger, where nobody is there to answer"
    if type(error) in _WORDS_FOR:
        return _WORDS_FOR[type(error)]
    if isinstance(error, ModuleNotFoundError):
        return f"imports {error.name}, which is not installed here"
    name = type(error).__name__
    message = str(error)[:_LONGEST_ERROR]
    return f"raises {name}: {message}" if message else f"raises {name}"


def _is_in_debugger(error: BaseException) -> bool:
    frames = traceback.walk_tb(error.__traceback__)
    return any(frame.f_globals.get("__name__") == "pdb" for frame, _ in frames)


def _line_of(error: BaseException) -> int:
    """The number of the student's line that raised an error, or 0 if no one line is to blame."""
    if isinstance(error, RecursionError):
        return 0
    innermost = 0
    for frame, line in traceback.walk_tb(error.__traceback__):
        if frame.f_code.co_filename == FILE:
            innermost = line
    return innermost


def _take_over_pipes(nowhere: int) -> tuple[TextIO, TextIO]:
    """Move the pipes for requests and replies to where the student's code will not use them."""
    stdin, stdout = 0, 1
    requests = os.fdopen(os.dup(stdin))
    replies = os.fdopen(os.dup(stdout), "w")
    os.dup2(nowhere, stdin)
    os.dup2(nowhere, stdout)
    return requests, replies


def _refuse_input(*_: object) -> str:
    raise AskedForInput


def _do_nothing(*_arguments: object, **_options: object) -> None:
    pass


def _prepare_for_student(worker: Worker) -> None:
    """Change what the student's code finds around it: input, output, pauses and imports."""
    sys.setrecursionlimit(_RECURSION_LIMIT)
    builtins.input = _refuse_input
    sys.stdout = worker.output
    sys.stderr = worker.output
    # A student may slow the fill down or stop it, to watch it. That should cost no marks.
    time.sleep = _do_nothing
    sys.breakpointhook = _do_nothing
    # Python asks the worker only about modules that it has not imported yet.
    for name in list(sys.modules):
        if name.split(".")[0] == "minesweeper":
            del sys.modules[name]
    sys.meta_path.insert(0, worker)


def main() -> None:
    processes.die_with_parent()
    processes.limit_memory(MEMORY)
    # A thread's stack would be as large as "ulimit -s" says, which may be all of that memory.
    threading.stack_size(_THREAD_STACK)
    nowhere = os.open(os.devnull, os.O_RDWR)
    requests, replies = _take_over_pipes(nowhere)
    worker = Worker()
    _prepare_for_student(worker)
    for line in requests:
        request = json.loads(line)
        # Should the marker be killed, this ends a call that never returns, on every platform.
        faulthandler.dump_traceback_later(2 * request["seconds"], exit=True, file=nowhere)
        reply = worker.answer(request)
        faulthandler.cancel_dump_traceback_later()
        print(json.dumps(reply), file=replies, flush=True)
    # This does not wait for any thread that the student has started.
    os._exit(0)
