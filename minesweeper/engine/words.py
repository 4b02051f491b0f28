"""Small pieces of English that messages share."""

from collections.abc import Sequence

MAX_DIGITS = 15


def escape(text: str) -> str:
    """Make outside text safe to print: all but printable ASCII becomes a backslash escape."""
    return "".join(char if " " <= char <= "~" else ascii(char)[1:-1] for char in text)


def quote(text: str, limit: int = 30) -> str:
    """Echo what the user typed: escaped, cut short and in quotes."""
    return f"'{escape(text[:limit])}{'...' if len(text) > limit else ''}'"


def count(number: int, noun: str) -> str:
    """``1 mine``, ``2 mines``."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listing(items: Sequence[object], limit: int = 8) -> str:
    """``a, b and c``; past the limit, ``a, b and 7 more``."""
    names = [str(item) for item in items[:limit]]
    if len(items) > limit:
        names.append(f"{len(items) - limit:,} more")
    return " and ".join([", ".join(names[:-1]), names[-1]] if len(names) > 1 else names)


def whole_number(text: str) -> int | None:
    """Read the digits 0 to 9, and nothing else that ``int`` would take.

    A number too long to be in any range comes back as ``10**MAX_DIGITS``: ``int`` raises on a very long one.
    """
    if not (text.isascii() and text.isdigit()):
        return None
    digits = text.lstrip("0") or "0"
    return int(digits if len(digits) <= MAX_DIGITS else 10**MAX_DIGITS)
