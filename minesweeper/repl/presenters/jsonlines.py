"""Replies as JSON, one object a line. docs/scripting.rst lists the keys."""

from __future__ import annotations

import json
from itertools import islice
from typing import TYPE_CHECKING

from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.game import GameStatus
from minesweeper.engine.symbols import NUMBERS
from minesweeper.repl import replies
from minesweeper.repl.presenters.help import help_text
from minesweeper.repl.session import Session

if TYPE_CHECKING:
    from minesweeper.referee.review import Grade
    from minesweeper.solver.analysis import Analysis
    from minesweeper.solver.hints import Hint
    from minesweeper.storage.scores import Ranking

Data = dict[str, object]

_TRACE_EVENTS = 2000  # the summary counts all the calls, however many are left out
_OPENING = (replies.Moved, replies.Redone, replies.Traced, replies.Started)
# After these, "opened" is not enough to keep a copy of the board up to date, so even --quiet sends it.
_WITH_BOARD = (replies.Shown, replies.Undone, replies.Redone, replies.Replaced)


class JsonPresenter:
    def __init__(self, session: Session, quiet: bool = False) -> None:
        self.session = session
        self.quiet = quiet

    def present(self, reply: replies.Reply, line: int) -> str:
        return json.dumps(self.data(reply, line)) + "\n"

    def finish(self) -> str:
        return ""

    def data(self, reply: replies.Reply, line: int) -> Data:
        game = self.session.match.game
        level, status = game.level, game.status
        opened = []
        for row, start, stop in (
            reply.step.runs if isinstance(reply, _OPENING) and reply.step else ()
        ):
            for col, symbol in enumerate(game.board.symbols(row, start, stop), start):
                opened.append((row, col, NUMBERS[symbol]))
        data: Data = {
            "ok": not isinstance(reply, replies.Refused),
            "line": line,
            "status": status,
            "rows": level.rows,
            "cols": level.cols,
            "mines": level.mines,
            "flags_left": game.flags_left,
            "safe_left": game.safe_left,
            "opened": opened,
        }
        if (
            self.quiet
            and status is GameStatus.PLAYING
            and isinstance(reply, replies.Moved)
            and not reply.notes
        ):
            return data  # the usual reply to a script has nothing more
        if not self.quiet or isinstance(reply, _WITH_BOARD):
            data["board"] = None if status is GameStatus.PAUSED else game.position.lines
        if game.over:
            data |= {"solution": game.solution, "seed": game.seed, "bbbv": game.bbbv}
        if reply.notes:
            data["note"] = " ".join(reply.notes)
        return data | self._own_keys(reply)

    def _own_keys(self, reply: replies.Reply) -> Data:
        match reply:
            case replies.Refused(error):
                return error_data(error)
            case replies.Started(start=start) if start:
                return {"start": start}
            case replies.Described(text):
                return {"text": text}
            case replies.Helped(topic):
                return {"text": help_text(topic, self.session.match.assist)}
            case replies.Hinted(hint):
                return hint_data(hint)
            case replies.Nudged(hint):
                return {
                    "nudge": {
                        "certain": bool(hint and hint.certain),
                        "numbers": hint.numbers if hint else [],
                    }
                }
            case replies.Analysed(analysis):
                return odds_data(
                    analysis, self.session.game.level.rows, self.session.game.level.cols
                )
            case replies.Reviewed(grades):
                return {"review": [_grade_data(grade) for grade in grades]}
            case replies.Ranked(rankings):
                return scores_data(rankings)
            case replies.Traced(fill=fill):
                from minesweeper.tracing.tree import json_events, json_summary

                return {"trace": [*islice(json_events(fill), _TRACE_EVENTS), json_summary(fill)]}
        return {}


def error_data(error: MinesweeperError) -> Data:
    return {"error": {"code": error.code, "message": error.message}}


def hint_data(hint: Hint | None) -> Data:
    if hint is None:
        return {"hint": None}
    data = {"cell": hint.cell, "certain": hint.certain, "risk": hint.risk, "why": hint.why}
    return {"hint": data if hint.exact else data | {"exact": False}}


def odds_data(analysis: Analysis, rows: int, cols: int) -> Data:
    odds = [[analysis.odds.get((row, col)) for col in range(cols)] for row in range(rows)]
    return {"odds": odds, "exact": analysis.exact}


def _grade_data(grade: Grade) -> Data:
    data: Data = {"cell": grade.cell, "verdict": grade.verdict, "risk": grade.risk}
    if grade.missed:
        data["missed"] = grade.missed
    if not grade.exact:
        data["exact"] = False
    return data


def scores_data(rankings: list[Ranking]) -> Data:
    return {"scores": [_ranking_data(ranking) for ranking in rankings]}


def _ranking_data(ranking: Ranking) -> Data:
    return {
        "level": ranking.level.name,
        **vars(ranking.level),
        **ranking.rules._asdict(),
        "played": ranking.played,
        "won": ranking.won,
        "rate": ranking.rate,
        "streak": ranking.streak,
        "best": [
            {**time._asdict(), "bbbv_per_second": time.bbbv_per_second} for time in ranking.best
        ],
    }
