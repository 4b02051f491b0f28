"""The colours of a board, as the numbers of a terminal's escape sequences."""

from enum import Enum

from minesweeper.display.screen import RED, REVERSE
from minesweeper.engine.symbols import BLANK, EXPLODED, FLAG, MARK, MINE, WRONG_FLAG

_WHITE_ON_RED = "1;97;41"

# Middle tones of the 256 colours read on black and on white. A terminal's own 16 suit only one, and
# many terminals brighten them when bold. A closed cell keeps the colour of plain text, which is the
# strongest on any background, so that a lone one stands out among open cells.
SYMBOL_STYLES = {
    BLANK: "38;5;67",
    FLAG: "1;38;5;202",
    MARK: "1;38;5;31",
    MINE: RED,
    WRONG_FLAG: "1;35",
    EXPLODED: _WHITE_ON_RED,
    "1": "1;38;5;33",
    "2": "1;38;5;28",
    "3": "1;38;5;197",
    "4": "1;38;5;135",
    "5": "1;38;5;100",
    "6": "1;38;5;30",
    "7": "1",
    "8": "1",
}

# A number with nothing left to open. DIM would not do: on white, some terminals make it darker.
FINISHED = "38;5;244"
# White on purple, which no mine or hint has.
TOO_MANY_FLAGS = "1;38;5;231;48;5;127"


class Pointer(Enum):
    """What a hint points out about a cell. The value stands before the cell, if no colour does."""

    SAFE = ">"
    GUESS = "~"
    MINE = "!"
    NUMBER = "="
    INVOLVED = "+"


POINTER_STYLES = {
    Pointer.SAFE: "38;5;16;48;5;77",
    Pointer.GUESS: "1;38;5;231;48;5;26",
    Pointer.MINE: _WHITE_ON_RED,
    Pointer.NUMBER: f"1;{REVERSE}",
    Pointer.INVOLVED: "38;5;16;48;5;221",
}


# Black on a pale colour for each letter of a hint's regions. None is a green or a red.
REGION_STYLES = {
    letter: f"38;5;16;48;5;{colour}"
    for letter, colour in zip("ABCDEGHJ", (221, 117, 183, 215, 252, 51, 147, 230), strict=True)
}
