"""The marker's end of a worker: starts it, exchanges messages with it, and ends it."""

import json
import os
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any

from minesweeper import platforms

Message = dict[str, Any]

_START = (
    "import sys; del sys.path[0]; sys.path.append(sys.argv.pop()); "
    f"from {__package__}.worker import main; main()"
)
_TICK = 0.05  # seconds between looks at whether to give up


class Died(Exception):
    """The worker ended, by its own doing or another's."""


class Stalled(Exception):
    """The worker gave no reply in time."""


class Cancelled(Exception):
    """The reply is no longer wanted."""


class WorkerProcess:
    def __init__(self, folder: str, cancelled: threading.Event) -> None:
        # The user's settings of Python must not change a mark, nor must the order of a set.
        environment = {
            name: value for name, value in os.environ.items() if not name.startswith("PYTHON")
        }
        self._child = platforms.start_in_own_group(
            [sys.executable, "-s", "-W", "ignore", "-c", _START, str(Path(__file__).parents[3])],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=folder,
            env=environment | {"PYTHONHASHSEED": "0"},
        )
        self._cancelled = cancelled
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        threading.Thread(
            target=_forward, args=(self._child.stdout, self._replies), daemon=True
        ).start()

    def exchange(self, request: Message) -> Message:
        assert self._child.stdin
        try:
            self._child.stdin.write(json.dumps(request).encode() + b"\n")
            self._child.stdin.flush()
            reply: Message = json.loads(self._wait(request["seconds"]))
        except (OSError, ValueError):
            raise Died from None
        return reply

    def _wait(self, seconds: float) -> bytes:
        for _ in range(round(seconds / _TICK)):
            if self._cancelled.is_set():
                raise Cancelled
            with suppress(Empty):
                return self._replies.get(timeout=_TICK)
        raise Stalled

    def stop(self) -> None:
        platforms.kill_group(self._child)
        with suppress(OSError):
            assert self._child.stdin
            self._child.stdin.close()


def _forward(pipe: IO[bytes], replies: SimpleQueue[bytes]) -> None:
    """Runs in a thread: a queue can be waited on with a time limit on every platform, and a pipe cannot."""
    with pipe:
        for line in pipe:
            replies.put(line)
    replies.put(b"")
