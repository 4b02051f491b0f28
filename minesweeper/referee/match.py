"""A match: a game, with the rules it was dealt under and whether it has been played fairly."""

import os
from typing import NamedTuple

from minesweeper.engine.board import Board
from minesweeper.engine.cells import Cell
from minesweeper.engine.dealing import Dealer, deal
from minesweeper.engine.game import BoardKind, Game
from minesweeper.engine.layout import Layout
from minesweeper.engine.levels import Level
from minesweeper.engine.stopwatch import Clock


class Rules(NamedTuple):
    first: str = "open"
    win: str = "either"
    no_guess: bool = False

    def __str__(self) -> str:
        return f"first {self.first}, win {self.win}{', no guess' if self.no_guess else ''}"


def no_clock() -> float:
    """The clock of a piped game, which must give the same bytes on every run."""
    return 0.0


class Kit(NamedTuple):
    """What games are played with. The lab hands in a student's board and dealer here."""

    clock: Clock = no_clock
    board_kind: BoardKind = Board
    dealer: Dealer = deal


def dealer_for(no_guess: bool, ordinary: Dealer = deal) -> Dealer:
    if not no_guess:
        return ordinary
    from minesweeper.referee.no_guess import deal_no_guess

    return deal_no_guess


class Match:
    def __init__(
        self, level: Level, rules: Rules, seed: int | None, kit: Kit, layout: Layout | None = None
    ) -> None:
        self.rules = rules
        self.game = Game(
            level,
            seed,
            rules.first,
            rules.win,
            layout=layout,
            dealer=dealer_for(rules.no_guess, kit.dealer),
            board_kind=kit.board_kind,
            clock=kit.clock,
        )
        self.key = os.urandom(8).hex()  # stays the same through restart and resume, so a game counts once
        self.start: Cell | None = None  # the first cell that a fixed layout was dealt for, if that is known
        self.assist = True  # whether hints, undo and the like are allowed
        self.fair = False  # whether it counts in the scores
        self.timed = True  # whether, if fair, it can set a best time
