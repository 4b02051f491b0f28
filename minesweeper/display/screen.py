"""The room that there is to draw in, and its colours as the numbers of escape sequences."""

import re
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from itertools import zip_longest
from math import ceil
from typing import NamedTuple

import click

from minesweeper.engine.symbols import BLANK, EXPLODED, FLAG, MARK, MINE, REGION_LETTERS, WRONG_FLAG

# Styles, as the numbers of a terminal's escape sequences.
DIM = "2"
UNDERLINE = "4"
REVERSE = "7"
RED = "1;31"
GREEN = "1;32"

_NARROWEST_PROSE = 20
_GLUE = "\0"
# A cell such as (3, 4), a sum such as 1 + 2 = 3, or a move in quotes such as 'r 3 4'.
_UNBREAKABLE = r"\(\d+, \d+\)|\d+(?: [+=] \d+)+|'[rfc] [rf\d ;]+'"
# A cell in a move, with any verb before it.
_CELL_OF_A_MOVE = r"(?:[rfc] )?\d+ \d+"


class Screen(NamedTuple):
    """A terminal or a pipe. A pipe has no size: nothing is cut or wrapped for it."""

    width: int | None = None
    height: int | None = None
    colour: bool = False

    @property
    def is_terminal(self) -> bool:
        return self.width is not None

    def paint(self, text: str, style: str) -> str:
        """The text in a style, if this screen has colour."""
        if self.colour and style:
            return f"\x1b[{style}m{text}\x1b[0m"
        return text

    def height_of(self, lines: Iterable[str]) -> int:
        """How many lines of the screen these take, if the terminal folds those that are long."""
        if self.width is None:
            return len(list(lines))
        heights = [ceil(visible_length(line) / self.width) for line in lines]
        # An empty line takes a line too.
        return sum(max(height, 1) for height in heights)

    def wrap(self, *paragraphs: str) -> list[str]:
        """Break prose into lines, never inside a cell such as ``(3, 4)`` or a move in quotes."""
        return [line for paragraph in paragraphs for line in self._wrap(paragraph)]

    def _wrap(self, text: str) -> list[str]:
        """Break one paragraph into lines that are narrower than the screen."""
        if self.width is None or visible_length(text) < self.width:
            return [text]
        import textwrap

        width = max(self.width - 1, _NARROWEST_PROSE)

        def glue(found: re.Match[str]) -> str:
            """Put glue in place of spaces, so that no line breaks there."""
            is_move_too_long = found[0].startswith("'") and len(found[0]) >= width
            if is_move_too_long:
                return re.sub(_CELL_OF_A_MOVE, glue, found[0])
            return found[0].replace(" ", _GLUE)

        glued = re.sub(_UNBREAKABLE, glue, text)
        lines = textwrap.wrap(glued, width, break_on_hyphens=False)
        return [line.replace(_GLUE, " ") for line in lines]


def visible_length(text: str) -> int:
    """The length of a text without its styles."""
    return len(click.unstyle(text))


def side_by_side(
    columns: Sequence[Sequence[str]], least_width: int = 0, between: str = ""
) -> list[str]:
    """Set columns of lines next to each other. They may differ in height, and may have styles.

    A column is as wide as its longest line, or as ``least_width`` if that is more.
    """
    widths = [max([least_width, *map(visible_length, column)]) for column in columns]
    lines = []
    for row in zip_longest(*columns, fillvalue=""):
        padded = [
            text + " " * (width - visible_length(text))
            for text, width in zip(row, widths, strict=True)
        ]
        lines.append(between.join(padded).rstrip())
    return lines


def wants_colour(choice: bool | None, environment: Mapping[str, str], terminal: bool) -> bool:
    """Whether to use colour. ``choice`` is from --color or --no-color, or None if neither."""
    if choice is not None:
        return choice
    if environment.get("NO_COLOR") or environment.get("TERM") == "dumb":
        return False
    is_forced = environment.get("FORCE_COLOR", "") not in ("", "0")
    return terminal or is_forced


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
    for letter, colour in zip(REGION_LETTERS, (221, 117, 183, 215, 252, 51, 147, 230), strict=True)
}
