"""The Fisher-Yates shuffle."""

from collections.abc import Callable, MutableSequence
from typing import Any

Shuffle = Callable[[MutableSequence[Any], Callable[[], float]], None]


def fisher_yates(items: MutableSequence[Any], random: Callable[[], float]) -> None:
    """Shuffle in place, every order equally likely. ``random()`` gives a float in [0, 1)."""
    n = len(items)
    for i in range(n - 1):
        j = i + int(random() * (n - i))
        items[i], items[j] = items[j], items[i]
