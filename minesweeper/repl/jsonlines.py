"""Replies as JSON, one object a line. docs/scripting.rst lists the keys."""

import json
from itertools import islice

from minesweeper.engine.game import PAUSED, PLAYING, Game
from minesweeper.engine.levels import Level
from minesweeper.engine.moves import ACTIONS
from minesweeper.engine.position import NUMBERS
from minesweeper.repl.reply import Reply
from minesweeper.repl.session import Session

_NUMBERS = {symbol: str(number) for symbol, number in NUMBERS.items()}
_TRACE_EVENTS = 2000  # the summary counts all the calls, however many are left out
# After these, "opened" is not enough to keep a copy of the board up to date, so even --quiet sends it.
_WITH_BOARD = frozenset({"show", "undo", "redo", "new", "restart", "load"})


class JsonPresenter:
    def __init__(self, session: Session, quiet: bool = False) -> None:
        self.session = session
        self.quiet = quiet
        self._standing: object = None  # the level and the status, whose keys are kept ready
        self._standing_keys = ""

    def present(self, reply: Reply, line: int) -> str:
        """The keys that every reply has hold only numbers and plain words, so they are written by hand."""
        game = self.session.match.game
        level, status = game.level, game.status
        if self._standing != (level, status):
            self._standing = level, status
            self._standing_keys = json.dumps({"status": status, **vars(level)})[1:-1]
        opened = []
        for row, start, stop in reply.opened:
            for symbol in game.board.symbols(row, start, stop):
                opened.append(f"[{row}, {start}, {_NUMBERS[symbol]}]")
                start += 1
        ok, error = "true", ""
        if reply.error:
            ok = "false"
            error = ', "error": ' + json.dumps({"code": reply.error.code, "message": reply.error.message})
        more = ""
        is_plain_move = self.quiet and status is PLAYING and reply.command in ACTIONS and not reply.notes
        if not is_plain_move and (others := self._other_keys(reply, game)):
            more = ", " + json.dumps(others)[1:-1]
        return (
            f'{{"ok": {ok}, "line": {line}{error}, {self._standing_keys}, "flags_left": {game.flags_left}, '
            f'"safe_left": {game.safe_left}, "opened": [{", ".join(opened)}]{more}}}\n'
        )

    def finish(self) -> str:
        return ""

    def _other_keys(self, reply: Reply, game: Game) -> dict[str, object]:
        data: dict[str, object] = {}
        if not self.quiet or reply.command in _WITH_BOARD:
            data["board"] = None if game.status is PAUSED else game.position.lines
        if game.over:
            data["solution"] = game.layout and game.layout.lines
            data["seed"] = game.seed
            data["bbbv"] = game.layout and game.layout.bbbv
        if reply.notes:
            data["note"] = " ".join(reply.notes)
        if reply.step is None or reply.trace:
            _add_details(data, reply, game.level)
        return data


def _add_details(data: dict[str, object], reply: Reply, level: Level) -> None:
    if reply.command == "start" and reply.focus:
        data["start"] = reply.focus
    if reply.text:
        data["text"] = reply.text
    if reply.command in ("hint", "odds", "review"):
        from minesweeper.display.advice import hint_data, odds_data, review_data

        if reply.odds:
            data |= odds_data(reply.odds, level.rows, level.cols)
        else:
            data |= hint_data(reply.hint) if reply.grades is None else review_data(reply.grades)
    if reply.trace:
        from minesweeper.classroom.tree import json_events, json_summary

        data["trace"] = [*islice(json_events(reply.trace), _TRACE_EVENTS), json_summary(reply.trace)]
    if reply.scores is not None:
        from minesweeper.display.scores import scores_data

        data["scores"] = scores_data(reply.scores)
