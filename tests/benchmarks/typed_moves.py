"""What the umpire adds to a proved move at a terminal: answered, stored and drawn."""

import os
import tempfile
from dataclasses import replace
from unittest.mock import patch

from minesweeper import HARD, Game, Level, analyse
from minesweeper.display.screen import Screen
from minesweeper.engine.settings import Settings
from minesweeper.referee.equipment import WITH_CLOCK
from minesweeper.referee.match import Match
from minesweeper.repl.presenters.text import TextPresenter
from minesweeper.repl.session import Session
from minesweeper.repl.typed_line import dispatch_typed
from minesweeper.storage.journal import Journal
from tests.benchmarks.timing import call, middle


def _twins(level, kind, seed):
    """Two sessions after the same first move: on a kind of board, and on its mines unwatched."""
    game = Game.from_settings(Settings(level, seed, kind=kind), WITH_CLOCK)
    game.reveal(*level.centre)
    twin = Game.from_settings(replace(game.settings, kind="random"), WITH_CLOCK, game.deal)
    twin.reveal(*level.centre)
    return [Session(Match(each), journal=Journal()) for each in (game, twin)]


def _cost(session, line):
    presenter = TextPresenter(session, Screen(80, 24, colour=True), at_prompt=True)
    return call(lambda: presenter.present(dispatch_typed(session, line), 1))()


def _proved_move(game):
    return "r {} {}; s".format(*min(analyse(game.position).safe))


def _in_a_scratch_store(measure):
    with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, MSWEEP_HOME=home):
        pairs = list(measure())
    return map(middle, zip(*pairs, strict=True))


def beside_no_umpire():
    """The median move of ten hard deep games, and the same move where no guess is looked for."""

    def measure():
        for seed in range(10):
            watched, unwatched = _twins(HARD, "deep", seed)
            while not watched.game.over:
                line = _proved_move(watched.game)
                yield _cost(watched, line), _cost(unwatched, line)

    return _in_a_scratch_store(measure)


def beside_odds():
    """The median of 20 moves on a no-guess board of 300x300, and 'odds' before each."""

    def measure():
        session, _ = _twins(Level(300, 300, 18_000), "no-guess", seed=1)
        _cost(session, "s")
        for _ in range(20):
            odds = _cost(session, "odds")
            yield _cost(session, _proved_move(session.game)), odds

    return _in_a_scratch_store(measure)
