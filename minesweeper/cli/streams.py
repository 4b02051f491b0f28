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
_LONG = 1.5


def prepare() -> None:
    """Keep a stray byte in the input, or a letter that the output lacks, from being an error."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="surrogateescape")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def write(text: str) -> None:
    if text and sys.stdout:
        sys.stdout.write(text)
        sys.stdout.flush()


def write_lines(lines: list[str]) -> None:
    write("\n".join([*lines, ""]))


def warn(message: str, end: str = "\n") -> None:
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
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)


def is_interactive(choice: bool | None) -> bool:
    """Whether a person is typing. Their choice overrules what the streams claim."""
    if choice is not None:
        return choice
    both_are_terminals = _claims_terminal(sys.stdin) and _claims_terminal(sys.stdout)
    return both_are_terminals and not consoles.in_notebook()


def _claims_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


def _is_console(stream: TextIO | None) -> bool:
    """Whether a stream is a real terminal. IDLE's claim to be, but have no file descriptor."""
    try:
        return stream is not None and stream.isatty() and os.isatty(stream.fileno())
    except io.UnsupportedOperation:
        return False


def screen(for_person: bool, colour: bool | None = None) -> Screen:
    """The screen as it is now."""
    obeys_escapes = _is_console(sys.stdout) and consoles.enable_escapes(sys.stdout.fileno())
    in_colour = wants_colour(colour, os.environ, for_person and obeys_escapes)
    if not for_person:
        return Screen(colour=in_colour)
    from shutil import get_terminal_size

    width, height = get_terminal_size()
    return Screen(width or 80, height or 24, in_colour)


def output_screen(interactive: bool | None = None) -> Screen:
    """The screen of a command that reads no keys, so that only its output need be a terminal."""
    return screen(_claims_terminal(sys.stdout) if interactive is None else interactive)


def progress(items: Iterable[T], total: int, label: str) -> Iterator[T]:
    """Pass items through, with a bar on stderr if that is a terminal."""
    hidden = total < 2 or not _is_console(sys.stderr)
    with click.progressbar(
        items, total, label, hidden=hidden, show_pos=True, file=sys.stderr
    ) as bar:
        yield from bar


@contextmanager
def working(detail: Callable[[], str] = lambda: "", once: bool = False) -> Iterator[None]:
    """While the block takes long, show that at a terminal, with what ``detail`` says.

    ``once`` is for a screen reader, which would read out every update.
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
    if done.wait(_LONG):
        return
    width = 0
    while not done.is_set():
        parts = [f"Working, {time.monotonic() - began:.0f} s", detail(), "Ctrl-C stops it"]
        line = "; ".join(part for part in parts if part)
        width = max(width, len(line))
        warn("\r" + line.ljust(width), end="")
        done.wait(None if once else 1)
    # The terminal may have echoed a Ctrl-C after the line.
    warn("\r" + " " * (width + len("^C")) + "\r", end="")
