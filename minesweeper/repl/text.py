"""Replies as boards and lines of text."""

from __future__ import annotations

from typing import TYPE_CHECKING

from minesweeper.display.board import draw, fit
from minesweeper.display.screen import GREEN, RED, Screen
from minesweeper.display.status import LEGEND, board_facts, is_uncovered, result_line, status_line
from minesweeper.engine.cells import Cell
from minesweeper.engine.game import PAUSED, WON
from minesweeper.repl.reply import Reply
from minesweeper.repl.session import Session

if TYPE_CHECKING:
    from minesweeper.solver.analysis import Analysis

_TRACE_LINES = 40
_REMINDER = "Type 'r ROW COL' to reveal, 'f ROW COL' to flag, or 'help'."


class TextPresenter:
    def __init__(
        self, session: Session, screen: Screen, quiet: bool = False, at_prompt: bool = False
    ) -> None:
        self.session = session
        self.screen = screen
        self.quiet = quiet
        self.at_prompt = at_prompt  # whether a person is typing: they get the clock and reminders
        self._centre: Cell = (0, 0)

    def present(self, reply: Reply, line: int) -> str:
        if reply.command in ("start", "new", "restart", "load"):
            played = (step.cells[-1] for step in reversed(self.session.game.history) if step.cells)
            self._centre = next(played, (0, 0))
        if reply.focus:
            self._centre = reply.focus
        elif reply.step and reply.step.cells:
            self._centre = reply.step.cells[-1]
        if not self.quiet:
            return "\n".join([*self._lines(reply), ""])
        # Even so, a person must hear that their game is not being stored.
        return "\n".join([*self.screen.wrap(*reply.notes), ""]) if self.at_prompt else ""

    def finish(self) -> str:
        if not self.quiet:
            return ""
        board = [] if self.session.game.status is PAUSED else self.board(Reply("show"))
        return "\n".join([*board, *self._result(), ""])

    def _lines(self, reply: Reply) -> list[str]:
        game, wrap = self.session.game, self.screen.wrap
        lines = self._details(reply)
        drawn = reply.redraw or bool(reply.step)
        if drawn:
            lines += ["The game is paused; 'resume' goes on."] if game.status is PAUSED else self.board(reply)
        if drawn and game.over:
            lines += self._result()
        if reply.hint:
            lines += wrap(reply.hint.why)
        lines += wrap(*reply.notes)
        if self.at_prompt and drawn and game.over:
            more = "'new' for another game, 'undo', " if self.session.match.assist else ""
            lines += wrap(f"Type {more}'review' or 'quit'.")
        elif self.at_prompt and reply.command == "start":
            lines += wrap(_REMINDER)
        return lines

    def _details(self, reply: Reply) -> list[str]:
        """What a reply has to show before the game's board, or in place of it."""
        if reply.odds:
            return self.odds(reply.odds)
        if reply.trace:
            from minesweeper.classroom.tree import call_tree

            room = (
                self.screen.height - self.session.game.level.rows - 6 if self.screen.height else _TRACE_LINES
            )
            return call_tree(reply.trace, max(room, 6))
        if reply.grades is not None:
            from minesweeper.display.advice import tell_review

            return self.screen.wrap(*tell_review(reply.grades))
        if reply.scores is not None:
            from minesweeper.display.scores import draw_scores

            return self.screen.wrap(*draw_scores(reply.scores))
        return self.screen.wrap(*reply.text.splitlines())

    def board(self, reply: Reply) -> list[str]:
        game = self.session.game
        uncovered = is_uncovered(game)
        window = fit(game.level.rows, game.level.cols, self.screen, self._centre)
        changed = reply.step.changed.runs if reply.step and self.screen.width else ()
        marks, status = {}, status_line(game, self.at_prompt)
        if reply.hint:
            from minesweeper.display.advice import hint_key, hint_marks

            marks, status = hint_marks(reply.hint), f"{status_line(game, False)} | {hint_key(reply.hint)}"
        line = game.board.uncovered_line if uncovered else game.board.line
        lines = draw(line, window, self.screen, changed, marks)
        lines += self.screen.wrap(status, *[f"{window}; 'view ROW COL' moves."] * (not window.whole))
        return [*lines, LEGEND] if uncovered else lines

    def odds(self, analysis: Analysis) -> list[str]:
        from minesweeper.display.advice import draw_odds

        return draw_odds(self.session.game.position, analysis, self.screen, self._centre)

    def _result(self) -> list[str]:
        game = self.session.game
        if not game.over:
            return [result_line(game)]
        lines = self.screen.wrap(f"{result_line(game)} {board_facts(game)}".strip())
        return [self.screen.paint(line, GREEN if game.status is WON else RED) for line in lines]
