"""Replies as JSON, one object a line. docs/scripting.rst lists the keys."""

from __future__ import annotations

import json
from itertools import islice
from typing import TYPE_CHECKING

from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.game import GameStatus
from minesweeper.repl import replies
from minesweeper.repl.presenters.help import help_text
from minesweeper.repl.session import Session

if TYPE_CHECKING:
    from minesweeper.referee.review import Grade
    from minesweeper.solver.findings import Analysis
    from minesweeper.solver.hints import Advice
    from minesweeper.tracing.events import Trace

Data = dict[str, object]

# The summary of a trace counts all its calls, however many events are left out.
_MOST_TRACE_EVENTS = 2000
# A reply never holds itself, so the time that ``json.dumps`` spends on looking for that is saved.
_to_json = json.JSONEncoder(check_circular=False).encode


class JsonPresenter:
    def __init__(self, session: Session, quiet: bool = False) -> None:
        self.session = session
        self.quiet = quiet

    def present(self, reply: replies.Reply, line: int) -> str:
        return _to_json(self.data(reply, line)) + "\n"

    def finish(self) -> str:
        return ""

    def data(self, reply: replies.Reply, line: int) -> Data:
        """The object that answers line number ``line``: the game's state, and the reply's keys."""
        game = self.session.game
        level = game.level
        data: Data = {
            "ok": not isinstance(reply, replies.Refused),
            "line": line,
            "status": game.status,
            "rows": level.rows,
            "cols": level.cols,
            "mines": level.mines,
            "flags_left": game.flags_left,
            "safe_left": game.safe_left,
            "opened": self._opened(reply),
        }
        if not self.quiet or _needs_board(reply):
            data["board"] = None if game.status is GameStatus.PAUSED else game.position.lines
        if game.over:
            data.update(solution=game.solution, seed=game.seed, bbbv=game.bbbv)
        if reply.notes:
            data["note"] = " ".join(reply.notes)
        data.update(self._own_keys(reply))
        return data

    def _opened(self, reply: replies.Reply) -> list[tuple[int, int, int]]:
        """The row, column and number of each cell that a line opened, flood by flood."""
        match reply:
            case replies.Moved() if reply.how != "undone":
                floods = reply.step.floods
            case replies.Started() if reply.step:
                floods = reply.step.floods
            case _:
                floods = []
        opened = []
        for flood in floods:
            opened += self.session.game.board.numbers(flood)
        return opened

    def _own_keys(self, reply: replies.Reply) -> Data:
        """What this type of reply adds to the keys that every reply has."""
        match reply:
            case replies.Moved():
                return _trace_data(reply.trace) if reply.trace else {}
            case replies.Noted() | replies.Shown():
                return {}
            case replies.Refused():
                return error_data(reply.error)
            case replies.Started():
                return {"start": reply.start} if reply.start else {}
            case replies.Described():
                return {"text": reply.text}
            case replies.Helped():
                return {"text": help_text(reply.topic, self.session.match.assist)}
            case replies.Hinted():
                return _nudge_data(reply.advice) if reply.is_nudge else hint_data(reply.advice)
            case replies.Analysed():
                level = self.session.game.level
                return odds_data(reply.analysis, level.rows, level.cols)
            case replies.Reviewed():
                return {"review": [_grade_data(grade) for grade in reply.grades]}
            case replies.Ranked():
                from minesweeper.display.scores import scores_data

                return scores_data(reply.rankings)


def _needs_board(reply: replies.Reply) -> bool:
    """Whether "opened" cannot keep a script's copy of the board up to date after a reply."""
    if isinstance(reply, replies.Moved):
        return reply.how != "played"
    return isinstance(reply, replies.Shown) and reply.resend


def _trace_data(trace: Trace) -> Data:
    from minesweeper.tracing.tree import json_events, json_summary

    return {"trace": [*islice(json_events(trace), _MOST_TRACE_EVENTS), json_summary(trace)]}


def error_data(error: MinesweeperError) -> Data:
    return {"error": {"code": error.code, "message": error.message}}


def hint_data(advice: Advice | None) -> Data:
    """A hint as data for JSON. There is no hint once every safe cell is open."""
    if advice is None:
        return {"hint": None}
    hint = advice.hint
    data: Data = {"cell": hint.cell, "certain": hint.certain, "risk": hint.risk, "why": hint.why}
    data.update(next=advice.command, reason=" ".join(advice.reason()))
    if not hint.exact:
        data["exact"] = False
    return {"hint": data}


def _nudge_data(advice: Advice | None) -> Data:
    """A nudge as data for JSON: the numbers that a hint would use, but not its step."""
    if advice is None:
        return {"nudge": {"certain": False, "numbers": []}}
    numbers = advice.deduction.numbers if advice.deduction else []
    data: Data = {"certain": advice.hint.certain, "numbers": numbers}
    if advice.wrong_flags:
        data["wrong_flag"] = True
    return {"nudge": data}


def odds_data(analysis: Analysis, rows: int, cols: int) -> Data:
    """The odds as data for JSON: a grid of each cell's risk, with None for an open cell."""
    odds = [[analysis.odds.get((row, col)) for col in range(cols)] for row in range(rows)]
    return {"odds": odds, "exact": analysis.exact}


def _grade_data(grade: Grade) -> Data:
    """A grade as data for JSON, without the keys that do not apply to it."""
    data: Data = {"cell": grade.cell, "verdict": grade.verdict, "risk": grade.risk}
    if grade.missed:
        data["missed"] = grade.missed
    if grade.safest is not None:
        data["safest"] = grade.safest
    if not grade.exact:
        data["exact"] = False
    return data
