"""Typing at a terminal: the prompt, with its history and tab completion."""

import sys
from collections.abc import Iterator

from minesweeper.platforms import consoles
from minesweeper.repl.completion import completions

_PROMPT = "> "


def prepare() -> None:
    """Turn on history and completion, where the platform has them."""
    try:
        import readline
    except ImportError:
        return

    def complete(word: str, attempt: int) -> str | None:
        """One way to finish a word. Readline asks for attempt 0, 1, 2... until it gets None."""
        before = readline.get_line_buffer()[: readline.get_begidx()]
        found = completions(before, word)
        return found[attempt] if attempt < len(found) else None

    readline.set_completer_delims(" \t")
    readline.set_completer(complete)
    readline.parse_and_bind("bind ^I rl_complete" if _is_libedit() else "tab: complete")


def typed_lines() -> Iterator[str]:
    """Each line that the player types, until the end of input.

    Ctrl-C drops a half-typed line. On an empty line it is passed on, to end the program.
    """
    # What Ctrl-C dropped at the last prompt, if anything.
    dropped = ""

    def redraw() -> None:
        """Show the prompt and the half-typed line again, on coming back from Ctrl-Z."""
        print(_PROMPT + _half_typed(dropped), end="", flush=True)

    while True:
        try:
            with consoles.after_suspension(redraw):
                line = input(_PROMPT)
        except EOFError:
            print()
            return
        except KeyboardInterrupt:
            dropped = _half_typed(dropped)
            if not dropped:
                raise
            print("^C")
        else:
            dropped = ""
            yield line


def _half_typed(dropped: str) -> str:
    """What has been typed at this prompt so far. Without readline there is no way to tell.

    ``dropped`` is the text that Ctrl-C dropped at the prompt before, if it did.
    """
    if "readline" not in sys.modules:
        return ""
    text: str = sys.modules["readline"].get_line_buffer()
    # Until a key is pressed, libedit still gives the line before, whether entered or dropped.
    if _is_libedit() and (text.endswith("\n") or text == dropped):
        return ""
    return text


def _is_libedit() -> bool:
    """Whether the readline module, once imported, is really libedit, as it is on macOS."""
    return "libedit" in (sys.modules["readline"].__doc__ or "")
