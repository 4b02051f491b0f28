"""Fisher-Yates, beside the shuffle that looks just as good and is not."""

from collections import Counter
from collections.abc import Callable, Iterator, MutableSequence, Sequence
from itertools import permutations, product
from random import Random
from typing import Any

from minesweeper.engine.shuffle import Shuffle, fisher_yates

_TRIALS = 60_000
_PER_MARK = 700


def swap_with_any(items: MutableSequence[Any], random: Callable[[], float]) -> None:
    """The tempting wrong shuffle."""
    for i in range(len(items)):
        j = int(random() * len(items))
        items[i], items[j] = items[j], items[i]


def shuffle_lines(seed: int) -> Iterator[str]:
    random = Random(seed).random
    yield "Fisher-Yates: item i swaps with an item j chosen from i onward, then stays."
    yield from _swaps(list("ABCDE"), random)
    yield ""
    yield f"The tempting slip is to choose j from the whole list. {_TRIALS:,} shuffles of ABC:"
    yield f"       {'Fisher-Yates':<24}{'exactly':<12}{'any j':<25}exactly"
    columns = [
        _histogram(fisher_yates, (3, 2), random),
        _histogram(swap_with_any, (3, 3, 3), random),
    ]
    for order, fair, unfair in zip(permutations("ABC"), *columns, strict=True):
        yield f"  {''.join(order)}  {fair:<36}{unfair}"
    yield ""
    yield "Fisher-Yates has 3 x 2 = 6 ways to choose: one for each order. The other has"
    yield "3 x 3 x 3 = 27, and 27 ways cannot be shared equally among 6 orders."


def _swaps(items: list[str], random: Callable[[], float]) -> Iterator[str]:
    """Watch the real function: each time that it asks for a number, the last swap is done."""
    states = []

    def watched() -> float:
        states.append(items[:])
        return random()

    fisher_yates(items, watched)
    for i, (before, after) in enumerate(zip(states, [*states[1:], items], strict=True)):
        j = before.index(after[i])
        what = f"{before[i]} and {before[j]} swap" if i != j else f"{before[i]} stays"
        yield f"  i={i} j={j}   {_parted(before, i)}  ->  {_parted(after, i + 1)}   {what}"


def _parted(items: list[str], settled: int) -> str:
    return " ".join([*items[:settled], "|", *items[settled:]])


def _histogram(shuffle: Shuffle, choices: Sequence[int], random: Callable[[], float]) -> list[str]:
    """For each order, how often it was seen, and how many of all the ways to choose lead to it."""

    def order(source: Callable[[], float]) -> tuple[str, ...]:
        items = list("ABC")
        shuffle(items, source)
        return tuple(items)

    ways = list(
        product(*([(pick + 0.5) / options for pick in range(options)] for options in choices))
    )
    exact = Counter(order(iter(draws).__next__) for draws in ways)
    seen = Counter(order(random) for _ in range(_TRIALS))
    return [
        f"{'#' * round(seen[key] / _PER_MARK):<17}{seen[key]:>6,}  {exact[key]}/{len(ways)}"
        for key in permutations("ABC")
    ]
