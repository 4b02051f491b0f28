"""``msweep replay``."""

import time

import click

from minesweeper.cli import streams
from minesweeper.cli.options import delay_option, json_option
from minesweeper.display.status import result_line
from minesweeper.referee.match import Equipment
from minesweeper.repl.handlers.playing import notes_of
from minesweeper.repl.presenters.jsonlines import JsonPresenter
from minesweeper.repl.presenters.text import TextPresenter
from minesweeper.repl.replies import Moved, Presenter, Started
from minesweeper.repl.session import Options, Session
from minesweeper.storage.saves import read_save


@click.command()
@click.argument("file")
@delay_option("Wait between moves. The default is 1 at a terminal, else 0.")
@json_option
def replay(file: str, delay: float | None, as_json: bool) -> None:
    """Show a saved game move by move."""
    equipment = Equipment()
    session = Session(read_save(file, equipment), Options(), equipment)
    game, screen = session.game, streams.output_screen()
    if delay is None:
        delay = 1.0 if screen.width and not as_json else 0.0
    steps = list(game.history)
    game.resume()
    for _ in steps:
        game.undo()

    presenter: Presenter = JsonPresenter(session) if as_json else TextPresenter(session, screen)
    streams.write(presenter.present(Started(), 0))
    for number, step in enumerate(steps, 1):
        time.sleep(delay)
        if not as_json:
            streams.write(f"Move {number} of {len(steps)}: {step.brief}\n")
        streams.write(presenter.present(Moved(game.play(step.moves), notes_of(step)), number))
    if not as_json and not game.over:
        streams.write_lines([result_line(game)])
