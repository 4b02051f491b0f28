"""``msweep replay``."""

import click

from minesweeper.cli import options, streams
from minesweeper.display.move_notes import describe_step, notes_on
from minesweeper.display.status import result_line
from minesweeper.engine.game import Game
from minesweeper.referee.equipment import WITHOUT_CLOCK
from minesweeper.referee.match import Match
from minesweeper.repl.presenters.jsonlines import JsonPresenter
from minesweeper.repl.presenters.text import TextPresenter
from minesweeper.repl.replies import Moved, Presenter, Started
from minesweeper.repl.session import Session
from minesweeper.repl.stepper import play_through, step_through
from minesweeper.storage.saves import read_save


@click.command()
@click.argument("file")
@options.delay_option("Play by itself, at this pace.")
@options.interactive_option
@options.json_option
def replay(file: str, delay: float | None, interactive: bool | None, as_json: bool) -> None:
    """Show a saved game: a move for each Enter at a terminal, or else all of it."""
    with streams.working():
        game = read_save(file, WITHOUT_CLOCK)
    # The game may have been saved while paused, and a paused game refuses to undo its moves.
    game.resume()
    last = len(game.history)
    presenter = _presenter(Session(Match(game)), interactive, as_json)

    def show(number: int) -> None:
        """Show the game as it stood after this number of moves."""
        _wind_to(game, number)
        if number == 0:
            streams.write(presenter.present(Started(), 0))
            return
        step = game.history[-1]
        if not as_json:
            streams.write(f"Move {number} of {last}: {describe_step(step)}\n")
        streams.write(presenter.present(Moved(step, notes_on(game, step)), number))

    waits_for_keys = streams.is_interactive(interactive) and delay is None and not as_json
    if waits_for_keys:
        step_through(show, last, streams.ask, jumps={})
    else:
        play_through(show, last, delay or 0)

    # A finished game's last board came with its result. An unfinished game's is told here.
    reached_the_end = len(game.history) == last
    if reached_the_end and not game.over and not as_json:
        streams.write_lines([result_line(game)])


def _presenter(session: Session, interactive: bool | None, as_json: bool) -> Presenter:
    """The presenter for a replay: JSON, or text that leaves a line for the move's number."""
    if as_json:
        return JsonPresenter(session)
    screen = streams.output_screen(interactive)
    if screen.height is not None:
        # The number of the move takes a line above the board.
        screen = screen._replace(height=screen.height - 1)
    return TextPresenter(session, screen)


def _wind_to(game: Game, step_count: int) -> None:
    """Undo or redo until the game's history has ``step_count`` steps."""
    while len(game.history) > step_count:
        game.undo()
    while len(game.history) < step_count:
        game.redo()
