"""The commands that ask: of the board, the solver, the scores or the help."""

from minesweeper.display import board_in_words
from minesweeper.display.move_notes import ONLY_FLAGS_LEFT, too_many_flags
from minesweeper.display.rules import RULES, SPOKEN_RULES
from minesweeper.engine.cells import Cell, check_cell
from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.game import Game
from minesweeper.repl.replies import (
    Analysed,
    Described,
    Helped,
    Hinted,
    Ranked,
    Reply,
    Reviewed,
    Shown,
)
from minesweeper.repl.session import Request, Session


def show(session: Session, request: Request) -> Reply:
    """Draw the board again or, for a listener, read it out."""
    return Shown(resend=True, read_out=True)


def view(session: Session, request: Request) -> Reply:
    """Move the window on a large board to a cell."""
    return Shown(centre=_check_visible(session.game, *request.numbers))


def look(session: Session, request: Request) -> Reply:
    """Say what a cell and its neighbours show."""
    cell = _check_visible(session.game, *request.numbers)
    return Described(board_in_words.describe_cell(session.game, cell))


def row(session: Session, request: Request) -> Reply:
    """Say what a row shows."""
    (number,) = request.numbers
    _check_visible(session.game, number, 0)
    return Described(board_in_words.describe_row(session.game, number))


def col(session: Session, request: Request) -> Reply:
    """Say what a column shows."""
    (number,) = request.numbers
    _check_visible(session.game, 0, number)
    return Described(board_in_words.describe_column(session.game, number))


def frontier(session: Session, request: Request) -> Reply:
    """Say what the unfinished numbers need: those near a given cell, or near the last move."""
    _check_in_play(session.game)
    cell = _check_visible(session.game, *request.numbers) if request.numbers else None
    text = board_in_words.describe_frontier(
        session.game.board,
        near=cell or session.last_cell,
        decided_first=cell is None,
        in_full=request.word == "all",
    )
    return Described(text)


def hint(session: Session, request: Request) -> Reply:
    return _advise(session, is_nudge=False)


def nudge(session: Session, request: Request) -> Reply:
    return _advise(session, is_nudge=True)


def _advise(session: Session, is_nudge: bool) -> Reply:
    """The reply to 'hint' or to 'nudge', which is the same hint with less of it told."""
    from minesweeper.referee.advice import advice_for, flagging_the_rest

    game = session.game
    _check_in_play(game)
    if game.safe_left == 0:
        return Hinted(None, is_nudge, [ONLY_FLAGS_LEFT, f"Type '{flagging_the_rest(game)}'."])
    advice = advice_for(game, near=session.last_cell)
    # Too many flags show that one is wrong, even where the hint cannot prove which.
    notes = [] if advice.wrong_flags else too_many_flags(game)
    return Hinted(advice, is_nudge, notes)


def odds(session: Session, request: Request) -> Reply:
    """The chance of a mine in each closed cell, or in the one cell that is named."""
    from minesweeper.referee.advice import odds_for

    _check_in_play(session.game)
    cell = _check_visible(session.game, *request.numbers) if request.numbers else None
    return Analysed(odds_for(session.game), cell)


def review(session: Session, request: Request) -> Reply:
    """Grade each reveal of a finished game, and explain a loss."""
    from minesweeper.referee.losses import find_loss
    from minesweeper.referee.review import grade_reveals

    if not session.game.over:
        cause = "'review' is for a game that is over; finish or 'surrender'"
        raise MinesweeperError("not_allowed", cause)
    grades = grade_reveals(session.game)
    return Reviewed(grades, find_loss(session.game, grades, session.last_cell))


def scores(session: Session, request: Request) -> Reply:
    from minesweeper.storage.scores import rankings

    return Ranked(rankings())


def rules(session: Session, request: Request) -> Reply:
    return Described(RULES, spoken=SPOKEN_RULES)


def explain(session: Session, request: Request) -> Reply:
    """Give help on a command or a kind of board, or list the commands."""
    return Helped(request.word)


def _check_visible(game: Game, row: int, col: int) -> Cell:
    """The cell at a row and column. It is refused if off the board, or hidden by a pause."""
    game.check_unpaused()
    return check_cell(game.level.rows, game.level.cols, row, col)


def _check_in_play(game: Game) -> None:
    """Refuse a game that is paused or over."""
    game.check_unpaused()
    if game.over:
        raise MinesweeperError("game_over", "the game is over: 'review' looks back on it")
