"""The commands that change the game, or put another in its place."""

import os
from collections.abc import Iterable, Iterator, Sequence

from minesweeper.display.move_notes import (
    ONLY_FLAGS_LEFT,
    describe_step,
    notes_on,
    notes_on_stopped,
    too_many_flags,
)
from minesweeper.engine.cells import check_cell
from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.game import Game, GameStatus
from minesweeper.engine.moves import Action, Move, Step
from minesweeper.files import file_error
from minesweeper.referee.match import Forfeit, Match, Shortcut
from minesweeper.repl.replies import Described, Moved, Noted, Reply, Shown
from minesweeper.repl.session import Rectangle, Request, Session, start_notice
from minesweeper.text import show_name


def move(session: Session, request: Request) -> Reply:
    """Play the moves of a line as one step, which one undo takes back."""
    game = session.game
    if request.only_move:
        # A lone move such as "r 3 4" has no ranges or shortcuts to spell out.
        step = _play_one(session, *request.only_move)
        return Moved(step, notes_on(game, step))

    _check_moves(game, request.moves)
    step = session.play(_cell_by_cell(request.moves))
    if session.umpire and session.umpire.has_stopped:
        return Moved(step, notes_on_stopped(game, step))
    if step.moves or game.over:
        return Moved(step, notes_on(game, step))
    # No move was made, so the line held only shortcuts.
    if request.moves[-1] is Shortcut.CHORD_ALL:
        return Moved(step, ["No number has all its flags and a cell left to open."])
    return Moved(step, [_why_no_sweep(session.match)])


def _play_one(session: Session, action: Action, row: int, col: int) -> Step:
    game = session.game
    if not session.umpire:
        return game.play_one(action, row, col)
    game.check_playable()
    cell = check_cell(game.level.rows, game.level.cols, row, col)
    return session.umpire.play([Move(action, cell)])


def _why_no_sweep(match: Match) -> str:
    """Why a sweep found nothing to do."""
    game = match.game
    if game.board.open_cells == 0:
        return "No number is open yet; reveal a cell first."
    if game.flags_left == 0:
        return "Every flag is in use; is one of them wrong?"
    stalled = "No single number decides anything more"
    # On any other board there may be nothing to find, and to say which would be a free hint.
    if not game.needs_no_guess:
        return f"{stalled}."
    cost = ", but forfeits the score" if match.ranked else ""
    return f"{stalled}; 'nudge' helps{cost}."


def _check_moves(game: Game, moves: Iterable[Rectangle | Shortcut]) -> None:
    """Refuse a whole line before any of it is played, if one of its cells is off the board."""
    game.check_playable()
    for item in moves:
        if isinstance(item, Rectangle):
            # If a rectangle's last cell is on the board, so are all its others.
            check_cell(game.level.rows, game.level.cols, item.rows[-1], item.cols[-1])


def _cell_by_cell(moves: Iterable[Rectangle | Shortcut]) -> Iterator[Move | Shortcut]:
    """Turn each rectangle into a move for each of its cells. Shortcuts pass through."""
    for item in moves:
        if isinstance(item, Shortcut):
            yield item
            continue
        for row in item.rows:
            for col in item.cols:
                yield Move(item.action, (row, col))


def surrender(session: Session, request: Request) -> Reply:
    step = session.game.play([Move(Action.SURRENDER)])
    return Moved(step, notes_on(session.game, step))


def auto(session: Session, request: Request) -> Reply:
    """Reveal every cell that can be proved safe, and say what stopped that."""
    from minesweeper.referee.advice import play_provable
    from minesweeper.solver.wording import tell_wrong_flags

    game = session.game
    step, wrong_flags = play_provable(game)
    if game.over:
        return Moved(step, notes_on(game, step))
    if wrong_flags:
        return Moved(step, [tell_wrong_flags(sorted(wrong_flags))])
    if game.safe_left == 0:
        return Moved(step, [ONLY_FLAGS_LEFT])
    cells = "more cells" if step.floods else "cell"
    return Moved(step, [f"No {cells} can be proved safe; 'hint' gives a guess."])


def trace(session: Session, request: Request) -> Reply:
    """Reveal a cell, and record the calls that a recursive flood fill would make for it."""
    from minesweeper.tracing.fills import trace_move

    game = session.game
    row, col = request.numbers
    was_won = game.status is GameStatus.WON
    step = _play_one(session, Action.REVEAL, row, col)
    notes = notes_on(game, step)
    if was_won:
        # A game that is already won ignores the move, so there is nothing to trace.
        return Moved(step, notes)
    fill = trace_move(game.board, (row, col), step.opened)
    if fill.trouble:
        notes.append(f"{fill.trouble} The move was made all the same, without recursion.")
    return Moved(step, notes, trace=fill)


def undo(session: Session, request: Request) -> Reply:
    """Take back the last step. If it showed the player anything, the game is unranked."""
    was_over, status = session.game.over, session.game.status
    session.game.undo()
    step = session.game.undone[-1]
    # Flags and marks show the player nothing, unless they ended the game.
    if was_over:
        session.match.forfeit(Forfeit.RANKING, f"the game was {status} before your 'undo'")
    elif step.floods:
        session.match.forfeit(Forfeit.RANKING, "you used 'undo'")
    notes = [f"Took back: {describe_step(step)}.", *too_many_flags(session.game, step)]
    return Moved(step, notes, how="undone")


def redo(session: Session, request: Request) -> Reply:
    session.game.redo()
    step = session.game.history[-1]
    return Moved(step, notes_on(session.game, step), how="redone")


def pause(session: Session, request: Request) -> Reply:
    if session.game.status in (GameStatus.PAUSED, GameStatus.WON):
        return Noted([f"The game is already {session.game.status}."])
    session.game.pause()
    return Shown()


def resume(session: Session, request: Request) -> Reply:
    if session.game.status is not GameStatus.PAUSED:
        return Noted(["The game is not paused."])
    session.game.resume()
    return Shown()


def new(session: Session, request: Request) -> Reply:
    """Deal another game, with any level or kind of board that the line names."""
    session.start_new_game(request.new_game())
    return _show_other_game(session, ["A new game."])


def restart(session: Session, request: Request) -> Reply:
    """Start again on the same mines or, if none are dealt yet, on the same seed."""
    session.match = session.match.restarted()
    again = "The same mines again." if session.game.layout else "The same seed again."
    return _show_other_game(session, [again, *start_notice(session.game)])


def games(session: Session, request: Request) -> Reply:
    """List the unfinished games, or go on with the one whose number is given."""
    from minesweeper.display.scores import list_games

    if not session.journal:
        cause = "'games' is for 'msweep play' at a terminal, where games are stored"
        raise MinesweeperError("not_allowed", cause)
    if not request.numbers:
        return Described(list_games(session.journal.games(session.match), session.game))
    (number,) = request.numbers
    match = session.journal.switch_to(number, session.match)
    if match is session.match:
        return Noted(["That is the game in play."])
    session.match = match
    return _show_other_game(session, [f"This is game {number}."])


def save(session: Session, request: Request) -> Reply:
    from minesweeper.storage.saves import write_save

    write_save(_expand_home(request.word), session.game)
    return Noted([f"Saved to {show_name(request.word)}."])


def load(session: Session, request: Request) -> Reply:
    """Put a saved game in place of the one in play."""
    from minesweeper.storage.saves import read_save

    name = _expand_home(request.word)
    # A pipe could wait for ever, or eat the commands.
    if os.path.exists(name) and not os.path.isfile(name):
        raise file_error(name, "is not a regular file; give a file that 'save' wrote")
    session.match = Match(read_save(name, session.game.equipment))
    return _show_other_game(session, [f"Loaded {show_name(request.word)}."])


def _show_other_game(session: Session, notes: Sequence[str]) -> Reply:
    """The reply when another game takes the place of the last: its whole board, afresh."""
    return Shown(centre=session.last_cell, resend=True, notes=notes)


def _expand_home(name: str) -> str:
    """A file's name, with a leading ``~`` or ``~user`` replaced by that home folder."""
    try:
        return os.path.expanduser(name)
    except ValueError:
        # No user can have such a name. Opening the file will say what is wrong with it.
        return name


def leave(session: Session, request: Request) -> Reply:
    return Noted(quits=True)
