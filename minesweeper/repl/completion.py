"""What the Tab key offers."""

import glob
import os

from minesweeper.engine.levels import LEVEL_WORDS
from minesweeper.engine.settings import KINDS
from minesweeper.repl.commands import BY_WORD, COMMANDS, Takes


def completions(before: str, word: str) -> list[str]:
    """The ways to finish a word, given what stands before it on the line."""
    # Only the last move of a line matters.
    words_before = before.rpartition(";")[2].lower().split()
    if not words_before:
        takes = Takes.COMMAND
    elif words_before[0] in BY_WORD:
        takes = BY_WORD[words_before[0]].takes
    else:
        return []

    if takes is Takes.FILE:
        paths = sorted(glob.glob(glob.escape(os.path.expanduser(word)) + "*"))
        return [path + os.sep if os.path.isdir(path) else path for path in paths]
    if takes is Takes.COMMAND:
        names = [command.name for command in COMMANDS]
    elif takes is Takes.SETTINGS:
        names = [*LEVEL_WORDS, *KINDS] if len(words_before) == 1 else list(KINDS)
    else:
        names = []
    return [f"{name} " for name in names if name.startswith(word.lower())]
