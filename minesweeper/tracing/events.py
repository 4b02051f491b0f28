"""What the tracer records: a list of events."""

from typing import Literal, NamedTuple

from minesweeper.engine.cells import Cell
from minesweeper.words import count

# A fill without recursion has "push" and "pop" in place of "call" and "return".
Kind = Literal["call", "return", "push", "pop", "line", "open"]

# Why the work on a cell ends. All but "done" are base cases. These words are in the JSON.
Reason = Literal["done", "already_open", "flagged", "number", "mine", "off_board"]

# What a fill finds at a cell, for each reason, in words that follow "the cell is".
CELL_STATES: dict[Reason, str] = {
    "done": "blank",
    "already_open": "already open",
    "flagged": "flagged",
    "number": "a number",
    "mine": "a mine",
    "off_board": "off the board",
}


class Event(NamedTuple):
    """One thing that a fill did."""

    kind: Kind
    cell: Cell
    # How many calls are under way. For a push or a pop, how many cells wait after it.
    depth: int
    # The number of the source line that was running.
    line: int = 0
    # For a return or a pop, why the work on the cell ends. For a call, why it ought to.
    reason: Reason = "done"
    # For a call, the name of the function.
    function: str = "reveal"
    # For a line, the numbers and cells in the function's variables, such as "r = 0, c = 1".
    variables: str = ""


class Trace(NamedTuple):
    """The events of one fill, and its method: "recursive", "stack" or "queue"."""

    events: list[Event]
    method: str = "recursive"
    # Sentences on why the fill stopped early, or what it got wrong. Empty if all went well.
    trouble: str = ""

    @property
    def opened(self) -> list[Cell]:
        """The cells that the fill opened, in order."""
        return [event.cell for event in self.events if event.kind == "open"]

    @property
    def steps(self) -> int:
        """How many times the fill looked at a cell."""
        return len([event for event in self.events if event.kind in ("call", "pop")])

    @property
    def max_depth(self) -> int:
        """The most calls that were under way at once, or the most cells that waited."""
        depths = [event.depth for event in self.events if event.kind in ("call", "push")]
        return max(depths, default=0)

    @property
    def work(self) -> str:
        """How much the fill did, such as "17 calls"."""
        return count(self.steps, "call" if self.method == "recursive" else "step")

    @property
    def room(self) -> str:
        """How much room the fill needed, such as "greatest depth 5"."""
        measure = "depth" if self.method == "recursive" else "length"
        return f"greatest {measure} {self.max_depth:,}"
