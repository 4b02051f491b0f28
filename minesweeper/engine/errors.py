"""The exception behind every refusal."""

from operator import index
from typing import Literal

Code = Literal[
    "unknown_command",
    "bad_arguments",
    "out_of_range",
    "no_flags_left",
    "paused",
    "game_over",
    "not_allowed",
    "nothing_to_undo",
    "nothing_to_redo",
    "file_error",
    "no_board",
]


class MinesweeperError(Exception):
    """A refusal. ``code`` is for programs; the message names the cause and the cure."""

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


def check_type(name: str, value: object, *kinds: type) -> None:
    if not isinstance(value, kinds):
        wanted = " or ".join(kind.__name__ for kind in kinds)
        raise MinesweeperError(
            "bad_arguments", f"{name} must be of type {wanted}, not {type(value).__name__}"
        )


def check_range(name: str, value: int, low: int, high: int) -> int:
    """The value as a plain ``int``. It may be of any integer type, such as NumPy's."""
    wanted = f"{name} must be a whole number from {low} to {high}"
    try:
        number = index(value)
    except TypeError:
        raise MinesweeperError("bad_arguments", f"{wanted}, not {type(value).__name__}") from None
    if not low <= number <= high:
        raise MinesweeperError("bad_arguments", wanted)
    return number
