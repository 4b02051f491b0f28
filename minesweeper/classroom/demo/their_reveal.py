"""Traces a student's own ``reveal``, and explains what went wrong with it."""

from collections import Counter

from minesweeper.classroom.demo.scene import Scene, Source
from minesweeper.classroom.students.calls import Call
from minesweeper.classroom.students.source import Program, functions_in, without_docstring
from minesweeper.classroom.students.student import Student
from minesweeper.storage.files import file_error
from minesweeper.text import show_name
from minesweeper.tracing.recorder import Event, Trace
from minesweeper.tracing.tree import TracedFill
from minesweeper.words import listing

_SHOWN_OF_ENDLESS = 200  # events: enough to see it go round


def trace_student(name: str, scene: Scene) -> tuple[TracedFill, Source]:
    with Student(name) as student:
        reply = student.trace(Call("reveal", scene.picture, scene.start))
    if student.trouble:
        raise file_error(name, student.trouble)
    if reply.get("kind") == "Missing":
        cause = (
            student.load_error.error
            or "has no function to trace; write 'def reveal(grid, row, col):'"
        )
        raise file_error(name, cause)
    events = [Event(kind, tuple(cell), *rest) for kind, cell, *rest in reply.get("events", [])]
    source = _source_that_ran(student.program, {event.line for event in events})
    traced = Trace(events)
    if "error" not in reply:
        return TracedFill(traced, trouble=_wrong_cells(traced, scene)), source
    trouble = f"Your reveal {reply['error']}."
    if reply["kind"] in ("RecursionError", "TooLong", "Overrun"):
        calls = Counter(event.cell for event in events if event.kind == "call")
        if (
            calls and (most := calls.most_common(1)[0])[1] > 9
        ):  # a right fill asks once from each neighbour
            trouble = f"Your reveal never stops: it calls itself on {most[0]} again and again. "
            trouble += (
                "A base case is missing: return if the block is revealed, and reveal it first."
            )
        elif reply["kind"] == "RecursionError":
            trouble += " Either a base case is missing, or the board is too large for recursion."
        else:
            trouble += " Does each loop get nearer to its end?"
        traced = Trace(events[:_SHOWN_OF_ENDLESS])
    return TracedFill(traced, trouble=trouble), source


def _wrong_cells(traced: Trace, scene: Scene) -> str:
    got, expected = set(traced.opened), set(scene.run("queue").trace.opened)
    faults = []
    if extra := sorted(got - expected):
        faults.append(f"opened {listing(extra, 4)}, which should stay closed")
    if missing := sorted(expected - got):
        faults.append(f"did not open {listing(missing, 4)}")
    advice = "'msweep lab check' can tell more."
    return (
        f"Your reveal gets the wrong cells: it {', and '.join(faults)}. {advice}" if faults else ""
    )


def _source_that_ran(program: Program, ran: set[int]) -> Source:
    """The file with only ``reveal`` and the functions that were followed. Other lines are left empty."""
    functions = functions_in(program.tree)
    shown: set[int] = set()
    for function in functions:
        span = range(function.lineno, (function.end_lineno or 0) + 1)
        if function.name == "reveal" or not ran.isdisjoint(span):
            shown.update(span)
    for function in functions:
        if body := without_docstring(
            function
        ):  # a docstring would fill the pane, and none of it runs
            shown -= set(range(max(function.body[0].lineno, function.lineno + 1), body[0].lineno))
    lines = enumerate(program.text.expandtabs(4).split("\n"), 1)
    return Source(
        [show_name(line.rstrip()) if number in shown else "" for number, line in lines], 1
    )
