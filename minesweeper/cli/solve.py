"""``msweep solve``."""

import json
import sys

import click

from minesweeper.cli import streams
from minesweeper.cli.options import json_option, number, symbol
from minesweeper.display.odds import draw_odds
from minesweeper.engine import MAX_SIDE, MinesweeperError, Position
from minesweeper.repl.presenters.jsonlines import hint_data, odds_data
from minesweeper.solver.analysis import summarise, work_out
from minesweeper.solver.hints import advise
from minesweeper.storage.files import read_text
from minesweeper.storage.positions import IF_SYMBOL, parse_position


@click.command(short_help="Give a hint and the odds for any position.")
@click.argument("file")
@click.option("--mines", type=number(0, MAX_SIDE**2), metavar="N", help="The mine total, flagged ones too.")
@click.option("--closed-symbol", type=symbol, metavar="CHAR", help="What a closed cell is in the file.")
@json_option
def solve(file: str, mines: int | None, closed_symbol: str | None, as_json: bool) -> None:
    """Give a hint and the odds for the position in FILE ('-' is standard input).

    Write # for a closed cell and . or a digit for an open one, or paste a board
    from 'play'; with its status line, that needs no --mines.

    \b
    printf '1##\\n1##\\n' | msweep solve - --mines 2
    """
    if file == "-" and sys.stdin and sys.stdin.isatty():
        streams.warn("Type or paste the rows, then press Ctrl-D.")
    name = "standard input" if file == "-" else file
    lines, stated, notices = parse_position(read_text(name, 0 if file == "-" else None), name, closed_symbol)
    mines = stated if mines is None else mines
    if mines is None:
        raise click.UsageError("the position has no status line to give its mine total; add --mines N")
    for notice in notices:
        streams.warn(notice)

    position = Position(lines, mines)
    try:
        studied = work_out(position)
    except MinesweeperError as error:
        if "#" in str(position):
            raise
        raise MinesweeperError(error.code, f"{error}. It has no closed cell: {IF_SYMBOL}") from None
    analysis = summarise(*studied)
    hint = advise(position, *studied) if len(analysis.mines) < len(analysis.odds) else None
    if as_json:
        streams.write_lines([json.dumps(hint_data(hint) | odds_data(analysis, position.rows, position.cols))])
    else:
        screen = streams.output_screen()
        why = screen.wrap(hint.why if hint else "Every safe cell is open.")
        streams.write_lines(
            draw_odds(position, analysis, screen, hint.cell if hint else (0, 0), len(why)) + why
        )
