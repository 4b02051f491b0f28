"""A run of the REPL: the match in play, how the next one is dealt, and what a line asks for."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from minesweeper.engine.cells import Cell
from minesweeper.engine.dealing import seed_after
from minesweeper.engine.game import Game
from minesweeper.engine.moves import Action, Move, Step
from minesweeper.engine.settings import Asked, Level
from minesweeper.referee.match import Match, Shortcut, deal_match

if TYPE_CHECKING:
    from minesweeper.referee.umpire import Umpire
    from minesweeper.storage.journal import Journal


class Session:
    def __init__(
        self,
        match: Match,
        asked: Asked | None = None,
        seed: int | None = None,
        journal: "Journal | None" = None,
    ) -> None:
        """Start with a match.

        ``asked`` and ``seed`` are from the command line, and apply to each new game. Only a
        session at a terminal has a ``journal``, which stores its games.
        """
        self.match = match
        self.journal = journal
        # There is an umpire only while a line that a person typed is carried out.
        self.umpire: Umpire | None = None
        # The last line, if it was held.
        self.held_line: str | None = None
        self._asked = dict(asked or {})
        self._seed = seed

    @property
    def game(self) -> Game:
        return self.match.game

    @property
    def last_cell(self) -> Cell:
        """Where the last move was made. Before any, it is the board's start or its corner."""
        game = self.game
        for step in reversed(game.history):
            if not step.surrendered:
                return step.moves[-1].cell
        return game.fixed_start or (0, 0)

    def play(self, moves: Iterable[Move | Shortcut]) -> Step:
        """Play the moves of a line, as one step."""
        return self.umpire.play(moves) if self.umpire else self.match.play(moves)

    def start_new_game(self, asked_now: Asked) -> None:
        """Deal another game, from the next seed if the command line gave one.

        Each setting comes from ``asked_now``, or else the command line, or else the last game.
        """
        seed = None if self._seed is None else seed_after(self._seed, 1)
        asked = {**self._asked, **asked_now}
        settings = replace(self.game.settings, seed=seed, **asked)
        self.match = deal_match(settings, self.game.equipment)
        self._seed = seed
        # What the player has just asked for outranks the command line in later games too.
        for name in asked_now:
            self._asked.pop(name, None)


def start_notice(game: Game) -> list[str]:
    """A note on where to begin a board whose mines are fixed, since any other start may lose."""
    start = game.safe_start
    if start is None or game.board.open_cells:
        return []
    row, col = start
    return [f"This board was made to start with 'r {row} {col}'."]


class Rectangle(NamedTuple):
    """An action on each cell of a rectangle, such as ``r 6 6-8``."""

    action: Action
    rows: range
    cols: range


class Request(NamedTuple):
    """What followed a command's name. A command fills only the fields that it takes."""

    moves: Sequence[Rectangle | Shortcut] = ()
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
