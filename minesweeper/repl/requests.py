"""What a line asks for, as data."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from minesweeper.engine.levels import Level
from minesweeper.engine.moves import Action
from minesweeper.engine.settings import Asked
from minesweeper.referee.shortcuts import Shortcut


class Block(NamedTuple):
    """An action on each cell of a rectangle, such as ``r 6 6-8``."""

    action: Action
    rows: range
    cols: range


# One is made for each line, and this takes less than half the time of a named tuple.
@dataclass(slots=True)
class Request:
    """What followed a command's name. A command fills only the fields that it takes."""

    moves: Sequence[Block | Shortcut] = ()
    # In place of those, for a line of just one move: its action, row and column.
    only_move: tuple[Action, int, int] | None = None
    # A cell, a row, a column, or the size of a custom level.
    numbers: Sequence[int] = ()
    # The name of a file, a topic of help, or "all".
    word: str = ""
    # The settings of a new game.
    asked: Asked | None = None

    def new_game(self) -> Asked:
        """All the settings that a 'new' names. A size that is out of range is refused here."""
        asked = dict(self.asked or {})
        if self.numbers:
            asked["level"] = Level(*self.numbers)
        return asked
