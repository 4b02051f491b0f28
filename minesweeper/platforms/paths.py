"""Paths, as they differ between systems: where data is kept, and how a command is quoted."""

import os
import shlex
import sys
from io import StringIO

from minesweeper.platforms import WINDOWS


def data_folder() -> str:
    """The folder where programs keep their data. ``click.get_app_dir`` is for settings instead."""
    if WINDOWS:
        return os.environ.get("LOCALAPPDATA") or "~/AppData/Local"
    if sys.platform == "darwin":
        return "~/Library/Application Support"
    folder = os.environ.get("XDG_DATA_HOME", "")
    # The XDG standard says to ignore a relative path.
    return folder if os.path.isabs(folder) else "~/.local/share"


def quote_path(path: str) -> str:
    """Write a path as it must be typed in a command, in the user's shell."""
    # A path such as "-a.txt" would be taken for an option, so it becomes "./-a.txt".
    if path.startswith("-"):
        path = os.path.join(os.curdir, path)
    if not WINDOWS:
        return shlex.quote(path)
    is_plain = all(char.isalnum() or char in "_-.:/\\" for char in path)
    return path if is_plain else f'"{path}"'


def split_command(command: str) -> list[str]:
    """Split a command into words, as a shell would. Raises ``ValueError`` for an open quote."""
    if not WINDOWS:
        return shlex.split(command)
    words = []
    rest = command.strip()
    while rest:
        word, rest = _take_windows_word(rest)
        words.append(word)
    return words


def _take_windows_word(text: str) -> tuple[str, str]:
    """Split a Windows command into its first word, without quotes, and the rest.

    Paths there hold backslashes and apostrophes. So a backslash escapes nothing, and an apostrophe
    is a quote only in a word that starts with one.
    """
    unread = StringIO(text)
    lexer = shlex.shlex(unread, posix=True)
    lexer.whitespace_split = True
    lexer.commenters = ""
    lexer.escape = ""
    if not text.startswith("'"):
        lexer.quotes = '"'
    word = next(lexer)
    return word, unread.read().strip()
