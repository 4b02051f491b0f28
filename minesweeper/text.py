"""Text from outside: decoding it, reading numbers in it, and showing it safely."""

from collections.abc import Sequence
from itertools import takewhile

from minesweeper.engine.settings import SEED_DIGITS

# Of all the numbers that the program takes, seeds are the longest.
_MOST_DIGITS = SEED_DIGITS
_TOO_LARGE: int = 10**_MOST_DIGITS

# Spaces and joiners that names contain, though Python does not call them printable.
_PART_OF_NAMES = "\u00a0\u3000\u200c\u200d"


def encoding_of(data: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, going by the first four bytes."""
    # Most input starts as plain ASCII, and importing json would slow the start of a piped game.
    if data[:4].isascii() and 0 not in data[:4]:
        return "utf-8"
    import json

    return json.detect_encoding(data)


def decode(data: bytes) -> str:
    """A file's bytes as text with LF line endings. A byte that is not text becomes U+FFFD."""
    text = data.decode(encoding_of(data), "replace")
    # Windows makes CR CR LF when a program writes CR LF to a file that is open as text.
    for line_ending in ("\r\r\n", "\r\n", "\r"):
        text = text.replace(line_ending, "\n")
    return text


def escape(text: str) -> str:
    """Make outside text safe to print: all but printable ASCII becomes a backslash escape."""
    return "".join(_escape_character(char) for char in text)


def _escape_character(char: str) -> str:
    if char.isascii() and char.isprintable():
        return char
    return char.encode("unicode_escape").decode()


def show_name(name: str) -> str:
    """A file's or a person's name, in any script, with only its control characters escaped."""
    shown = []
    for char in name:
        is_harmless = char.isprintable() or char in _PART_OF_NAMES
        shown.append(char if is_harmless else _escape_character(char))
    return "".join(shown)


def quote(text: str, limit: int = 30) -> str:
    """Echo what the user typed: escaped, cut short and in quotes."""
    shown = escape(text[:limit])
    if len(text) > limit:
        shown += "..."
    return f"'{shown}'"


def whole_number(text: str) -> int | None:
    """The number that text spells with the digits 0 to 9, or None if it has any other character.

    ``int`` would raise on a very long number, so one that is longer than any that the program
    takes comes back as ``_TOO_LARGE``.
    """
    if not (text.isascii() and text.isdigit()):
        return None
    digits = text.lstrip("0") or "0"
    if len(digits) > _MOST_DIGITS:
        return _TOO_LARGE
    return int(digits)


def shared_length(*sequences: Sequence[str]) -> int:
    """How many items at the start are the same in all the sequences."""
    alike = takewhile(lambda items: len(set(items)) == 1, zip(*sequences, strict=False))
    return len(list(alike))
