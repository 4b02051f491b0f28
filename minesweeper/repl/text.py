"""Replies as boards and lines of text."""

from minesweeper.display.board import Window, draw, fit
from minesweeper.display.screen import GREEN, RED, Screen
from minesweeper.display.status import LEGEND, board_facts, result_line, status_line
from minesweeper.engine.cells import Cell
from minesweeper.engine.game import PAUSED, WON
from minesweeper.repl.reply import Reply
from minesweeper.repl.session import Session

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
        return "" if self.quiet else _ended(self._lines(reply))

    def finish(self) -> str:
        if not self.quiet:
            return ""
        paused = self.session.game.status is PAUSED
        return _ended([*([] if paused else self.board(Reply("show"))), *self._result()])

    def _lines(self, reply: Reply) -> list[str]:
        game = self.session.game
        lines = self.details(reply)
        drawn = reply.redraw or bool(reply.step)
        if drawn:
            lines += ["The game is paused; 'resume' goes on."] if game.status is PAUSED else self.board(reply)
        if drawn and game.over:
            lines += self._result()
        lines += self._prose(*reply.notes)
        if self.at_prompt and drawn and game.over:
            assist = self.session.match.assist
            lines.append(
                "Type 'new' for another game, 'undo' or 'quit'." if assist else "Type 'quit' to leave."
            )
        elif self.at_prompt and reply.command == "start":
            lines += self._prose(_REMINDER)
        return lines

    def details(self, reply: Reply) -> list[str]:
        """What a reply has to show besides the game's board."""
        if reply.scores is not None:
            from minesweeper.display.scores import draw_scores

            return self._prose(*draw_scores(reply.scores))
        return self._prose(*reply.text.splitlines())

    def board(self, reply: Reply) -> list[str]:
        game = self.session.game
        uncovered = game.over and game.layout is not None
        window = self._window()
        changed = reply.step.changed.runs if reply.step and self.screen.width else ()
        lines = draw(lambda row: game.board.line(row, uncovered), window, self.screen, changed)
        lines.append(status_line(game, self.at_prompt))
        if not window.whole:
            lines += self._prose(f"{window}; 'view ROW COL' moves.")
        return [*lines, LEGEND] if uncovered else lines

    def _window(self) -> Window:
        level = self.session.game.level
        return fit(level.rows, level.cols, self.screen, self._centre)

    def _result(self) -> list[str]:
        game = self.session.game
        if not game.over:
            return [result_line(game)]
        lines = self._prose(f"{result_line(game)} {board_facts(game)}".strip())
        return [self.screen.paint(line, GREEN if game.status is WON else RED) for line in lines]

    def _prose(self, *paragraphs: str) -> list[str]:
        return [line for paragraph in paragraphs for line in self.screen.wrap(paragraph)]


def _ended(lines: list[str]) -> str:
    return "\n".join([*lines, ""])
