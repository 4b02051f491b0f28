"""``msweep autoplay``."""

import json
import sys

import click

from minesweeper.cli import streams
from minesweeper.cli.options import (
    first_option,
    json_option,
    level_options,
    no_guess_option,
    number,
    seed_option,
)
from minesweeper.cli.progress import cores, progress
from minesweeper.engine.dealing import fresh_seed
from minesweeper.engine.levels import EASY, Level
from minesweeper.referee.autoplay import interval, play_games
from minesweeper.referee.match import Rules


@click.command(short_help="Let the solver play, and report its win rate.")
@level_options
@first_option
@no_guess_option
@click.option(
    "--games", type=number(1, 10**9), default=1000, metavar="N", help="How many. The default is 1000."
)
@seed_option
@click.option(
    "--jobs", type=number(1, 256), metavar="N", help="How many processes. The default is one a core."
)
@json_option
def autoplay(
    level: Level | None,
    first: str | None,
    no_guess: bool,
    games: int,
    seed: int | None,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Let the solver play, on seeds that count up, and report its win rate with a 95% interval.

    Ctrl-C reports the games so far.

    \b
    msweep autoplay --hard --first safe --games 1000 --seed 1
    """
    level, rules = level or EASY, Rules(first or "open", "clear", no_guess)
    seed = fresh_seed() if seed is None else seed
    played = won = 0
    interrupted = False
    try:
        for is_win in progress(play_games(level, rules, seed, games, jobs or cores()), games, "Playing"):
            played, won = played + 1, won + is_win
    except KeyboardInterrupt:
        interrupted = True
    rate, (low, high) = won / max(played, 1), interval(won, played)
    if as_json:
        report = [
            json.dumps({"games": played, "won": won, "rate": rate, "low": low, "high": high, "seed": seed})
        ]
    else:
        report = [
            f"{level} ({rules}), from seed {seed}",
            f"Won {won:,} of {played:,}: {rate:.1%} (95% interval {low:.1%} to {high:.1%})",
        ]
    streams.write_lines(report)
    sys.exit(130 if interrupted else 0)
