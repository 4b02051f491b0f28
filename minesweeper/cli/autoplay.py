"""``msweep autoplay``."""

import json
import sys
from collections.abc import Iterable
from contextlib import closing, nullcontext
from typing import TextIO

import click

from minesweeper.autoplay.report import (
    draw_standings,
    log_data,
    standings_data,
    tell_rate,
    tell_warnings,
)
from minesweeper.autoplay.runner import SOLVER, Boards, Outcome, Plan, count_saved_losses
from minesweeper.autoplay.tournament import Standing, play_tournament
from minesweeper.cli import options, streams
from minesweeper.display.status import describe_rules, option_for
from minesweeper.engine.cells import Cell
from minesweeper.engine.dealing import fresh_seed
from minesweeper.engine.settings import EASY, SEED_DIGITS, Asked, Level, Settings
from minesweeper.files import make_folder, open_log
from minesweeper.formats.layouts import read_layouts
from minesweeper.platforms import consoles, paths, processes
from minesweeper.text import quote, show_name
from minesweeper.words import count

_DEFAULT_GAMES = 1000
# A log may replace only a file that starts like this, as every log does.
_LOG_START = '{"bot": '
_INTERRUPTED = 130


def _command(value: object) -> str:
    """Check the value of ``--bot``, and return it. It must split into at least one word."""
    command = str(value)
    try:
        words = paths.split_command(command)
    except ValueError:
        raise click.BadParameter(f"{quote(command)} has a quote that is never closed") from None
    if not words:
        raise click.BadParameter("it is empty; give a command, such as 'python bot.py'")
    return command


@click.command(short_help="Let the solver or your bots play, and report win rates.")
@click.option(
    "--bot",
    "bots",
    type=_command,
    multiple=True,
    metavar="CMD",
    help="A bot, or 'solver'. May be repeated.",
)
@options.level_options
@options.dealing_options
@options.seed_option
@click.option("--board", "board_file", metavar="FILE", help="Play each board of a file instead.")
@options.mine_symbol_option
@options.cell_option("--at", "The first move. The default is the board's start, or the solver's.")
@click.option(
    "--games", type=click.IntRange(1, 10**9), metavar="N", help="How many (1000, or all of a file)."
)
@click.option(
    "--timeout", type=options.seconds, default=10, metavar="SECONDS", help="For a bot's move (10)."
)
@click.option(
    "--jobs", type=click.IntRange(1, 256), metavar="N", help="How many processes (one a core)."
)
@click.option("--log", "log_file", metavar="FILE", help="Write a JSON line for each game.")
@click.option(
    "--save-losses",
    "losses_folder",
    metavar="DIR",
    help="Write a save of each game that is not won.",
)
@options.json_option
def autoplay(
    bots: tuple[str, ...],
    level: Level | None,
    dealing: Asked,
    seed: int | None,
    board_file: str | None,
    mine_symbol: str | None,
    at: Cell | None,
    games: int | None,
    timeout: float,
    jobs: int | None,
    log_file: str | None,
    losses_folder: str | None,
    as_json: bool,
) -> None:
    """Play the same boards with each bot, or with the built-in solver, and report win rates.

    A bot reads the replies of 'play --json --no-assist', and writes commands.
    It runs with your permissions. Ctrl-C reports the games so far.

    \b
    msweep autoplay --hard --first safe --games 1000 --seed 1
    msweep autoplay --bot 'python mine.py' --bot 'node yours.js'
    """
    # Check the options.
    options.check_board_given(board_file, {"--mine-symbol": mine_symbol})
    _refuse_dealing_with_file(board_file, level, seed, dealing)
    if timeout == 0:
        raise click.UsageError("--timeout must be more than 0")

    # Choose the boards. A win is by clearing, or a bot could try flags until they were right.
    if board_file is None:
        if seed is None:
            seed = fresh_seed(SEED_DIGITS)
        settings = Settings(level or EASY, seed, win="clear", **dealing)
        boards = Boards(settings, first_cell=at)
        game_count = games or _DEFAULT_GAMES
        title = f"{settings.level} ({describe_rules(settings)}), from seed {seed}"
    else:
        with streams.working():
            from_file = read_layouts(board_file, mine_symbol)[:games]
        # Each board's own level will take the place of EASY.
        boards = Boards(Settings(EASY, win="clear"), from_file, first_cell=at)
        game_count = len(from_file)
        title = f"{count(game_count, 'board')} of {show_name(board_file)}"
    boards.check_first_cell()

    # Play them.
    if losses_folder is not None:
        _prepare_losses_folder(losses_folder)
    players = bots or (SOLVER,)
    plan = Plan(
        boards, players, timeout, is_logged=log_file is not None, losses_folder=losses_folder
    )
    standings = [Standing(name) for name in players]
    finished = _play(plan, standings, game_count, jobs or processes.cores(), log_file)

    # Report the results.
    if as_json:
        streams.write_lines([json.dumps(data) for data in standings_data(standings, seed)])
    elif bots:
        streams.write_lines([title, *draw_standings(standings)])
    else:
        streams.write_lines([title, tell_rate(standings[0])])
    if not finished:
        sys.exit(_INTERRUPTED)
    if all(standing.is_dropped for standing in standings):
        streams.warn("Error: every bot was dropped, so none is left to play")
        sys.exit(1)


def _refuse_dealing_with_file(
    board_file: str | None, level: Level | None, seed: int | None, dealing: Asked
) -> None:
    """Refuse each option on how to deal boards, if the boards come from a file."""
    options.at_most_one({"a level": level, "--board": board_file})
    options.at_most_one({"--seed": seed, "--board": board_file})
    for name, value in dealing.items():
        options.at_most_one({option_for(name, value): True, "--board": board_file})


def _play(
    plan: Plan, standings: list[Standing], game_count: int, jobs: int, log_file: str | None
) -> bool:
    """Play the games in ``jobs`` processes, and update the standings and the log, if there is one.

    Returns False if Ctrl-C cut the games short.
    """
    consoles.exit_on_hang_up()
    tournament = play_tournament(plan, standings, game_count, jobs)
    log_context = nullcontext() if log_file is None else open_log(log_file, _LOG_START)
    try:
        with log_context as log, closing(tournament):
            return _follow(streams.progress(tournament, game_count, "Playing"), standings, log)
    finally:
        # Warn about the bots even after an error, which they may have caused.
        for number, standing in enumerate(standings, 1):
            for line in tell_warnings(number, standing, plan.timeout):
                streams.warn(line)


def _prepare_losses_folder(folder: str) -> None:
    """Make the folder, and warn if it already holds saves from an earlier run."""
    make_folder(folder)
    earlier_saves = count_saved_losses(folder)
    if earlier_saves:
        streams.warn(f"{show_name(folder)} holds {count(earlier_saves, 'save')} of an earlier run.")
        streams.warn("  This run's saves will be mixed in. An empty folder would keep them apart.")


def _follow(
    played: Iterable[dict[int, Outcome]], standings: list[Standing], log: TextIO | None
) -> bool:
    """Wait for the games, and log each as it ends. Returns False if Ctrl-C cut them short."""
    try:
        for outcomes in played:
            if log is None:
                continue
            for player, outcome in outcomes.items():
                data = log_data(standings[player].name, outcome)
                print(json.dumps(data), file=log, flush=True)
    except KeyboardInterrupt:
        return False
    return True
