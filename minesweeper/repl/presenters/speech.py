"""Replies for a screen reader: the text presenter, with sentences in place of boards."""

from typing import TYPE_CHECKING

from minesweeper.display.sentences import describe_change, describe_progress, describe_row
from minesweeper.display.status import clock_text
from minesweeper.engine import count
from minesweeper.repl import replies
from minesweeper.repl.presenters.text import TextPresenter, step_of

if TYPE_CHECKING:
    from minesweeper.solver.analysis import Analysis

_ROWS_READ = 30  # 'show' reads a board out only if neither side is longer


class SpeechPresenter(TextPresenter):
    def board(self, reply: replies.Reply) -> list[str]:
        game, level = self.session.game, self.session.game.level
        if isinstance(reply, replies.Hinted):
            return []  # the hint's own words say it all
        if step := step_of(reply):
            said = [describe_change(game, step.changed)]
        else:
            size = [count(level.rows, "row"), count(level.cols, "column"), count(level.mines, "mine")]
            said = [f"{', '.join(size)}."]
        if not game.over:
            said.append(describe_progress(game))
        if self.at_prompt and (game.over or isinstance(reply, replies.Shown)):
            said.append(f"Time {clock_text(game.seconds)}.")
        if isinstance(reply, replies.Started):
            said.append("'look ROW COL' and 'row ROW' read the board.")
        lines = self.screen.wrap(" ".join(filter(None, said)))
        if isinstance(reply, replies.Shown) and max(level.rows, level.cols) <= _ROWS_READ:
            lines += self.screen.wrap(*(describe_row(game, row) for row in range(level.rows)))
        return [line for line in lines if line]

    def odds(self, analysis: "Analysis") -> list[str]:
        from minesweeper.display.advice import say_odds

        return self.screen.wrap(say_odds(analysis))
