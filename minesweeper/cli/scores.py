"""``msweep scores``."""

import json

import click

from minesweeper.cli import streams
from minesweeper.cli.options import json_option
from minesweeper.display.scores import draw_scores, scores_data
from minesweeper.storage.scores import rankings


@click.command()
@json_option
def scores(as_json: bool) -> None:
    """Show the best times, and the games played, won and unfinished."""
    if as_json:
        streams.write_lines([json.dumps(scores_data(rankings()))])
    else:
        streams.write_lines(streams.output_screen().wrap(*draw_scores(rankings())))
