"""The commands that change the game, or put another in its place."""

import os

from minesweeper.engine import LEVELS, PAUSED, REVEAL, SURRENDER, WON, Level, Move, Step
from minesweeper.repl import replies
from minesweeper.repl.replies import Notes, Reply
from minesweeper.repl.session import Request, Session, start_notice
from minesweeper.storage.files import file_error
from minesweeper.storage.text import show_name

ONLY_FLAGS_LEFT = "Every safe cell is open: flag the mines to win."
_MOST_NOTES = 4


def move(session: Session, request: Request) -> Reply:
    game = session.match.game
    step = game.play(game.checked(request.moves))
    if game.win == "flag" and step.runs and not game.safe_left and not game.over:
        return replies.Moved(step, (*notes_of(step), ONLY_FLAGS_LEFT))
    return replies.Moved(step, notes_of(step))


def notes_of(step: Step) -> Notes:
    """Many are summed up. The last is always kept: it may say why the game was lost."""
    if len(step.notes) <= _MOST_NOTES:
        return tuple(step.notes)
    first, last = step.notes[: _MOST_NOTES - 2], step.notes[-1]
    return (*first, f"{len(step.notes) - len(first) - 1:,} more did nothing.", last)


def surrender(session: Session, request: Request) -> Reply:
    step = session.game.play([Move(SURRENDER)])
    return replies.Moved(step, notes_of(step))


def trace(session: Session, request: Request) -> Reply:
    from minesweeper.classroom.tree import trace_move

    game, (row, col) = session.game, request.numbers
    step = game.play(game.checked([Move(REVEAL, (row, col))]))
    notes = notes_of(step)
    if not step.moves:  # the game was already won
        return replies.Moved(step, notes)
    fill = trace_move(game.board, (row, col), step.runs)
    if fill.trouble:
        notes += (f"{fill.trouble} The move was made all the same, without recursion.",)
    return replies.Traced(step, fill, notes)


def undo(session: Session, request: Request) -> Reply:
    session.game.undo()
    step = session.game.undone[-1]
    return replies.Undone(step, (f"Took back: {step.brief}.",))


def redo(session: Session, request: Request) -> Reply:
    session.game.redo()
    step = session.game.history[-1]
    return replies.Redone(step, notes_of(step))


def pause(session: Session, request: Request) -> Reply:
    if session.game.status in (PAUSED, WON):
        return replies.Noted((f"The game is already {session.game.status}.",))
    session.game.pause()
    return replies.Redrawn()


def resume(session: Session, request: Request) -> Reply:
    if session.game.status is not PAUSED:
        return replies.Noted(("The game is not paused.",))
    session.game.resume()
    return replies.Redrawn()


def new(session: Session, request: Request) -> Reply:
    session.new(Level(*request.numbers) if request.numbers else LEVELS.get(request.word, session.game.level))
    return replies.Replaced(("A new game.",))


def restart(session: Session, request: Request) -> Reply:
    session.match = session.match.restarted(session.equipment)
    again = "The same mines again." if session.game.layout else "The same seed again."
    return replies.Replaced((again, *start_notice(session.match)))


def save(session: Session, request: Request) -> Reply:
    from minesweeper.storage.saves import write_save

    write_save(_path(request), session.match)
    return replies.Noted((f"Saved to {show_name(request.word)}.",))


def load(session: Session, request: Request) -> Reply:
    from minesweeper.storage.saves import read_save

    name = _path(request)
    if os.path.exists(name) and not os.path.isfile(name):  # a pipe could wait for ever, or eat the commands
        raise file_error(name, "is not a regular file; give a file that 'save' wrote")
    session.match = read_save(name, session.equipment)
    return replies.Replaced((f"Loaded {show_name(request.word)}.",))


def _path(request: Request) -> str:
    try:
        return os.path.expanduser(request.word)
    except ValueError:  # no user has such a name; opening the file will say what is wrong with it
        return request.word


def leave(session: Session, request: Request) -> Reply:
    return replies.Quit()
