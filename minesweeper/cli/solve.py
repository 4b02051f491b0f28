"""``msweep solve``."""

import io
import json
import sys

import click

from minesweeper.cli import options, streams
from minesweeper.display.odds import draw_odds
from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.position import Position
from minesweeper.engine.settings import MAX_SIDE
from minesweeper.engine.symbols import CLOSED
from minesweeper.files import MAX_FILE, file_error, read_all, reading
from minesweeper.formats.positions import (
    CLOSED_SYMBOL_ADVICE,
    PositionFile,
    parse_json_line,
    parse_position,
)
from minesweeper.platforms import consoles
from minesweeper.repl.piped_lines import read_lines
from minesweeper.repl.presenters.jsonlines import error_data, hint_data, odds_data
from minesweeper.solver.findings import Findings, analysis_of
from minesweeper.solver.hints import advise
from minesweeper.text import decode

_BYTES_TO_PEEK = 64


@click.command(short_help="Give a hint and the odds for any position.")
@click.argument("file")
@click.option(
    "--mines", type=click.IntRange(0, MAX_SIDE**2), metavar="N", help="The total, flagged ones too."
)
@click.option(
    "--closed-symbol", type=options.symbol, metavar="CHAR", help="What a closed cell is in FILE."
)
@options.json_option
def solve(file: str, mines: int | None, closed_symbol: str | None, as_json: bool) -> None:
    """Give a hint and the odds for the position in FILE ('-' is standard input).

    Write # for a closed cell and . or a digit for an open one, or paste a board
    from 'play'. With its status line, or under a line ROWS COLS MINES, it needs
    no --mines. JSON lines with 'board' and 'mines' are answered one by one.

    \b
    printf '1##\\n1##\\n' | msweep solve - --mines 2
    """
    is_stdin = file == "-"
    name = "standard input" if is_stdin else file
    is_typed = is_stdin and sys.stdin is not None and sys.stdin.isatty()
    if is_typed:
        streams.warn(f"Type or paste the rows, then press {consoles.END_OF_INPUT}.")

    source = streams.piped_input() if is_stdin else reading(file)
    with source:
        # At a terminal, a peek would use up the key that ends the input.
        if not is_typed and _starts_with_json_object(source):
            all_answered = _answer_json_lines(source, name, mines, closed_symbol, as_json)
            sys.exit(0 if all_answered else 1)
        text = decode(read_all(source, name))

    with streams.working():
        found = parse_position(click.unstyle(text), name, closed_symbol)
    _answer_file(found, mines, as_json)


def _starts_with_json_object(source: io.BufferedReader) -> bool:
    """Whether the input's first character, after any spaces, is ``{``. Nothing is consumed."""
    # A peek may give more bytes than it was asked for.
    start = source.peek(_BYTES_TO_PEEK)[:_BYTES_TO_PEEK]
    return decode(start).lstrip().startswith("{")


def _answer_file(found: PositionFile, mines: int | None, as_json: bool) -> None:
    """Answer a file's one position. ``mines``, if given, overrides the total in the file."""
    if found.is_finished:
        streams.warn("This is a finished game, drawn uncovered: its safe cells all count as open.")
    if mines is None:
        mines = found.mines
    if mines is None:
        cause = "no status line, or header that fits the rows, gives the mine total"
        raise click.UsageError(f"{cause}; add --mines N")

    try:
        _answer(Position(found.lines, mines), as_json)
    except MinesweeperError as error:
        has_closed_cell = any(CLOSED in line for line in found.lines)
        if has_closed_cell:
            raise
        # The file probably has another symbol for a closed cell.
        message = f"{error}. It has no closed cell: {CLOSED_SYMBOL_ADVICE}"
        raise MinesweeperError(error.code, message) from None


def _answer_json_lines(
    source: io.BufferedReader,
    name: str,
    mines: int | None,
    closed_symbol: str | None,
    as_json: bool,
) -> bool:
    """Answer or refuse each line as it arrives. Returns whether every line was answered.

    ``name`` is what messages call the source.
    """
    all_answered = True
    for number, line in enumerate(read_lines(source, MAX_FILE), start=1):
        try:
            # A line that could not be read comes as an error, and is refused like any other.
            if isinstance(line, MinesweeperError):
                raise line
            if line.strip():
                _answer(parse_json_line(line, mines, closed_symbol), as_json)
        except MinesweeperError as error:
            all_answered = False
            if as_json:
                streams.write_lines([json.dumps(error_data(error))])
            else:
                streams.warn(str(file_error(name, str(error), number)))
    return all_answered


def _answer(position: Position, as_json: bool) -> None:
    """Work out the odds and a hint for a position, and write them."""
    with streams.working():
        findings = Findings(position)
        analysis = analysis_of(findings)
        advice = None if findings.only_mines_are_closed else advise(findings)

    if as_json:
        data = hint_data(advice) | odds_data(analysis, position.rows, position.cols)
        streams.write_lines([json.dumps(data)])
        return
    screen = streams.output_screen()
    words = advice.hint.why if advice else "Every safe cell is open."
    sentences = words.replace(". ", ".\n").splitlines()
    why = screen.wrap(*sentences)
    centre = advice.hint.cell if advice else (0, 0)
    board = draw_odds(position, analysis, screen, centre, reserved_lines=len(why))
    streams.write_lines(board + why)
