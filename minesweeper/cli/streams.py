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

from minesweeper import platforms
from minesweeper.display.screen import Screen, wants_colour
from minesweeper.engine.errors import MinesweeperError

T = TypeVar("T")
_LONG = 1.5  # seconds


def prepare() -> None:
    """What the output cannot encode is written with escapes, and a stray byte is a typo like any other."""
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
    try:
        return (
            open(sys.stdin.fileno(), "rb", closefd=False) if sys.stdin else open(os.devnull, "rb")
        )
    except io.UnsupportedOperation:
        cause = (
            "standard input is neither a file nor a pipe here, as in IDLE; run this in a terminal"
        )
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
    return (
        all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
        and not platforms.in_notebook()
    )


def _is_console(stream: TextIO | None) -> bool:
    """IDLE's streams claim to be terminals, but have no descriptor, and obey neither escapes nor ``\\r``."""
    try:
        return stream is not None and stream.isatty() and os.isatty(stream.fileno())
    except io.UnsupportedOperation:
        return False


def screen(for_person: bool, colour: bool | None = None) -> Screen:
    """The screen as it is now."""
    obeys_escapes = _is_console(sys.stdout) and platforms.enable_escapes(sys.stdout.fileno())
    in_colour = wants_colour(colour, os.environ, for_person and obeys_escapes)
    if not for_person:
        return Screen(colour=in_colour)
    from shutil import get_terminal_size

    width, height = get_terminal_size()
    return Screen(width or 80, height or 24, in_colour)


def output_screen(interactive: bool | None = None) -> Screen:
    """The screen of a command that may only write."""
    return screen(bool(sys.stdout and sys.stdout.isatty()) if interactive is None else interactive)


def progress(items: Iterable[T], total: int, label: str) -> Iterator[T]:
    """Pass items through, with a bar on stderr if that is a terminal."""
    hidden = total < 2 or not _is_console(sys.stderr)
    with click.progressbar(
        items, total, label, hidden=hidden, show_pos=True, file=sys.stderr
    ) as bar:
        yield from bar


@contextmanager
def working(detail: Callable[[], str] = str, once: bool = False) -> Iterator[None]:
    """If the block takes long, keep a line up to date on stderr, if that is a terminal. Then rub it out.

    ``once`` is for a screen reader, which would read out every change.
    """
    if not _is_console(sys.stderr):
        yield
        return
    done, began = threading.Event(), time.monotonic()

    def tick() -> None:
        shown = ""
        while not done.wait(1 if shown else _LONG):
            if not (once and shown):
                parts = f"Working, {time.monotonic() - began:.0f} s", detail(), "Ctrl-C stops it"
                shown = "; ".join(filter(None, parts)).ljust(len(shown))
                warn(f"\r{shown}", end="")
        if shown:
            warn(f"\r{' ' * (len(shown) + len('^C'))}\r", end="")

    ticker = threading.Thread(target=tick, daemon=True)
    ticker.start()
    try:
        yield
    finally:
        done.set()
        ticker.join()
