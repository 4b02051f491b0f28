"""Shows the frames numbered 0 to ``last``, either by key or by the clock."""

import time
from collections.abc import Callable, Mapping
from typing import NamedTuple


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
    jumps = {
        "b": Jump("back", lambda number: max(number - 1, 0)),
        **jumps,
        "e": Jump("end", lambda number: last),
    }
    jump_names = ", ".join(f"{key} {jump.name}" for key, jump in jumps.items())
    usual_prompt = f"Enter step, {jump_names}, q quit > "

    prompt = usual_prompt
    number = 0
    saw_last = False
    while True:
        show(number)
        if number == last:
            saw_last = True
            prompt = "The end. b back, Enter or q quit > "
        typed = ask(prompt)
        if typed is None:
            return saw_last
        key = typed[:1].lower()
        if key == "q" or (key == "" and number == last):
            return saw_last

        prompt = usual_prompt
        if key in jumps:
            number = jumps[key].destination(number)
        elif key in ("", "s"):
            number = min(number + 1, last)
        else:
            prompt = f"No such key. {usual_prompt}"
