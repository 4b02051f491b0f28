"""Fisher-Yates, beside the shuffle that looks just as good and is not."""

from collections import Counter
from collections.abc import Callable, Iterator, MutableSequence, Sequence
from itertools import pairwise, permutations, product
from random import Random
from typing import Any

from minesweeper.engine.dealing import Shuffle, fisher_yates

_TRIALS = 60_000
# How many shuffles one character of a bar stands for.
_SHUFFLES_PER_CHARACTER = 700
_ORDERS = ["".join(order) for order in permutations("ABC")]


def swap_with_any(items: MutableSequence[Any], random: Callable[[], float]) -> None:
    """The tempting wrong shuffle: each item swaps with any item, even one already placed."""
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
    # ``choices`` is how many items j is chosen from, at each swap.
    fair = _bars(fisher_yates, choices=(3, 2), random=random)
    biased = _bars(swap_with_any, choices=(3, 3, 3), random=random)
    for order in _ORDERS:
        yield f"  {order}  {fair[order]:<36}{biased[order]}"
    yield ""
    yield "Fisher-Yates has 3 x 2 = 6 ways to choose: one for each order. The other has"
    yield "3 x 3 x 3 = 27, and 27 ways cannot be shared equally among 6 orders."


def _swap_lines(items: list[str], random: Callable[[], float]) -> Iterator[str]:
    """Shuffle some items, and yield a line on each swap."""
    states = _states_of_shuffle(items, random)
    for i, (before, after) in enumerate(pairwise(states)):
        # Swap i brought an item to place i, and j is where that item came from.
        j = before.index(after[i])
        swap = f"{before[i]} stays" if i == j else f"{before[i]} and {before[j]} swap"
        yield f"  i={i} j={j}   {_divided(before, i)}  ->  {_divided(after, i + 1)}   {swap}"


def _states_of_shuffle(items: list[str], random: Callable[[], float]) -> list[list[str]]:
    """Shuffle with the game's own function. Return the items before each swap, and at the end."""
    states = []

    # The shuffle asks for one random number just before each swap.
    def note_state_and_draw() -> float:
        states.append(list(items))
        return random()

    fisher_yates(items, note_state_and_draw)
    return [*states, items]


def _divided(items: list[str], settled: int) -> str:
    """The items, with a line after those that are in their final place: ``B A | C D``."""
    return " ".join([*items[:settled], "|", *items[settled:]])


def _bars(shuffle: Shuffle, choices: Sequence[int], random: Callable[[], float]) -> dict[str, str]:
    """For each order of ABC: a bar and count of how often it came up, and its exact chance.

    ``choices`` says, for each swap of the shuffle, how many items j is chosen from.
    """
    times_seen = Counter(_shuffled_abc(shuffle, random) for _ in range(_TRIALS))
    # The exact chances come from running the shuffle once for each way that it can choose.
    all_ways = _every_way_to_choose(choices)
    ways_to_get = Counter(_shuffled_abc(shuffle, _fake_random(way)) for way in all_ways)
    bars = {}
    for order in _ORDERS:
        bar = "#" * round(times_seen[order] / _SHUFFLES_PER_CHARACTER)
        bars[order] = f"{bar:<17}{times_seen[order]:>6,}  {ways_to_get[order]}/{len(all_ways)}"
    return bars


def _shuffled_abc(shuffle: Shuffle, random: Callable[[], float]) -> str:
    items = list("ABC")
    shuffle(items, random)
    return "".join(items)


def _every_way_to_choose(choices: Sequence[int]) -> list[tuple[float, ...]]:
    """For each way that a shuffle can choose, the random numbers that make it choose so.

    ``choices`` says how many items each swap chooses from. So (2, 2) gives four ways:
    (0.25, 0.25), (0.25, 0.75), (0.75, 0.25) and (0.75, 0.75).
    """
    numbers_for_each_swap = []
    for item_count in choices:
        # Each item owns an equal share of 0 to 1. Take the middle of each share.
        middles = [(index + 0.5) / item_count for index in range(item_count)]
        numbers_for_each_swap.append(middles)
    return list(product(*numbers_for_each_swap))


def _fake_random(numbers: Sequence[float]) -> Callable[[], float]:
    """A stand-in for ``random`` that gives these numbers in turn."""
    remaining = iter(numbers)
    return lambda: next(remaining)
