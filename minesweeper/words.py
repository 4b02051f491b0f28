"""Small pieces of English that messages share."""

from collections.abc import Sequence


def count(number: int, noun: str) -> str:
    """``1 mine``, ``2 mines``."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listing(items: Sequence[object], limit: int = 8) -> str:
    """``a, b and c``; past the limit, ``a, b and 7 more``."""
    names = [str(item) for item in items[:limit]]
    if len(items) > limit:
        names.append(f"{len(items) - limit:,} more")
    return " and ".join([", ".join(names[:-1]), names[-1]] if len(names) > 1 else names)
