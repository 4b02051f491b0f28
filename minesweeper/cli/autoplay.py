"""``msweep autoplay``."""

import json
import sys

import click

from minesweeper import platforms
from minesweeper.cli import options, streams
from minesweeper.engine import EASY, Level, fresh_seed
from minesweeper.referee.autoplay import interval, play_games
from minesweeper.referee.match import Rules


@click.command(short_help="Let the solver play, and report its win rate.")
@options.level_options
@options.first_option
@options.no_guess_option
@click.option("--games", type=options.number(1, 10**9), default=1000, metavar="N", help="How many (1000).")
@options.seed_option
@click.option("--jobs", type=options.number(1, 256), metavar="N", help="How many processes (one a core).")
@options.json_option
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
        results = play_games(level, rules, seed, games, jobs or platforms.cores())
        for is_win in streams.progress(results, games, "Playing"):
            played, won = played + 1, won + is_win
    except KeyboardInterrupt:
        interrupted = True
    rate, (low, high) = won / max(played, 1), interval(won, played)
    if as_json:
        data = {"games": played, "won": won, "rate": rate, "low": low, "high": high, "seed": seed}
        report = [json.dumps(data)]
    else:
        report = [
            f"{level} ({rules}), from seed {seed}",
            f"Won {won:,} of {played:,}: {rate:.1%} (95% interval {low:.1%} to {high:.1%})",
        ]
    streams.write_lines(report)
    sys.exit(130 if interrupted else 0)
