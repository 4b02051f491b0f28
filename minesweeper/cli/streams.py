"""Standard input and output, which may be terminals, pipes or closed."""

import io
import os
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

import click

from minesweeper.display.screen import Screen, wants_colour

T = TypeVar("T")
_LONG = 1.5  # seconds


def prepare_output() -> None:
    """A name that the output cannot encode is written with escapes, as on stderr."""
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
    return open(sys.stdin.fileno(), "rb", closefd=False) if sys.stdin else open(os.devnull, "rb")


def ask(prompt: str) -> str | None:
    """A line typed at a terminal, or None at the end of the input."""
    write(prompt)
    if line := os.read(sys.stdin.fileno(), 2**14):
        return line.decode(errors="replace").strip()
    write("\n")
    return None


def discard_output() -> None:
    """After a failed write, keep Python from trying it again, and complaining, as it exits."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)


def at_terminal() -> bool:
    return bool(sys.stdin and sys.stdout and sys.stdin.isatty() and sys.stdout.isatty())


def screen(terminal: bool, colour: bool | None = None) -> Screen:
    """The screen as it is now."""
    in_colour = wants_colour(colour, os.environ, terminal)
    if not terminal:
        return Screen(colour=in_colour)
    from shutil import get_terminal_size

    width, height = get_terminal_size()
    return Screen(width or 80, height or 24, in_colour)


def output_screen() -> Screen:
    """The screen of a command that only writes."""
    return screen(bool(sys.stdout and sys.stdout.isatty()))


def progress(items: Iterable[T], total: int, label: str) -> Iterator[T]:
    """Pass items through, with a bar on stderr if that is a terminal."""
    hidden = total < 2 or not (sys.stderr and sys.stderr.isatty())
    with click.progressbar(items, total, label, hidden=hidden, show_pos=True, file=sys.stderr) as bar:
        yield from bar


@contextmanager
def working(detail: Callable[[], str] = str, once: bool = False) -> Iterator[None]:
    """If the block takes long, keep a line up to date on stderr, if that is a terminal. Then rub it out.

    ``once`` is for a screen reader, which would read out every change.
    """
    if not (sys.stderr and sys.stderr.isatty()):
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
