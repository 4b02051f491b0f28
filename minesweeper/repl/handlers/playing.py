"""The commands that change the game, or put another in its place."""

import os
from collections.abc import Sequence

from minesweeper.engine.game import Game, GameStatus
from minesweeper.engine.levels import LEVEL_WORDS, Level
from minesweeper.engine.moves import Action, Move, Step
from minesweeper.repl import replies
from minesweeper.repl.replies import Notes, Reply
from minesweeper.repl.session import Request, Session, start_notice
from minesweeper.storage.files import file_error
from minesweeper.text import show_name

ONLY_FLAGS_LEFT = "Every safe cell is open: flag the mines to win."
_NOTHING_TO_DO = {
    Action.CHORD_ALL: "No number has all its flags and a cell left to open.",
    Action.SWEEP: "No single number decides anything more; 'nudge' says where to look.",
}
_MOST_NOTES = 4


def move(session: Session, request: Request) -> Reply:
    match = session.match
    step = match.play(request.moves)
    return replies.Moved(step, notes_of(match.game, step, request.moves))


def notes_of(game: Game, step: Step, asked: Sequence[Move] = ()) -> Notes:
    """Many are summed up. The last is always kept: it may say why the game was lost."""
    if step.moves and not (step.notes or step.found_open or game.win == "flag"):
        return ()
    notes = _already_open(game, step)
    notes += step.notes
    if game.win == "flag" and step.runs and not game.safe_left and not game.over:
        notes.append(ONLY_FLAGS_LEFT)
    elif not step.moves and not notes and asked:  # a shortcut found nothing to do
        stuck = asked[-1].action is Action.SWEEP and not game.flags_left
        notes.append(
            "Every flag is in use; is one of them wrong?"
            if stuck
            else _NOTHING_TO_DO[asked[-1].action]
        )
    if len(notes) > _MOST_NOTES:
        notes[_MOST_NOTES - 2 : -1] = [f"{len(notes) - _MOST_NOTES + 1:,} more did nothing."]
    return tuple(notes)


def _already_open(game: Game, step: Step) -> list[str]:
    """A cell that an earlier move of the same line opened gets no note."""
    opened = step.opened
    cells = [cell for cell in step.found_open if cell not in opened]
    return [
        f"{(row, col)} is already open; 'c {row} {col}' opens around it once it has its flags."
        if game.board.frontier(row, col, col + 1)
        else f"{(row, col)} is already open."
        for row, col in cells
    ]


def surrender(session: Session, request: Request) -> Reply:
    step = session.game.play([Move(Action.SURRENDER)])
    return replies.Moved(step, notes_of(session.game, step))


def trace(session: Session, request: Request) -> Reply:
    from minesweeper.tracing.tree import trace_move

    game, (row, col) = session.game, request.numbers
    step = session.match.play([Move(Action.REVEAL, (row, col))])
    notes = notes_of(session.game, step)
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
    return replies.Redone(step, notes_of(session.game, step))


def pause(session: Session, request: Request) -> Reply:
    if session.game.status in (GameStatus.PAUSED, GameStatus.WON):
        return replies.Noted((f"The game is already {session.game.status}.",))
    session.game.pause()
    return replies.Redrawn()


def resume(session: Session, request: Request) -> Reply:
    if session.game.status is not GameStatus.PAUSED:
        return replies.Noted(("The game is not paused.",))
    session.game.resume()
    return replies.Redrawn()


def new(session: Session, request: Request) -> Reply:
    session.new(
        Level(*request.numbers)
        if request.numbers
        else LEVEL_WORDS.get(request.word, session.game.level)
    )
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
    if os.path.exists(name) and not os.path.isfile(
        name
    ):  # a pipe could wait for ever, or eat the commands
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
