"""``msweep play``."""

import sys

import click

from minesweeper.cli import options, streams
from minesweeper.cli.running import UNFINISHED, OutputOptions, run
from minesweeper.display.rules import RULES, SPOKEN_RULES
from minesweeper.display.settings import describe_rules
from minesweeper.engine.cells import Cell
from minesweeper.engine.dealing import Deal
from minesweeper.engine.game import Equipment, Game
from minesweeper.engine.levels import EASY, LEVEL_WORDS, Level
from minesweeper.engine.moves import Action, Move
from minesweeper.engine.settings import WIN_RULES, Asked, Settings, Win
from minesweeper.referee.equipment import WITH_CLOCK, WITHOUT_CLOCK
from minesweeper.referee.match import Match, deal_match
from minesweeper.repl.replies import Started
from minesweeper.repl.session import Session, start_notice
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
@options.dealing_options
@click.option(
    "--win",
    type=click.Choice(WIN_RULES, case_sensitive=False),
    help="Win by opening every safe cell, by flagging every mine, or by either (default).",
)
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
    dealing: Asked,
    win: Win | None,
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
    _refuse_extra_arguments()
    options.at_most_one({"a level": level, "--board": board, "--load": load, "--resume": resume})
    options.at_most_one({"--at": at, "--load": load, "--resume": resume})
    options.at_most_one({"--json": as_json, "--speak": speak})
    options.check_board_given(board, {"--index": index, "--mine-symbol": mine_symbol})

    at_terminal = streams.is_interactive(interactive) and not as_json
    equipment = WITH_CLOCK if at_terminal else WITHOUT_CLOCK
    asked = {**dealing, "win": win} if win else dealing
    # Under the rule "either", a bot could try flags on the last cells until they won.
    rules = {"win": "clear", **asked} if no_assist else asked

    journal = None
    if at_terminal or resume:
        from minesweeper.storage.journal import Journal

        journal = Journal()
    if at_terminal:
        from minesweeper.repl import terminal

        terminal.prepare()
        if journal and not resume:
            streams.write_lines(journal.mention_unfinished())

    notes: list[str] = []
    if board is not None:
        match, notes = _from_board(board, index, mine_symbol, rules, equipment)
        if dealing:
            notes.append(
                "A board from a file is played as drawn; the dealing options apply to 'new'."
            )
        if at is None:
            notes += start_notice(match.game)
    elif load is not None:
        match = _from_save(load, equipment)
    elif journal and resume:
        with streams.working():
            match, notes = journal.resume(equipment)
    else:
        if level is None and at_terminal:
            from minesweeper.repl.menu import choose_level

            level = choose_level(1 if win == "flag" else 0, SPOKEN_RULES if speak else RULES)
            if level is None:
                sys.exit(UNFINISHED if exit_code else 0)
        match = deal_match(Settings(level or EASY, seed, **rules), equipment, assist=not no_assist)
    if no_assist:
        match.assist = False
    notes += _own_rules_notice(match.game.settings, asked)

    with streams.working():
        step = match.play([Move(Action.REVEAL, at)]) if at else None
    start = match.game.deal.start if board is not None and match.game.deal else None
    session = Session(match, asked, seed, journal if at_terminal else None)
    output = OutputOptions(at_terminal, as_json, quiet, speak, strict, exit_code, colour)
    sys.exit(run(session, output, Started(notes, start, step)))


def _refuse_extra_arguments() -> None:
    """Click would refuse ``msweep play easy`` too, but without the cure."""
    for word in click.get_current_context().args:
        if word.lower() in LEVEL_WORDS:
            cure = f"--{word.lower()}"
        else:
            cure = "--board FILE or --load FILE for a file"
        raise click.UsageError(f"{quote(word)} is no option; use {cure}")


def _from_board(
    name: str, index: int | None, mine_symbol: str | None, rules: Asked, equipment: Equipment
) -> tuple[Match, list[str]]:
    """A match on a board of a file, and the notices about that file."""
    from minesweeper.storage.layouts import read_layout

    with streams.working():
        found = read_layout(name, index, mine_symbol)
        deal = Deal(found.layout, found.start, fixed=True)
        game = Game.from_settings(Settings(found.layout.level, **rules), equipment, deal)
    return Match(game), list(found.notices)


def _from_save(name: str, equipment: Equipment) -> Match:
    from minesweeper.storage.saves import read_save

    with streams.working():
        return Match(read_save(name, equipment))


def _own_rules_notice(settings: Settings, asked: Asked) -> list[str]:
    """A notice if a game that was begun earlier has other rules than the options ask for."""
    if all(getattr(settings, name) == value for name, value in asked.items()):
        return []
    rules = describe_rules(settings)
    return [f"This game keeps its own rules ({rules}); the options apply to 'new'."]
