"""The read-eval-print loop itself."""

from collections.abc import Callable, Iterable

from minesweeper.engine import MinesweeperError
from minesweeper.repl.parser import parse
from minesweeper.repl.replies import Noted, Quit, Refused, Reply
from minesweeper.repl.session import Session


def answer_lines(
    session: Session,
    lines: Iterable[str | MinesweeperError],
    tell: Callable[[Reply, int], None],
    strict: bool,
) -> bool:
    """Tell each line's reply before the next is read. Returns False if ``strict`` stopped at a refusal."""
    for number, line in enumerate(lines, 1):
        reply = dispatch(session, line) if isinstance(line, str) else Refused(line)
        tell(reply, number)
        if isinstance(reply, Quit):
            break
        if strict and isinstance(reply, Refused):
            return False
    return True


def dispatch(session: Session, line: str) -> Reply:
    """Carry out one line. It returns data and prints nothing, so text, speech and JSON cannot drift apart."""
    try:
        if not (parsed := parse(line)):
            return Noted()
        command, request = parsed
        if command.assists and not session.match.assist:
            cause = f"'{command.name}' is not allowed under --no-assist; 'help' lists what is"
            raise MinesweeperError("not_allowed", cause)
        reply = command.handler(session, request)
    except MinesweeperError as error:
        return Refused(error)
    if command.forfeits:
        session.match.forfeit(command.forfeits)
    if session.journal:
        reply = reply._replace(notes=(*reply.notes, *session.journal.keep(session.match)))
    return reply
