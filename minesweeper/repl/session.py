"""A run of the REPL: the match in play, and how the next one is dealt."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from minesweeper.engine.cells import Cell
from minesweeper.engine.dealing import seed_after
from minesweeper.engine.game import Game
from minesweeper.engine.moves import Move, Step
from minesweeper.engine.settings import Asked
from minesweeper.referee.match import Match, deal_match
from minesweeper.referee.shortcuts import Shortcut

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
