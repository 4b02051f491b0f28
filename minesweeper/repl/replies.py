"""The answers to a line, as data. Each has ``notes``, which are remarks for the player."""

from typing import TYPE_CHECKING, NamedTuple, Protocol

from minesweeper.engine.cells import Cell
from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.moves import Step

if TYPE_CHECKING:
    from minesweeper.referee.review import Grade
    from minesweeper.solver.analysis import Analysis
    from minesweeper.solver.hints import Hint
    from minesweeper.storage.scores import Ranking
    from minesweeper.tracing.tree import TracedFill

Notes = tuple[str, ...]


class Noted(NamedTuple):
    notes: Notes = ()


class Refused(NamedTuple):
    error: MinesweeperError
    notes: Notes = ()


class Started(NamedTuple):
    """It comes before the first line."""

    notes: Notes = ()
    start: Cell | None = None  # the first cell, if a board file names one
    step: Step | None = None  # the first move, if it was made for the player


class Replaced(NamedTuple):
    """Another game is now in play."""

    notes: Notes = ()


class Shown(NamedTuple):
    """The whole board was asked for."""

    notes: Notes = ()


class Redrawn(NamedTuple):
    centre: Cell | None = None  # where the window of a large board moves to
    notes: Notes = ()


class Moved(NamedTuple):
    step: Step
    notes: Notes = ()


class Undone(NamedTuple):
    step: Step
    notes: Notes = ()


class Redone(NamedTuple):
    step: Step
    notes: Notes = ()


class Traced(NamedTuple):
    step: Step
    fill: "TracedFill"
    notes: Notes = ()


class Described(NamedTuple):
    text: str
    notes: Notes = ()


class Helped(NamedTuple):
    topic: str  # a command, or empty for all of them
    notes: Notes = ()


class Hinted(NamedTuple):
    hint: "Hint | None"  # None if only mines are closed
    notes: Notes = ()


class Nudged(NamedTuple):
    hint: "Hint | None"  # its cell is not to be told
    notes: Notes = ()


class Analysed(NamedTuple):
    analysis: "Analysis"
    cell: Cell | None = None  # if only this one was asked about
    notes: Notes = ()


class Reviewed(NamedTuple):
    grades: "list[Grade]"
    notes: Notes = ()


class Ranked(NamedTuple):
    rankings: "list[Ranking]"
    notes: Notes = ()


class Quit(NamedTuple):
    notes: Notes = ()


# fmt: off
Reply = (
    Noted | Refused | Started | Replaced | Shown | Redrawn | Moved | Undone | Redone | Traced
    | Described | Helped | Hinted | Nudged | Analysed | Reviewed | Ranked | Quit
)
# fmt: on


class Presenter(Protocol):
    def present(self, reply: Reply, line: int) -> str:
        """The text for a reply, each line of it ended; empty if there is nothing to say."""

    def finish(self) -> str:
        """The text for the end of the input."""
