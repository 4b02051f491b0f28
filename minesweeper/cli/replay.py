"""``msweep replay``."""

import time

import click

from minesweeper.cli import streams
from minesweeper.cli.options import delay_option, json_option
from minesweeper.display.status import result_line
from minesweeper.referee.match import Kit
from minesweeper.repl.jsonlines import JsonPresenter
from minesweeper.repl.reply import Presenter, Reply
from minesweeper.repl.session import Options, Session
from minesweeper.repl.text import TextPresenter
from minesweeper.storage.saves import read_save


@click.command()
@click.argument("file")
@delay_option("Wait between moves. The default is 1 at a terminal, else 0.")
@json_option
def replay(file: str, delay: float | None, as_json: bool) -> None:
    """Show a saved game move by move."""
    kit = Kit()
    session = Session(read_save(file, kit), Options(), kit)
    game, screen = session.game, streams.output_screen()
    if delay is None:
        delay = 1.0 if screen.width and not as_json else 0.0
    moves = [step.move for step in game.history]
    game.resume()
    for _ in moves:
        game.undo()

    presenter: Presenter = JsonPresenter(session) if as_json else TextPresenter(session, screen)
    streams.write(presenter.present(Reply.of_board("start"), 0))
    for number, move in enumerate(moves, 1):
        time.sleep(delay)
        if not as_json:
            streams.write(f"Move {number} of {len(moves)}: {move.brief}\n")
        streams.write(presenter.present(Reply.of_step(move.action, game.play(*move)), number))
    if not as_json and not game.over:
        streams.write_lines([result_line(game)])
