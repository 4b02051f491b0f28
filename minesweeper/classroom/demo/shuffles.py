"""Fisher-Yates, beside the shuffle that looks just as good and is not."""

from collections import Counter
from collections.abc import Callable, Iterator, MutableSequence, Sequence
from itertools import pairwise, permutations, product
from random import Random
from typing import Any

from minesweeper.engine.shuffle import Shuffle, fisher_yates

_TRIALS = 60_000
# How many shuffles one character of a bar stands for.
_SHUFFLES_PER_CHARACTER = 700
_ORDERS = ["".join(order) for order in permutations("ABC")]


def swap_with_any(items: MutableSequence[Any], random: Callable[[], float]) -> None:
    """The tempting wrong shuffle."""
    for i in range(len(items)):
        j = int(random() * len(items))
        items[i], items[j] = items[j], items[i]


def shuffle_lines(seed: int) -> Iterator[str]:
    """The demo's text: one shuffle swap by swap, then how often each shuffle gives each order."""
    random = Random(seed).random
    yield "Fisher-Yates: item i swaps with an item j chosen from i onward, then stays."
    yield from _swap_lines(list("ABCDE"), random)
    yield ""
    yield f"The tempting slip is to choose j from the whole list. {_TRIALS:,} shuffles of ABC:"
    yield f"       {'Fisher-Yates':<24}{'exactly':<12}{'any j':<25}exactly"
    fair = _bars(fisher_yates, (3, 2), random)
    biased = _bars(swap_with_any, (3, 3, 3), random)
    for order in _ORDERS:
        yield f"  {order}  {fair[order]:<36}{biased[order]}"
    yield ""
    yield "Fisher-Yates has 3 x 2 = 6 ways to choose: one for each order. The other has"
    yield "3 x 3 x 3 = 27, and 27 ways cannot be shared equally among 6 orders."


def _swap_lines(items: list[str], random: Callable[[], float]) -> Iterator[str]:
    """Shuffle with the game's own function, and describe each swap."""
    states = []

    # Each time that the function asks for a number, its last swap is done.
    def note_state_and_draw() -> float:
        states.append(list(items))
        return random()

    fisher_yates(items, note_state_and_draw)
    states.append(items)
    for i, (before, after) in enumerate(pairwise(states)):
        j = before.index(after[i])
        swap = f"{before[i]} stays" if i == j else f"{before[i]} and {before[j]} swap"
        yield f"  i={i} j={j}   {_divided(before, i)}  ->  {_divided(after, i + 1)}   {swap}"


def _divided(items: list[str], settled: int) -> str:
    """The items, with a line after those that are in their final place: ``B A | C D``."""
    return " ".join([*items[:settled], "|", *items[settled:]])


def _bars(shuffle: Shuffle, choices: Sequence[int], random: Callable[[], float]) -> dict[str, str]:
    """For each order of ABC: a bar and count of how often it came up, and its exact chance.

    ``choices`` says, for each swap of the shuffle, how many items j is chosen from.
    """
    seen = Counter(_shuffled_abc(shuffle, random) for _ in range(_TRIALS))
    ways = _every_way_to_choose(choices)
    exact = Counter(_shuffled_abc(shuffle, _drawing(numbers)) for numbers in ways)
    bars = {}
    for order in _ORDERS:
        bar = "#" * round(seen[order] / _SHUFFLES_PER_CHARACTER)
        bars[order] = f"{bar:<17}{seen[order]:>6,}  {exact[order]}/{len(ways)}"
    return bars


def _shuffled_abc(shuffle: Shuffle, random: Callable[[], float]) -> str:
    items = list("ABC")
    shuffle(items, random)
    return "".join(items)


def _every_way_to_choose(choices: Sequence[int]) -> list[tuple[float, ...]]:
    """For each way that a shuffle's choices can go, the random numbers that make it go so."""
    numbers_for_each_swap = []
    for options in choices:
        # Each option owns an equal share of 0 to 1. Take the middle of each share.
        numbers_for_each_swap.append([(option + 0.5) / options for option in range(options)])
    return list(product(*numbers_for_each_swap))


def _drawing(numbers: Sequence[float]) -> Callable[[], float]:
    """A stand-in for ``random`` that gives these numbers in turn."""
    remaining = iter(numbers)
    return lambda: next(remaining)
