"""A match: a game, with the rules it was dealt under and whether it has been played fairly."""

import os
from collections.abc import Sequence
from copy import copy
from enum import Enum
from typing import NamedTuple

from minesweeper.engine.board import Board
from minesweeper.engine.cells import Cell
from minesweeper.engine.dealing import Deal, Dealer, deal
from minesweeper.engine.game import BoardKind, Game, GameStatus
from minesweeper.engine.layout import Layout
from minesweeper.engine.levels import Level
from minesweeper.engine.moves import Action, Move, Step
from minesweeper.engine.settings import First, Win
from minesweeper.engine.stopwatch import Clock
from minesweeper.referee.shortcuts import SHORTCUTS, spell_out


class Rules(NamedTuple):
    first: First = "open"
    win: Win = "either"
    no_guess: bool = False

    @property
    def unusual(self) -> list[str]:
        """The rules that are not the defaults, in words."""
        return [rule for rule in str(self).split(", ") if rule not in str(Rules()).split(", ")]

    def __str__(self) -> str:
        return f"first {self.first}, win {self.win}{', no guess' if self.no_guess else ''}"


def no_clock() -> float:
    """The clock of a piped game, which must give the same bytes on every run."""
    return 0.0


class Equipment(NamedTuple):
    """What games are played with. The lab hands in a student's board and dealer here."""

    clock: Clock = no_clock
    board_kind: BoardKind = Board
    dealer: Dealer = deal


def dealer_for(no_guess: bool, ordinary: Dealer = deal) -> Dealer:
    if not no_guess:
        return ordinary
    from minesweeper.referee.no_guess import deal_no_guess

    return deal_no_guess


class Forfeit(Enum):
    """What a player gives up by using a command."""

    TIME = "a best time"
    SCORE = "a place in the scores"


class Match:
    """``unfair`` says why it does not count in the scores, and is empty if it does."""

    def __init__(
        self,
        level: Level,
        rules: Rules,
        seed: int | None,
        equipment: Equipment,
        *,
        layout: Layout | None = None,
        last_deal: Deal | None = None,
        start: Cell | None = None,
        unfair: str = "its mines may be known",
    ) -> None:
        self.rules = rules
        self.game = Game(
            level,
            seed,
            rules.first,
            rules.win,
            layout=layout,
            start=start,
            last_deal=last_deal,
            dealer=dealer_for(rules.no_guess, equipment.dealer),
            board_kind=equipment.board_kind,
            clock=equipment.clock,
        )
        self.key = os.urandom(
            8
        ).hex()  # stays the same through restart and resume, so a game counts once
        self.assist = True  # whether hints, undo and the like are allowed
        self._why_unfair = self._why_untimed = unfair
        self._seen_by_shortcuts: dict[Action, int] = {}

    @classmethod
    def of(cls, game: Game) -> "Match":
        """For a game that was made without one."""
        match = cls(
            game.level, Rules(game.first, game.win, game.dealer is not deal), game.seed, Equipment()
        )
        match.game = game
        return match

    def play(self, moves: Sequence[Move]) -> Step:
        """Play a line's moves, which may hold shortcuts, as one step."""
        game = self.game
        if (
            len(moves) == 1
            and moves[0].action not in SHORTCUTS
            and game.status is not GameStatus.WON
        ):
            return game.play(
                moves
            )  # the usual line: there is nothing to check ahead, or to spell out
        game.check(moves)
        return game.play(spell_out(game, moves, self._seen_by_shortcuts))

    @property
    def fair(self) -> bool:
        """Whether it counts in the scores."""
        return not self._why_unfair

    @property
    def timed(self) -> bool:
        """Whether it can set a best time."""
        return not self._why_untimed

    @property
    def why_untimed(self) -> str:
        return self._why_unfair or self._why_untimed

    def forfeit(self, what: Forfeit, why: str) -> None:
        self._why_untimed = self._why_untimed or why
        if what is Forfeit.SCORE:
            self._why_unfair = self._why_unfair or why

    def go_on_from_store(self, key: str, fair: bool, assist: bool) -> None:
        """Its board may have stayed on a screen all the while, so it sets no best time."""
        self.key, self.assist = key, assist
        self._why_untimed = "it was resumed"
        self._why_unfair = "" if fair else "it had left them before it was resumed"

    def copy(self) -> "Match":
        twin = copy(self)
        twin.game, twin._seen_by_shortcuts = self.game.copy(), dict(self._seen_by_shortcuts)
        return twin

    def restarted(self, equipment: Equipment) -> "Match":
        """The same mines, fixed from the start."""
        game = self.game
        start = game.last_deal.cell if game.layout and game.last_deal else game.start
        match = Match(
            game.level,
            self.rules,
            game.seed,
            equipment,
            layout=game.layout,
            start=start,
            unfair="you restarted it",
        )
        match.key = self.key
        return match

    def rewound(self) -> "Match":
        """The match as it stood before its first move, so that the same moves will play the same game."""
        game = self.game
        if game.fixed:
            return Match(
                game.level, self.rules, game.seed, Equipment(), layout=game.layout, start=game.start
            )
        return Match(game.level, self.rules, game.seed, Equipment(), last_deal=game.last_deal)
