"""Small pieces of English that messages share."""

from collections.abc import Sequence


def count(number: int, noun: str) -> str:
    """A number with its noun: ``1 mine``, ``2 mines``."""
    plural = "" if number == 1 else "s"
    return f"{number:,} {noun}{plural}"


def listing(items: Sequence[object], limit: int = 8) -> str:
    """Items in a sentence: ``a, b and c``; or past the limit, ``a, b and 7 more``."""
    names = [str(item) for item in items[:limit]]
    if len(items) > limit:
        names.append(f"{len(items) - limit:,} more")
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} and {names[-1]}"
