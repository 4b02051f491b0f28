"""``msweep solve``."""

import io
import json
import sys

import click

from minesweeper import platforms
from minesweeper.cli import options, streams
from minesweeper.display.odds import draw_odds
from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.levels import MAX_SIDE
from minesweeper.engine.position import Position
from minesweeper.repl.lines import read_lines
from minesweeper.repl.presenters.jsonlines import error_data, hint_data, odds_data
from minesweeper.solver.analysis import summarise, work_out
from minesweeper.solver.hints import advise
from minesweeper.storage.files import MAX_FILE, file_error, read_all, reading
from minesweeper.storage.positions import IF_SYMBOL, parse_json_line, parse_position
from minesweeper.text import decode


@click.command(short_help="Give a hint and the odds for any position.")
@click.argument("file")
@click.option(
    "--mines", type=options.number(0, MAX_SIDE**2), metavar="N", help="The total, flagged ones too."
)
@click.option(
    "--closed-symbol", type=options.symbol, metavar="CHAR", help="What a closed cell is in FILE."
)
@options.json_option
def solve(file: str, mines: int | None, closed_symbol: str | None, as_json: bool) -> None:
    """Give a hint and the odds for the position in FILE ('-' is standard input).

    Write # for a closed cell and . or a digit for an open one, or paste a board
    from 'play'; with its status line, that needs no --mines. JSON lines with
    'board' and 'mines' are answered one by one.

    \b
    printf '1##\\n1##\\n' | msweep solve - --mines 2
    """
    name = "standard input" if file == "-" else file
    typed = file == "-" and bool(sys.stdin and sys.stdin.isatty())
    if typed:
        streams.warn(f"Type or paste the rows, then press {platforms.END_OF_INPUT}.")
    with streams.piped_input() if file == "-" else reading(file) as source:
        if not typed and decode(source.peek(64)[:64]).lstrip().startswith("{"):
            sys.exit(0 if _answer_each(source, name, mines, as_json) else 1)
        text = decode(read_all(source, name))
    with streams.working():
        lines, stated, notices = parse_position(text, name, closed_symbol)
    mines = stated if mines is None else mines
    if mines is None:
        raise click.UsageError(
            "the position has no status line to give its mine total; add --mines N"
        )
    for notice in notices:
        streams.warn(notice)
    try:
        _answer(Position(lines, mines), as_json)
    except MinesweeperError as error:
        if "#" in "".join(lines):
            raise
        raise MinesweeperError(error.code, f"{error}. It has no closed cell: {IF_SYMBOL}") from None


def _answer_each(source: io.BufferedReader, name: str, mines: int | None, as_json: bool) -> bool:
    """Each line is answered as it arrives, a bad one with its refusal. Returns whether all were positions."""
    all_answered = True
    for number, line in enumerate(read_lines(source, MAX_FILE), 1):
        try:
            if isinstance(line, MinesweeperError):
                raise line
            if line.strip():
                _answer(parse_json_line(line, mines), as_json)
        except MinesweeperError as error:
            all_answered = False
            if as_json:
                streams.write_lines([json.dumps(error_data(error))])
            else:
                streams.warn(str(file_error(name, str(error), number)))
    return all_answered


def _answer(position: Position, as_json: bool) -> None:
    with streams.working():
        knowledge, chances = work_out(position)
        analysis = summarise(knowledge, chances)
        hint = (
            advise(position, knowledge, chances)
            if len(analysis.mines) < len(analysis.odds)
            else None
        )
    if as_json:
        streams.write_lines(
            [json.dumps(hint_data(hint) | odds_data(analysis, position.rows, position.cols))]
        )
    else:
        screen = streams.output_screen()
        why = screen.wrap(hint.why if hint else "Every safe cell is open.")
        streams.write_lines(
            draw_odds(position, analysis, screen, hint.cell if hint else (0, 0), len(why)) + why
        )
