"""The process in which a student's code runs. It reads requests, and writes a reply to each.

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
from collections.abc import Callable
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, TextIO

from minesweeper import starter
from minesweeper.classroom.calls import GIVEN, Answer, Call, perform
from minesweeper.classroom.faults import ENDLESS, FILE, AskedForInput, Fault, Kind, fault_of
from minesweeper.classroom.students.guard import guard
from minesweeper.classroom.students.line_meter import Meter, add_meter
from minesweeper.classroom.students.messages import Action, Reply, Request
from minesweeper.classroom.students.reveal_tracer import follow, functions_to_follow
from minesweeper.platforms import processes
from minesweeper.starter import Block, Grid
from minesweeper.tracing.events import Event

BlockCopier = Callable[[Block], Block]

MEMORY = 512 * 2**20
_LEAST_MEMORY = 32 * 2**20
_THREAD_STACK = 16 * 2**20
# Enough for a right fill on the largest board of 'lab play'.
_RECURSION_LIMIT = 3000
# Of a trace that never ends, this many events are enough to tell where it goes round.
_EVENTS_OF_ENDLESS = 20_000
_HANDOUTS_IMPORTS = ("Callable", "dataclass")
# An object's address, and the random part of the name of the student's folder.
_DIFFERS_EACH_RUN = re.compile(r" at 0x[0-9a-fA-F]+|(?<=msweep)-\w{8}\b")


class Worker:
    """Holds the student's file as a module, and answers requests about it."""

    def __init__(self) -> None:
        self._meter = Meter()
        # What the student's code prints goes to the meter.
        self.output = io.TextIOWrapper(self._meter, "utf-8", "replace", write_through=True)

        # The student's code runs in this module, on top of the given code and the meter's hooks.
        self._module = ModuleType("student")
        given = {name: getattr(starter, name) for name in (*_HANDOUTS_IMPORTS, *GIVEN)}
        ipython = {"display": _do_nothing, "get_ipython": _NoIPython}
        vars(self._module).update(given | ipython | self._meter.hooks, __file__="student.py")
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

    def reply_to(self, request: Request) -> Reply:
        """Carry out a request, and reply with what came of it and what the meter saw."""
        is_reveal = request.action is Action.CALL and request.call.task == "reveal"
        self._meter.restart(request.limits.lines, look_for_recursion=is_reveal)
        # Code that uses the random module should get the same mark each time.
        random.seed(0)
        try:
            reply = self._carry_out(request)
        except BaseException as error:
            reply = Reply(Answer(fault=fault_of(error)))
        fault = reply.answer.fault
        answer = reply.answer._replace(
            value=_repeatable(reply.answer.value),
            fault=fault and fault._replace(words=_repeatable(fault.words)),
            printed=_repeatable(self._meter.printed.decode(errors="replace")),
            called=sorted(self._meter.called),
        )
        return Reply(
            answer, reply.events, self._meter.first_print, self._meter.recursive, self._imports_game
        )

    def _carry_out(self, request: Request) -> Reply:
        """Do what a request asks. The student's errors are not caught."""
        match request.action:
            case Action.SELF_TEST:
                # This raises MemoryError if the machine leaves a student's code too little room.
                bytes(_LEAST_MEMORY)
            case Action.READ:
                self._source = request.source
                self._statements = _compile_statements(request.source)
            case Action.RUN:
                self._run(self._statements[request.statement])
            case Action.CALL | Action.TRACE:
                function = getattr(self._module, request.call.task, None)
                if not callable(function):
                    return Reply(Answer(fault=Fault("is missing", Kind.MISSING_FUNCTION)))
                if request.action is Action.TRACE:
                    return self._trace(function, request.call)
                return Reply(perform(function, request.call, self._block_copier()))
        return Reply(Answer())

    def _run(self, statement: CodeType) -> None:
        """Run a top-level statement. As in a notebook, it may use ``await``."""
        awaitable = eval(statement, vars(self._module))
        if awaitable is not None:
            import asyncio

            asyncio.run(awaitable)

    def _trace(self, reveal: Callable[..., Any], call: Call) -> Reply:
        """Make a call of reveal under the tracer. The reply has its events, even if it fails."""
        events: list[Event] = []

        def traced(grid: Grid, row: int, col: int) -> None:
            recorded, error = follow(reveal, grid, (row, col), functions_to_follow(self._source))
            events.extend(recorded)
            if error is not None:
                raise error

        try:
            return Reply(perform(traced, call, self._block_copier()), events)
        except BaseException as error:
            fault = fault_of(error)
            kept = events[:_EVENTS_OF_ENDLESS] if fault.kind in ENDLESS else events
            return Reply(Answer(fault=fault), kept)

    def _block_copier(self) -> BlockCopier:
        """A function that turns one of our blocks into an instance of the student's ``Block``.

        If they have no class of their own that can hold our fields, it returns our block.
        """
        their_class: Any = getattr(self._module, "Block", None)

        def by_name(block: Block) -> Any:
            return their_class(**vars(block))

        def by_position(block: Block) -> Any:
            return their_class(*vars(block).values())

        if their_class is not Block:
            for copier in (by_name, by_position):
                if _keeps_every_field(copier):
                    return copier
        return lambda block: block


def _repeatable(text: str) -> str:
    """Take out of a text what differs from run to run, so that each gives the same report."""
    return _DIFFERS_EACH_RUN.sub("", text)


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
    compiled = []
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    for statement in tree.body:
        code = compile(ast.Module([statement], []), FILE, "exec", flags)
        # "from __future__ import annotations" must still apply to the statements after it.
        flags |= code.co_flags & __future__.annotations.compiler_flag
        compiled.append(code)
    return compiled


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


class _NoIPython(list[str]):
    """Stands in for IPython, and for the output of its commands. Every method does nothing."""

    def __getattr__(self, name: str) -> Callable[..., "_NoIPython"]:
        return lambda *_arguments, **_options: self


def _prepare_for_student(worker: Worker) -> None:
    """Change what the student's code finds around it: input, output, files and imports."""
    sys.setrecursionlimit(_RECURSION_LIMIT)
    sys.path.append(os.getcwd())
    builtins.input = _refuse_input
    sys.stdout = worker.output
    sys.stderr = worker.output
    # A student may slow the fill down or stop it, to watch it. That should cost no marks.
    time.sleep = _do_nothing
    sys.breakpointhook = _do_nothing
    # Nor should clearing the screen, which is what beginners use this for.
    vars(os)["system"] = lambda command: 0
    guard(Path.cwd().resolve().parent)
    # Python asks the worker about each new import, and the worker refuses the game's modules.
    sys.meta_path.insert(0, worker)
    # Forget those that are loaded already, or importing one would not count as new.
    for name in list(sys.modules):
        if name.split(".")[0] == "minesweeper":
            del sys.modules[name]


def _serve(worker: Worker, requests: TextIO, replies: TextIO, nowhere: int) -> None:
    """Answer requests until their pipe closes. ``nowhere`` is the null device's file descriptor."""
    for line in requests:
        request = Request.from_json(line)
        # A watchdog, in case the marker is killed during a call that never returns. Only its
        # exit is wanted, so its traceback is thrown away. On macOS nothing else would end it.
        faulthandler.dump_traceback_later(2 * request.limits.seconds, exit=True, file=nowhere)
        reply = worker.reply_to(request)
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
