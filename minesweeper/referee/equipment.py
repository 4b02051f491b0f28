"""What games are played with: a dealer for every kind of board, and a clock or none."""

from minesweeper.engine.cells import Cell
from minesweeper.engine.dealing import Shuffle, deal, fisher_yates
from minesweeper.engine.game import Equipment
from minesweeper.engine.layout import Layout
from minesweeper.engine.settings import Settings


def deal_by_kind(settings: Settings, first_cell: Cell, shuffle: Shuffle = fisher_yates) -> Layout:
    """Deal the kind of board that the settings ask for. Only a random one uses ``shuffle``."""
    if settings.kind == "random":
        return deal(settings, first_cell, shuffle)
    # These bring in the solver, which an ordinary game starts more quickly without.
    from minesweeper.referee.dealers.logic import deal_by_logic
    from minesweeper.referee.dealers.no_guess import deal_no_guess

    if settings.takes_thought:
        return deal_by_logic(settings, first_cell)
    return deal_no_guess(settings, first_cell)


def _stopped_clock() -> float:
    return 0.0


WITH_CLOCK = Equipment(dealer=deal_by_kind)
# For a piped game, which must give the same bytes on every run.
WITHOUT_CLOCK = Equipment(dealer=deal_by_kind, clock=_stopped_clock)
