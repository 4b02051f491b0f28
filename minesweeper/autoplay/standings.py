"""The solver plays whole games; and what a run of games says about a player."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt

from minesweeper.engine.game import Game
from minesweeper.referee.advice import hint_for, play_provable

FORFEITS = ("timeout", "crash", "stalled")
_Z = 1.959964  # 95% of a normal distribution lies within this many standard deviations


def play_by_solver(game: Game) -> None:
    """Play to the end as ``auto`` and ``hint`` would. Which safe cell goes first makes no difference."""
    while not game.over:
        play_provable(game)
        if not game.over:
            game.reveal(*hint_for(game).cell)


class Standing:
    """One player's results, and how they compare with the first player's on the same boards."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.results: Counter[str] = Counter()
        self.gained = self.dropped = (
            0  # the boards that only this player won, and that only the first did
        )

    @property
    def games(self) -> int:
        return self.results.total()

    @property
    def rate(self) -> tuple[float, float, float]:
        """With the ends of its 95% interval."""
        won = self.results["won"]
        return won / max(self.games, 1), *interval(won, self.games)

    @property
    def difference(self) -> tuple[float, float, float]:
        """From the first player's rate, with Agresti and Min's 95% interval for paired results.

        Boards that both won or both lost add no doubt, so it is far narrower than the two rates' own.
        """
        lead, games = self.gained - self.dropped, self.games + 2
        spread = _Z * sqrt(self.gained + self.dropped + 1 - lead**2 / games)
        return (
            lead / max(self.games, 1),
            max((lead - spread) / games, -1),
            min((lead + spread) / games, 1),
        )


def add_board(standings: Sequence[Standing], results: Sequence[str]) -> None:
    for standing, result in zip(standings, results, strict=True):
        standing.results[result] += 1
        if result == "won" != results[0]:
            standing.gained += 1
        elif results[0] == "won" != result:
            standing.dropped += 1


def interval(won: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a win rate. Unlike the textbook one, it holds near 0 and 1."""
    spread = _Z * sqrt(won * (games - won) / max(games, 1) + _Z**2 / 4)
    low, high = ((won + _Z**2 / 2 + sign * spread) / (games + _Z**2) for sign in (-1, 1))
    return (low if won else 0.0), (high if won < games else 1.0)
