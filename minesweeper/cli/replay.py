"""``msweep replay``."""

import click

from minesweeper.cli import streams
from minesweeper.cli.options import delay_option, interactive_option, json_option
from minesweeper.display.status import result_line
from minesweeper.referee.match import Equipment
from minesweeper.repl.handlers.playing import notes_of
from minesweeper.repl.presenters.jsonlines import JsonPresenter
from minesweeper.repl.presenters.text import TextPresenter
from minesweeper.repl.replies import Moved, Presenter, Started
from minesweeper.repl.session import Options, Session
from minesweeper.repl.stepper import play_through, step_through
from minesweeper.storage.saves import read_save


@click.command()
@click.argument("file")
@delay_option("Play by itself, at this pace.")
@interactive_option
@json_option
def replay(file: str, delay: float | None, interactive: bool | None, as_json: bool) -> None:
    """Show a saved game: a move for each Enter at a terminal, or else all of it."""
    with streams.working():
        session = Session(read_save(file, Equipment()), Options(), Equipment())
    game, screen = session.game, streams.output_screen(interactive)
    last = len(game.history)
    game.resume()
    under_title = screen._replace(height=screen.height and screen.height - 1)
    presenter: Presenter = (
        JsonPresenter(session) if as_json else TextPresenter(session, under_title)
    )

    def show(number: int) -> None:
        while len(game.history) != number:
            (game.undo if len(game.history) > number else game.redo)()
        if not number:
            streams.write(presenter.present(Started(), 0))
            return
        step = game.history[-1]
        if not as_json:
            streams.write(f"Move {number} of {last}: {step.brief}\n")
        streams.write(presenter.present(Moved(step, notes_of(game, step)), number))

    if streams.is_interactive(interactive) and delay is None and not as_json:
        step_through(show, last, streams.ask, {})
    else:
        play_through(show, last, delay or 0)
    if len(game.history) == last and not (as_json or game.over):
        streams.write_lines([result_line(game)])
