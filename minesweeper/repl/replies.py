"""The answers to a line, as data. Each has ``notes``, which are remarks for the player.

A presenter matches on every type in ``Reply``, and has no case for "anything else". So mypy
refuses a presenter that misses one, as a function with a missing return.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol

from minesweeper.engine.cells import Cell
from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.moves import Step

if TYPE_CHECKING:
    from minesweeper.referee.losses import Loss, Surrender
    from minesweeper.referee.review import Grade
    from minesweeper.solver.findings import Analysis
    from minesweeper.solver.hints import Advice
    from minesweeper.storage.scores import Ranking
    from minesweeper.tracing.events import Trace

Notes = Sequence[str]


class Noted(NamedTuple):
    """There is nothing to tell but the notes."""

    notes: Notes = ()
    # Whether the player asked to leave.
    quits: bool = False


class Refused(NamedTuple):
    error: MinesweeperError
    notes: Notes = ()


class Started(NamedTuple):
    """The reply that comes before the first line."""

    notes: Notes = ()
    # The first cell, if a board file names one.
    start: Cell | None = None
    # The first move, if it was made for the player.
    step: Step | None = None


class Shown(NamedTuple):
    """The board is shown, though no move was made."""

    # Where the window on a large board moves to.
    centre: Cell | None = None
    # Whether a script is sent the board even under --quiet.
    resend: bool = False
    # Whether a listener hears every row.
    read_out: bool = False
    notes: Notes = ()


class Moved(NamedTuple):
    step: Step
    notes: Notes = ()
    how: Literal["played", "undone", "redone"] = "played"
    # After 'trace', the calls of the reveal's flood fill.
    trace: "Trace | None" = None


class Described(NamedTuple):
    text: str
    # Other words for a listener, if the text has a picture in it.
    spoken: str = ""
    notes: Notes = ()


class Helped(NamedTuple):
    # A command's name, a kind of board, "all", or empty for the basic commands.
    topic: str
    notes: Notes = ()


class Hinted(NamedTuple):
    # None if only mines are closed.
    advice: "Advice | None"
    # A nudge tells where to look, but not what is to be found.
    is_nudge: bool
    notes: Notes = ()


class Analysed(NamedTuple):
    analysis: "Analysis"
    # The cell that was asked about, if it was only one.
    cell: Cell | None = None
    notes: Notes = ()


class Reviewed(NamedTuple):
    grades: "list[Grade]"
    # None unless there is a loss to explain.
    loss: "Loss | Surrender | None"
    notes: Notes = ()


class Ranked(NamedTuple):
    rankings: "list[Ranking]"
    notes: Notes = ()


Reply = (
    Noted
    | Refused
    | Started
    | Shown
    | Moved
    | Described
    | Helped
    | Hinted
    | Analysed
    | Reviewed
    | Ranked
)


class Presenter(Protocol):
    def present(self, reply: Reply, line: int) -> str:
        """The text for a reply, each line of it ended. Empty if there is nothing to say."""

    def finish(self) -> str:
        """The text for the end of the input."""
