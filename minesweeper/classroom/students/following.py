"""Records what a student's ``reveal`` does, however it is written.

It runs on a plain grid of the student's own blocks, and the grid is looked at after each line. Every
function that leads to recursion is followed. A helper that takes over its caller's cell counts as part of
that call, so ``reveal`` handing its work to ``flood`` gives the same calls as if it did the work itself.
"""

import ast
import inspect
import sys
from collections.abc import Callable, Iterable
from itertools import product
from types import CodeType, FrameType
from typing import Any

from minesweeper.classroom.pictures import block_at
from minesweeper.classroom.starter import Block, Grid
from minesweeper.classroom.students.calls import Call
from minesweeper.classroom.students.meter import FILE
from minesweeper.classroom.students.source import functions_in
from minesweeper.engine.cells import Cell
from minesweeper.tracing.recorder import (
    MOST_EVENTS,
    Event,
    Fill,
    Recorder,
    Trace,
    is_cell,
    variables_of,
)

_SMALL = 256  # cells; on a larger board only the current cell is looked at, and the rest at the end


def functions_to_follow(source: str) -> set[str]:
    """The names of ``reveal``, of the functions that can call themselves, and of those that call such."""
    uses: dict[str, set[str]] = {}
    for function in functions_in(ast.parse(source)):
        calls = (node.func for node in ast.walk(function) if isinstance(node, ast.Call))
        uses.setdefault(function.name, set()).update(
            ast.unparse(call).rpartition(".")[2] for call in calls
        )
    for middle, reached in product(uses, uses.values()):  # Warshall's algorithm
        if middle in reached:
            reached |= uses[middle]
    recursive = {name for name, reached in uses.items() if name in reached}
    return {"reveal"} | {name for name, reached in uses.items() if reached & recursive}


def follow(
    reveal: Fill, call: Call, copy_block: Callable[[Block], Block], names: set[str]
) -> Trace:
    picture, (row, col) = call.picture, call.cell
    grid = [
        [copy_block(block_at(picture, r, c)) for c in range(len(line))]
        for r, line in enumerate(picture)
    ]
    return _Follower(grid, names).run(reveal, (row, col))


class _Follower(Recorder):
    def __init__(self, grid: Grid, names: set[str]) -> None:
        super().__init__(grid, min(20_000 + 2_000 * len(grid) * len(grid[0]), MOST_EVENTS))
        self._names = names
        cells = product(range(len(grid)), range(len(grid[0])))
        self._closed = dict.fromkeys(
            (row, col) for row, col in cells if not grid[row][col].revealed
        )
        self._small = len(self._closed) <= _SMALL
        self._running: list[
            list[CodeType]
        ] = []  # for each call under way, the functions that share it
        self._last_line = 0

    def run(self, fill: Fill, cell: Cell) -> Trace:
        """The first call is ours, so that there is one whatever kind of thing ``reveal`` is."""

        def first_call(grid: Grid, row: int, col: int) -> None:
            self.begin_call(cell, 0, "reveal")
            self._running.append([])
            fill(grid, row, col)
            sys.settrace(None)
            self._note_opened(self._closed)
            self.end_call(self._last_line)

        return super().run(first_call, cell)

    def on_call(self, frame: FrameType, kind: str, argument: object) -> Any:
        code = frame.f_code
        if code.co_filename != FILE or code.co_name not in self._names:
            return None
        current = self.calls[-1].cell
        cell = _cell_of(frame) or current
        self._note_opened({current, cell})
        if cell != current or code in self._running[-1]:
            self.begin_call(cell, frame.f_lineno, code.co_name)
            self._running.append([])
        elif not self.events[0].line:
            self.events[0] = self.events[0]._replace(line=frame.f_lineno)
        self._running[-1].append(code)
        return self._on_event

    def _on_event(self, frame: FrameType, kind: str, argument: object) -> Any:
        if kind == "exception":
            self.note_exception()
            return self._on_event
        self._note_opened(self._closed if self._small else [self.calls[-1].cell])
        self._last_line = frame.f_lineno
        if kind == "line":
            self.note_line(frame.f_lineno, variables_of(frame))
        else:
            self._running[-1].pop()
            if not self._running[-1] and len(self.calls) > 1:
                self._running.pop()
                self.end_call(frame.f_lineno)
        return self._on_event

    def _note_opened(self, cells: Iterable[Cell]) -> None:
        for cell in [
            cell for cell in cells if cell in self._closed and self.grid[cell[0]][cell[1]].revealed
        ]:
            del self._closed[cell]
            self.add(Event("open", cell, len(self.calls)))


def _cell_of(frame: FrameType) -> Cell | None:
    """The cell that a function is called on: its row and col by name, or else its first two numbers."""
    names, rest, _, values = inspect.getargvalues(frame)
    for row, col in (("row", "col"), ("r", "c")):
        if row in names and col in names and is_cell((values.get(row), values.get(col))):
            return values[row], values[col]
    arguments = [*map(values.get, names), *values.get(rest or "", ())]
    parts = [part for each in arguments for part in (each if is_cell(each) else [each])]
    numbers = [part for part in parts if type(part) is int]
    return (numbers[0], numbers[1]) if len(numbers) > 1 else None
