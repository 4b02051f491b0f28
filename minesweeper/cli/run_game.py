"""Joins a session to the terminal or the pipes, and runs it to its exit code."""

from contextlib import ExitStack
from functools import partial
from typing import NamedTuple

from minesweeper.cli import streams
from minesweeper.engine.game import GameStatus
from minesweeper.platforms import consoles
from minesweeper.repl.loop import answer_lines, dispatch
from minesweeper.repl.piped_lines import read_lines
from minesweeper.repl.presenters.text import TextPresenter
from minesweeper.repl.replies import Presenter, Refused, Reply, Started
from minesweeper.repl.session import Session
from minesweeper.words import count

# Exit codes.
UNFINISHED = 4
REFUSED = 5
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
    """Answer every line of the input, after telling the first reply. Returns the exit code."""
    try:
        if output.terminal:
            completed = _at_terminal(session, output, first)
        else:
            completed = _on_pipes(session, output, first)
    except OSError as error:
        if not consoles.is_closed_pipe(error):
            raise
        # The reader has all that it wants.
        streams.discard_output()
        completed = True
    if not completed:
        return REFUSED
    if output.exit_code:
        return _RESULT_CODES.get(session.game.status, UNFINISHED)
    return 0


def _text_presenter(session: Session, output: OutputOptions) -> TextPresenter:
    """The presenter that draws boards or, under --speak, the one that says sentences."""
    screen = streams.screen(output.terminal, output.colour)
    if output.speak:
        from minesweeper.repl.presenters.speech import SpeechPresenter

        return SpeechPresenter(session, screen, output.quiet, at_prompt=output.terminal)
    return TextPresenter(session, screen, output.quiet, at_prompt=output.terminal)


def _on_pipes(session: Session, output: OutputOptions, first: Started) -> bool:
    """Answer the lines of a pipe. Returns False if ``--strict`` stopped at a refusal."""
    for notice in first.notes:
        streams.warn(notice)
    presenter: Presenter
    if output.as_json:
        from minesweeper.repl.presenters.jsonlines import JsonPresenter

        presenter = JsonPresenter(session, output.quiet)
    else:
        presenter = _text_presenter(session, output)
        # The notes have gone to stderr, and only JSON repeats them.
        first = first._replace(notes=())

    def tell(reply: Reply, line: int) -> None:
        """Write a reply. A refusal in text goes to stderr, with the number of its line."""
        if isinstance(reply, Refused) and not output.as_json:
            streams.warn(f"line {line}: {reply.error}")
        else:
            streams.write(presenter.present(reply, line))

    tell(first, 0)
    lines = read_lines(streams.piped_input())
    completed = answer_lines(partial(dispatch, session), lines, tell, output.strict)
    streams.write(presenter.finish())
    return completed


def _at_terminal(session: Session, output: OutputOptions, first: Started) -> bool:
    """Answer the lines that a person types. Returns False if ``--strict`` stopped at a refusal."""
    from minesweeper.repl.terminal import typed_lines

    presenter = _text_presenter(session, output)
    # "Working" takes a thread, so one spans both a line's answer and the making of its text.
    work = ExitStack()
    answer = partial(_answer_typed, session, output, work)
    tell = partial(_tell_at_terminal, presenter, output, work)

    # The game is stored from the start, and again on the way out, even if the terminal closes.
    consoles.exit_on_hang_up()
    consoles.wake_prompt_on_hang_up()
    if session.journal:
        store_notes = session.journal.keep(session.match)
        first = first._replace(notes=[*first.notes, *store_notes])
    try:
        tell(first, 0)
        with work:
            completed = answer_lines(answer, typed_lines(), tell, output.strict)
        streams.write(presenter.finish())
    except KeyboardInterrupt:
        # Ctrl-C leaves the cursor on the prompt's line.
        streams.write("\n")
        raise
    finally:
        if session.journal:
            consoles.ignore_hang_up()
            last_words = session.journal.close(session.match)
            streams.write_lines(presenter.screen.wrap(*last_words))
    return completed


def _answer_typed(session: Session, output: OutputOptions, work: ExitStack, line: str) -> Reply:
    """Carry out a typed line. If it takes long, its progress shows until ``work`` is closed."""
    from minesweeper.repl.typed_line import dispatch_typed

    safe_left_before = session.game.safe_left

    def progress() -> str:
        """How far the command has come, if it is one that opens cells."""
        safe_left = session.game.safe_left
        return f"{count(safe_left, 'safe cell')} to go" if safe_left != safe_left_before else ""

    work.enter_context(streams.working(progress, once=output.speak))
    return dispatch_typed(session, line)


def _tell_at_terminal(
    presenter: TextPresenter, output: OutputOptions, work: ExitStack, reply: Reply, line: int
) -> None:
    """Write a reply to suit the terminal as it is now, since it may have been resized."""
    presenter.screen = streams.screen(for_person=True, colour=output.colour)
    try:
        with work:
            text = presenter.present(reply, line)
        streams.write(text)
    except KeyboardInterrupt:
        # The command is done, and only its answer is cut short.
        streams.write("\n")
