"""Traces a student's own ``reveal``, and explains what went wrong with it."""

import ast
from collections import Counter
from collections.abc import Callable
from copy import copy
from itertools import pairwise

from minesweeper.classroom.advice.syntax_slips import syntax_slip
from minesweeper.classroom.calls import Answer, Call, Picture, picture_of_board
from minesweeper.classroom.demo.scene import Scene, Source
from minesweeper.classroom.faults import ENDLESS, Fault, Kind
from minesweeper.classroom.finding.rows import read_alone
from minesweeper.classroom.students.program import Program
from minesweeper.classroom.students.student import Student
from minesweeper.classroom.students.syntax_trees import functions_in, without_docstring
from minesweeper.engine.cells import Cell
from minesweeper.files import file_error
from minesweeper.text import show_name
from minesweeper.tracing.events import Event, Trace
from minesweeper.words import listing

# This many events of an endless fill are enough to see it go round.
_EVENTS_SHOWN_OF_ENDLESS = 200
# A right fill calls on a cell once to start, and at most once from each neighbour.
_MOST_CALLS_ON_A_CELL = 9
_CELLS_LISTED = 4


def trace_student(
    file_name: str, scene: Scene, warn: Callable[[str], None]
) -> tuple[Trace, Source]:
    """Trace the ``reveal`` in a student's file. Return the fill and its source.

    ``warn`` is given the notes on how the file has loaded.
    """
    with Student(*read_alone(file_name)) as student:
        reply = student.trace(Call("reveal", picture_of_board(scene.board), scene.start))
    if student.fault:
        raise file_error(file_name, student.fault.words)
    for note in student.notes:
        warn(note)
    answer = reply.answer
    if answer.fault and answer.fault.kind is Kind.MISSING_FUNCTION:
        cure = "the demo needs 'def reveal(grid, row, col):'"
        raise file_error(file_name, f"its reveal {answer.fault.words}; {cure}")

    events = list(reply.events)
    source = _source_that_ran(student.program, events)
    fault = _describe_fault(events, answer, scene)
    explanation = _with_advice(fault, student.program, answer) if fault else ""
    if answer.fault_kind in ENDLESS:
        events = events[:_EVENTS_SHOWN_OF_ENDLESS]
    return Trace(events, trouble=explanation), source


def _describe_fault(events: list[Event], answer: Answer, scene: Scene) -> str:
    """Say what a student's fill did wrong, or give "" if nothing."""
    if answer.changed_grid:
        return "Your reveal changes the grid: it may set revealed, and nothing else."
    if answer.fault is None:
        to_open = set(copy(scene.board).reveal(*scene.start))
        return _describe_wrong_cells(_open_in(answer.picture), to_open)
    if answer.fault.kind in ENDLESS:
        return _describe_endless(events, answer.fault)
    return f"Your reveal {answer.fault.words}."


def _with_advice(fault: str, program: Program, answer: Answer) -> str:
    """Follow the sentences on a fault with advice on how to mend it, if there is any."""
    slip = syntax_slip(program, answer.called)
    if slip:
        return f"{fault} {slip}"
    if answer.fault:
        # An error is a clue in itself. Wrong cells alone do not point to their cause.
        return fault
    return f"{fault} 'msweep lab check' may tell more."


def _describe_endless(events: list[Event], fault: Fault) -> str:
    """Say why a fill had to be stopped."""
    calls = [event for event in events if event.kind == "call"]
    circling = _describe_circling(calls)
    if circling:
        return circling
    # A fill that neither circles nor runs off the board may be right, and only lack room.
    recursed_too_deep = fault.kind is Kind.TOO_DEEP and len(calls) > 1
    stayed_on_board = all(call.reason != "off_board" for call in calls)
    if recursed_too_deep and stayed_on_board:
        return f"Your reveal {fault.words}. This board is probably too large for recursion."
    return f"Your reveal {fault.words}."


def _describe_circling(calls: list[Event]) -> str:
    """Name the cell that a fill keeps coming back to, or give "" if there is none."""
    if not calls:
        return ""
    calls_per_cell = Counter(call.cell for call in calls)
    cell, times_called = calls_per_cell.most_common(1)[0]
    if times_called <= _MOST_CALLS_ON_A_CELL:
        return ""
    text = f"Your reveal never stops: it calls itself on {cell} again and again."
    for call, next_call in pairwise(calls):
        goes_on = next_call.depth > call.depth
        if call.reason == "already_open" and goes_on:
            return f"{text} It goes on from {call.cell}, which is already open."
    return text


def _open_in(picture: Picture) -> set[Cell]:
    """The cells that a picture shows as revealed."""
    return {
        (row, col)
        for row, line in enumerate(picture)
        for col, symbol in enumerate(line)
        if symbol in "o@"
    }


def _describe_wrong_cells(opened: set[Cell], to_open: set[Cell]) -> str:
    """Name the cells that a fill got wrong, or give "" if it got none wrong."""
    extra = sorted(opened - to_open)
    missing = sorted(to_open - opened)
    faults = []
    if extra:
        faults.append(f"opened {listing(extra, _CELLS_LISTED)}, which should stay closed")
    if missing:
        faults.append(f"did not open {listing(missing, _CELLS_LISTED)}")
    if not faults:
        return ""
    return f"Your reveal gets the wrong cells: it {', and '.join(faults)}."


def _source_that_ran(program: Program, events: list[Event]) -> Source:
    """The source of ``reveal`` and of each function that ran, less docstrings and blank lines."""
    shown = _line_numbers_to_show(program.tree, events)
    source = {}
    for number, line in enumerate(program.text.expandtabs(4).split("\n"), 1):
        if number in shown and line.strip():
            source[number] = show_name(line.rstrip())
    return source


def _line_numbers_to_show(tree: ast.Module, events: list[Event]) -> set[int]:
    """The numbers of the lines of ``reveal``, and of each function in which an event happened."""
    lines_run = {event.line for event in events}
    functions = functions_in(tree)
    shown: set[int] = set()
    for function in functions:
        last_line = function.end_lineno or function.lineno
        own_lines = set(range(function.lineno, last_line + 1))
        has_run = bool(own_lines & lines_run)
        if function.name == "reveal" or has_run:
            shown.update(own_lines)
    # A docstring would fill the pane, and none of it runs.
    for function in functions:
        shown.difference_update(_docstring_lines(function))
    return shown


def _docstring_lines(function: ast.FunctionDef) -> range:
    """The numbers of the lines from a function's docstring up to its first statement."""
    statements = without_docstring(function)
    if not statements:
        return range(0)
    # A docstring may start on the line of the def, which must still be shown.
    first_line = max(function.body[0].lineno, function.lineno + 1)
    return range(first_line, statements[0].lineno)
