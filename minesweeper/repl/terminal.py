"""Typing at a terminal: the prompt, with its history and tab completion."""

import sys
from collections.abc import Iterator

from minesweeper import platforms
from minesweeper.repl.completion import completions

_PROMPT = "> "


def prepare() -> None:
    """Turn on history and completion, where the platform has them."""
    try:
        import readline
    except ImportError:
        return

    def complete(word: str, attempt: int) -> str | None:
        found = completions(readline.get_line_buffer()[: readline.get_begidx()], word)
        return found[attempt] if attempt < len(found) else None

    readline.set_completer_delims(" \t")
    readline.set_completer(complete)
    libedit = "libedit" in (readline.__doc__ or "")
    readline.parse_and_bind("bind ^I rl_complete" if libedit else "tab: complete")


def typed_lines() -> Iterator[str]:
    """Ctrl-C drops a line that is half typed; on an empty one it is passed on, to end the program."""
    while True:
        try:
            with platforms.after_suspension(
                lambda: print(_PROMPT + _half_typed(), end="", flush=True)
            ):
                line = input(_PROMPT)
        except EOFError:
            print()
            return
        except KeyboardInterrupt:
            if not _half_typed():
                raise
            print("^C")
        else:
            yield line


def _half_typed() -> str:
    """Only readline can tell. libedit keeps the last whole line there until a key is pressed."""
    line: str = sys.modules["readline"].get_line_buffer() if "readline" in sys.modules else ""
    return "" if line.endswith("\n") else line
