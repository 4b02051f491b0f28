"""The solver plays whole games, to measure how often it wins."""

import signal
from collections.abc import Iterator
from functools import partial
from math import sqrt
from multiprocessing import Pool

from minesweeper.engine import WON, Level, seed_after
from minesweeper.referee.advice import hint_for, play_provable
from minesweeper.referee.match import Equipment, Match, Rules

_Z = 1.959964  # 95% of a normal distribution lies within this many standard deviations


def wins(level: Level, rules: Rules, seed: int) -> bool:
    """Play one game as ``auto`` and ``hint`` would. Which safe cell goes first makes no difference."""
    match = Match(level, rules, seed, Equipment())
    game = match.game
    while not game.over:
        game.reveal(*hint_for(match).cell)
        if not game.over:
            play_provable(match)
    return game.status is WON


def play_games(level: Level, rules: Rules, seed: int, games: int, jobs: int) -> Iterator[bool]:
    """Whether each game is won, in the order of their seeds however many processes play."""
    seeds = (seed_after(seed, number) for number in range(games))
    play = partial(wins, level, rules)
    if min(jobs, games) == 1:
        yield from map(play, seeds)
        return
    # The workers ignore Ctrl-C; the parent hears it, and ends them as it leaves the block.
    with Pool(min(jobs, games), signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(play, seeds, chunksize=max(1, min(10, games // (4 * jobs))))


def interval(won: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a win rate. Unlike the textbook one, it holds near 0 and 1."""
    spread = _Z * sqrt(won * (games - won) / max(games, 1) + _Z**2 / 4)
    low, high = ((won + _Z**2 / 2 + sign * spread) / (games + _Z**2) for sign in (-1, 1))
    return (low if won else 0.0), (high if won < games else 1.0)
