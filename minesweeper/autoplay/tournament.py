"""A tournament, in which every player meets the same boards, and what it says about each."""

from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from math import sqrt
from typing import NamedTuple

from minesweeper.autoplay.conversation import FORFEITS, ExtraOutput
from minesweeper.autoplay.runner import Outcome, Plan, Round, Runner
from minesweeper.autoplay.workers import Workers

# A bot is dropped if it forfeits this many games before it has finished one.
TRIAL_GAMES = 10
# 95% of a normal distribution lies within this many standard deviations of its mean.
_Z = 1.959964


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
        # The boards that this player and the first one both played, and those that only one won.
        self.shared_boards = 0
        self.only_this_won = 0
        self.only_first_won = 0
        # Whether it has played any game to its end, won or lost.
        self.has_passed_trial = False
        self.refused = 0
        # The first game with a refused line, and the first with each kind of forfeit.
        self.first_refused: Outcome | None = None
        self.first_forfeits: dict[str, Outcome] = {}
        self.extra_output: ExtraOutput | None = None

    def add(self, outcome: Outcome, first_players: Outcome | None) -> None:
        """Count a game, and compare it with the first player's, unless that one was dropped."""
        self.results[outcome.result] += 1
        if first_players:
            self.shared_boards += 1
            won, first_won = outcome.result == "won", first_players.result == "won"
            if won and not first_won:
                self.only_this_won += 1
            if first_won and not won:
                self.only_first_won += 1

        record = outcome.record
        if record.forfeit:
            self.first_forfeits.setdefault(record.forfeit.result, outcome)
        elif record.had_a_turn:
            # A game that the opening move ended shows nothing about the bot.
            self.has_passed_trial = True
        self.refused += record.refused
        if record.first_refusal and not self.first_refused:
            self.first_refused = outcome
        self.extra_output = self.extra_output or record.extra_output

    @property
    def forfeits(self) -> int:
        """How many games the player lost by a timeout, a crash or a stall."""
        return sum(self.results[result] for result in FORFEITS)

    @property
    def is_dropped(self) -> bool:
        """Whether the player is out, for forfeiting ``TRIAL_GAMES`` games and finishing none."""
        return not self.has_passed_trial and self.forfeits >= TRIAL_GAMES

    @property
    def games(self) -> int:
        return self.results.total()

    @property
    def won(self) -> int:
        return self.results["won"]

    @property
    def win_rate(self) -> Estimate:
        """The share of its games that the player won, or 0 before any, with its 95% interval."""
        low, high = interval(self.won, self.games)
        return Estimate(self.won / max(self.games, 1), low, high)

    @property
    def difference(self) -> Estimate:
        """This player's win rate less the first player's, on the boards that both played.

        The 95% interval is Agresti and Min's, for paired results. Boards that both won or both
        lost add no doubt, so it is far narrower than the intervals of the two rates.
        """
        lead = self.only_this_won - self.only_first_won
        # The method adds half a board to each of four cases: both won, both lost, only this
        # player won, only the first won. That makes 2 more boards, and 1 more disagreement.
        boards = self.shared_boards + 2
        disagreements = self.only_this_won + self.only_first_won + 1
        spread = _Z * sqrt(disagreements - lead**2 / boards)
        return Estimate(
            rate=lead / max(self.shared_boards, 1),
            low=max((lead - spread) / boards, -1),
            high=min((lead + spread) / boards, 1),
        )


def interval(won: int, games: int) -> tuple[float, float]:
    """The low and high ends of the 95% interval for a win rate, by Wilson's formula.

    Unlike the textbook formula, it stays sound for rates near 0 and 1.
    """
    lost = games - won
    centre = won + _Z**2 / 2
    spread = _Z * sqrt(won * lost / max(games, 1) + _Z**2 / 4)
    scale = games + _Z**2
    # With no wins the low end is exactly 0, and with no losses the high end is exactly 1.
    # The formula would miss those by a rounding error.
    low = (centre - spread) / scale if won else 0.0
    high = (centre + spread) / scale if lost else 1.0
    return low, high


def play_tournament(
    plan: Plan, standings: Sequence[Standing], total: int, processes: int
) -> Generator[dict[int, Outcome], None, None]:
    """Play ``total`` boards, and update the standings. Yields each board's outcomes, by player.

    ``processes`` is the most that may share the work. Closing the generator ends all of them.
    """
    processes = min(processes, total)
    runner = Runner(plan) if processes == 1 else Workers(plan, processes)
    with closing(runner):
        for games in _rounds(standings, total):
            for outcomes in runner.play(games):
                for player, outcome in outcomes.items():
                    standings[player].add(outcome, first_players=outcomes.get(0))
                yield outcomes
        # Some extra output shows only when the bots exit.
        for player, extra_output in runner.finish().items():
            standing = standings[player]
            standing.extra_output = standing.extra_output or extra_output


def _rounds(standings: Sequence[Standing], total: int) -> Iterator[Round]:
    """Split the games into rounds. The standings must be brought up to date after each.

    A round ends where a bot might be dropped. So no process plays ahead with such a bot, and the
    results do not depend on how many processes there are.
    """
    start = 0
    while start < total:
        players = [player for player, standing in enumerate(standings) if not standing.is_dropped]
        if not players:
            return
        stop = total
        for player in players:
            standing = standings[player]
            if not standing.has_passed_trial:
                forfeits_until_dropped = TRIAL_GAMES - standing.forfeits
                stop = min(stop, start + forfeits_until_dropped)
        yield Round(range(start, stop), players)
        start = stop
