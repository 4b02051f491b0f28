"""Sets the tracer on a student's ``reveal``, however that is written.

The function runs on a plain grid of the student's own blocks, and may open any of them at any time.
Its recursion may be in a helper, so every function that leads to recursion is followed.
"""

import ast
from types import CodeType

from minesweeper.classroom.faults import FILE
from minesweeper.classroom.students.syntax_trees import functions_in
from minesweeper.engine.cells import Cell
from minesweeper.starter import Grid
from minesweeper.tracing.events import Event
from minesweeper.tracing.recorder import MOST_EVENTS, Fill, Recorder

# A fill with more events than these allow is taken to be endless. A right one has far fewer.
_EVENTS_ON_ANY_GRID = 20_000
_EVENTS_PER_CELL = 2_000


def follow(
    reveal: Fill, grid: Grid, start: Cell, names: set[str]
) -> tuple[list[Event], BaseException | None]:
    """Run a student's ``reveal``, as ``Recorder.run`` does, following the functions ``names``."""

    def is_followed(code: CodeType) -> bool:
        return code.co_filename == FILE and code.co_name in names

    cells = [(row, col) for row in range(len(grid)) for col in range(len(grid[0]))]
    # The student's code may open a block on any line, so the recorder watches each closed one.
    closed = [(row, col) for row, col in cells if not grid[row][col].revealed]
    most_events = min(_EVENTS_ON_ANY_GRID + _EVENTS_PER_CELL * len(cells), MOST_EVENTS)
    recorder = Recorder(grid, is_followed, lines=True, watched=closed, most_events=most_events)
    return recorder.run(reveal, start)


def functions_to_follow(source: str) -> set[str]:
    """The names of ``reveal``, of the recursive functions, and of those that lead to one."""
    # For each function's name, the names that it calls. Two functions may share a name.
    callees: dict[str, set[str]] = {}
    for function in functions_in(ast.parse(source)):
        callees.setdefault(function.name, set()).update(_names_called_in(function))

    reachable = {name: _reachable_from(name, callees) for name in callees}
    # A recursive function can reach itself, so it also counts as leading to recursion.
    recursive = {name for name in callees if name in reachable[name]}
    leading_to_recursion = {name for name in callees if reachable[name] & recursive}
    return {"reveal"} | leading_to_recursion


def _names_called_in(function: ast.FunctionDef) -> set[str]:
    """The names of the functions and methods that a function calls."""
    names = set()
    for node in ast.walk(function):
        match node:
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
                names.add(name)
    return names


def _reachable_from(start: str, callees: dict[str, set[str]]) -> set[str]:
    """The names that the function ``start`` calls, directly or through other functions.

    ``callees`` gives, for each function, the names that it calls directly.
    """
    reached: set[str] = set()
    waiting = [start]
    while waiting:
        new = callees.get(waiting.pop(), set()) - reached
        reached |= new
        waiting += new
    return reached
