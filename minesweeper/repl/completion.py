"""What the Tab key offers."""

import glob
import os

from minesweeper.engine.levels import LEVEL_WORDS
from minesweeper.engine.settings import KINDS
from minesweeper.repl.commands import BY_WORD, COMMANDS, OTHER_TOPICS, Takes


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
