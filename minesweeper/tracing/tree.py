"""A traced fill, and its two written forms: an indented call tree, and JSON."""

import sys
from collections.abc import Iterable, Iterator
from copy import copy
from typing import NamedTuple

from minesweeper.engine.board import Board
from minesweeper.engine.cells import Cell, Cells, Run
from minesweeper.tracing.events import CELL_STATES, Event, Reason, Trace
from minesweeper.tracing.flood import grid_of, reveal
from minesweeper.tracing.recorder import Recorder
from minesweeper.words import count

# Calls that are deeper than this are indented no further, and say their depth.
_DEEPEST_INDENTED = 21


class TracedFill(NamedTuple):
    """A trace, with the method that made it: "recursive", "stack" or "queue"."""

    trace: Trace
    method: str = "recursive"
    # Sentences on why the fill stopped early, or what it got wrong. Empty if all went well.
    trouble: str = ""

    @classmethod
    def of(cls, trace: Trace, method: str = "recursive") -> "TracedFill":
        """Wrap a trace of one of msweep's own fills, and put its error, if any, into words.

        These fills are correct, so an error means that one was too deep or too long.
        """
        trouble = ""
        if isinstance(trace.error, RecursionError):
            trouble = (
                "The fill is too deep for Python, which stops at about "
                f"{sys.getrecursionlimit():,} calls (RecursionError)."
            )
        elif trace.error:
            trouble = "The fill is too long to trace in full."
        return cls(trace, method, trouble)

    @property
    def work(self) -> str:
        """How much the fill did, such as "17 calls"."""
        return count(self.trace.steps, "call" if self.method == "recursive" else "step")

    @property
    def room(self) -> str:
        """How much room the fill needed, such as "greatest depth 5"."""
        measure = "depth" if self.method == "recursive" else "length"
        return f"greatest {measure} {self.trace.max_depth:,}"


def trace_reveal(board: Board, cell: Cell, lines: bool = False) -> TracedFill:
    """Trace the recursive fill from a cell. The board is left as it is.

    With ``lines``, each line of the fill's source that runs is recorded as well.
    """
    recorder = Recorder(grid_of(board), lambda code: code is reveal.__code__, lines=lines)
    return TracedFill.of(recorder.run(reveal, cell))


def trace_move(board: Board, cell: Cell, opened: Iterable[Run]) -> TracedFill:
    """Trace a reveal of ``cell`` that has just been played, and that opened the runs ``opened``.

    Those are closed again on a copy of the board, and the fill runs on the copy.
    """
    before = copy(board)
    before.close(Cells(list(opened)))
    return trace_reveal(before, cell)


def call_tree(fill: TracedFill, most: int | None = None) -> list[str]:
    """A line for each call, or for each cell taken from the stack or queue; then the summary.

    With ``most``, only that many are listed, and a line counts the rest.
    """
    events = [event for event in fill.trace.events if event.kind != "line"]
    lines: list[str] = []
    for index, event in enumerate(events):
        if len(lines) == most:
            break
        if event.kind == "call":
            # Two events show what a call did: whether it opened its cell, and whether it went on.
            next_two = events[index + 1 : index + 3]
            lines.append(_call_line(event, next_two))
        elif event.kind == "pop":
            lines.append(_pop_line(event, fill.method))
    steps_left_out = fill.trace.steps - len(lines)
    if steps_left_out:
        lines.append(f"... and {count(steps_left_out, 'more call')}")
    return [*lines, summary(fill)]


def _pop_line(pop: Event, method: str) -> str:
    """A line on a cell that is taken from the stack or queue, and what the fill does with it."""
    return f"take {pop.cell}, leaving {pop.depth} in the {method}  {_right_outcome(pop.reason)}"


def _call_line(call: Event, following: list[Event]) -> str:
    """A line on a call, indented by its depth. The ``following`` events show what it did."""
    margin = "  " * (min(call.depth, _DEEPEST_INDENTED) - 1)
    if call.depth > _DEEPEST_INDENTED:
        margin += f"[depth {call.depth}] "
    return f"{margin}{call.function}{call.cell}  {_outcome(call, following)}"


def _outcome(call: Event, following: list[Event]) -> str:
    """Say what a call did, from the events after it. A student's call may do the wrong thing."""
    kinds = [event.kind for event in following]
    opens = bool(kinds) and kinds[0] == "open"
    kinds_after_opening = kinds[1:] if opens else kinds
    goes_on = bool(kinds_after_opening) and kinds_after_opening[0] == "call"

    # The call's reason says what a correct fill does at this cell.
    should_open = call.reason in ("done", "number", "mine")
    should_go_on = call.reason == "done"
    state = CELL_STATES[call.reason]
    if goes_on and not should_go_on:
        return f"{state}, but it goes on"
    if opens and not should_open:
        return f"{state}, but it opens"
    if should_open and not opens:
        return f"{state}, but it does not open"
    return _right_outcome(call.reason)


def _right_outcome(reason: Reason) -> str:
    """Say what a correct fill does at a cell, given why its work there ends."""
    if reason == "done":
        return "blank: opens, and goes on to its neighbours"
    if reason in ("number", "mine"):
        return f"base case: opens, and is {CELL_STATES[reason]}"
    return f"base case: {CELL_STATES[reason]}"


def summary(fill: TracedFill) -> str:
    """The totals of a fill, as in "17 calls, 7 cells opened, greatest depth 5."."""
    opened_count = len(fill.trace.opened)
    text = f"{fill.work}, {count(opened_count, 'cell')} opened, {fill.room}."
    one_call_opened_many = fill.trace.steps == 1 and opened_count > 1
    if one_call_opened_many:
        text += " This reveal never calls itself: it opens the cells in a loop."
    return text


def json_events(fill: TracedFill) -> Iterator[dict[str, object]]:
    """The calls and returns, or the pushes and pops, as data for JSON."""
    for event in fill.trace.events:
        if event.kind in ("line", "open"):
            continue
        data: dict[str, object] = {"event": event.kind, "cell": event.cell, "depth": event.depth}
        if event.kind in ("return", "pop"):
            data["reason"] = event.reason
        yield data


def json_summary(fill: TracedFill) -> dict[str, object]:
    """The totals of a fill, as data for JSON."""
    data: dict[str, object] = {
        "event": "summary",
        "calls": fill.trace.steps,
        "opened": len(fill.trace.opened),
        "max_depth": fill.trace.max_depth,
    }
    if fill.trouble:
        data["trouble"] = fill.trouble
    return data
