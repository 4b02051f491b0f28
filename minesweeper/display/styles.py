"""The colours of a board, as the numbers of a terminal's escape sequences."""

from collections.abc import Mapping
from enum import Enum

from minesweeper.display.screen import DIM, RED, REVERSE, YELLOW, Screen
from minesweeper.engine.symbols import BLANK, EXPLODED, FLAG, MARK, MINE, WRONG_FLAG

_WHITE_ON_RED = "1;97;41"

# Programs read the boards on a pipe, so these never change.
_PIPE_STYLES = {
    BLANK: DIM,
    FLAG: YELLOW,
    MARK: "36",
    MINE: RED,
    WRONG_FLAG: "1;35",
    EXPLODED: _WHITE_ON_RED,
    "1": "94",
    "2": "32",
    "3": "91",
    "4": "35",
    "5": "33",
    "6": "36",
    "7": "1",
    "8": "1",
}

# Middle tones of the 256 colours read on black and on white. A terminal's own 16 suit only one, and
# many terminals brighten them when bold. A closed cell keeps the colour of plain text, which is the
# strongest on any background, so that a lone one stands out among open cells.
_TERMINAL_STYLES = _PIPE_STYLES | {
    BLANK: "38;5;67",
    FLAG: "1;38;5;202",
    MARK: "1;38;5;31",
    "1": "1;38;5;33",
    "2": "1;38;5;28",
    "3": "1;38;5;197",
    "4": "1;38;5;135",
    "5": "1;38;5;100",
    "6": "1;38;5;30",
}

# A number with nothing left to open. DIM would not do: on white, some terminals make it darker.
FINISHED = "38;5;244"
# White on purple, which no mine or hint has.
TOO_MANY_FLAGS = "1;38;5;231;48;5;127"


class Pointer(Enum):
    """What a hint points out about a cell. The value stands before the cell, if no colour does."""

    SAFE = ">"
    MINE = "!"
    NUMBER = "="
    INVOLVED = "+"


POINTER_STYLES = {
    Pointer.SAFE: "38;5;16;48;5;77",
    Pointer.MINE: _WHITE_ON_RED,
    Pointer.NUMBER: f"1;{REVERSE}",
    Pointer.INVOLVED: "38;5;16;48;5;221",
}


def styles_for(screen: Screen) -> Mapping[str, str]:
    """The style of each symbol."""
    return _TERMINAL_STYLES if screen.is_terminal else _PIPE_STYLES
