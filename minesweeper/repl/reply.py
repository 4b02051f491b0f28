"""What the dispatcher returns, and what turns it into text."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

from minesweeper.engine.cells import Cell, Run
from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.moves import Step

if TYPE_CHECKING:
    from minesweeper.classroom.tree import TracedFill
    from minesweeper.referee.review import Grade
    from minesweeper.solver.analysis import Analysis
    from minesweeper.solver.hints import Hint
    from minesweeper.storage.scores import Ranking

_MAX_NOTES = 4


class Reply:
    """The answer to one line, as data. Most replies fill only a field or two, so the rest have defaults."""

    error: MinesweeperError | None = None
    step: Step | None = None  # the move that was played or, for undo, taken back
    redraw = False  # whether to show the board though no step changed it
    focus: Cell | None = None  # the cell to centre on; in the first reply, a file's start
    text = ""  # an answer in words
    hint: Hint | None = None
    odds: Analysis | None = None
    grades: Sequence[Grade] | None = None
    trace: TracedFill | None = None
    scores: Sequence[Ranking] | None = None

    def __init__(self, command: str = "", *notes: str) -> None:
        self.command = command  # empty for a blank line or a refusal, "start" before the first line
        self.notes = [*notes]

    @classmethod
    def refusal(cls, error: MinesweeperError) -> Reply:
        reply = cls()
        reply.error = error
        return reply

    @classmethod
    def of_step(cls, command: str, step: Step) -> Reply:
        reply = cls(command)
        reply.notes += step.notes
        if len(step.notes) > _MAX_NOTES:  # the last is kept: it may say why the game was lost
            reply.notes[_MAX_NOTES - 2 : -1] = [f"{len(step.notes) - _MAX_NOTES + 1:,} more did nothing."]
        reply.step = step
        return reply

    @classmethod
    def of_board(cls, command: str, *notes: str) -> Reply:
        reply = cls(command, *notes)
        reply.redraw = True
        return reply

    @property
    def opened(self) -> Sequence[Run]:
        return self.step.runs if self.step is not None and self.command != "undo" else ()


class Presenter(Protocol):
    def present(self, reply: Reply, line: int) -> str:
        """The text for a reply, each line of it ended; empty if there is nothing to say."""

    def finish(self) -> str:
        """The text for the end of the input."""
