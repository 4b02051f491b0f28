"""Shows the frames numbered 0 to ``last``, either by key or by the clock."""

import time
from collections.abc import Callable, Mapping
from typing import NamedTuple

_LAST_PROMPT = "The end. b back, Enter or q quit > "


class Jump(NamedTuple):
    """What a key does: its name in the prompt, and the frame that it leads to from a given one."""

    name: str
    destination: Callable[[int], int]


def play_through(show: Callable[[int], None], last: int, delay: float) -> None:
    """Show every frame, with ``delay`` seconds between one and the next."""
    show(0)
    for number in range(1, last + 1):
        time.sleep(delay)
        show(number)


def step_through(
    show: Callable[[int], None],
    last: int,
    ask: Callable[[str], str | None],
    jumps: Mapping[str, Jump],
) -> bool:
    """Show a frame and ask for a key, until the user quits. Return whether they saw the last frame.

    ``ask`` takes a prompt, and gives None at the end of the input. ``jumps`` are extra keys.
    """
    all_jumps = {
        "b": Jump("back", lambda number: max(number - 1, 0)),
        **jumps,
        "e": Jump("end", lambda number: last),
    }
    jump_names = ", ".join(f"{key} {jump.name}" for key, jump in all_jumps.items())
    usual_prompt = f"Enter step, {jump_names}, q quit > "

    number = 0
    saw_last = False
    complaint = ""
    while True:
        show(number)
        at_end = number == last
        if at_end:
            saw_last = True
        typed = ask(_LAST_PROMPT if at_end else complaint + usual_prompt)
        if typed is None:
            return saw_last

        # Enter alone gives an empty key.
        key = typed[:1].lower()
        if key == "q" or (key == "" and at_end):
            return saw_last
        complaint = ""
        if key in all_jumps:
            number = all_jumps[key].destination(number)
        elif key in ("", "s"):
            number = min(number + 1, last)
        else:
            complaint = "No such key. "
