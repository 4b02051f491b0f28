"""The commands that ask: of the board, the solver, the scores or the help."""

from minesweeper.display.sentences import (
    RULES,
    describe_cell,
    describe_column,
    describe_frontier,
    describe_row,
)
from minesweeper.engine.cells import Cell, check_cell
from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.game import Game
from minesweeper.repl import replies
from minesweeper.repl.handlers.playing import ONLY_FLAGS_LEFT, notes_of
from minesweeper.repl.replies import Reply
from minesweeper.repl.session import Request, Session


def show(session: Session, request: Request) -> Reply:
    return replies.Shown()


def view(session: Session, request: Request) -> Reply:
    return replies.Redrawn(_visible(session.game, *request.numbers))


def look(session: Session, request: Request) -> Reply:
    return replies.Described(describe_cell(session.game, _visible(session.game, *request.numbers)))


def row(session: Session, request: Request) -> Reply:
    number, _ = _visible(session.game, request.numbers[0], 0)
    return replies.Described(describe_row(session.game, number))


def col(session: Session, request: Request) -> Reply:
    _, number = _visible(session.game, 0, request.numbers[0])
    return replies.Described(describe_column(session.game, number))


def frontier(session: Session, request: Request) -> Reply:
    _check_in_play(session.game)
    near = _visible(session.game, *(request.numbers or session.last_cell))
    return replies.Described(describe_frontier(session.game, near))


def _visible(game: Game, row: int, col: int) -> Cell:
    game.check_unpaused()
    return check_cell(game.level.rows, game.level.cols, row, col)


def hint(session: Session, request: Request) -> Reply:
    return _advise(session, replies.Hinted)


def nudge(session: Session, request: Request) -> Reply:
    return _advise(session, replies.Nudged)


def _advise(session: Session, kind: type[replies.Hinted | replies.Nudged]) -> Reply:
    from minesweeper.referee.advice import hint_for

    _check_in_play(session.game)
    if not session.game.safe_left:
        return kind(None, (ONLY_FLAGS_LEFT,))
    return kind(hint_for(session.match))


def odds(session: Session, request: Request) -> Reply:
    from minesweeper.referee.advice import odds_for

    _check_in_play(session.game)
    cell = _visible(session.game, *request.numbers) if request.numbers else None
    return replies.Analysed(odds_for(session.match), cell)


def _check_in_play(game: Game) -> None:
    game.check_unpaused()
    if game.over:
        raise MinesweeperError("game_over", "the game is over: 'review' looks back on it")


def auto(session: Session, request: Request) -> Reply:
    from minesweeper.referee.advice import play_provable
    from minesweeper.solver.hints import wrong_flags

    step, flagged = play_provable(session.match)
    if session.game.over:
        return replies.Moved(step, notes_of(session.game, step))
    if flagged:
        return replies.Moved(step, (wrong_flags(sorted(flagged)),))
    if not session.game.safe_left:
        return replies.Moved(step, (ONLY_FLAGS_LEFT,))
    cells = "more cells" if step.runs else "cell"
    return replies.Moved(step, (f"No {cells} can be proved safe; 'hint' gives a guess.",))


def review(session: Session, request: Request) -> Reply:
    from minesweeper.referee.review import grade_reveals

    if not session.game.over:
        raise MinesweeperError(
            "not_allowed", "'review' is for a game that is over; finish or 'surrender'"
        )
    return replies.Reviewed(grade_reveals(session.match))


def scores(session: Session, request: Request) -> Reply:
    from minesweeper.storage.scores import rankings

    return replies.Ranked(rankings())


def rules(session: Session, request: Request) -> Reply:
    return replies.Described(RULES)


def explain(session: Session, request: Request) -> Reply:
    return replies.Helped(request.word)
