"""The process in which a student's code runs. It reads requests and writes replies, a JSON line each.

The limits here guard against accidents. They are no defence against code that means harm.
"""

import __future__

import ast
import builtins
import faulthandler
import io
import json
import os
import random
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from types import CodeType, ModuleType
from typing import Any

from minesweeper import platforms
from minesweeper.classroom.starter import Block
from minesweeper.classroom.students.calls import Call, perform
from minesweeper.classroom.students.following import follow, functions_to_follow
from minesweeper.classroom.students.meter import FILE, Meter, Overrun, add_meter
from minesweeper.text import show_name
from minesweeper.tracing.recorder import TooLong, is_cell

MEMORY = 512 * 2**20
Message = dict[str, Any]
_EVENTS_OF_ENDLESS = 20_000  # enough to tell where it goes round


class AskedForInput(BaseException):
    pass


_TROUBLES: dict[type, str] = {
    Overrun: "does not stop",
    TooLong: "does not stop, or is too long to trace",
    AskedForInput: "calls input(), but nobody is there to answer",
    SystemExit: "calls exit",
    RecursionError: "recurses too deep (RecursionError)",
    MemoryError: "runs out of memory",
}


class Worker:
    def __init__(self) -> None:
        self._module = sys.modules["student"] = ModuleType("student")
        self._meter = Meter()
        vars(self._module).update(self._meter.hooks, __file__="student.py")
        self.output = io.TextIOWrapper(self._meter, "utf-8", "replace", write_through=True)
        self._imports_game = False
        self._source = ""
        self._statements: list[CodeType] = []

    def find_spec(self, name: str, *_: object) -> None:
        """As an import hook: notice an import of the game, however it is spelt."""
        if name == "minesweeper":
            self._imports_game = True
            raise ImportError("the exercise may not import minesweeper")

    def answer(self, request: Message) -> Message:
        meter = self._meter
        meter.restart(request["lines"], look_for_recursion=request.get("call", [""])[0] == "reveal")
        random.seed(0)  # code that takes its own chances should get the same mark each time
        try:
            reply = self._carry_out(request)
        except BaseException as error:
            reply = _describe(error)
        return reply | {
            "printed": meter.printed.decode(errors="replace"),
            "called": sorted(meter.called),
            "first_print": meter.first_print,
            "recursive": meter.recursive,
            "imports": self._imports_game,
        }

    def _carry_out(self, request: Message) -> Message:
        if "source" in request:
            self._source = request["source"]
            self._statements = _compile_statements(self._source)
            return {}
        if "statement" in request:
            exec(self._statements[request["statement"]], vars(self._module))
            return {}
        if "defined" in request:
            return {"defined": [name for name in request["defined"] if hasattr(self._module, name)]}
        call = Call(*request.get("call") or request["trace"])
        function = getattr(self._module, call.task, None)
        if not callable(function):
            return {"error": "is missing from the file", "kind": "Missing"}
        if "call" in request:
            return perform(function, call, self._block_copier())._asdict()
        events, error = follow(
            function, call, self._block_copier(), functions_to_follow(self._source)
        )
        if isinstance(error, (Overrun, TooLong, RecursionError)):
            del events[_EVENTS_OF_ENDLESS:]
        return {"events": events} | (_describe(error) if error else {})

    def _block_copier(self) -> Callable[[Block], Block]:
        """Copies our blocks into the student's own ``Block``, if that takes the four fields."""
        theirs: Any = getattr(self._module, "Block", None)
        copiers: list[Callable[[Block], Block]] = [
            lambda block: theirs(**vars(block)),
            lambda block: theirs(*vars(block).values()),
        ]
        samples = [Block(True, True, False, 2), Block(False, True, True, 3)]
        for copier in copiers:
            with suppress(Exception):
                if all(
                    Block(*(getattr(copier(one), name) for name in vars(one))) == one
                    for one in samples
                ):
                    return copier
        return lambda block: block


def _compile_statements(source: str) -> list[CodeType]:
    """Each statement by itself, so that the marker knows which one it was if the process is lost."""
    tree = ast.parse(source)
    add_meter(tree)
    future = compile(tree, FILE, "exec").co_flags & __future__.annotations.compiler_flag
    return [compile(ast.Module([statement], []), FILE, "exec", future) for statement in tree.body]


def _describe(error: BaseException) -> Message:
    lines = [
        line for at, line in traceback.walk_tb(error.__traceback__) if at.f_code.co_filename == FILE
    ]
    line = lines[-1] if lines and not isinstance(error, RecursionError) else 0
    kind = type(error).__name__
    words = _TROUBLES.get(type(error)) or f"raises {kind}: {str(error)[:120]}".removesuffix(": ")
    if isinstance(error, ModuleNotFoundError):
        words = f"imports {error.name}, which is not installed here"
    if isinstance(error, AttributeError) and is_cell(error.obj):
        kind = "CellTakenForBlock"
    return {
        "error": show_name(words) + (f" (line {line})" if line else ""),
        "kind": kind,
        "line": line,
    }


def _refuse_input(*_: object) -> str:
    raise AskedForInput


def main() -> None:
    platforms.die_with_parent()
    platforms.limit_memory(MEMORY)
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (
        0,
        1,
    ):  # the student's reading and printing must not touch the requests and replies
        os.dup2(nowhere, descriptor)
    sys.setrecursionlimit(3000)  # enough for a right fill on the largest board of 'lab play'
    builtins.input = _refuse_input
    time.sleep = lambda _: (
        None
    )  # a student may slow the fill down to watch it; that should cost no marks

    worker = Worker()
    sys.stdout = sys.stderr = worker.output
    for name in [name for name in sys.modules if name.partition(".")[0] == "minesweeper"]:
        del sys.modules[name]  # or importing it would not reach the hook
    sys.meta_path.insert(0, worker)
    for line in requests:
        request = json.loads(line)
        # Should the marker be killed, this ends a call that never returns, on every platform.
        faulthandler.dump_traceback_later(2 * request["seconds"], exit=True, file=nowhere)
        reply = worker.answer(request)
        faulthandler.cancel_dump_traceback_later()
        print(json.dumps(reply), file=replies, flush=True)
    os._exit(0)  # without waiting for any thread of the student's
