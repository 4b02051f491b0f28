"""Traces a student's own ``reveal``, and explains what went wrong with it."""

import ast
from collections import Counter

from minesweeper.classroom.demo.scene import Scene, Source
from minesweeper.classroom.students.student import Student
from minesweeper.classroom.tracing import Event, Trace
from minesweeper.classroom.tree import TracedFill
from minesweeper.engine import listing
from minesweeper.storage.files import file_error
from minesweeper.storage.text import escape

_SHOWN_OF_ENDLESS = 200  # events: enough to see it go round


def trace_student(name: str, scene: Scene) -> tuple[TracedFill, Source]:
    with Student(name) as student:
        if student.trouble:
            raise file_error(name, student.trouble)
        source = _source_of_reveal(student)
        reply = student.ask({"trace": scene.picture, "cell": scene.start}, seconds=5)
    events = [Event(kind, tuple(cell), *rest) for kind, cell, *rest in reply.get("events", [])]
    traced = Trace(events)
    if "error" not in reply:
        return TracedFill(traced, trouble=_wrong_cells(traced, scene)), source
    trouble = f"Your reveal {reply['error']}."
    if reply["kind"] in ("RecursionError", "TooLong", "Overrun"):
        calls = Counter(event.cell for event in events if event.kind == "call")
        if calls and (most := calls.most_common(1)[0])[1] > 9:  # a right fill asks once from each neighbour
            trouble = f"Your reveal never stops: it calls itself on {most[0]} again and again. "
            trouble += "A base case is missing: return if the block is revealed, and reveal it first."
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
    return f"Your reveal gets the wrong cells: it {', and '.join(faults)}. {advice}" if faults else ""


def _source_of_reveal(student: Student) -> Source:
    body = ast.parse(student.source).body
    found = [node for node in body if isinstance(node, ast.FunctionDef) and node.name == "reveal"]
    if not found or len(found[-1].args.posonlyargs + found[-1].args.args) < 3:
        raise file_error(student.name, "has no function to trace; write 'def reveal(grid, row, col):'")
    node = found[-1]
    lines = [escape(line.expandtabs(4).rstrip()) for line in student.source.split("\n")]
    if ast.get_docstring(node) and len(node.body) > 1:  # it would fill the pane, and none of it runs
        for number in range(max(node.body[0].lineno, node.lineno + 1), node.body[1].lineno):
            lines[number - 1] = ""
    return Source(lines[node.lineno - 1 : node.end_lineno], node.lineno)
