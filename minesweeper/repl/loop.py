"""The read-eval-print loop itself."""

from collections.abc import Callable, Iterable

from minesweeper.engine.errors import MinesweeperError
from minesweeper.referee.match import Match
from minesweeper.repl.parser import parse
from minesweeper.repl.replies import Noted, Quit, Refused, Reply
from minesweeper.repl.session import Session


def answer_lines(
    answer: Callable[[str], Reply],
    lines: Iterable[str | MinesweeperError],
    tell: Callable[[Reply, int], None],
    strict: bool,
) -> bool:
    """Tell each line's reply before the next is read. Returns False if ``strict`` stopped at a refusal."""
    last = (Quit, Refused) if strict else Quit
    for number, line in enumerate(lines, 1):
        reply = answer(line) if isinstance(line, str) else Refused(line)
        tell(reply, number)
        if isinstance(reply, last):
            return isinstance(reply, Quit)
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
        session.match.forfeit(command.forfeits, f"you used '{command.name}'")
    return reply


def dispatch_typed(session: Session, line: str) -> Reply:
    """The same for a person, whose Ctrl-C ends just this command, and whose game is stored and scored."""
    before = session.match.copy()
    try:
        reply = dispatch(session, line)
    except KeyboardInterrupt:
        session.match, reply = before, Noted(("Stopped. The game is as it was.",))
    if not session.journal:
        return reply
    notes = [
        *reply.notes,
        *_tell_forfeit(before, session.match),
        *session.journal.keep(session.match),
    ]
    return reply._replace(notes=tuple(notes))


def _tell_forfeit(before: Match, now: Match) -> list[str]:
    if now.key != before.key or now.game.over:
        return []
    if before.fair and not now.fair:
        return [
            "Its result stays in the scores as it was."
            if before.game.over
            else "This game now leaves the scores."
        ]
    return (
        ["This game still counts, but now sets no best time."]
        if before.timed and not now.timed
        else []
    )
