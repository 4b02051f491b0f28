"""The exception behind every refusal, and the checks of a caller's arguments."""

from collections.abc import Sequence
from operator import index
from typing import Literal, SupportsIndex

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


def check_type(name: str, value: object, *types: type) -> None:
    """Refuse a value that is of none of these types."""
    if not isinstance(value, types):
        wanted = " or ".join(each.__name__ for each in types)
        given = type(value).__name__
        raise MinesweeperError("bad_arguments", f"{name} must be of type {wanted}, not {given}")


def check_choice(name: str, value: str, choices: Sequence[str]) -> None:
    """Refuse a value that is not one of the choices."""
    if value not in choices:
        wanted = ", ".join(choices)
        raise MinesweeperError("bad_arguments", f"{name} must be one of {wanted}, not {value!a}")


def check_range(name: str, value: SupportsIndex, low: int, high: int) -> int:
    """Return a value of any integer type as an ``int``, or refuse it if it is out of range."""
    wanted = f"{name} must be a whole number from {low} to {high}"
    try:
        number = index(value)
    except TypeError:
        raise MinesweeperError("bad_arguments", f"{wanted}, not {type(value).__name__}") from None
    if not low <= number <= high:
        raise MinesweeperError("bad_arguments", wanted)
    return number
