"""Carries out one line. It returns data and prints nothing, so text, speech and JSON cannot drift apart."""

import os
from collections.abc import Callable

from minesweeper.engine.cells import check_cell
from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.game import PAUSED, PLAYING, WON
from minesweeper.engine.levels import LEVELS, Level
from minesweeper.engine.moves import ACTIONS
from minesweeper.engine.words import escape
from minesweeper.repl.commands import BY_WORD
from minesweeper.repl.parser import Request, parse
from minesweeper.repl.reply import Reply
from minesweeper.repl.session import Session, start_notice

Handler = Callable[[Session, Request], Reply]


def dispatch(session: Session, line: str) -> Reply:
    """Check syntax, then permission; each handler then checks the game's status, then range."""
    try:
        request = parse(line)
        if request is None:
            return Reply()
        name = request.command.name
        if request.command.assists and not session.match.assist:
            raise MinesweeperError(
                "not_allowed", f"'{name}' is not allowed under --no-assist; 'help' lists what is"
            )
        reply = HANDLERS[name](session, request)
    except MinesweeperError as error:
        return Reply.refusal(error)
    if session.journal:
        reply.notes += session.journal.keep(session.match)
    return reply


def _move(session: Session, request: Request) -> Reply:
    game, name = session.match.game, request.command.name
    reply = Reply.of_step(name, game.play(name, request.cells))
    if game.win == "flag" and game.safe_left == 0 and game.status is PLAYING and reply.opened:
        reply.notes.append("Every safe cell is open. Under --win flag, flag the mines to win.")
    return reply


def _trace(session: Session, request: Request) -> Reply:
    from minesweeper.classroom.tree import trace_move

    game, playing = session.game, session.game.status is PLAYING
    reply = Reply.of_step("trace", game.play("reveal", request.cells))
    if playing:
        reply.trace = trace_move(game.board, request.cells[0], reply.opened)
        if reply.trace.trouble:
            reply.notes.append(f"{reply.trace.trouble} The move was made all the same, without recursion.")
    return reply


def _undo(session: Session, request: Request) -> Reply:
    session.game.undo()
    session.match.fair = False
    step = session.game.undone[-1]
    reply = Reply("undo", f"Took back: {step.move.brief}.")
    reply.step = step
    return reply


def _redo(session: Session, request: Request) -> Reply:
    session.game.redo()
    return Reply.of_step("redo", session.game.history[-1])


def _show(session: Session, request: Request) -> Reply:
    return Reply.of_board("show")


def _view(session: Session, request: Request) -> Reply:
    reply = Reply.of_board("view")
    reply.focus = _visible_cell(session, request)
    return reply


def _describe(session: Session, request: Request) -> Reply:
    from minesweeper.display.sentences import describe_cell, describe_row

    reply = Reply(request.command.name)
    cell = _visible_cell(session, request)
    reply.text = (
        describe_row(session.game, cell[0]) if reply.command == "row" else describe_cell(session.game, cell)
    )
    return reply


def _visible_cell(session: Session, request: Request) -> tuple[int, int]:
    row, col = request.cells[0] if request.cells else (request.numbers[0], 0)
    session.game.check_unpaused()
    check_cell(session.game.level.rows, session.game.level.cols, row, col)
    return row, col


def _pause(session: Session, request: Request) -> Reply:
    game = session.game
    if game.status in (PAUSED, WON):
        return Reply("pause", f"The game is already {game.status}.")
    game.pause()
    session.match.timed = False  # the board is still on the screen, further up
    return Reply.of_board("pause")


def _resume(session: Session, request: Request) -> Reply:
    if session.game.status is not PAUSED:
        return Reply("resume", "The game is not paused.")
    session.game.resume()
    return Reply.of_board("resume")


def _new(session: Session, request: Request) -> Reply:
    session.new(Level(*request.numbers) if request.numbers else LEVELS.get(request.word, session.game.level))
    return Reply.of_board("new", "A new game.")


def _restart(session: Session, request: Request) -> Reply:
    session.restart()
    again = "The same mines again." if session.game.layout else "The same seed again."
    return Reply.of_board("restart", again, *start_notice(session.match))


def _save(session: Session, request: Request) -> Reply:
    from minesweeper.storage.saves import write_save

    write_save(_path(request), session.match)
    return Reply("save", f"Saved to {escape(request.word)}.")


def _load(session: Session, request: Request) -> Reply:
    from minesweeper.storage.files import file_error
    from minesweeper.storage.saves import read_save

    name = _path(request)
    if os.path.exists(name) and not os.path.isfile(name):  # a pipe could wait for ever, or eat the commands
        raise file_error(name, "is not a regular file; give a file that 'save' wrote")
    session.match = read_save(name, session.kit)
    return Reply.of_board("load", f"Loaded {escape(request.word)}.")


def _path(request: Request) -> str:
    try:
        return os.path.expanduser(request.word)
    except ValueError:  # no user has such a name; opening the file will say what is wrong with it
        return request.word


def _scores(session: Session, request: Request) -> Reply:
    from minesweeper.storage.scores import rankings

    reply = Reply("scores")
    reply.scores = rankings()
    return reply


def _help(session: Session, request: Request) -> Reply:
    from minesweeper.repl.help import explain, overview

    reply = Reply("help")
    reply.text = explain(BY_WORD[request.word]) if request.word else overview(session.match.assist)
    return reply


def _assist(session: Session, request: Request) -> Reply:
    from minesweeper.repl import assistance

    handler: Handler = getattr(assistance, request.command.name)
    return handler(session, request)


def _quit(session: Session, request: Request) -> Reply:
    return Reply("quit")


HANDLERS: dict[str, Handler] = {
    **dict.fromkeys(ACTIONS, _move),
    **dict.fromkeys(("hint", "odds", "auto", "review"), _assist),
    "trace": _trace,
    "undo": _undo,
    "redo": _redo,
    "show": _show,
    "view": _view,
    "look": _describe,
    "row": _describe,
    "pause": _pause,
    "resume": _resume,
    "new": _new,
    "restart": _restart,
    "save": _save,
    "load": _load,
    "scores": _scores,
    "help": _help,
    "quit": _quit,
}
