"""A student's file, running in a process of its own. If that dies or hangs, another is started."""

import ast
import json
import os
import signal
import subprocess
import sys
import threading
import warnings
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any

from minesweeper.classroom.students.calls import Answer, Call
from minesweeper.storage.files import read_text
from minesweeper.storage.text import escape

Message = dict[str, Any]

_LARGEST = 2**20
_LOAD_SECONDS = 1.0
_CALL_SECONDS = 0.25  # a right answer takes about a thousandth of a second
_LEAST_SECONDS = 0.02
_PATIENCE = 10  # times the limit, by the wall clock: for code that waits, or that the timer cannot interrupt
_START = f"import sys; sys.path.append(sys.argv[1]); from {__package__}.worker import main; main()"
_IMPORTS_GAME = "imports minesweeper, so it gets no marks; write the functions yourself"
_parsing = threading.Lock()  # neither the parser nor the warning filters are safe for threads


class Student:
    """Use it in a ``with`` block. ``trouble`` says why the file cannot be used at all, if it cannot."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.source = read_text(name)
        self.trouble = _check_source(self.source)
        self.printed = self.recursive = False
        self.overruns = 0
        self._process: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> "Student":
        try:
            if not self.trouble:
                self._start()
        except BaseException:
            self._stop()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()

    def call(self, call: Call, seconds: float | None = None) -> Answer:
        """Each overrun shortens the next wait, so that a file of endless loops cannot hold up a class."""
        seconds = seconds or max(_CALL_SECONDS / (1 + self.overruns), _LEAST_SECONDS)
        reply = self.ask({"call": call}, seconds)
        answer = Answer(**{field: reply[field] for field in Answer._fields if field in reply})
        self.overruns += answer.kind == "Overrun"
        return answer._replace(picture=tuple(answer.picture))

    def forget(self) -> None:
        """Make the next call in a fresh process."""
        self._stop()

    def ask(self, request: Message, seconds: float) -> Message:
        if self._process is None and not self.trouble:
            self._start()
        if self.trouble:
            return {"error": "cannot be run", "kind": "Unusable"}
        return self._exchange(request, seconds)

    def _start(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-I", "-c", _START, str(Path(__file__).parents[3])],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        threading.Thread(target=_forward, args=(self._process.stdout, self._replies), daemon=True).start()
        reply = self._exchange({"source": self.source}, _LOAD_SECONDS)
        if "error" in reply and not self.trouble:
            cure = "put code that is outside the functions under: if __name__ == '__main__':"
            if reply["kind"] == "ModuleNotFoundError":
                cure = "keep all the work in this one file"
            self.trouble = f"{reply['error']} as it is loaded; {cure}"

    def _exchange(self, request: Message, seconds: float) -> Message:
        assert self._process and self._process.stdin
        try:
            self._process.stdin.write(json.dumps(request | {"seconds": seconds}).encode() + b"\n")
            self._process.stdin.flush()
            patience = max(min(_PATIENCE * seconds, seconds + 5), 0.5)
            reply: Message = json.loads(self._replies.get(timeout=patience))
        except Empty:
            reply = {"error": "does not stop in time", "kind": "Overrun", "last": True}
        except (OSError, ValueError):
            reply = {"error": "ends the process that it runs in", "kind": "Died", "last": True}
        self.printed |= reply.get("printed", False)
        self.recursive |= reply.get("recursive", False)
        if reply.get("imports"):
            self.trouble = _IMPORTS_GAME
        if reply.get("last"):
            self._stop()
        return reply

    def _stop(self) -> None:
        if process := self._process:
            self._process = None
            # End whatever it started too, where there are process groups.
            with suppress(OSError, AttributeError):
                os.killpg(process.pid, signal.SIGKILL)
            process.kill()
            process.wait()
            with suppress(OSError):
                assert process.stdin
                process.stdin.close()


def _forward(pipe: IO[bytes], replies: SimpleQueue[bytes]) -> None:
    """Runs in a thread: a queue can be waited on with a time limit on every platform, and a pipe cannot."""
    with pipe:
        for line in pipe:
            replies.put(line)
    replies.put(b"")


def _check_source(source: str) -> str:
    if len(source) > _LARGEST:
        return "is over 1 MiB, too large to be the exercise; check the name"
    try:
        with _parsing, warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = ast.parse(source)
    except SyntaxError as error:
        return f"has a syntax error{f' on line {error.lineno}' if error.lineno else ''}: {escape(error.msg)}"
    except (ValueError, RecursionError, MemoryError):
        return "is not Python source; check the name"
    for node in ast.walk(tree):
        modules = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        modules += [node.module or ""] if isinstance(node, ast.ImportFrom) else []
        if any(module.partition(".")[0] == "minesweeper" for module in modules):
            return _IMPORTS_GAME
    return ""
