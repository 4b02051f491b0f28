"""``msweep generate``."""

import click

from minesweeper.cli import options, streams
from minesweeper.engine.cells import Cell, check_cell
from minesweeper.engine.dealing import fresh_seed, seed_after
from minesweeper.engine.levels import EASY, Level
from minesweeper.referee.match import dealer_for
from minesweeper.storage.layouts import format_layout


@click.command(short_help="Write boards that 'play --board' reads.")
@options.level_options
@options.seed_option
@options.first_option
@options.cell_option("--at", "The first cell. The default is the centre.")
@options.no_guess_option
@click.option(
    "--count",
    type=options.number(1, 10**9),
    default=1,
    metavar="N",
    help="How many, from seeds that count up.",
)
def generate(
    level: Level | None,
    seed: int | None,
    first: str | None,
    at: Cell | None,
    no_guess: bool,
    count: int,
) -> None:
    """Write the boards that 'play' deals from the same seed and first cell.

    \b
    msweep generate --hard --seed 1 --count 10 > boards.txt
    """
    level = level or EASY
    cell = at or level.centre
    check_cell(level.rows, level.cols, *cell)
    if seed is None:
        seed = fresh_seed()
        streams.warn(f"From seed {seed}.")
    deal = dealer_for(no_guess)
    places = range(count)
    for place in (
        places if streams.output_screen().width else streams.progress(places, count, "Dealing")
    ):
        with streams.working():
            layout = deal(level, seed_after(seed, place), first or "open", cell)
        streams.write(format_layout(layout, cell))
