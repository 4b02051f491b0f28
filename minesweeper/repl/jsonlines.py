"""Replies as JSON, one object a line. docs/scripting.rst lists the keys."""

import json
from itertools import islice

from minesweeper.engine.game import PAUSED, Game
from minesweeper.engine.levels import Level
from minesweeper.engine.position import NUMBERS
from minesweeper.repl.reply import Reply
from minesweeper.repl.session import Session

_TRACE_EVENTS = 2000  # the summary counts all the calls, however many are left out
# After these, "opened" is not enough to keep a copy of the board up to date, so even --quiet sends it.
_WITH_BOARD = frozenset({"show", "undo", "redo", "new", "restart", "load"})


class JsonPresenter:
    def __init__(self, session: Session, quiet: bool = False) -> None:
        self.session = session
        self.quiet = quiet

    def present(self, reply: Reply, line: int) -> str:
        game = self.session.game
        level = game.level
        data: dict[str, object] = {"ok": reply.error is None, "line": line}
        if reply.error:
            data["error"] = {"code": reply.error.code, "message": reply.error.message}
        data["status"] = game.status
        data["rows"] = level.rows
        data["cols"] = level.cols
        data["mines"] = level.mines
        data["flags_left"] = game.flags_left
        data["safe_left"] = game.safe_left
        data["opened"] = _opened(game, reply)
        if not self.quiet or reply.command in _WITH_BOARD:
            data["board"] = None if game.status is PAUSED else game.position.lines
        if game.over:
            data["solution"] = game.layout and game.layout.lines
            data["seed"] = game.seed
            data["bbbv"] = game.layout and game.layout.bbbv
        if reply.notes:
            data["note"] = " ".join(reply.notes)
        if reply.step is None or reply.trace:
            _add_details(data, reply, level)
        return json.dumps(data) + "\n"

    def finish(self) -> str:
        return ""


def _opened(game: Game, reply: Reply) -> list[tuple[int, int, int]]:
    symbols = game.board.symbols
    return [
        (row, col, NUMBERS[symbol])
        for row, start, stop in reply.opened.runs
        for col, symbol in enumerate(symbols(row, start, stop), start)
    ]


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
