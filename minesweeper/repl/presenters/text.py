"""Replies as boards and lines of text."""

from typing import TYPE_CHECKING

from minesweeper.display.board import draw, fit
from minesweeper.display.screen import GREEN, RED, Screen
from minesweeper.display.status import LEGEND, board_facts, is_uncovered, result_line, status_line
from minesweeper.engine import PAUSED, WON, Cell, Step
from minesweeper.repl import replies
from minesweeper.repl.presenters.help import help_text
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

    def present(self, reply: replies.Reply, line: int) -> str:
        self._follow(reply)
        if not self.quiet or isinstance(reply, replies.Refused):
            return "\n".join([*self.lines(reply), ""])
        # Even so, a person must hear that their game is not being stored.
        return "\n".join([*self.screen.wrap(*reply.notes), ""]) if self.at_prompt else ""

    def finish(self) -> str:
        if not self.quiet:
            return ""
        board = [] if self.session.game.status is PAUSED else self.board(replies.Shown())
        return "\n".join([*board, *self._result(), ""])

    def _follow(self, reply: replies.Reply) -> None:
        """Keep the window of a large board on what matters now."""
        match reply:
            case replies.Started(start=cell) | replies.Redrawn(cell) if cell:
                self._centre = cell
            case replies.Started() | replies.Replaced():
                steps = [step for step in self.session.game.history[-2:] if not step.surrendered]
                self._centre = steps[-1].moves[-1].cell if steps else (0, 0)
            case replies.Hinted(hint) if hint:
                self._centre = hint.cell
            case _ if (step := step_of(reply)) and step.moves and not step.surrendered:
                self._centre = step.moves[-1].cell

    def lines(self, reply: replies.Reply) -> list[str]:
        game, wrap = self.session.game, self.screen.wrap
        match reply:
            case replies.Refused(error):
                return wrap(f"Refused: {error}", *reply.notes)
            case replies.Described(text):
                return wrap(text, *reply.notes)
            case replies.Helped(topic):
                return wrap(*help_text(topic, self.session.match.assist).splitlines(), *reply.notes)
            case replies.Hinted(hint) if hint:
                return self.board(reply) + wrap(hint.why, *reply.notes)
            case replies.Analysed(analysis):
                return self.odds(analysis) + wrap(*reply.notes)
            case replies.Reviewed(grades):
                from minesweeper.display.advice import tell_review

                return wrap(*tell_review(grades), *reply.notes)
            case replies.Ranked(rankings):
                from minesweeper.display.scores import draw_scores

                return wrap(*draw_scores(rankings), *reply.notes)
            case replies.Traced(step, fill):
                from minesweeper.classroom.tree import call_tree

                room = self.screen.height - game.level.rows - 6 if self.screen.height else _TRACE_LINES
                return call_tree(fill, max(room, 6)) + self.lines(replies.Moved(step, reply.notes))
            case replies.Moved(step) if not step.did_something:
                return wrap(*reply.notes)
            case replies.Noted() | replies.Hinted() | replies.Quit():
                return wrap(*reply.notes)
        return self._board_and_notes(reply)

    def _board_and_notes(self, reply: replies.Reply) -> list[str]:
        game, notes = self.session.game, list(reply.notes)
        lines = ["The game is paused; 'resume' goes on."] if game.status is PAUSED else self.board(reply)
        if game.over:
            lines += self._result()
        if self.at_prompt and game.over:
            more = "'new' for another game, 'undo', " if self.session.match.assist else ""
            notes.append(f"Type {more}'review' or 'quit'.")
        elif self.at_prompt and isinstance(reply, replies.Started):
            notes.append(_REMINDER)
        return lines + self.screen.wrap(*notes)

    def board(self, reply: replies.Reply) -> list[str]:
        game, step = self.session.game, step_of(reply)
        uncovered = is_uncovered(game)
        window = fit(game.level.rows, game.level.cols, self.screen, self._centre)
        changed = step.changed.runs if step and self.screen.width else ()
        marks, status = {}, status_line(game, self.at_prompt)
        if isinstance(reply, replies.Hinted) and reply.hint:
            from minesweeper.display.advice import hint_key, hint_marks

            marks, status = hint_marks(reply.hint), f"{status_line(game, False)} | {hint_key(reply.hint)}"
        line = game.board.uncovered_line if uncovered else game.board.line
        lines = draw(line, window, self.screen, changed, marks) + self.screen.wrap(status)
        if not window.whole:
            lines += self.screen.wrap(f"{window}; 'view ROW COL' moves.")
        return [*lines, LEGEND] if uncovered else lines

    def odds(self, analysis: "Analysis") -> list[str]:
        from minesweeper.display.advice import draw_odds

        return draw_odds(self.session.game.position, analysis, self.screen, self._centre)

    def _result(self) -> list[str]:
        game = self.session.game
        if not game.over:
            return [result_line(game)]
        lines = self.screen.wrap(f"{result_line(game)} {board_facts(game)}".strip())
        return [self.screen.paint(line, GREEN if game.status is WON else RED) for line in lines]


def step_of(reply: replies.Reply) -> Step | None:
    return reply.step if isinstance(reply, (replies.Moved, replies.Undone, replies.Redone)) else None
