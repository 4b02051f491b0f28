"""The room that there is to draw in, and colour."""

import re
from collections.abc import Mapping
from typing import NamedTuple

DIM, REVERSE, RED, GREEN, YELLOW = "2", "7", "1;31", "1;32", "1;33"


class Screen(NamedTuple):
    """A pipe has no size: nothing is cut or wrapped for it."""

    width: int | None = None
    height: int | None = None
    colour: bool = False

    def paint(self, text: str, style: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if self.colour and style else text

    def wrap(self, *paragraphs: str) -> list[str]:
        """Break prose into lines, never inside a cell such as ``(3, 4)``."""
        return [line for paragraph in paragraphs for line in self._wrap(paragraph)]

    def _wrap(self, text: str) -> list[str]:
        if self.width is None or visible_length(text) < self.width:
            return [text]
        import textwrap

        glued = re.sub(r"\((\d+), (\d+)\)", "(\\1,\0\\2)", text)
        return [
            line.replace("\0", " ")
            for line in textwrap.wrap(glued, max(self.width - 1, 20), break_on_hyphens=False)
        ]


def visible_length(text: str) -> int:
    return len(re.sub(r"\x1b\[[0-9;]*m", "", text))


def wants_colour(choice: bool | None, environment: Mapping[str, str], terminal: bool) -> bool:
    """An option outranks the environment, and in that ``NO_COLOR`` outranks ``FORCE_COLOR``."""
    if choice is not None:
        return choice
    if environment.get("NO_COLOR") or environment.get("TERM") == "dumb":
        return False
    return terminal or environment.get("FORCE_COLOR", "") not in ("", "0")
