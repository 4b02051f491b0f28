"""The tracer. It records a flood fill from outside, so the fill itself needs no tracing code.

``sys.settrace`` makes Python report each call, line and return. At each report the tracer looks at
the grid, to see which cells have opened since the last one.
"""

import inspect
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any, TypeGuard

from minesweeper.engine.cells import Cell
from minesweeper.starter import Grid
from minesweeper.tracing.events import Event, Reason

Fill = Callable[[Any, int, int], None]

MOST_EVENTS = 400_000

# Looking at every watched cell after every line is too slow for more cells than this. The tracer
# then looks only at the current cell, and at the others when the fill has ended.
_MOST_CELLS_TO_SCAN = 256


class TooLong(BaseException):
    """Stops a fill that makes too many events. A student's ``except Exception`` cannot catch it."""


@dataclass
class _Call:
    """A call that is under way.

    A helper that takes over its caller's cell is part of the same call. So a ``reveal`` that hands
    its work to ``flood`` makes the same calls as one that does the work itself.
    """

    cell: Cell
    function: str
    reason: Reason
    running: list[CodeType] = field(default_factory=list)


class Recorder:
    """Records one run of a fill on a grid.

    ``follows`` says which functions to record. Without ``lines``, no line events are made.
    ``watched`` are closed cells that the fill might open without making a call on them.
    A fill that ``is_loop`` has no recursion, and keeps a stack or queue that is named ``waiting``.
    """

    def __init__(
        self,
        grid: Grid,
        follows: Callable[[CodeType], bool],
        *,
        lines: bool = False,
        watched: Iterable[Cell] = (),
        is_loop: bool = False,
        most_events: int = MOST_EVENTS,
    ) -> None:
        self._grid = grid
        self._follows = follows
        self._records_lines = lines
        self._is_loop = is_loop
        self._most_events = most_events
        self._watched = set(watched)
        # On a large grid, it is too slow to look at every watched cell after every line.
        self._scans_all_watched = len(self._watched) <= _MOST_CELLS_TO_SCAN

        self._events: list[Event] = []
        self._calls: list[_Call] = []
        self._last_line = 0
        self._waiting_length = 0
        # How many events there were when an exception was raised. None once it is caught.
        self._events_before_exception: int | None = None

    def run(self, fill: Fill, cell: Cell) -> tuple[list[Event], BaseException | None]:
        """Run the fill from a cell. Return its events, and any exception that stopped it."""
        try:
            # Every trace starts with a call, even if ``follows`` rejects the fill's own function.
            self._begin_call(cell, "reveal", line=0)
            self._run_under_settrace(fill, cell)
            # Catch any cell that opened unnoticed on the way.
            self._note_opened(self._watched)
            self._end_call()
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            # The events after an exception are only the stack unwinding.
            return self._events[: self._events_before_exception], error
        return self._events, None

    def _run_under_settrace(self, fill: Fill, cell: Cell) -> None:
        """Run the fill with Python reporting to us. Then give any debugger its reports back."""
        debugger = sys.gettrace()
        sys.settrace(self._on_call)
        try:
            fill(self._grid, *cell)
        finally:
            sys.settrace(debugger)

    def _on_call(self, frame: FrameType, kind: str, argument: object) -> Any:
        """Note that a function starts. Python calls this for every function.

        The result is where Python is to report that function's lines, or None for no reports.
        """
        code = frame.f_code
        if not self._follows(code):
            return None
        caller = self._calls[-1]
        cell = _cell_in_arguments(frame) or caller.cell
        self._note_opened({caller.cell, cell})

        # A helper that takes over its caller's cell counts as part of the caller's call.
        is_helper = cell == caller.cell and code not in caller.running
        if not is_helper:
            # The caller goes on to another call, so it does not end in a base case.
            caller.reason = "done"
            self._begin_call(cell, code.co_name, frame.f_lineno)
        elif self._events[0].line == 0:
            # ``run`` noted the first call before its line was known.
            self._events[0] = self._events[0]._replace(line=frame.f_lineno)
        self._calls[-1].running.append(code)

        # Pushes and pops are found line by line, so they need the reports on lines too.
        frame.f_trace_lines = self._records_lines or self._is_loop
        return self._on_step

    def _on_step(self, frame: FrameType, kind: str, argument: object) -> Any:
        """Note a line, return or exception of a followed function, as ``kind`` says.

        Python calls this, and sends its next report to the function that is returned.
        """
        if kind == "exception":
            # Python reports an exception again in each caller. Only the first report counts.
            if self._events_before_exception is None:
                self._events_before_exception = len(self._events)
            return self._on_step

        # First note what the last line did, which shows only once it has run.
        cells_to_check = self._watched if self._scans_all_watched else {self._calls[-1].cell}
        self._note_opened(cells_to_check)
        if self._is_loop:
            self._note_push_or_pop(frame)

        # Then note this step itself.
        self._last_line = frame.f_lineno
        if kind == "return":
            self._note_return()
        elif self._records_lines:
            self._note_line(frame)
        return self._on_step

    def _begin_call(self, cell: Cell, function: str, line: int) -> None:
        """Record a call on a cell, of the function with this name that starts at this line."""
        reason = self._visit(cell)
        self._calls.append(_Call(cell, function, reason))
        self._add(Event("call", cell, len(self._calls), line, reason, function))

    def _end_call(self) -> None:
        """Record the return of the newest call."""
        depth = len(self._calls)
        call = self._calls.pop()
        self._add(Event("return", call.cell, depth, self._last_line, call.reason, call.function))

    def _note_return(self) -> None:
        """Note that a function returns. A call ends when the last of its functions has done so."""
        call = self._calls[-1]
        call.running.pop()
        # The first call is left for ``run`` to end.
        is_first_call = len(self._calls) == 1
        if not call.running and not is_first_call:
            self._end_call()

    def _note_line(self, frame: FrameType) -> None:
        """Record the line that is about to run, with the function's variables."""
        # A line is running, so any exception was caught.
        self._events_before_exception = None
        cell = self._calls[-1].cell
        depth = len(self._calls)
        self._add(Event("line", cell, depth, frame.f_lineno, variables=_variables_of(frame)))

    def _note_push_or_pop(self, frame: FrameType) -> None:
        """Record a push if the last line made the fill's list longer, or a pop if shorter."""
        variables = frame.f_locals
        waiting = variables.get("waiting", ())
        if len(waiting) > self._waiting_length:
            self._add(Event("push", waiting[-1], len(waiting), self._last_line))
        elif len(waiting) < self._waiting_length:
            # The fill has put the cell that it took into these two variables.
            cell = variables["row"], variables["col"]
            # The whole loop is one call. Move it to this cell, which the next lines work on.
            self._calls[-1].cell = cell
            found_at_cell = self._visit(cell)
            self._add(Event("pop", cell, len(waiting), self._last_line, reason=found_at_cell))
        self._waiting_length = len(waiting)

    def _note_opened(self, cells: set[Cell]) -> None:
        """Add an event for each of these cells that is watched and has opened."""
        watched = cells & self._watched
        opened = [(row, col) for row, col in watched if self._grid[row][col].revealed]
        for cell in sorted(opened):
            self._watched.remove(cell)
            self._add(Event("open", cell, len(self._calls)))

    def _visit(self, cell: Cell) -> Reason:
        """Return what a correct fill finds at a cell: a base case, or "done" for a blank.

        A cell that ought to open is watched from here on, so that its opening is noticed.
        """
        row, col = cell
        if row not in range(len(self._grid)) or col not in range(len(self._grid[0])):
            return "off_board"
        block = self._grid[row][col]
        if block.revealed:
            return "already_open"
        if block.flagged:
            return "flagged"
        self._watched.add(cell)
        if block.is_mine:
            return "mine"
        return "number" if block.mines_around else "done"

    def _add(self, event: Event) -> None:
        if len(self._events) >= self._most_events:
            raise TooLong
        self._events.append(event)


def is_cell(value: object) -> TypeGuard[Cell]:
    """Whether a value is a tuple of two ints."""
    return isinstance(value, tuple) and [type(part) for part in value] == [int, int]


def _cell_in_arguments(frame: FrameType) -> Cell | None:
    """The cell that a function was called on, or None if its arguments give none.

    Parameters named row and col, or r and c, are taken. Failing those, the first two numbers are.
    """
    values = frame.f_locals
    parameters = inspect.getargs(frame.f_code)
    for row_name, col_name in (("row", "col"), ("r", "c")):
        if row_name in parameters.args and col_name in parameters.args:
            cell = values.get(row_name), values.get(col_name)
            if is_cell(cell):
                return cell

    arguments = [values.get(name) for name in parameters.args]
    if parameters.varargs:
        arguments += values.get(parameters.varargs, ())
    return _first_two_numbers(arguments)


def _first_two_numbers(arguments: Iterable[object]) -> Cell | None:
    """The first two ints, alone or in a cell: [grid, 2, 3] and [grid, (2, 3)] give (2, 3)."""
    numbers: list[int] = []
    for argument in arguments:
        if is_cell(argument):
            numbers += argument
        elif type(argument) is int:
            numbers.append(argument)
    if len(numbers) < 2:
        return None
    return numbers[0], numbers[1]


def _variables_of(frame: FrameType) -> str:
    """The variables that hold a number or a cell, as "r = 0, c = 1". Parameters are left out."""
    code = frame.f_code
    values = frame.f_locals
    shown = []
    # Python lists a function's parameters first, and then its other variables.
    for name in code.co_varnames[code.co_argcount :]:
        value = values.get(name)
        if type(value) is int or is_cell(value):
            shown.append(f"{name} = {value}")
    return ", ".join(shown)
