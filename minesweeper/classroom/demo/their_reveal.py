"""Traces a student's own ``reveal``, and explains what went wrong with it."""

import ast
from collections import Counter
from itertools import pairwise
from typing import Any

from minesweeper.classroom.demo.scene import Scene, Source
from minesweeper.classroom.pictures import picture_of_board
from minesweeper.classroom.students.calls import Call
from minesweeper.classroom.students.source import Program, functions_in, without_docstring
from minesweeper.classroom.students.student import Student
from minesweeper.classroom.syntax_slips import syntax_slip
from minesweeper.storage.files import file_error
from minesweeper.text import show_name
from minesweeper.tracing.events import Event, Trace
from minesweeper.tracing.tree import TracedFill
from minesweeper.words import listing

# The errors that end a fill which would never have stopped.
_ENDLESS = ("RecursionError", "TooLong", "Overrun")
# This many events of an endless fill are enough to see it go round.
_EVENTS_SHOWN_OF_ENDLESS = 200
# A right fill calls on a cell once to start, and at most once from each neighbour.
_MOST_CALLS_ON_A_CELL = 9
_CELLS_LISTED = 4


def trace_student(name: str, scene: Scene) -> tuple[TracedFill, Source]:
    """Trace the ``reveal`` in a student's file. Return the trace, and the source that ran."""
    with Student(name) as student:
        reply = student.trace(Call("reveal", picture_of_board(scene.board), scene.start))
    if student.trouble:
        raise file_error(name, student.trouble)
    if reply.get("kind") == "Missing":
        if student.skipped:
            first = student.skipped[0]
            raise file_error(name, f"cannot be loaded in full: line {first.line} {first.cause}")
        raise file_error(name, "has no function to trace; write 'def reveal(grid, row, col):'")

    events = [_event_from_json(fields) for fields in reply.get("events", [])]
    source = _source_that_ran(student.program, events)
    if "error" not in reply:
        trouble = _describe_wrong_cells(Trace(events), scene)
    elif reply["kind"] in _ENDLESS:
        trouble = _describe_endless(events, reply["kind"], reply["error"])
        events = events[:_EVENTS_SHOWN_OF_ENDLESS]
    else:
        trouble = f"Your reveal {reply['error']}."
    if trouble:
        advice = syntax_slip(student.program.tree, reply.get("called", ()))
        if not advice and "error" not in reply:
            advice = "'msweep lab check' may tell more."
        trouble = f"{trouble} {advice}".rstrip()
    return TracedFill(Trace(events), trouble=trouble), source


def _event_from_json(fields: list[Any]) -> Event:
    """Rebuild an event. JSON has made lists of both it and its cell."""
    event = Event(*fields)
    row, col = event.cell
    return event._replace(cell=(row, col))


def _describe_endless(events: list[Event], kind: str, error: str) -> str:
    """Say what the trace shows of a fill that had to be stopped."""
    calls = [event for event in events if event.kind == "call"]
    calls_on = Counter(call.cell for call in calls)
    if calls and max(calls_on.values()) > _MOST_CALLS_ON_A_CELL:
        cell = max(calls_on, key=lambda cell: calls_on[cell])
        text = f"Your reveal never stops: it calls itself on {cell} again and again."
        for call, next_call in pairwise(calls):
            if call.reason == "already_open" and next_call.depth > call.depth:
                return f"{text} It goes on from {call.cell}, which is already open."
        return text
    stays_on_board = all(call.reason != "off_board" for call in calls)
    if kind == "RecursionError" and stays_on_board and len(calls) > 1:
        return f"Your reveal {error}. This board is probably too large for recursion."
    return f"Your reveal {error}."


def _describe_wrong_cells(trace: Trace, scene: Scene) -> str:
    """Name the cells that a fill got wrong, or give "" if it got none wrong."""
    opened = set(trace.opened)
    expected = set(scene.run("queue").trace.opened)
    extra = sorted(opened - expected)
    missing = sorted(expected - opened)
    faults = []
    if extra:
        faults.append(f"opened {listing(extra, _CELLS_LISTED)}, which should stay closed")
    if missing:
        faults.append(f"did not open {listing(missing, _CELLS_LISTED)}")
    if not faults:
        return ""
    return f"Your reveal gets the wrong cells: it {', and '.join(faults)}."


def _source_that_ran(program: Program, events: list[Event]) -> Source:
    """The lines of ``reveal`` and of the functions that were followed, without docstrings."""
    ran = {event.line for event in events}
    functions = functions_in(program.tree)
    shown: set[int] = set()
    for function in functions:
        numbers = range(function.lineno, (function.end_lineno or function.lineno) + 1)
        if function.name == "reveal" or not ran.isdisjoint(numbers):
            shown.update(numbers)
    # A docstring would fill the pane, and none of it runs.
    for function in functions:
        shown.difference_update(_docstring_lines(function))

    source = {}
    for number, line in enumerate(program.text.expandtabs(4).split("\n"), 1):
        if number in shown and line.strip():
            source[number] = show_name(line.rstrip())
    return source


def _docstring_lines(function: ast.FunctionDef) -> range:
    """The numbers of the lines from a function's docstring up to its first statement."""
    statements = without_docstring(function)
    if not statements:
        return range(0)
    below_def = function.lineno + 1
    return range(max(function.body[0].lineno, below_def), statements[0].lineno)
