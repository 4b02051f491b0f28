"""``msweep generate``."""

from collections.abc import Iterable

import click

from minesweeper.cli import options, streams
from minesweeper.engine.cells import Cell, check_cell
from minesweeper.engine.dealing import fresh_seed, seed_after
from minesweeper.engine.settings import EASY, Asked, Level, Settings
from minesweeper.formats.layouts import format_layout
from minesweeper.referee.equipment import deal_by_kind


@click.command(short_help="Write boards that 'play --board' reads.")
@options.level_options
@options.seed_option
@options.dealing_options
@options.cell_option("--at", "The first cell. The default is the centre.")
@click.option(
    "--count",
    type=click.IntRange(1, 10**9),
    default=1,
    metavar="N",
    help="How many, from seeds that count up.",
)
def generate(
    level: Level | None, seed: int | None, dealing: Asked, at: Cell | None, count: int
) -> None:
    """Write the boards that 'play' deals from the same seed and first cell.

    \b
    msweep generate --hard --seed 1 --count 10 > boards.txt
    """
    level = level or EASY
    first_cell = check_cell(level.rows, level.cols, *(at or level.centre))
    if seed is None:
        seed = fresh_seed()
        streams.warn(f"From seed {seed}.")

    offsets: Iterable[int] = range(count)
    # At a terminal the boards themselves show the progress.
    if not streams.output_screen().is_terminal:
        offsets = streams.progress(offsets, count, "Dealing")
    for offset in offsets:
        settings = Settings(level, seed_after(seed, offset), **dealing)
        with streams.working():
            layout = deal_by_kind(settings, first_cell)
        streams.write(format_layout(layout, first_cell))
