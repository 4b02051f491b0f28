"""Replies for a screen reader: the text presenter, with sentences in place of boards."""

from __future__ import annotations

from typing import TYPE_CHECKING

from minesweeper.display.sentences import describe_change, describe_progress, describe_row
from minesweeper.display.status import clock_text
from minesweeper.engine.words import count
from minesweeper.repl.reply import Reply
from minesweeper.repl.text import TextPresenter

if TYPE_CHECKING:
    from minesweeper.solver.analysis import Analysis

_ROWS_READ = 30  # 'show' reads a board out only if neither side is longer


class SpeechPresenter(TextPresenter):
    def board(self, reply: Reply) -> list[str]:
        game, level = self.session.game, self.session.game.level
        if reply.hint:
            return []  # the hint's own words say it all
        if reply.step:
            said = [describe_change(game, reply.step.changed)]
        else:
            said = [
                f"{count(level.rows, 'row')}, {count(level.cols, 'column')}, {count(level.mines, 'mine')}."
            ]
        if not game.over:
            said.append(describe_progress(game))
        if self.at_prompt and (game.over or reply.command == "show"):
            said.append(f"Time {clock_text(game.seconds)}.")
        if reply.command == "start":
            said.append("'look ROW COL' and 'row ROW' read the board.")
        lines = self.screen.wrap(" ".join(filter(None, said)))
        if reply.command == "show" and max(level.rows, level.cols) <= _ROWS_READ:
            lines += self.screen.wrap(*(describe_row(game, row) for row in range(level.rows)))
        return [line for line in lines if line]

    def odds(self, analysis: Analysis) -> list[str]:
        from minesweeper.display.advice import say_odds

        return self.screen.wrap(say_odds(analysis))
