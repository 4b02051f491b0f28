"""Joins a session to the terminal or the pipes, and runs it to its exit code."""

import gc
from functools import partial
from typing import NamedTuple

from minesweeper import platforms
from minesweeper.cli import streams
from minesweeper.engine.game import GameStatus
from minesweeper.repl.lines import read_lines
from minesweeper.repl.loop import answer_lines, dispatch, dispatch_typed
from minesweeper.repl.presenters.speech import SpeechPresenter
from minesweeper.repl.presenters.text import TextPresenter
from minesweeper.repl.replies import Presenter, Refused, Reply, Started
from minesweeper.repl.session import Session
from minesweeper.words import count

UNFINISHED, REFUSED = 4, 5
_RESULT_CODES = {GameStatus.WON: 0, GameStatus.LOST: 3}


class OutputOptions(NamedTuple):
    """How the game answers, and what its exit code tells."""

    terminal: bool
    as_json: bool = False
    quiet: bool = False
    speak: bool = False
    strict: bool = False
    exit_code: bool = False
    colour: bool | None = None


def run(session: Session, output: OutputOptions, first: Started) -> int:
    try:
        completed = (_at_terminal if output.terminal else _on_pipes)(session, output, first)
    except OSError as error:
        if not platforms.is_closed_pipe(error):
            raise
        streams.discard_output()
        completed = True
    # Freeing a long history would hold up the exit. In a cycle that the collector ignores, it is never freed.
    cycle: list[object] = [session]
    cycle.append(cycle)
    gc.freeze()
    if not completed:
        return REFUSED
    return _RESULT_CODES.get(session.game.status, UNFINISHED) if output.exit_code else 0


def _text_presenter(session: Session, output: OutputOptions) -> TextPresenter:
    kind = SpeechPresenter if output.speak else TextPresenter
    return kind(
        session, streams.screen(output.terminal, output.colour), output.quiet, output.terminal
    )


def _on_pipes(session: Session, output: OutputOptions, first: Started) -> bool:
    for notice in first.notes:
        streams.warn(notice)
    presenter: Presenter
    if output.as_json:
        from minesweeper.repl.presenters.jsonlines import JsonPresenter

        presenter = JsonPresenter(session, output.quiet)
    else:
        presenter = _text_presenter(session, output)
        first = first._replace(notes=())

    def tell(reply: Reply, line: int) -> None:
        if not output.as_json and isinstance(reply, Refused):
            streams.warn(f"line {line}: {reply.error}")
        else:
            streams.write(presenter.present(reply, line))

    tell(first, 0)
    completed = answer_lines(
        partial(dispatch, session), read_lines(streams.piped_input()), tell, output.strict
    )
    streams.write(presenter.finish())
    return completed


def _at_terminal(session: Session, output: OutputOptions, first: Started) -> bool:
    from minesweeper.repl.terminal import typed_lines

    presenter = _text_presenter(session, output)

    def tell(reply: Reply, line: int) -> None:
        presenter.screen = streams.screen(True, output.colour)  # the window may have been resized
        try:
            with streams.working(once=output.speak):
                text = presenter.present(reply, line)
            streams.write(text)
        except KeyboardInterrupt:  # the command is done, and only its answer is cut short
            streams.write("\n")

    def answer(line: str) -> Reply:
        with streams.working(
            partial(_cells_to_go, session, session.game.safe_left), once=output.speak
        ):
            return dispatch_typed(session, line)

    platforms.exit_on_hang_up()
    platforms.wake_prompt_on_hang_up()
    if session.journal:
        first = first._replace(notes=(*first.notes, *session.journal.keep(session.match)))
    try:
        tell(first, 0)
        completed = answer_lines(answer, typed_lines(), tell, output.strict)
        streams.write(presenter.finish())
    except KeyboardInterrupt:
        streams.write("\n")
        raise
    finally:
        if session.journal:
            platforms.ignore_hang_up()
            streams.write_lines(presenter.screen.wrap(*session.journal.close(session.match)))
    return completed


def _cells_to_go(session: Session, before: int) -> str:
    now = session.game.safe_left
    return f"{count(now, 'safe cell')} to go" if now != before else ""
