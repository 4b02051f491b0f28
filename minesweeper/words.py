"""Small pieces of English that messages share."""

from collections.abc import Sequence

_MOST_LISTED = 8


def count(number: int, noun: str) -> str:
    """A number with its noun: ``1 mine``, ``2 mines``."""
    plural = "" if number == 1 else "s"
    return f"{number:,} {noun}{plural}"


def listing(items: Sequence[object], limit: int = _MOST_LISTED, joiner: str = "and") -> str:
    """Items in a sentence: ``a, b and c``; or past the limit, ``a, b and 7 more``."""
    names = [str(item) for item in items[:limit]]
    if len(items) > limit:
        names.append(f"{len(items) - limit:,} more")
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} {joiner} {names[-1]}"


def name_number(number: int, cell: tuple[int, int]) -> str:
    """An open cell in a sentence: ``the 2 at (3, 4)``, or ``the blank at (3, 4)``."""
    return f"the {number or 'blank'} at {cell}"


def they_are(
    cells: Sequence[tuple[int, int]], is_mine: bool, verb: str = "", limit: int = _MOST_LISTED
) -> str:
    """``(0, 1) is a mine``, or ``(0, 1) and (0, 2) are safe``. A ``verb`` replaces is and are."""
    if len(cells) == 1:
        usual_verb = "is"
        what = "a mine" if is_mine else "safe"
    else:
        usual_verb = "are"
        what = "mines" if is_mine else "safe"
    return f"{listing(cells, limit)} {verb or usual_verb} {what}"
