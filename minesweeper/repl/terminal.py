"""Typing at a terminal: the prompt, with its history and tab completion."""

import glob
import os
import sys
from collections.abc import Iterator

from minesweeper.engine.settings import KINDS, LEVEL_WORDS
from minesweeper.platforms import consoles
from minesweeper.repl.commands import BY_WORD, COMMANDS, OTHER_TOPICS, Takes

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


def completions(before: str, word: str) -> list[str]:
    """The ways to finish a word, given what stands before it on the line."""
    # Only the last move of a line matters.
    last_move = before.split(";")[-1]
    words_before = last_move.lower().split()
    takes = _what_comes_after(words_before)
    if takes is Takes.FILE:
        return _paths_beginning(word)

    if takes is Takes.COMMAND:
        names = [command.name for command in COMMANDS]
        is_after_help = bool(words_before)
        if is_after_help:
            names += OTHER_TOPICS
    elif takes is Takes.SETTINGS:
        # A level can only come straight after the command.
        names = [*LEVEL_WORDS, *KINDS] if len(words_before) == 1 else list(KINDS)
    else:
        names = []
    return [f"{name} " for name in names if name.startswith(word.lower())]


def _what_comes_after(words: list[str]) -> Takes:
    """What may follow these words. With no word yet, that is a command."""
    if not words:
        return Takes.COMMAND
    command = BY_WORD.get(words[0])
    return command.takes if command else Takes.NOTHING


def _paths_beginning(start: str) -> list[str]:
    """The paths that begin with ``start``. A folder's ends in a slash, so that Tab can go on."""
    pattern = glob.escape(os.path.expanduser(start)) + "*"
    return [path + os.sep if os.path.isdir(path) else path for path in sorted(glob.glob(pattern))]
