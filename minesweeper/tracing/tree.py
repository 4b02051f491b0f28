"""A trace as an indented call tree, or as JSON."""

import sys
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from minesweeper.classroom.fills import reveal
from minesweeper.classroom.pictures import picture_of_board
from minesweeper.engine.board import Board
from minesweeper.engine.cells import Cell, Run
from minesweeper.tracing.recorder import Event, Trace, trace
from minesweeper.words import count

_DEEPEST_INDENT = 20
STATES = {  # what a call can find at its cell
    "done": "blank",
    "already_open": "already open",
    "flagged": "flagged",
    "number": "a number",
    "mine": "a mine",
    "off_board": "off the board",
}


class TracedFill(NamedTuple):
    """A trace, with the method that was traced and anything that went wrong."""

    trace: Trace
    method: str = "recursive"
    trouble: str = ""  # why it stopped, or what it got wrong

    @classmethod
    def of(cls, traced: Trace, method: str = "recursive") -> "TracedFill":
        """From a trace of one of our own fills. These are right, but may be too deep or too long to trace."""
        trouble = ""
        if isinstance(traced.error, RecursionError):
            limit = f"{sys.getrecursionlimit():,}"
            trouble = f"The fill is too deep for Python, which stops at about {limit} calls (RecursionError)."
        elif traced.error:
            trouble = "The fill is too long to trace in full."
        return cls(traced, method, trouble)

    @property
    def measures(self) -> tuple[str, str]:
        """Two phrases: its number of calls or steps, and its greatest depth or length."""
        step, size = ("call", "depth") if self.method == "recursive" else ("step", "length")
        return count(self.trace.steps, step), f"greatest {size} {self.trace.max_depth:,}"


def trace_move(board: Board, cell: Cell, opened: Iterable[Run]) -> TracedFill:
    """Trace a reveal that has just been played, on a picture of the board from before it."""
    picture = picture_of_board(board)
    for row, start, stop in opened:
        line = picture[row]
        picture[row] = (
            line[:start] + line[start:stop].replace("o", ".").replace("@", "*") + line[stop:]
        )
    return TracedFill.of(trace(reveal, picture, cell, lines=False))


def call_tree(run: TracedFill, most: int | None = None) -> list[str]:
    """A line for each call, or for each cell taken from the stack or queue; then the summary."""
    events = [event for event in run.trace.events if event.kind != "line"]
    steps = [place for place, event in enumerate(events) if event.kind in ("call", "pop")]
    lines = [
        _tree_line(events[place], events[place + 1 : place + 3], run.method)
        for place in steps[:most]
    ]
    if len(lines) < len(steps):
        lines.append(f"... and {count(len(steps) - len(lines), 'more call')}")
    return [*lines, summary(run)]


def _tree_line(event: Event, following: list[Event], method: str) -> str:
    if event.kind == "pop":
        return f"take {event.cell}, leaving {event.depth} in the {method}  {_right_outcome(event.reason)}"
    indent = "  " * min(event.depth - 1, _DEEPEST_INDENT)
    depth = f"[depth {event.depth}] " if event.depth > _DEEPEST_INDENT + 1 else ""
    return f"{indent}{depth}{event.function}{event.cell}  {_outcome(event, following)}"


def _outcome(call: Event, following: list[Event]) -> str:
    """Describe a call by the events that follow it. Where a student's call does the wrong thing, say so."""
    kinds = [event.kind for event in following]
    opens = kinds[:1] == ["open"]
    goes_on = kinds[opens : opens + 1] == ["call"]
    if call.reason != "done" and goes_on:
        return f"{STATES[call.reason]}, but it goes on"
    if opens != (call.reason in ("done", "number", "mine")):
        return f"{STATES[call.reason]}, but it {'opens' if opens else 'does not open'}"
    return _right_outcome(call.reason)


def _right_outcome(reason: str) -> str:
    if reason == "done":
        return "blank: opens, and goes on to its neighbours"
    return f"base case: {'opens, and is ' if reason in ('number', 'mine') else ''}{STATES[reason]}"


def summary(run: TracedFill) -> str:
    traced, (work, room) = run.trace, run.measures
    told = f"{work}, {count(len(traced.opened), 'cell')} opened, {room}."
    if traced.steps == 1 < len(traced.opened):
        told += " This reveal never calls itself: it opens the cells in a loop."
    return told


def json_events(run: TracedFill) -> Iterator[dict[str, object]]:
    for kind, cell, depth, _, reason, *_ in run.trace.events:
        if kind in ("call", "return", "push", "pop"):
            event: dict[str, object] = {"event": kind, "cell": cell, "depth": depth}
            yield event | {"reason": reason} if kind in ("return", "pop") else event


def json_summary(run: TracedFill) -> dict[str, object]:
    traced = run.trace
    sizes = {"calls": traced.steps, "opened": len(traced.opened), "max_depth": traced.max_depth}
    data = {"event": "summary", **sizes}
    return data | {"trouble": run.trouble} if run.trouble else data
