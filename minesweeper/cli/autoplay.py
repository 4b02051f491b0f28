"""``msweep autoplay``."""

import json
import sys
from collections.abc import Iterable
from contextlib import closing, nullcontext
from typing import TextIO

import click

from minesweeper import platforms
from minesweeper.autoplay.standings import FORFEITS, Standing, add_board
from minesweeper.autoplay.tables import draw_standings, standings_data, tell_rate
from minesweeper.autoplay.tournament import SOLVER, Boards, Outcome, Tournament
from minesweeper.autoplay.workers import results_of
from minesweeper.cli import options, streams
from minesweeper.display.settings import describe_rules, option_for
from minesweeper.engine.cells import Cell
from minesweeper.engine.dealing import fresh_seed
from minesweeper.engine.levels import EASY, Level
from minesweeper.engine.settings import SEED_DIGITS, Asked, Settings
from minesweeper.storage.files import make_folder, open_log
from minesweeper.storage.layouts import read_all_layouts
from minesweeper.text import quote, show_name
from minesweeper.words import count

_LAST_LINES = 5


def _command(value: object) -> str:
    try:
        if platforms.split_command(str(value)):
            return str(value)
    except ValueError:
        raise click.BadParameter(f"{quote(str(value))} has a quote that is never closed") from None
    raise click.BadParameter("it is empty; give a command, such as 'python bot.py'")


@click.command(short_help="Let the solver or your bots play, and report win rates.")
@click.option(
    "--bot", "bots", type=_command, multiple=True, metavar="CMD", help="A bot. May be repeated."
)
@options.level_options
@options.dealing_options
@options.seed_option
@click.option("--board", metavar="FILE", help="Play each board of a file instead.")
@options.mine_symbol_option
@options.cell_option("--at", "The first move. The default is the board's start, or the solver's.")
@click.option(
    "--games", type=options.number(1, 10**9), metavar="N", help="How many (1000, or all of a file)."
)
@click.option(
    "--timeout", type=options.seconds, default=10, metavar="SECONDS", help="For a bot's move (10)."
)
@click.option(
    "--jobs", type=options.number(1, 256), metavar="N", help="How many processes (one a core)."
)
@click.option("--log", metavar="FILE", help="Write a JSON line for each game.")
@click.option(
    "--save-losses", "losses", metavar="DIR", help="Write a save of each game that is not won."
)
@options.json_option
def autoplay(
    bots: tuple[str, ...],
    level: Level | None,
    dealing: Asked,
    seed: int | None,
    board: str | None,
    mine_symbol: str | None,
    at: Cell | None,
    games: int | None,
    timeout: float,
    jobs: int | None,
    log: str | None,
    losses: str | None,
    as_json: bool,
) -> None:
    """Play the same boards with each bot, or with the built-in solver, and report win rates.

    A bot reads the replies of 'play --json --no-assist', and writes commands.
    It runs with your permissions. Ctrl-C reports the games so far.

    \b
    msweep autoplay --hard --first safe --games 1000 --seed 1
    msweep autoplay --bot 'python mine.py' --bot 'node yours.js'
    """
    options.check_board_given(board, {"--mine-symbol": mine_symbol})
    for name, value in {
        "a level": level,
        "--seed": seed,
        **{option_for(name, value): True for name, value in dealing.items()},
    }.items():
        options.at_most_one({name: value, "--board": board})
    if not timeout:
        raise click.UsageError("--timeout must be more than 0")
    if board is None and seed is None:
        seed = fresh_seed(SEED_DIGITS)
    boards = Boards(Settings(level or EASY, seed, win="clear", **dealing), first_cell=at)
    if board is None:
        games = games or 1000
        title = f"{boards.settings.level} ({describe_rules(boards.settings)}), from seed {seed}"
    else:
        boards = _with_file(boards, board, mine_symbol, games)
        games, title = (
            len(boards.from_file),
            f"{count(len(boards.from_file), 'board')} of {show_name(board)}",
        )
    boards.check()
    if losses is not None:
        make_folder(losses)

    platforms.exit_on_hang_up()
    standings = [Standing(name) for name in bots or [SOLVER]]
    played = results_of(
        Tournament(boards, bots, timeout, log is not None, losses), games, jobs or platforms.cores()
    )
    with nullcontext() if log is None else open_log(log, '{"bot": ') as log_file, closing(played):
        finished = _follow(streams.progress(played, games, "Playing"), standings, log_file)
    if as_json:
        streams.write_lines([json.dumps(data) for data in standings_data(standings, seed)])
    else:
        streams.write_lines(
            [title, *(draw_standings(standings) if bots else [tell_rate(standings[0])])]
        )
    sys.exit(0 if finished else 130)


def _with_file(boards: Boards, name: str, mine_symbol: str | None, most: int | None) -> Boards:
    with streams.working():
        found = read_all_layouts(name, mine_symbol)[:most]
    for notice in list(dict.fromkeys(notice for board in found for notice in board.notices))[
        :_LAST_LINES
    ]:
        streams.warn(notice)
    return boards._replace(from_file=found)


def _follow(played: Iterable[list[Outcome]], standings: list[Standing], log: TextIO | None) -> bool:
    """Take in the games as they end. Returns False if Ctrl-C cut them short."""
    forfeits: list[str] = []
    try:
        for number, outcomes in enumerate(played):
            for place, (outcome, standing) in enumerate(zip(outcomes, standings, strict=True), 1):
                if outcome.result in FORFEITS and not standing.results[outcome.result]:
                    forfeits += _tell_forfeit(place, number, outcome)
                if log:
                    data = {
                        name: value
                        for name, value in outcome._asdict().items()
                        if name != "last_words"
                    }
                    print(json.dumps(data | {"game": number}), file=log, flush=True)
            add_board(standings, [outcome.result for outcome in outcomes])
    except KeyboardInterrupt:
        return False
    finally:
        for line in forfeits:
            streams.warn(line)
    return True


def _tell_forfeit(place: int, number: int, outcome: Outcome) -> list[str]:
    if outcome.result == "timeout":
        return [
            f"Bot {place} first timed out in game {number}. Does it flush each line that it writes?"
        ]
    if outcome.result == "stalled":
        return [
            f"Bot {place} first stalled in game {number}.",
            f"  Its line {quote(outcome.last_words)} changed nothing.",
            "  It must write one command for each reply, and anything else to stderr.",
        ]
    lines = [
        f"  {show_name(line.expandtabs()[:200])}"
        for line in outcome.last_words.splitlines()[-_LAST_LINES:]
    ]
    said = "The end of its stderr:" if lines else "It wrote nothing to stderr."
    return [f"Bot {place} first crashed in game {number}. {said}", *lines]
