"""A run of the REPL: the match in play, and how the next one is dealt."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from minesweeper.engine.cells import Cell
from minesweeper.engine.dealing import fresh_seed, seed_after
from minesweeper.engine.game import Game
from minesweeper.engine.layout import Layout
from minesweeper.engine.levels import Level
from minesweeper.engine.moves import Move
from minesweeper.engine.settings import SEED_DIGITS, First, Win
from minesweeper.referee.match import Equipment, Match, Rules

if TYPE_CHECKING:
    from minesweeper.storage.journal import Journal


class Options(NamedTuple):
    """What was asked for on the command line. None leaves the choice open."""

    seed: int | None = None
    first: First | None = None
    win: Win | None = None
    no_guess: bool = False
    assist: bool = True

    def rules(self, previous: Rules | None = None) -> Rules:
        """The rules asked for; the others stay as they were in the previous game."""
        first, win, no_guess = previous or Rules(win="either" if self.assist else "clear")
        return Rules(self.first or first, self.win or win, self.no_guess or no_guess)


def deal_match(
    level: Level,
    options: Options,
    equipment: Equipment,
    number: int = 0,
    previous: Rules | None = None,
) -> Match:
    """The match that comes ``number`` games after the first of a run."""
    if options.seed is not None:
        seed = seed_after(options.seed, number)
    else:  # a short seed can be found by search from the first opening
        seed = fresh_seed() if options.assist else fresh_seed(SEED_DIGITS)
    unfair = "" if options.seed is None else "its seed was given"
    return Match(level, options.rules(previous), seed, equipment, unfair=unfair)


def start_notice(match: Match) -> tuple[str, ...]:
    """A fixed layout spares no first reveal, so the player is told where it was meant to be begun."""
    if (
        match.game.start is None
        or match.game.board.open_cells
        or match.game.board.is_mine(*match.game.start)
    ):
        return ()
    return (f"This board was made to start with 'r {match.game.start[0]} {match.game.start[1]}'.",)


def fixed_match(
    layout: Layout, options: Options, equipment: Equipment, start: Cell | None = None
) -> Match:
    return Match(layout.level, options.rules(), None, equipment, layout=layout, start=start)


class Request(NamedTuple):
    """What a line gives its handler to work on."""

    moves: Sequence[Move] = ()
    numbers: Sequence[int] = ()  # a cell, a row, or the size of a level
    word: str = ""  # a file, a level or a topic


class Session:
    def __init__(
        self, match: Match, options: Options, equipment: Equipment, journal: "Journal | None" = None
    ) -> None:
        self.match = match
        self.options = options
        self.equipment = equipment
        self.journal = journal  # only a game at a terminal is stored
        self._games_dealt = 0
        match.assist = match.assist and options.assist

    @property
    def game(self) -> Game:
        return self.match.game

    @property
    def last_cell(self) -> Cell:
        """Where the last move was made; before any, the board's start or its corner."""
        steps = [step for step in self.game.history[-2:] if not step.surrendered]
        return steps[-1].moves[-1].cell if steps else self.match.game.start or (0, 0)

    def new(self, level: Level) -> None:
        self.match = deal_match(
            level, self.options, self.equipment, self._games_dealt + 1, self.match.rules
        )
        self._games_dealt += 1
