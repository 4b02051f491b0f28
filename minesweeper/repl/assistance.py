"""The commands that need the solver. This module is imported when one is first used."""

from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.game import PLAYING
from minesweeper.referee.advice import hint_for, odds_for, play_provable
from minesweeper.referee.review import review as grade_reveals
from minesweeper.repl.parser import Request
from minesweeper.repl.reply import Reply
from minesweeper.repl.session import Session, start_notice
from minesweeper.solver.hints import wrong_flags

_ONLY_FLAGS_LEFT = "Every safe cell is open: flag the rest to win."


def hint(session: Session, request: Request) -> Reply:
    _begin_help(session)
    if not session.game.safe_left:
        return Reply("hint", _ONLY_FLAGS_LEFT)
    reply = Reply.of_board("hint", *start_notice(session.match))
    reply.hint = hint_for(session.match)
    reply.focus = reply.hint.cell
    return reply


def odds(session: Session, request: Request) -> Reply:
    _begin_help(session)
    reply = Reply("odds")
    reply.odds = odds_for(session.match)
    return reply


def auto(session: Session, request: Request) -> Reply:
    game, playing = session.game, session.game.status is PLAYING
    step, flagged = play_provable(session.match)
    reply = Reply.of_step("auto", step)
    if playing:
        session.match.fair = False
    if flagged and not game.over:
        reply.notes.append(wrong_flags(sorted(flagged)))
    elif not game.over and game.safe_left:
        reply.notes.append(
            f"No {'more cells' if reply.step else 'cell'} can be proved safe; 'hint' gives a guess."
        )
    elif not game.over:
        reply.notes.append(_ONLY_FLAGS_LEFT)
    return reply


def review(session: Session, request: Request) -> Reply:
    if not session.game.over:
        raise MinesweeperError(
            "not_allowed", "'review' is for a game that is over; finish it, or 'surrender'"
        )
    reply = Reply("review")
    reply.grades = grade_reveals(session.match)
    return reply


def _begin_help(session: Session) -> None:
    session.game.check_unpaused()
    if session.game.over:
        raise MinesweeperError("game_over", "the game is over: 'review' looks back on it")
    session.match.fair = False
