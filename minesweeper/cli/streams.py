"""Standard input and output, which may be terminals, pipes or closed."""

import os
import sys
from contextlib import suppress

from minesweeper.display.screen import Screen, wants_colour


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


def read_input() -> bytes:
    """The bytes that are ready, waiting only if there are none."""
    return os.read(sys.stdin.fileno(), 2**14) if sys.stdin else b""


def ask(prompt: str, at_end: str) -> str:
    """A line typed at a terminal, or ``at_end`` for Ctrl-D."""
    write(prompt)
    line = read_input()
    if not line:
        write("\n")
    return line.decode(errors="replace").strip() if line else at_end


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
