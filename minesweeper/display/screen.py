"""The room that there is to draw in, and colour."""

import re
from collections.abc import Iterable, Mapping
from math import ceil
from typing import NamedTuple

# Styles, as the numbers of a terminal's escape sequences.
DIM = "2"
UNDERLINE = "4"
REVERSE = "7"
RED = "1;31"
GREEN = "1;32"
YELLOW = "1;33"

_NARROWEST_PROSE = 20
# While prose is wrapped, this stands in for a space at which no line may break.
_GLUE = "\0"
_UNBREAKABLE = r"\(\d+, \d+\)|'[rfc] [rf\d ;]+'"


class Screen(NamedTuple):
    """A terminal or a pipe. A pipe has no size: nothing is cut or wrapped for it."""

    width: int | None = None
    height: int | None = None
    colour: bool = False

    @property
    def is_terminal(self) -> bool:
        return self.width is not None

    def paint(self, text: str, style: str) -> str:
        if self.colour and style:
            return f"\x1b[{style}m{text}\x1b[0m"
        return text

    def height_of(self, lines: Iterable[str]) -> int:
        """How many lines of the screen these take, if the terminal folds those that are long."""
        if self.width is None:
            return len(list(lines))
        return sum(max(ceil(visible_length(line) / self.width), 1) for line in lines)

    def wrap(self, *paragraphs: str) -> list[str]:
        """Break prose into lines, never inside a cell such as ``(3, 4)`` or a move in quotes."""
        return [line for paragraph in paragraphs for line in self._wrap(paragraph)]

    def _wrap(self, text: str) -> list[str]:
        if self.width is None or visible_length(text) < self.width:
            return [text]
        import textwrap

        glued = re.sub(_UNBREAKABLE, lambda found: found[0].replace(" ", _GLUE), text)
        width = max(self.width - 1, _NARROWEST_PROSE)
        lines = textwrap.wrap(glued, width, break_on_hyphens=False)
        return [line.replace(_GLUE, " ") for line in lines]


def visible_length(text: str) -> int:
    """The length of a text without its styles."""
    return len(re.sub(r"\x1b\[[0-9;]*m", "", text))


def wants_colour(choice: bool | None, environment: Mapping[str, str], terminal: bool) -> bool:
    """An option outranks the environment, and in that ``NO_COLOR`` outranks ``FORCE_COLOR``."""
    if choice is not None:
        return choice
    if environment.get("NO_COLOR") or environment.get("TERM") == "dumb":
        return False
    return terminal or environment.get("FORCE_COLOR", "") not in ("", "0")
