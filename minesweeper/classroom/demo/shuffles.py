"""Fisher-Yates, beside the shuffle that looks just as good and is not."""

from collections import Counter
from collections.abc import Callable, Iterator, MutableSequence
from fractions import Fraction
from itertools import pairwise, permutations, product
from random import Random
from typing import Any

from minesweeper.engine.dealing import Shuffle, fisher_yates

_TRIALS = 60_000
# How many shuffles one character of a bar stands for.
_SHUFFLES_PER_CHARACTER = 700
_ORDERS = ["".join(order) for order in permutations("ABC")]
# The middle of each sixth of 0 to 1. These choose evenly among two items, and among three.
_EVEN_DRAWS = [(sixth + 0.5) / 6 for sixth in range(6)]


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
    fair = _bars(fisher_yates, random)
    biased = _bars(swap_with_any, random)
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


def _bars(shuffle: Shuffle, random: Callable[[], float]) -> dict[str, str]:
    """For each order of ABC: a bar and count of how often it came up, and its exact chance."""
    times_seen = Counter(_shuffled_abc(shuffle, random) for _ in range(_TRIALS))
    # The exact chances come from shuffling once with each run of three draws.
    all_runs = list(product(_EVEN_DRAWS, repeat=3))
    runs_to_get = Counter(_shuffled_abc(shuffle, iter(run).__next__) for run in all_runs)
    bars = {}
    for order in _ORDERS:
        bar = "#" * round(times_seen[order] / _SHUFFLES_PER_CHARACTER)
        chance = Fraction(runs_to_get[order], len(all_runs))
        bars[order] = f"{bar:<17}{times_seen[order]:>6,}  {chance}"
    return bars


def _shuffled_abc(shuffle: Shuffle, random: Callable[[], float]) -> str:
    items = list("ABC")
    shuffle(items, random)
    return "".join(items)
