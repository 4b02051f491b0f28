"""Replies for a screen reader: the text presenter, with sentences in place of boards."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from minesweeper.display.sentences import describe_change, describe_progress, describe_row
from minesweeper.display.status import clock_text
from minesweeper.engine.cells import Cell
from minesweeper.engine.game import GameStatus
from minesweeper.repl import replies
from minesweeper.repl.presenters.text import TextPresenter, step_of
from minesweeper.words import count

if TYPE_CHECKING:
    from minesweeper.solver.analysis import Analysis

_ROWS_READ = 30  # 'show' reads a board out only if neither side is longer


class SpeechPresenter(TextPresenter):
    def has_columns(self) -> bool:
        return False

    def board(
        self, reply: replies.Reply, text: int, marks: Mapping[Cell, str] | None = None
    ) -> list[str]:
        game, level = self.session.game, self.session.game.level
        if marks:
            return []  # the words of a hint say it all
        step, said = step_of(reply), []
        if not step or isinstance(reply, replies.Started):
            size = [
                count(level.rows, "row"),
                count(level.cols, "column"),
                count(level.mines, "mine"),
            ]
            said.append(f"{', '.join(size)}.")
        if step:
            said.append(describe_change(game, step.changed))
        if not game.over:
            said.append(describe_progress(game))
        if self.at_prompt and (game.status is GameStatus.LOST or isinstance(reply, replies.Shown)):
            said.append(f"Time {clock_text(game.seconds)}.")
        if isinstance(reply, replies.Started):
            said.append("'frontier', 'look ROW COL', 'row ROW' and 'col COL' read the board.")
        lines = self.screen.wrap(" ".join(filter(None, said)))
        if isinstance(reply, replies.Shown) and max(level.rows, level.cols) <= _ROWS_READ:
            lines += self.screen.wrap(*(describe_row(game, row) for row in range(level.rows)))
        return [line for line in lines if line]

    def odds(self, analysis: "Analysis", text: int) -> list[str]:
        from minesweeper.display.odds import say_odds

        return self.screen.wrap(say_odds(analysis))
