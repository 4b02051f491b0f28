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
from minesweeper.classroom.students.line_meter import FILE, Meter, Overrun, add_meter
from minesweeper.classroom.students.reveal_tracer import follow, functions_to_follow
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
        # What the student's code prints goes to the meter.
        self.output = io.TextIOWrapper(self._meter, "utf-8", "replace", write_through=True)

        # The student's code runs in this module, with the meter's hooks among its globals.
        self._module = ModuleType("student")
        vars(self._module).update(self._meter.hooks, __file__="student.py")
        # A dataclass looks its own module up here.
        sys.modules["student"] = self._module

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
        # Code that uses the random module should get the same mark each time.
        random.seed(0)
        try:
            reply = self._carry_out(request)
        except BaseException as error:
            reply = _describe(error)
        reply["printed"] = self._meter.printed.decode(errors="replace")
        _remove_addresses(reply)
        return reply | {
            "called": sorted(self._meter.called),
            "first_print": self._meter.first_print,
            "recursive": self._meter.recursive,
            "imports": self._imports_game,
        }

    def _carry_out(self, request: Message) -> Message:
        """Do what a request asks, and return any result. The student's errors are not caught."""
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

        # What is left is a call of one of the student's functions, traced or not.
        is_trace = "trace" in request
        call = Call(*request["trace"]) if is_trace else Call(*request["call"])
        function = getattr(self._module, call.task, None)
        if not callable(function):
            return {"error": "is missing from the file", "kind": "Missing"}
        if is_trace:
            return self._trace(function, call)
        return perform(function, call, self._block_copier())._asdict()

    def _trace(self, reveal: Callable[..., Any], call: Call) -> Message:
        """Trace a call of reveal. Reply with its events, and with its error if it fails."""
        trace = follow(reveal, call, self._block_copier(), functions_to_follow(self._source))
        if trace.error is None:
            return {"events": trace.events}
        is_endless = isinstance(trace.error, (Overrun, TooLong, RecursionError))
        events = trace.events[:_EVENTS_OF_ENDLESS] if is_endless else trace.events
        return {"events": events} | _describe(trace.error)

    def _block_copier(self) -> BlockCopier:
        """A function that turns one of our blocks into an instance of the student's ``Block``.

        If their class is missing, or cannot hold our fields, the function returns our block.
        """
        their_class: Any = getattr(self._module, "Block", None)

        def by_name(block: Block) -> Any:
            return their_class(**vars(block))

        def by_position(block: Block) -> Any:
            return their_class(*vars(block).values())

        for copier in (by_name, by_position):
            if _keeps_every_field(copier):
                return copier
        return lambda block: block


def _remove_addresses(reply: Message) -> None:
    """Take each " at 0x7f3a..." out of a reply's texts, so that every run gives the same report."""
    for field in ("value", "cause", "error", "printed"):
        if field in reply:
            reply[field] = _ADDRESS.sub("", reply[field])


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
    whole_file = compile(tree, FILE, "exec")
    flags = whole_file.co_flags & __future__.annotations.compiler_flag
    return [compile(ast.Module([statement], []), FILE, "exec", flags) for statement in tree.body]


def _describe(error: BaseException) -> Message:
    """A reply that says what stopped the student's code, and on which line."""
    kind = type(error).__name__
    if isinstance(error, AttributeError) and is_cell(error.obj):
        # As in cell.is_mine, where cell is a (row, col) pair.
        kind = "CellTakenForBlock"
    cause = show_name(_words_for(error))
    line = _line_of(error)
    with_line = f"{cause} (line {line})" if line else cause
    return {"kind": kind, "cause": cause, "line": line, "error": with_line}


def _words_for(error: BaseException) -> str:
    """An error in words to follow "it", such as "calls exit" or "raises KeyError: 3"."""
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
    """Return private copies of stdin and stdout, for the requests and the replies.

    The originals are pointed at ``nowhere``, the null device's file descriptor, so that the
    student's code can neither read a request nor spoil a reply.
    """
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
    # Python asks the worker about each new import, and the worker refuses the game's modules.
    sys.meta_path.insert(0, worker)
    # Forget those that are loaded already, or importing one would not count as new.
    for name in list(sys.modules):
        if name.split(".")[0] == "minesweeper":
            del sys.modules[name]


def _serve(worker: Worker, requests: TextIO, replies: TextIO, nowhere: int) -> None:
    """Answer requests until their pipe closes. ``nowhere`` is the null device's file descriptor."""
    for line in requests:
        request = json.loads(line)
        # A watchdog, in case the marker is killed during a call that never returns. Only its
        # exit is wanted, so its traceback is thrown away.
        faulthandler.dump_traceback_later(2 * request["seconds"], exit=True, file=nowhere)
        reply = worker.answer(request)
        faulthandler.cancel_dump_traceback_later()
        print(json.dumps(reply), file=replies, flush=True)


def main() -> None:
    """Run the worker process: set its limits, and then answer requests until there are no more."""
    processes.die_with_parent()
    processes.limit_memory(MEMORY)
    # A student may start a thread, and a stack of the default size could use up that memory.
    threading.stack_size(_THREAD_STACK)

    nowhere = os.open(os.devnull, os.O_RDWR)
    requests, replies = _take_over_pipes(nowhere)
    worker = Worker()
    _prepare_for_student(worker)
    _serve(worker, requests, replies, nowhere)
    # Unlike sys.exit, this does not wait for any thread that the student has started.
    os._exit(0)
