"""A line that a person types: an umpire watches it, the game is stored, and any cost is told."""

import re

from minesweeper.display.move_notes import tell_held
from minesweeper.engine.game import Game, GameStatus
from minesweeper.referee.match import Match
from minesweeper.referee.umpire import Held, Umpire
from minesweeper.repl.loop import dispatch
from minesweeper.repl.replies import Moved, Noted, Refused, Reply
from minesweeper.repl.session import Session

_FAIR_BOARDS = "That guess was forced. For a board that needs none, type 'new single'."
# A line with just two numbers in it.
_ONE_CELL = r"(\D*)([0-9]{1,3})([\s,]+)([0-9]{1,3})(\D*)"


def dispatch_typed(session: Session, line: str) -> Reply:
    """Carry out a line that a person typed, and store the game. Ctrl-C stops only this line."""
    before = session.match.copy()
    try:
        reply = _dispatch_or_hold(session, line)
    except KeyboardInterrupt:
        session.match = before
        reply = Noted(["Stopped. The game is as it was."])
    except SystemExit:
        # The terminal has closed. The game is stored on the way out, and must not hold half a move.
        session.match = before
        raise

    if not session.journal:
        return reply
    cost_notes = _tell_cost(before, session.match)
    store_notes = session.journal.keep(session.match)
    return reply._replace(notes=[*reply.notes, *cost_notes, *store_notes])


def _dispatch_or_hold(session: Session, line: str) -> Reply:
    """Carry out a line under an umpire, who holds a guess unless it was held just before."""
    match = session.match
    typed = " ".join(line.lower().split())
    is_repeated = typed == session.held_line
    session.held_line = None
    session.umpire = Umpire(match, holds=match.assist and not is_repeated)
    try:
        reply = dispatch(session, line)
    except Held as held:
        session.held_line = typed
        return Noted(tell_held(held.guess, match.ranked))
    finally:
        session.umpire = None

    if isinstance(reply, Refused) and reply.error.code == "out_of_range":
        return reply._replace(notes=_ask_if_swapped(match.game, typed))
    if isinstance(reply, Moved) and reply.how == "played":
        reply.step.typed = typed
        if reply.step.did_something and match.game.over:
            return reply._replace(notes=[*reply.notes, *_look_back(match)])
    return reply


def _look_back(match: Match) -> list[str]:
    """Settle whether a game that has just ended was reasoned. Returns advice after bad luck."""
    game = match.game
    # The store does not say how a resumed game was played.
    if game.status is GameStatus.WON and match.reasoned and match.resumed:
        from minesweeper.referee.review import grade_reveals

        match.reasoned = all(grade.verdict == "safe" for grade in grade_reveals(game))
    if game.board.has_revealed_mine and match.assist and not game.needs_no_guess:
        from minesweeper.referee.review import was_last_move_forced

        return [_FAIR_BOARDS] if was_last_move_forced(game) else []
    return []


def _ask_if_swapped(game: Game, line: str) -> list[str]:
    """A question, if a line's only cell would be on the board with its row and column swapped."""
    found = re.fullmatch(_ONE_CELL, line.partition("#")[0].strip())
    if not found:
        return []
    before, row, between, col, after = found.groups()
    if int(col) >= game.level.rows or int(row) >= game.level.cols:
        return []
    return [f"The row comes first: did you mean '{before}{col}{between}{row}{after}'?"]


def _tell_cost(before: Match, now: Match) -> list[str]:
    """A note if the last line cost a game in play its ranking, or its chance of a best time."""
    is_another_game = now.key != before.key
    if is_another_game or now.game.over:
        return []
    if now.lost_early and not before.lost_early:
        return [f"This game now counts as lost in your scores: {now.why_unranked}. Play on."]
    if before.ranked and not now.ranked:
        if before.game.over:
            # The line undid the end of the game, or restarted it.
            return ["Its first result stays in your scores."]
        return ["This game will not count in your scores."]
    if before.timed and not now.timed:
        return ["This game still counts, but now sets no best time."]
    return []
