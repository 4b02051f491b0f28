"""The solver plays whole games; and what a run of games says about a player."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from minesweeper.engine.game import Game
from minesweeper.referee.advice import hint_for, play_provable

FORFEITS = ("timeout", "crash", "stalled")
# 95% of a normal distribution lies within this many standard deviations of its mean.
_Z = 1.959964


def play_by_solver(game: Game) -> None:
    """Play a game to its end as ``auto`` and ``hint`` would."""
    while not game.over:
        play_provable(game)
        if not game.over:
            game.reveal(*hint_for(game).cell)


class Estimate(NamedTuple):
    """A measured share of games, and the ends of its 95% interval."""

    rate: float
    low: float
    high: float


class Standing:
    """One player's results, and how they compare with the first player's on the same boards."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.results: Counter[str] = Counter()
        # Of the boards that this player and the first one both played:
        self.only_this_won = 0
        self.only_first_won = 0

    @property
    def games(self) -> int:
        return self.results.total()

    @property
    def won(self) -> int:
        return self.results["won"]

    @property
    def win_rate(self) -> Estimate:
        low, high = interval(self.won, self.games)
        return Estimate(self.won / max(self.games, 1), low, high)

    @property
    def difference(self) -> Estimate:
        """This win rate less the first player's, with Agresti and Min's interval for pairs.

        Boards that both won or both lost add no doubt, so the interval is far narrower than those
        of the two rates.
        """
        lead = self.only_this_won - self.only_first_won
        # The method adds half a board to each of the four ways that a board can go.
        boards = self.games + 2
        disagreements = self.only_this_won + self.only_first_won + 1
        spread = _Z * sqrt(disagreements - lead**2 / boards)
        return Estimate(
            rate=lead / max(self.games, 1),
            low=max((lead - spread) / boards, -1),
            high=min((lead + spread) / boards, 1),
        )


def add_board(standings: Sequence[Standing], results: Sequence[str]) -> None:
    """Count each player's result on one board."""
    first_won = results[0] == "won"
    for standing, result in zip(standings, results, strict=True):
        standing.results[result] += 1
        won = result == "won"
        if won and not first_won:
            standing.only_this_won += 1
        if first_won and not won:
            standing.only_first_won += 1


def interval(won: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a win rate. Unlike the textbook one, it holds near 0 and 1."""
    lost = games - won
    centre = won + _Z**2 / 2
    spread = _Z * sqrt(won * lost / max(games, 1) + _Z**2 / 4)
    scale = games + _Z**2
    # Rounding would leave the ends a little off 0 and 1.
    low = (centre - spread) / scale if won else 0.0
    high = (centre + spread) / scale if lost else 1.0
    return low, high
