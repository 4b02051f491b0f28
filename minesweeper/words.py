"""Small pieces of English that messages share."""

from collections.abc import Collection, Sequence

_MOST_LISTED = 8
_SHORTEST_RUN = 3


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


def name_cells(cells: Collection[tuple[int, int]]) -> str:
    """Cells in a sentence, with each run along a row or down a column as ``(0, 1) to (0, 4)``."""
    if len(cells) < _SHORTEST_RUN:
        return listing(sorted(cells))
    left = set(cells)
    names = []
    for first in sorted(cells):
        if first in left:
            run = max(_run(first, (0, 1), left), _run(first, (1, 0), left), key=len)
            if len(run) < _SHORTEST_RUN:
                run = [first]
            names.append(f"{first} to {run[-1]}" if len(run) > 1 else str(first))
            left.difference_update(run)
    return listing(names, limit=len(names))


def _run(
    first: tuple[int, int], step: tuple[int, int], cells: set[tuple[int, int]]
) -> list[tuple[int, int]]:
    """A cell, and those of a set that follow it in one direction."""
    run = [first]
    while (following := (run[-1][0] + step[0], run[-1][1] + step[1])) in cells:
        run.append(following)
    return run


def they_are(cells: Collection[tuple[int, int]], is_mine: bool, verb: str = "") -> str:
    """``(0, 1) is a mine``, or ``(0, 1) and (0, 2) are safe``. A ``verb`` replaces is and are."""
    if len(cells) == 1:
        usual_verb = "is"
        what = "a mine" if is_mine else "safe"
    else:
        usual_verb = "are"
        what = "mines" if is_mine else "safe"
    return f"{name_cells(cells)} {verb or usual_verb} {what}"


def percent(risk: float, exact: bool = True) -> str:
    """A risk as a percentage. A risk is no certainty, so this never says 0% or 100%."""
    if not exact:
        return f"about {rough_percent(risk)}%"
    if risk < 0.001:
        return "under 0.1%"
    if risk > 0.999:
        return "over 99.9%"
    return f"{100 * risk:.3g}%"


def rough_percent(risk: float) -> int:
    """An estimate can be a few points out, so it is told to the nearest five, from 5 to 95."""
    return min(max(5 * round(100 * risk / 5), 5), 95)
