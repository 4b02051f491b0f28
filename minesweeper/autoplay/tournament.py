"""A tournament: every player meets the same boards, unless it is dropped for forfeiting them."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing

from minesweeper.autoplay.runner import Outcome, Plan, Round, Runner
from minesweeper.autoplay.standings import TRIAL_GAMES, Standing, add_board
from minesweeper.autoplay.workers import Workers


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
                _add_outcomes(standings, outcomes)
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


def _add_outcomes(standings: Sequence[Standing], outcomes: dict[int, Outcome]) -> None:
    """Add one board to the standings. ``outcomes`` is by player, and omits any who is dropped."""
    results: list[str | None] = [None] * len(standings)
    for player, outcome in outcomes.items():
        results[player] = outcome.result
        standings[player].add_record(outcome)
    add_board(standings, results)
