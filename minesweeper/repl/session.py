"""A run of the REPL: the match in play, and how the next one is dealt."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from minesweeper.engine.dealing import fresh_seed, seed_after
from minesweeper.engine.game import Game
from minesweeper.engine.layout import Layout
from minesweeper.engine.levels import Level
from minesweeper.engine.words import MAX_DIGITS
from minesweeper.referee.match import Kit, Match, Rules

if TYPE_CHECKING:
    from minesweeper.storage.journal import Journal


class Options(NamedTuple):
    """What was asked for on the command line. None leaves the choice open."""

    seed: int | None = None
    first: str | None = None
    win: str | None = None
    no_guess: bool = False
    assist: bool = True

    def rules(self, previous: Rules | None = None) -> Rules:
        """The rules asked for; the others stay as they were in the previous game."""
        previous = previous or Rules(win="either" if self.assist else "clear")
        return Rules(
            self.first or previous.first, self.win or previous.win, self.no_guess or previous.no_guess
        )


def deal_match(
    level: Level, options: Options, kit: Kit, number: int = 0, previous: Rules | None = None
) -> Match:
    """The match that comes ``number`` games after the first of a run."""
    if options.seed is not None:
        seed = seed_after(options.seed, number)
    else:  # a short seed can be found by search from the first opening
        seed = fresh_seed() if options.assist else fresh_seed(MAX_DIGITS)
    match = Match(level, options.rules(previous), seed, kit)
    match.fair = options.seed is None
    return match


def start_notice(match: Match) -> list[str]:
    """The solver cannot know where a drawn board was meant to be begun, so the player is told."""
    if match.start is None or match.game.board.open_cells:
        return []
    return [f"This board was made to start with 'r {match.start[0]} {match.start[1]}'."]


def drawn_match(layout: Layout, options: Options, kit: Kit) -> Match:
    return Match(layout.level, options.rules(), None, kit, layout)


class Session:
    def __init__(self, match: Match, options: Options, kit: Kit, journal: Journal | None = None) -> None:
        self.match = match
        self.options = options
        self.kit = kit
        self.journal = journal  # only a game at a terminal is stored
        self._games_dealt = 0
        match.assist = match.assist and options.assist

    @property
    def game(self) -> Game:
        return self.match.game

    def new(self, level: Level) -> None:
        self.match = deal_match(level, self.options, self.kit, self._games_dealt + 1, self.match.rules)
        self._games_dealt += 1

    def restart(self) -> None:
        old = self.match
        self.match = Match(old.game.level, old.rules, old.game.seed, self.kit, old.game.layout)
        self.match.key = old.key
        self.match.start = old.game.last_deal[0] if old.game.layout and old.game.last_deal else old.start
