"""Records what a flood fill does, from outside: the function itself has no tracing code.

Python tells a trace function of each call, line and return. The blocks report when they are revealed.
"""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from types import FrameType
from typing import Any, NamedTuple, TypeGuard, cast

from minesweeper.classroom.pictures import Picture, block_at
from minesweeper.classroom.starter import Block, Grid
from minesweeper.engine.cells import Cell

Fill = Callable[[Grid, int, int], None]
MOST_EVENTS = 400_000


class Event(NamedTuple):
    kind: str  # call, return, line or open; without recursion, also push and pop
    cell: Cell
    depth: int  # of the calls, or the length of the stack or queue
    line: int = 0
    reason: str = ""  # of a return or a pop: done, already_open, flagged, number, mine or off_board
    function: str = "reveal"  # of a call: the name of what is called
    variables: str = (
        ""  # of a line: the numbers and cells that the function has set, as in "r = 0, c = 1"
    )


class Trace(NamedTuple):
    events: list[Event]
    error: BaseException | None = None  # what stopped it

    @property
    def opened(self) -> list[Cell]:
        return [event.cell for event in self.events if event.kind == "open"]

    @property
    def steps(self) -> int:
        """How many times a cell was looked at."""
        kinds = [event.kind for event in self.events]
        return kinds.count("pop") or kinds.count("call")

    @property
    def max_depth(self) -> int:
        return max(
            (event.depth for event in self.events if event.kind in ("call", "push")), default=0
        )


class TooLong(BaseException):
    """Not an ``Exception``, so that a student's ``except Exception`` lets it through."""


def trace(
    fill: Fill, picture: Picture, cell: Cell, lines: bool = True, most: int = MOST_EVENTS
) -> Trace:
    """Run one of our own fills on a fresh grid. Without ``lines``, only calls and returns are watched."""
    return _OurRecorder(fill, picture, lines, most).run(fill, cell)


def is_cell(value: object) -> TypeGuard[Cell]:
    return isinstance(value, tuple) and [type(part) for part in value] == [int, int]


def variables_of(frame: FrameType) -> str:
    """The local variables that hold a number or a cell, but for the arguments."""
    code, values = frame.f_code, frame.f_locals
    names = [name for name in code.co_varnames[code.co_argcount :] if name in values]
    shown = [name for name in names if type(values[name]) is int or is_cell(values[name])]
    return ", ".join(f"{name} = {values[name]}" for name in shown)


class Recorder(ABC):
    """Keeps the events of a fill, and the calls that are under way."""

    def __init__(self, grid: Grid, most: int) -> None:
        self.grid = grid
        self.events: list[Event] = []
        self.calls: list[Event] = []  # each with the reason that it should end for
        self._most = most
        self._failed_at: int | None = (
            None  # what comes after an exception is only the stack unwinding
        )
        self._deepest = 0  # the depth of the latest call: a call that is shallower has recursed

    @abstractmethod
    def on_call(self, frame: FrameType, kind: str, argument: object) -> Any:
        """The function for ``sys.settrace``."""

    def run(self, fill: Fill, cell: Cell) -> Trace:
        earlier = sys.gettrace()
        sys.settrace(self.on_call)
        try:
            fill(self.grid, *cell)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            return Trace(self.events[: self._failed_at], error)
        finally:
            sys.settrace(earlier)
        return Trace(self.events)

    def add(self, event: Event) -> None:
        if len(self.events) >= self._most:
            raise TooLong
        self.events.append(event)

    def begin_call(self, cell: Cell, line: int, function: str) -> None:
        self._deepest = len(self.calls) + 1
        self.calls.append(Event("call", cell, self._deepest, line, self.reason(cell), function))
        self.add(self.calls[-1])

    def end_call(self, line: int) -> None:
        call = self.calls.pop()
        reason = "done" if self._deepest > call.depth else call.reason
        self.add(call._replace(kind="return", line=line, reason=reason))

    def note_line(self, line: int, variables: str = "") -> None:
        self._failed_at = None  # any exception was caught
        self.add(Event("line", self.calls[-1].cell, len(self.calls), line, variables=variables))

    def note_exception(self) -> None:
        self._failed_at = self._failed_at or len(self.events)

    def reason(self, cell: Cell) -> str:
        row, col = cell
        if not (0 <= row < len(self.grid) and 0 <= col < len(self.grid[0])):
            return "off_board"
        block = self.grid[row][col]
        if block.revealed or block.flagged:
            return "already_open" if block.revealed else "flagged"
        return "mine" if block.is_mine else "number" if block.mines_around else "done"


class _Row:
    """Makes its blocks on first use, so that a small fill on a huge board is cheap."""

    def __init__(self, make: Callable[[int, int], Block], row: int, cols: int) -> None:
        self._make, self._row, self._cols = make, row, cols
        self._blocks: dict[int, Block] = {}

    def __len__(self) -> int:
        return self._cols

    def __getitem__(self, col: int) -> Block:
        if col not in self._blocks:
            self._blocks[col] = self._make(self._row, col)
        return self._blocks[col]


class _WatchedBlock(Block):
    on_reveal: Callable[[], None] | None = None

    def __setattr__(self, name: str, value: object) -> None:
        if name == "revealed" and value and self.on_reveal and not self.revealed:
            self.on_reveal()
        super().__setattr__(name, value)


class _OurRecorder(Recorder):
    def __init__(self, fill: Fill, picture: Picture, lines: bool, most: int) -> None:
        rows = [_Row(self._make_block, row, len(picture[0])) for row in range(len(picture))]
        super().__init__(cast(Grid, rows), most)
        self._code, self._picture, self._lines = fill.__code__, picture, lines
        self._loops = fill.__name__ in ("by_stack", "by_queue")
        self._waiting = 0

    def _make_block(self, row: int, col: int) -> Block:
        block = _WatchedBlock(**vars(block_at(self._picture, row, col)))
        block.on_reveal = lambda: self.add(Event("open", (row, col), len(self.calls)))
        return block

    def on_call(self, frame: FrameType, kind: str, argument: object) -> Any:
        if frame.f_code is not self._code:
            return None
        cell = frame.f_locals["row"], frame.f_locals["col"]
        if self._loops:
            self.calls.append(Event("call", cell, 1, frame.f_lineno))
        else:
            self.begin_call(cell, frame.f_lineno, "reveal")
        frame.f_trace_lines = self._lines or self._loops
        return self._on_event

    def _on_event(self, frame: FrameType, kind: str, argument: object) -> Any:
        if kind == "exception":
            self.note_exception()
        elif self._loops:
            self._watch_waiting(frame)
        elif kind == "return":
            self.end_call(frame.f_lineno)
        if kind == "line" and self._lines:
            self.note_line(frame.f_lineno, variables_of(frame))
        return self._on_event

    def _watch_waiting(self, frame: FrameType) -> None:
        """A line of our own loops adds or takes at most one cell, so the length tells which it did."""
        names, call = frame.f_locals, self.calls[0]
        waiting = names.get("waiting", ())
        if len(waiting) > self._waiting:
            self.add(Event("push", waiting[-1], len(waiting), call.line))
        elif len(waiting) < self._waiting:
            call = call._replace(cell=(names["row"], names["col"]))
            self.add(Event("pop", call.cell, len(waiting), call.line, self.reason(call.cell)))
        self._waiting = len(waiting)
        self.calls[0] = call._replace(line=frame.f_lineno)
