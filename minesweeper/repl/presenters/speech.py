"""Replies for a screen reader: the text presenter, with sentences in place of boards."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from minesweeper.display.board_in_words import describe_change, describe_progress, describe_row
from minesweeper.display.status import clock_text
from minesweeper.engine.game import GameStatus
from minesweeper.repl import replies
from minesweeper.repl.presenters.help import WAYS_TO_LISTEN, help_text
from minesweeper.repl.presenters.text import BoardReply, TextPresenter
from minesweeper.words import count

if TYPE_CHECKING:
    from minesweeper.display.hints import Explanation
    from minesweeper.solver.findings import Analysis

# 'show' reads a board out only if neither side is longer than this.
_LONGEST_SIDE_READ = 30


class SpeechPresenter(TextPresenter):
    def help_on(self, topic: str) -> str:
        return help_text(topic, self.session.match.assist, wide=False, spoken=True)

    def words_of(self, reply: replies.Described) -> str:
        return reply.spoken or reply.text

    def show_board(self, reply: BoardReply, reserved_lines: int) -> list[str]:
        """Say what changed and how the game stands. Speech needs no ``reserved_lines``."""
        match reply:
            case replies.Started():
                change = describe_change(self.game, reply.step.changed) if reply.step else ""
                return self._say(self._size(), change, self._progress(), WAYS_TO_LISTEN)
            case replies.Moved():
                return self._say(describe_change(self.game, reply.step.changed), self._progress())
            case replies.Shown():
                lines = self._say(self._size(), self._progress(with_time=reply.read_out))
                if reply.read_out:
                    lines += self._rows()
                return lines

    def shows_every_row(self, reserved_lines: int) -> bool:
        return True

    def show_explanation(self, explanation: Explanation, notes: Sequence[str]) -> list[str]:
        return self.screen.wrap(*notes, *explanation.words)

    def show_review(self, reply: replies.Reviewed) -> list[str]:
        from minesweeper.display.reviews import say_review

        return self.screen.wrap(*say_review(reply.grades, reply.loss))

    def show_odds(self, analysis: Analysis, reserved_lines: int) -> list[str]:
        from minesweeper.display.odds import say_odds

        return self.screen.wrap(say_odds(analysis))

    def _say(self, *sentences: str) -> list[str]:
        """The sentences that are not empty, as one wrapped paragraph."""
        text = " ".join(sentence for sentence in sentences if sentence)
        return self.screen.wrap(text) if text else []

    def _size(self) -> str:
        """Such as ``9 rows, 9 columns, 10 mines. A pairs board.``"""
        level = self.game.level
        rows, cols = count(level.rows, "row"), count(level.cols, "column")
        size = f"{rows}, {cols}, {count(level.mines, 'mine')}."
        return f"{size} A {self.game.settings.kind} board." if self.game.needs_no_guess else size

    def _progress(self, with_time: bool = False) -> str:
        """What is left to do. A person also hears the time, ``with_time`` or after a loss."""
        game = self.game
        sentences = [] if game.over else [describe_progress(game)]
        time_is_due = with_time or game.status is GameStatus.LOST
        if self.at_prompt and time_is_due:
            sentences.append(f"Time {clock_text(game.seconds)}.")
        return " ".join(sentences)

    def _rows(self) -> list[str]:
        """Every row in words, or nothing if the board is too large to listen to."""
        level = self.game.level
        if max(level.rows, level.cols) > _LONGEST_SIDE_READ:
            return []
        return self.screen.wrap(*(describe_row(self.game, row) for row in range(level.rows)))
