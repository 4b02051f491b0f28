"""A trace as an indented call tree, or as JSON."""

import sys
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from minesweeper.classroom.fills import reveal
from minesweeper.classroom.pictures import picture_of_board
from minesweeper.classroom.tracing import Event, Trace, trace
from minesweeper.engine.board import Board
from minesweeper.engine.cells import Cell, Run
from minesweeper.engine.words import count

_DEEPEST_INDENT = 20
_OUTCOMES = {
    "done": "blank: opens, and goes on to its neighbours",
    "already_open": "base case: already open",
    "flagged": "base case: flagged",
    "number": "base case: opens, and is a number",
    "mine": "base case: opens, and is a mine",
    "off_board": "off the board",
}


class TracedFill(NamedTuple):
    """A trace, with what it takes to tell of it."""

    trace: Trace
    method: str = "recursive"
    trouble: str = ""  # why it stopped, or what it got wrong

    @classmethod
    def of(cls, traced: Trace, method: str = "recursive") -> "TracedFill":
        """For a fill of our own, which can only be too deep or too long."""
        trouble = ""
        if isinstance(traced.error, RecursionError):
            limit = f"{sys.getrecursionlimit():,}"
            trouble = f"The fill is too deep for Python, which stops at about {limit} calls (RecursionError)."
        elif traced.error:
            trouble = "The fill is too long to trace in full."
        return cls(traced, method, trouble)


def trace_move(board: Board, cell: Cell, opened: Iterable[Run]) -> TracedFill:
    """Trace a reveal that has just been played, on a picture of the board from before it."""
    picture = picture_of_board(board)
    for row, start, stop in opened:
        line = picture[row]
        picture[row] = line[:start] + line[start:stop].replace("o", ".").replace("@", "*") + line[stop:]
    return TracedFill.of(trace(reveal, picture, cell, lines=False))


def call_tree(run: TracedFill, most: int | None = None) -> list[str]:
    """A line for each call, or for each cell taken from the stack or queue; then the summary."""
    steps = [event for event in run.trace.events if event.kind in ("call", "pop")]
    lines = [_tree_line(event, run.method) for event in steps[:most]]
    if len(lines) < len(steps):
        lines.append(f"... and {count(len(steps) - len(lines), 'more call')}")
    return [*lines, summary(run)]


def _tree_line(event: Event, method: str) -> str:
    if event.kind == "pop":
        return f"take {event.cell}, leaving {event.depth} in the {method}  {_OUTCOMES[event.reason]}"
    indent = "  " * min(event.depth - 1, _DEEPEST_INDENT)
    depth = f"[depth {event.depth}] " if event.depth > _DEEPEST_INDENT + 1 else ""
    return f"{indent}{depth}reveal{event.cell}  {_OUTCOMES[event.reason]}"


def summary(run: TracedFill) -> str:
    step, size = ("call", "depth") if run.method == "recursive" else ("step", "length")
    traced = run.trace
    opened = count(len(traced.opened), "cell")
    return f"{count(traced.steps, step)}, {opened} opened, greatest {size} {traced.max_depth:,}."


def json_events(run: TracedFill) -> Iterator[dict[str, object]]:
    for kind, cell, depth, _, reason in run.trace.events:
        if kind in ("call", "return", "push", "pop"):
            event: dict[str, object] = {"event": kind, "cell": cell, "depth": depth}
            yield event | {"reason": reason} if kind in ("return", "pop") else event


def json_summary(run: TracedFill) -> dict[str, object]:
    traced = run.trace
    data = {
        "event": "summary",
        "calls": traced.steps,
        "opened": len(traced.opened),
        "max_depth": traced.max_depth,
    }
    return data | {"trouble": run.trouble} if run.trouble else data
