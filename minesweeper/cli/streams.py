"""Standard input and output, which may be terminals, pipes or closed."""

import io
import os
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TextIO, TypeVar

import click

from minesweeper.display.screen import Screen, wants_colour
from minesweeper.engine.errors import MinesweeperError
from minesweeper.platforms import consoles

T = TypeVar("T")
# Work that takes more seconds than this is shown to be under way.
_LONG_WORK_SECONDS = 1.5
_STDOUT_DESCRIPTOR = 1


def prepare() -> None:
    """Keep a stray byte in the input, or a letter that the output lacks, from being an error."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="surrogateescape")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def write(text: str) -> None:
    """Write to standard output at once, unless that is closed."""
    if text and sys.stdout:
        sys.stdout.write(text)
        sys.stdout.flush()


def write_lines(lines: list[str]) -> None:
    """Write each line, with a line ending after it."""
    write("\n".join([*lines, ""]))


def warn(message: str, end: str = "\n") -> None:
    """Write to standard error. If that fails, the message is dropped."""
    if sys.stderr:
        with suppress(OSError):
            print(message, end=end, file=sys.stderr, flush=True)


def piped_input() -> io.BufferedReader:
    """Standard input as bytes. If it is closed, it is taken to be empty."""
    if not sys.stdin:
        return open(os.devnull, "rb")
    try:
        return open(sys.stdin.fileno(), "rb", closefd=False)
    except io.UnsupportedOperation:
        cause = "standard input is no file or pipe here, as in IDLE; run this in a terminal"
        raise MinesweeperError("file_error", cause) from None


def ask(prompt: str) -> str | None:
    """A line that is typed, or None at the end of the input."""
    try:
        return input(prompt).strip()
    except EOFError:
        write("\n")
        return None


def discard_output() -> None:
    """After a failed write, keep Python from trying it again, and complaining, as it exits."""
    with suppress(OSError):
        nowhere = os.open(os.devnull, os.O_WRONLY)
        os.dup2(nowhere, _STDOUT_DESCRIPTOR)


def is_interactive(choice: bool | None) -> bool:
    """Whether a person is typing. ``choice``, from --interactive or its opposite, settles it."""
    if choice is not None:
        return choice
    both_are_terminals = _claims_terminal(sys.stdin) and _claims_terminal(sys.stdout)
    return both_are_terminals and not consoles.in_notebook()


def _claims_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


def _is_console(stream: TextIO | None) -> bool:
    """Whether a stream is a real terminal. Those of IDLE say so, but have no file descriptor."""
    try:
        return stream is not None and stream.isatty() and os.isatty(stream.fileno())
    except io.UnsupportedOperation:
        return False


def screen(for_person: bool, colour: bool | None = None) -> Screen:
    """The screen as it is now: the terminal's size ``for_person``, or else a pipe.

    ``colour`` is from --color or --no-color, or None if neither was given.
    """
    obeys_escapes = _is_console(sys.stdout) and consoles.enable_escapes(sys.stdout.fileno())
    in_colour = wants_colour(colour, os.environ, for_person and obeys_escapes)
    if not for_person:
        return Screen(colour=in_colour)
    from shutil import get_terminal_size

    width, height = get_terminal_size()
    return Screen(width or 80, height or 24, in_colour)


def output_screen(interactive: bool | None = None) -> Screen:
    """The screen for a command that only writes, whose input need not be a terminal.

    ``interactive`` says whether a person is reading. By default, one is if stdout is a terminal.
    """
    if interactive is None:
        interactive = _claims_terminal(sys.stdout)
    return screen(for_person=interactive)


def progress(items: Iterable[T], total: int, label: str) -> Iterator[T]:
    """Pass items through, with a bar on stderr if that is a terminal."""
    hidden = total < 2 or not _is_console(sys.stderr)
    with click.progressbar(
        items, total, label, hidden=hidden, show_pos=True, file=sys.stderr
    ) as bar:
        yield from bar


@contextmanager
def working(detail: Callable[[], str] = lambda: "", once: bool = False) -> Iterator[None]:
    """Show "Working" at a terminal if the ``with`` block takes long, with what ``detail`` says.

    With ``once`` the line is never updated, since a screen reader would read out every update.
    """
    if not _is_console(sys.stderr):
        yield
        return
    done = threading.Event()
    ticker = threading.Thread(target=_show_work, args=(done, detail, once), daemon=True)
    ticker.start()
    try:
        yield
    finally:
        done.set()
        ticker.join()


def _show_work(done: threading.Event, detail: Callable[[], str], once: bool) -> None:
    """Keep a line on stderr up to date until the work is done, and then rub it out."""
    began = time.monotonic()
    done_quickly = done.wait(_LONG_WORK_SECONDS)
    if done_quickly:
        return

    # Each line is padded to the widest so far, to cover the one before.
    width = 0
    while not done.is_set():
        parts = [f"Working, {time.monotonic() - began:.0f} s", detail(), "Ctrl-C stops it"]
        line = "; ".join(part for part in parts if part)
        width = max(width, len(line))
        warn("\r" + line.ljust(width), end="")
        # The next update is in a second or, if there is only to be one, never.
        done.wait(None if once else 1)

    # The terminal may have echoed a Ctrl-C after the line.
    warn("\r" + " " * (width + len("^C")) + "\r", end="")
