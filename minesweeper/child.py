"""A child process that is asked a line under a time limit. Any layer may import this.

Bots and students' code both run this way. Whatever a child does, it cannot hold up its caller or
fill its memory: no read or write ever blocks, and only so much of its output is kept.
"""

import select
import subprocess
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from io import RawIOBase
from typing import NamedTuple

from minesweeper.platforms import processes

# The longest single wait, in seconds. Between waits we look at whether to give up.
_TICK = 0.05
# Seconds for the last output of a killed child to arrive.
_LAST_OUTPUT_TIME = 0.2
_BYTES_PER_READ = 2**16
_STDERR_BYTES_KEPT = 4096
_UNREAD_BYTES_KEPT = 2**16


class Ended(Exception):
    """The child gave no answer: it exited, closed its output, or was killed."""


class TimedOut(Exception):
    """The time limit passed."""

    def __init__(self, input_is_full: bool) -> None:
        # If true, the line could not even be sent, because the child is not reading.
        self.input_is_full = input_is_full


class Cancelled(Exception):
    """The answer is no longer wanted."""


class Ending(NamedTuple):
    """What is known about a child once it has been stopped."""

    # None if we had to kill it. On Unix, -N means that signal N ended it.
    exit_code: int | None
    # What it wrote beyond the answers that were taken, or the start of that if it is long.
    unread_output: str


class Child:
    """A running program. Call ``stop`` when done with it, also after an exception.

    Raises ``OSError`` if the command cannot be started. An answer is cut to ``longest_answer``
    bytes. Another thread may call ``kill``, or set ``cancelled`` to end a wait with ``Cancelled``.
    """

    def __init__(
        self,
        command: Sequence[str],
        *,
        cwd: str | None = None,
        env: Mapping[str, str] | None = None,
        longest_answer: int = 2**26,
        cancelled: threading.Event | None = None,
    ) -> None:
        """Start the command, in the folder ``cwd`` and with the environment ``env`` if given."""
        self._process = processes.start_in_own_group(
            list(command),
            cwd=cwd,
            env=env,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )
        self._stdin = processes.without_blocking(self._process.stdin)
        self._stdout = processes.without_blocking(self._process.stdout)
        self._stderr = processes.without_blocking(self._process.stderr)
        self._longest_answer = longest_answer
        self._cancelled = cancelled or threading.Event()
        self._killed = False
        self._stopping = False
        self._unsent = bytearray()
        self._output = bytearray()
        self._stderr_tail = bytearray()

    def ask(self, line: str, seconds: float) -> str:
        """Send a line, and return the next line of output. Neither has a line ending.

        Raises ``TimedOut``, ``Ended`` or ``Cancelled``.
        """
        self._send(line, seconds, until=self._is_answered)
        if not self._output:
            # The wait ended with nothing to read, so the child has closed its output.
            raise Ended
        answer, _, self._output = self._output.partition(b"\n")
        return answer[: self._longest_answer].decode(errors="replace").rstrip("\r")

    def tell(self, line: str, seconds: float) -> None:
        """Send a line that needs no answer. Raises ``TimedOut``, ``Ended`` or ``Cancelled``."""
        self._send(line, seconds, until=self._is_sent)

    def peek(self) -> str:
        """Return the output that has arrived and is not yet taken, without waiting or taking it."""
        if self._wants_output():
            self._read_output()
        return self._output.decode(errors="replace")

    def take_stderr(self, seconds: float = 0) -> str:
        """Listen for ``seconds``, and return the end of the child's stderr since the last call."""
        self._wait(seconds, until=lambda: self._stderr.closed)
        # A wait of 0 seconds reads nothing, so take what is in the pipe already.
        if not self._stderr.closed:
            self._read_stderr()
        text = self._stderr_tail.decode(errors="replace")
        self._stderr_tail.clear()
        return text

    def kill(self) -> None:
        """End the child and all that it started. A wait in another thread raises ``Ended``."""
        if not self._killed:
            processes.kill_group(self._process)
            self._killed = True

    def stop(self, grace: float = 0) -> Ending:
        """Close the child's input, give it ``grace`` seconds to exit, and then kill it."""
        # From here on, read output beyond the next line, and send nothing more.
        self._stopping = True
        self._unsent.clear()
        if grace:
            self._stdin.close()
            self._wait_for_exit(grace)
        # Only a child that ended by itself has an exit code worth reporting.
        exit_code = None if self._killed else self._process.poll()

        # Kill even a child that has exited, since what it started may still be running.
        self.kill()
        self._wait(_LAST_OUTPUT_TIME, until=self._is_all_read)
        for pipe in (self._stdin, self._stdout, self._stderr):
            pipe.close()
        return Ending(exit_code, self._output.decode(errors="replace"))

    def _wait_for_exit(self, seconds: float) -> None:
        """Wait up to ``seconds`` for the child to exit, and read its output meanwhile."""

        def is_done_waiting() -> bool:
            has_exited = self._process.poll() is not None
            # A child that floods its output would block on the full pipe, and never exit.
            is_flooding = len(self._output) >= _UNREAD_BYTES_KEPT
            return has_exited or is_flooding or self._is_all_read()

        self._wait(seconds, until=is_done_waiting)
        # A process closes its pipes a moment before it has an exit code.
        if self._stdout.closed and self._stderr.closed:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(seconds)

    def _send(self, line: str, seconds: float, until: Callable[[], bool]) -> None:
        """Send a line, and wait up to ``seconds`` for ``until()`` to be true.

        Raises ``Cancelled``, ``Ended`` or ``TimedOut`` if the wait ends in any other way.
        """
        self._unsent += line.encode() + b"\n"
        self._write_input()
        # Another thread may kill the child meanwhile, or cancel the wait.
        in_time = self._wait(seconds, until=lambda: until() or self._killed)
        if self._cancelled.is_set():
            raise Cancelled
        if self._killed:
            raise Ended
        if not in_time:
            raise TimedOut(input_is_full=not self._is_sent())

    def _wait(self, seconds: float, until: Callable[[], bool]) -> bool:
        """Read and write the pipes until ``until()`` is true. Return False if we give up first."""
        seconds_left = seconds
        while not until():
            if seconds_left <= 0 or self._cancelled.is_set():
                return False
            started = time.monotonic()
            self._serve_pipes(min(seconds_left, _TICK))
            elapsed = time.monotonic() - started
            # More than a tick means that we were suspended, which must not count against the child.
            seconds_left -= min(elapsed, _TICK)
        return True

    def _is_sent(self) -> bool:
        return not self._unsent

    def _is_answered(self) -> bool:
        """Whether our line has gone out, and a line has come back or the output has closed."""
        return self._is_sent() and not self._wants_output()

    def _is_all_read(self) -> bool:
        """Whether stderr has ended, and we have all the output that we want."""
        return self._stderr.closed and not self._wants_output()

    def _wants_output(self) -> bool:
        """Whether to read more output: up to a whole line or, while stopping, up to a fixed size.

        Whatever is not read stays in the pipe, and takes no memory here.
        """
        if self._stdout.closed:
            return False
        if self._stopping:
            return len(self._output) < _UNREAD_BYTES_KEPT
        return b"\n" not in self._output

    def _serve_pipes(self, seconds: float) -> None:
        """Wait for any pipe to be ready, and then read or write those that are."""
        to_read = []
        if self._wants_output():
            to_read.append(self._stdout)
        if not self._stderr.closed:
            to_read.append(self._stderr)
        to_write = [self._stdin] if self._unsent else []
        readable, writable, _ = select.select(to_read, to_write, [], seconds)
        if writable:
            self._write_input()
        if self._stdout in readable:
            self._read_output()
        if self._stderr in readable:
            self._read_stderr()

    def _write_input(self) -> None:
        """Write as much of the unsent input as the pipe will take."""
        try:
            # A full pipe gives None.
            written = self._stdin.write(self._unsent) or 0
        except OSError:
            # The child has closed its input. Drop the rest, since an answer may still come.
            written = len(self._unsent)
        del self._unsent[:written]

    def _read_output(self) -> None:
        """Add what has arrived to the output. A line that grows too long loses its end."""
        self._output += _read_available(self._stdout)
        if b"\n" not in self._output:
            del self._output[self._longest_answer :]

    def _read_stderr(self) -> None:
        """Add what has arrived on stderr, and keep only the last few thousand bytes."""
        self._stderr_tail += _read_available(self._stderr)
        del self._stderr_tail[:-_STDERR_BYTES_KEPT]


def _read_available(pipe: RawIOBase) -> bytes:
    """Read what a pipe holds now, which may be nothing. A pipe that has ended is closed."""
    data = pipe.read(_BYTES_PER_READ)
    if data is None:
        # Nothing has arrived, though more may come.
        return b""
    has_ended = data == b""
    if has_ended:
        pipe.close()
    return data
