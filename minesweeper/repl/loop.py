"""The read-eval-print loop itself."""

from collections.abc import Callable, Iterable

from minesweeper.engine.errors import MinesweeperError
from minesweeper.repl.dispatcher import dispatch
from minesweeper.repl.reply import Presenter, Reply
from minesweeper.repl.session import Session


def converse(
    session: Session,
    lines: Iterable[str | MinesweeperError],
    presenter: Presenter,
    write: Callable[[str], None],
    complain: Callable[[MinesweeperError, int], None] | None,
    strict: bool = False,
) -> bool:
    """Answer each line before the next is read. Returns False if ``strict`` stopped at a refusal.

    Refusals go to ``complain``, or without it to the presenter like any other reply.
    """
    for number, line in enumerate(lines, 1):
        reply = dispatch(session, line) if isinstance(line, str) else Reply.refusal(line)
        if reply.error and complain:
            complain(reply.error, number)
        else:
            write(presenter.present(reply, number))
        if reply.error and strict:
            return False
        if reply.command == "quit":
            break
    return True
