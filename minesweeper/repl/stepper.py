"""Goes through numbered frames, by key or by the clock."""

import time
from collections.abc import Callable, Mapping

Jumps = Mapping[
    str, tuple[str, Callable[[int], int]]
]  # by key: its name, and where it goes from a frame


def play_through(show: Callable[[int], None], last: int, delay: float) -> None:
    for number in range(last + 1):
        time.sleep(delay if number else 0)
        show(number)


def step_through(
    show: Callable[[int], None], last: int, ask: Callable[[str], str | None], jumps: Jumps
) -> bool:
    """``ask`` gives None at the end of the input. Returns whether the last frame was shown."""
    jumps = {"b": ("back", lambda number: number - 1), **jumps, "e": ("end", lambda _: last)}
    keys = ", ".join(
        ["Enter step", *(f"{key} {name}" for key, (name, _) in jumps.items()), "q quit > "]
    )
    number, seen_end, prompt = 0, False, keys
    while True:
        show(number)
        seen_end = seen_end or number == last
        typed = ask(prompt if number < last else "The end. b back, Enter or q quit > ")
        key, prompt = "q" if typed is None else typed[:1].lower(), keys
        if key == "q" or (not key and number == last):
            return seen_end
        if key in jumps:
            number = max(jumps[key][1](number), 0)
        elif key in ("", "s"):
            number = min(number + 1, last)
        else:
            prompt = f"No such key. {keys}"
