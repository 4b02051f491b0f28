"""The read-eval-print loop itself."""

from collections.abc import Callable, Iterable

from minesweeper.engine.errors import MinesweeperError
from minesweeper.repl.parser import parse
from minesweeper.repl.replies import Noted, Refused, Reply
from minesweeper.repl.session import Session


def answer_lines(
    answer: Callable[[str], Reply],
    lines: Iterable[str | MinesweeperError],
    tell: Callable[[Reply, int], None],
    strict: bool,
) -> bool:
    """Get each line's reply from ``answer``, and ``tell`` it with the line's number.

    An error among the lines stands for one that could not be read, and is told as a refusal.
    Returns False if ``strict`` stopped the loop at a refusal.
    """
    for number, line in enumerate(lines, 1):
        reply = answer(line) if isinstance(line, str) else Refused(line)
        tell(reply, number)
        if strict and isinstance(reply, Refused):
            return False
        if isinstance(reply, Noted) and reply.quits:
            break
    return True


def dispatch(session: Session, line: str) -> Reply:
    """Carry out one line. The reply is data, so that text, speech and JSON cannot drift apart."""
    try:
        parsed = parse(line)
        if parsed is None:
            return Noted()
        command, request = parsed
        if command.assists and not session.match.assist:
            cause = f"'{command.name}' is not allowed under --no-assist; 'help' lists what is"
            raise MinesweeperError("not_allowed", cause)
        was_over = session.game.over
        reply = command.handler(session, request)
    except MinesweeperError as error:
        return Refused(error)
    # A game that was over has its result already.
    if command.forfeits and not was_over:
        session.match.forfeit(command.forfeits, f"you used '{command.name}'")
    return reply
