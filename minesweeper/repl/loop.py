"""The read-eval-print loop itself."""

from collections.abc import Callable, Iterable

from minesweeper.engine.errors import MinesweeperError
from minesweeper.referee.match import Match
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
        reply = command.handler(session, request)
    except MinesweeperError as error:
        return Refused(error)
    if command.forfeits:
        session.match.forfeit(command.forfeits, f"you used '{command.name}'")
    return reply


def dispatch_typed(session: Session, line: str) -> Reply:
    """Carry out a line that a person typed, and store the game. Ctrl-C stops only this line."""
    before = session.match.copy()
    try:
        reply = dispatch(session, line)
    except KeyboardInterrupt:
        session.match = before
        reply = Noted(["Stopped. The game is as it was."])
    except SystemExit:
        # The terminal has closed. The game is stored on the way out, and must not hold half a move.
        session.match = before
        raise

    if not session.journal:
        return reply
    forfeit_notes = _tell_forfeit(before, session.match)
    store_notes = session.journal.keep(session.match)
    return reply._replace(notes=[*reply.notes, *forfeit_notes, *store_notes])


def _tell_forfeit(before: Match, now: Match) -> list[str]:
    """A note if the last line cost a game in play its ranking, or its chance of a best time."""
    is_another_game = now.key != before.key
    if is_another_game or now.game.over:
        return []
    if before.ranked and not now.ranked:
        if before.game.over:
            # The line undid the end of the game.
            return ["Its first result stays in your scores."]
        return ["This game will not count in your scores."]
    if before.timed and not now.timed:
        return ["This game still counts, but now sets no best time."]
    return []
