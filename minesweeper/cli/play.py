"""``msweep play``."""

import sys
import time

import click

from minesweeper.cli import options, streams
from minesweeper.cli.running import UNFINISHED, OutputOptions, run
from minesweeper.engine.cells import Cell
from minesweeper.engine.levels import EASY, LEVEL_WORDS, Level
from minesweeper.engine.moves import Action, Move
from minesweeper.engine.settings import WIN_RULES, First, Win
from minesweeper.referee.match import Equipment, Match
from minesweeper.repl.replies import Started
from minesweeper.repl.session import Options, Session, deal_match, fixed_match, start_notice
from minesweeper.text import quote


@click.command(
    short_help="Play, at a terminal or from a pipe.", context_settings={"allow_extra_args": True}
)
@options.level_options
@click.option("--board", metavar="FILE", help="Play the layout in a file, as drawn.")
@click.option(
    "--index", type=options.number(0, 10**9), metavar="N", help="Which board of that file, from 0."
)
@options.mine_symbol_option
@click.option("--load", metavar="FILE", help="Go on with a saved game.")
@click.option("--resume", is_flag=True, help="Go on with the newest unfinished game.")
@options.seed_option
@options.cell_option("--at", "Make this first move.")
@options.first_option
@click.option(
    "--win",
    type=click.Choice(WIN_RULES, case_sensitive=False),
    help="Win by opening every safe cell, by flagging every mine, or by either (default).",
)
@options.no_guess_option
@click.option(
    "--no-assist", is_flag=True, help="One game, with no hints, undo or saves: for grading."
)
@options.json_option
@click.option("--quiet", is_flag=True, help="Print only the last board and the result.")
@click.option("--speak", is_flag=True, help="Sentences in place of boards, for screen readers.")
@click.option("--strict", is_flag=True, help="Exit with 5 at the first refused line.")
@click.option("--exit-code", is_flag=True, help="Exit with 0 if won, 3 if lost, 4 if unfinished.")
@options.interactive_option
@click.option("--color/--no-color", "colour", default=None, help="Turn colour on or off.")
def play(
    level: Level | None,
    board: str | None,
    index: int | None,
    mine_symbol: str | None,
    load: str | None,
    resume: bool,
    seed: int | None,
    at: Cell | None,
    first: First | None,
    win: Win | None,
    no_guess: bool,
    no_assist: bool,
    as_json: bool,
    quiet: bool,
    speak: bool,
    strict: bool,
    exit_code: bool,
    interactive: bool | None,
    colour: bool | None,
) -> None:
    """Play Minesweeper. Type 'r 3 4' to reveal, 'f 3 4' to flag, or 'help'.

    \b
    msweep play --easy
    echo 'r 4 4' | msweep play --easy --seed 7 --json
    """
    if extra := click.get_current_context().args:
        word = extra[0]
        cure = (
            f"--{word.lower()}"
            if word.lower() in LEVEL_WORDS
            else "--board FILE or --load FILE for a file"
        )
        raise click.UsageError(f"{quote(word)} is no option; use {cure}")
    options.at_most_one({"a level": level, "--board": board, "--load": load, "--resume": resume})
    options.at_most_one({"--at": at, "--load": load, "--resume": resume})
    options.at_most_one({"--json": as_json, "--speak": speak})
    options.check_board_given(board, {"--index": index, "--mine-symbol": mine_symbol})
    output = OutputOptions(
        streams.is_interactive(interactive) and not as_json,
        as_json,
        quiet,
        speak,
        strict,
        exit_code,
        colour,
    )
    asked = Options(seed, first, win, no_guess, assist=not no_assist)
    equipment = Equipment(time.monotonic) if output.terminal else Equipment()
    notes: list[str] = []

    journal = None
    if output.terminal or resume:
        from minesweeper.storage.journal import Journal

        journal = Journal()
    if output.terminal:
        from minesweeper.repl import terminal

        terminal.prepare()
        if journal and not resume:
            streams.write_lines(journal.mention_unfinished())

    if board is not None:
        with streams.working():
            match, notes = _from_board(board, index, mine_symbol, asked, equipment)
    elif load is not None:
        from minesweeper.storage.saves import read_save

        with streams.working():
            match = read_save(load, equipment)
    elif journal and resume:
        with streams.working():
            match, notes = journal.resume(equipment)
    else:
        level = level or (
            terminal.choose_level(fewest_mines=int(win == "flag")) if output.terminal else EASY
        )
        if level is None:
            sys.exit(UNFINISHED if exit_code else 0)
        match = deal_match(level, asked, equipment)
    if asked.rules(match.rules) != match.rules:
        notes.append(f"This game keeps its own rules ({match.rules}); the options apply to 'new'.")
    with streams.working():
        step = match.play([Move(Action.REVEAL, at)]) if at else None
    opening = Started(
        (*notes, *(start_notice(match) if board else ())), match.game.start if board else None, step
    )
    sys.exit(
        run(Session(match, asked, equipment, journal if output.terminal else None), output, opening)
    )


def _from_board(
    name: str, index: int | None, mine_symbol: str | None, asked: Options, equipment: Equipment
) -> tuple[Match, list[str]]:
    from minesweeper.storage.layouts import read_layout

    layout, start, notices = read_layout(name, index, mine_symbol)
    match = fixed_match(layout, asked, equipment, start)
    if asked.first or asked.no_guess:
        notices.append(
            "A board from a file is played as drawn; the dealing options apply to 'new'."
        )
    return match, notices
