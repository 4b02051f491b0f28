"""Joins a session to the terminal or the pipes, and runs it to its exit code."""

import gc
from collections.abc import Iterator
from typing import NamedTuple

from minesweeper.cli import streams
from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.game import LOST, WON
from minesweeper.repl.lines import read_lines
from minesweeper.repl.loop import converse
from minesweeper.repl.reply import Presenter, Reply
from minesweeper.repl.session import Session
from minesweeper.repl.text import TextPresenter

UNFINISHED, REFUSED = 4, 5
_RESULT_CODES = {WON: 0, LOST: 3}


class Manner(NamedTuple):
    """How the game talks."""

    terminal: bool
    as_json: bool = False
    quiet: bool = False
    speak: bool = False
    strict: bool = False
    exit_code: bool = False
    colour: bool | None = None


def run(session: Session, manner: Manner, first: Reply) -> int:
    # The history grows with every move and makes no cycles, so frequent collections would only slow it.
    gc.set_threshold(100_000)
    try:
        completed = (_at_terminal if manner.terminal else _on_pipes)(session, manner, first)
    except BrokenPipeError:
        streams.discard_output()
        completed = True
    gc.freeze()  # and the collections at exit need not walk it
    if not completed:
        return REFUSED
    return _RESULT_CODES.get(session.game.status, UNFINISHED) if manner.exit_code else 0


def _text_presenter(session: Session, manner: Manner) -> TextPresenter:
    kind = TextPresenter
    if manner.speak:
        from minesweeper.repl.speech import SpeechPresenter

        kind = SpeechPresenter
    return kind(session, streams.screen(manner.terminal, manner.colour), manner.quiet, manner.terminal)


def _on_pipes(session: Session, manner: Manner, first: Reply) -> bool:
    def complain(error: MinesweeperError, line: int) -> None:
        streams.warn(f"line {line}: {error}")

    for notice in first.notes:
        streams.warn(notice)
    presenter: Presenter
    if manner.as_json:
        from minesweeper.repl.jsonlines import JsonPresenter

        presenter = JsonPresenter(session, manner.quiet)
    else:
        presenter = _text_presenter(session, manner)
        first.notes = []
    streams.write(presenter.present(first, 0))
    lines = read_lines(streams.read_input)
    completed = converse(
        session, lines, presenter, streams.write, None if manner.as_json else complain, manner.strict
    )
    streams.write(presenter.finish())
    return completed


def _at_terminal(session: Session, manner: Manner, first: Reply) -> bool:
    from minesweeper.repl.terminal import typed_lines

    presenter = _text_presenter(session, manner)

    def lines() -> Iterator[str]:
        for line in typed_lines():
            presenter.screen = streams.screen(True, manner.colour)  # the window may have been resized
            yield line

    def complain(error: MinesweeperError, line: int) -> None:
        streams.write_lines(presenter.screen.wrap(f"Refused: {error}"))

    if session.journal:
        first.notes += session.journal.keep(session.match)
    try:
        streams.write(presenter.present(first, 0))
        completed = converse(session, lines(), presenter, streams.write, complain, manner.strict)
        streams.write(presenter.finish())
    except KeyboardInterrupt:
        streams.write("\n")
        raise
    finally:
        if session.journal and session.journal.close(session.match):
            streams.write("Your game is kept: 'msweep play --resume' goes on with it.\n")
    return completed
