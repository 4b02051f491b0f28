"""A bot: any program that reads a line and answers with one. Whatever it does, it cannot hold up its caller.

Reading and writing simply block. A watchdog thread ends a bot whose time is up, and that unblocks them.
"""

import threading
import time
from collections import deque
from contextlib import suppress
from subprocess import PIPE
from typing import IO, Literal

from minesweeper import platforms

_LONGEST_ANSWER = 2**17  # bytes: more of a line than this is taken for the next line
_LAST_WORDS = 4096  # bytes of its stderr that are kept, about


class BotFailed(Exception):
    def __init__(self, result: Literal["timeout", "crash", "stalled"], line: str = "") -> None:
        self.result = result
        self.line = line  # of a stall: the first line that changed nothing


class Bot:
    """Raises ``OSError`` if the command cannot be started. It must be stopped."""

    def __init__(self, command: list[str], patience: float) -> None:
        self._process = platforms.start_in_own_group(command, stdin=PIPE, stdout=PIPE, stderr=PIPE)
        self._patience = patience
        self._asked_at: float | None = None  # None while it owes nothing
        self._timed_out = False
        self._stopped = threading.Event()
        self._stderr: deque[int] = deque(maxlen=_LAST_WORDS)
        self._listener = threading.Thread(
            target=self._listen, args=(self._process.stderr,), daemon=True
        )
        self._listener.start()
        threading.Thread(target=self._watch, daemon=True).start()

    def tell(self, line: str, wants_answer: bool) -> str:
        stdin, stdout = self._process.stdin, self._process.stdout
        assert stdin and stdout
        self._asked_at = time.monotonic()
        with suppress(OSError):  # it has stopped reading, but may still have an answer
            stdin.write(line.encode())
            stdin.flush()
        answer = stdout.readline(_LONGEST_ANSWER) if wants_answer else b"\n"
        self._asked_at = None
        if self._timed_out or not answer:
            raise BotFailed("timeout" if self._timed_out else "crash")
        return answer.decode(errors="replace").removeprefix("\ufeff").rstrip("\r\n")

    def kill(self) -> None:
        """Any thread may call this."""
        if not self._stopped.is_set():
            platforms.kill_group(self._process)
            self._stopped.set()

    def stop(self, grace: float = 0) -> str:
        """Close its input, and after a time of grace end it. Returns the end of its stderr."""
        assert self._process.stdin and self._process.stdout
        if not grace:
            self.kill()
        with suppress(OSError):
            self._process.stdin.close()
        self._listener.join(grace)
        self.kill()
        self._listener.join(1)
        self._process.stdout.close()
        return bytes(self._stderr.copy()).decode(errors="replace")

    def _watch(self) -> None:
        wait = self._patience
        while not self._stopped.wait(wait):
            asked_at = self._asked_at
            wait = (
                self._patience if asked_at is None else asked_at + self._patience - time.monotonic()
            )
            if wait <= 0:
                self._timed_out = True
                self.kill()

    def _listen(self, stderr: IO[bytes]) -> None:
        with stderr:
            while words := stderr.readline(_LAST_WORDS):
                self._stderr.extend(words)
