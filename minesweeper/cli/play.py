"""``msweep play``."""

import sys
from typing import TYPE_CHECKING

import click

from minesweeper.cli import options, streams
from minesweeper.cli.run_game import UNFINISHED, OutputOptions, run
from minesweeper.display.rules import RULES, SPOKEN_RULES
from minesweeper.display.status import describe_rules
from minesweeper.engine.cells import Cell
from minesweeper.engine.game import Equipment, Game
from minesweeper.engine.moves import Action, Move
from minesweeper.engine.settings import EASY, LEVEL_WORDS, WIN_RULES, Asked, Level, Settings, Win
from minesweeper.referee.equipment import WITH_CLOCK, WITHOUT_CLOCK
from minesweeper.referee.match import Match, deal_match
from minesweeper.repl.replies import Started
from minesweeper.repl.session import Session, start_notice
from minesweeper.text import quote, show_name

if TYPE_CHECKING:
    from minesweeper.storage.journal import Journal

_PLAYED_AS_DRAWN = "A board from a file is played as drawn; the dealing options apply to 'new'."

# The options of each section of --help. Any other comes under the last.
_HELP_SECTIONS = {
    "Level": ["--easy", "--medium", "--hard", "--rows", "--cols", "--mines"],
    "Kind of board": ["--no-guess", "--logic"],
    "Playing": ["--resume", "--seed", "--at", "--first", "--win", "--speak", "--color"],
    "Files": ["--load", "--board", "--index", "--mine-symbol"],
    "Scripts": ["--json", "--quiet", "--strict", "--exit-code", "--no-assist"],
    "Other": [],
}


class _HelpInSections(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        records = {each.opts[0]: each.get_help_record(ctx) for each in self.get_params(ctx)}
        for title, names in _HELP_SECTIONS.items():
            section = [records.pop(name) for name in names or list(records)]
            with formatter.section(title):
                formatter.write_dl([record for record in section if record], col_max=20)


@click.command(
    cls=_HelpInSections,
    short_help="Play, at a terminal or from a pipe.",
    context_settings={"allow_extra_args": True},
)
@options.level_options
@click.option("--board", "board_file", metavar="FILE", help="Play the layout in a file, as drawn.")
@click.option(
    "--index", type=click.IntRange(min=0), metavar="N", help="Which board of that file, from 0."
)
@options.mine_symbol_option
@click.option("--load", "save_file", metavar="FILE", help="Go on with a saved game.")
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
    board_file: str | None,
    index: int | None,
    mine_symbol: str | None,
    save_file: str | None,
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
    options.at_most_one(
        {"a level": level, "--board": board_file, "--load": save_file, "--resume": resume}
    )
    options.at_most_one({"--at": at, "--load": save_file, "--resume": resume})
    options.at_most_one({"--json": as_json, "--speak": speak})
    options.check_board_given(board_file, {"--index": index, "--mine-symbol": mine_symbol})

    # What the options ask for.
    at_terminal = streams.is_interactive(interactive) and not as_json
    output = OutputOptions(at_terminal, as_json, quiet, speak, strict, exit_code, colour)
    equipment = WITH_CLOCK if at_terminal else WITHOUT_CLOCK
    asked = {**dealing, "win": win} if win else dealing
    rules_for_new_game = dict(asked)
    if no_assist and not win:
        # Under the usual rule, "either", a bot could try flags on the last cells until they won.
        rules_for_new_game["win"] = "clear"
    journal = _prepare_terminal(mention_unfinished=not resume) if at_terminal else None

    # The game: from a board file, a save or the store, or else newly dealt.
    notes: list[str] = []
    if board_file is not None:
        match, notes = _from_board(board_file, index, mine_symbol, rules_for_new_game, equipment)
        if dealing:
            notes.append(_PLAYED_AS_DRAWN)
        if at is None:
            notes += start_notice(match.game)
    elif save_file is not None:
        match = _from_save(save_file, equipment)
    elif resume:
        match, notes = _from_store(journal, equipment)
    else:
        chosen = {"level": level} if level else _unnamed_game(win, output)
        settings = Settings(seed=seed, **{**rules_for_new_game, **chosen})
        # What is chosen from the menu outranks the options, in later games too.
        asked = {name: value for name, value in asked.items() if name not in chosen}
        match = deal_match(settings, equipment, assist=not no_assist)
    # --no-assist also holds for a game that was not dealt here.
    if no_assist:
        match.assist = False
    notes += _own_rules_notice(match.game.settings, asked)

    # The first move, if --at names one, and then the player's lines.
    with streams.working():
        step = match.play([Move(Action.REVEAL, at)]) if at else None
    session = Session(match, asked, seed, journal)
    start_in_file = None if board_file is None else match.game.fixed_start
    sys.exit(run(session, output, Started(notes, start_in_file, step)))


def _refuse_extra_arguments() -> None:
    """Refuse a stray word, as in ``msweep play easy``, and name the option that was meant."""
    stray_words = click.get_current_context().args
    if not stray_words:
        return
    word = stray_words[0]
    if word.lower() in LEVEL_WORDS:
        cure = f"--{word.lower()}"
    else:
        cure = "--board FILE or --load FILE for a file"
    raise click.UsageError(f"{quote(word)} is no option; use {cure}")


def _prepare_terminal(mention_unfinished: bool) -> "Journal":
    """Set up the prompt for a person, and return the journal that will store their games."""
    from minesweeper.repl import terminal
    from minesweeper.storage.journal import Journal

    journal = Journal()
    terminal.prepare()
    if mention_unfinished:
        streams.write_lines(journal.mention_unfinished())
    return journal


def _unnamed_game(win: Win | None, output: OutputOptions) -> Asked:
    """The game when the options name no level: an easy one on a pipe, or else one from a menu.

    If the player leaves the menu, the program exits.
    """
    if not output.terminal:
        return {"level": EASY}
    from minesweeper.repl.menu import choose_game

    # A win by flags needs a mine to flag.
    fewest_mines = 1 if win == "flag" else 0
    chosen = choose_game(fewest_mines, SPOKEN_RULES if output.speak else RULES)
    if chosen is None:
        sys.exit(UNFINISHED if output.exit_code else 0)
    return chosen


def _from_board(
    name: str, index: int | None, mine_symbol: str | None, rules: Asked, equipment: Equipment
) -> tuple[Match, list[str]]:
    """A match on a board of a file, and any notices."""
    from minesweeper.formats.layouts import pick, read_layouts

    with streams.working():
        boards = read_layouts(name, mine_symbol)
        deal = pick(boards, index or 0, name)
        game = Game.from_settings(Settings(deal.layout.level, **rules), equipment, deal)
    notices = []
    if index is None and len(boards) > 1:
        several = f"{show_name(name)} has {len(boards):,} boards"
        notices.append(f"{several}; this is the first, and --index N picks another.")
    return Match(game), notices


def _from_save(name: str, equipment: Equipment) -> Match:
    """A match that goes on with the game in a save file."""
    from minesweeper.storage.saves import read_save

    with streams.working():
        return Match(read_save(name, equipment))


def _from_store(journal: "Journal | None", equipment: Equipment) -> tuple[Match, list[str]]:
    """The newest unfinished match, and any notes on it."""
    from minesweeper.storage.journal import Journal

    # A game on a pipe has no journal, since it is not stored, but it may still resume one that was.
    journal = journal or Journal()
    with streams.working():
        return journal.resume(equipment)


def _own_rules_notice(settings: Settings, asked: Asked) -> list[str]:
    """A notice if a game that was begun earlier has other rules than the options ask for."""
    if all(getattr(settings, name) == value for name, value in asked.items()):
        return []
    rules = describe_rules(settings)
    return [f"This game keeps its own rules ({rules}); the options apply to 'new'."]
