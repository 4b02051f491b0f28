"""Standard input and output, which may be terminals, pipes or closed."""

import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TypeVar

import click

from minesweeper.display.screen import Screen, wants_colour

T = TypeVar("T")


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


def warn(message: str) -> None:
    if sys.stderr:
        with suppress(OSError):
            print(message, file=sys.stderr, flush=True)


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
