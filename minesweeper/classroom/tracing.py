"""Records what a flood fill does, from outside: the function itself has no tracing code.

Python tells a trace function of each call, line and return. The blocks report when they are revealed.
"""

import sys
from collections.abc import Callable, Sequence
from types import FrameType
from typing import Any, NamedTuple, cast

from minesweeper.classroom.pictures import Picture, block_at
from minesweeper.classroom.starter import Block, Grid
from minesweeper.engine import Cell

Fill = Callable[[Grid, int, int], None]
MOST_EVENTS = 400_000


class Event(NamedTuple):
    kind: str  # call, return, line or open; without recursion, also push and pop
    cell: Cell
    depth: int  # of the calls, or the length of the stack or queue
    line: int = 0
    reason: str = ""  # of a return or a pop: done, already_open, flagged, number, mine or off_board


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
        return max((event.depth for event in self.events if event.kind in ("call", "push")), default=0)


class TooLong(BaseException):
    """Not an ``Exception``, so that a student's ``except Exception`` lets it through."""


def trace(fill: Fill, picture: Picture, cell: Cell, lines: bool = True, most: int = MOST_EVENTS) -> Trace:
    """Run a fill on a fresh grid. Without ``lines``, only calls and returns are watched."""
    recorder = _Recorder(fill, picture, lines, most)
    earlier = sys.gettrace()
    sys.settrace(recorder.on_call)
    try:
        fill(recorder.grid, *cell)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        return Trace(recorder.events[: recorder.failed_at], error)
    finally:
        sys.settrace(earlier)
    return Trace(recorder.events)


class _Row(Sequence[Block]):
    """Makes its blocks on first use, so that a small fill on a huge board is cheap."""

    def __init__(self, make: Callable[[int, int], Block], row: int, cols: int) -> None:
        self._make, self._row, self._cols = make, row, range(cols)
        self._blocks: dict[int, Block] = {}

    def __len__(self) -> int:
        return len(self._cols)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[col] for col in self._cols[index]]
        if not -len(self) <= index < len(self):
            raise IndexError("list index out of range")
        col = self._cols[index]
        if col not in self._blocks:
            self._blocks[col] = self._make(self._row, col)
        return self._blocks[col]


class _WatchedBlock(Block):
    on_reveal: Callable[[], None] | None = None

    def __setattr__(self, name: str, value: object) -> None:
        if name == "revealed" and value and self.on_reveal and not self.revealed:
            self.on_reveal()
        super().__setattr__(name, value)


class _Recorder:
    def __init__(self, fill: Fill, picture: Picture, lines: bool, most: int) -> None:
        self.events: list[Event] = []
        self.failed_at: int | None = None  # what comes after an exception is only the stack unwinding
        self.grid = cast(Grid, [_Row(self._make_block, row, len(picture[0])) for row in range(len(picture))])
        self._code, self._picture, self._lines, self._most = fill.__code__, picture, lines, most
        self._calls: list[Event] = []  # those under way, each with the reason that it should end for
        self._deepest = 0  # the depth of the latest call: a call that is shallower has recursed
        self._loops = fill.__name__ in ("by_stack", "by_queue")
        self._waiting = 0

    def _make_block(self, row: int, col: int) -> Block:
        block = _WatchedBlock(**vars(block_at(self._picture, row, col)))
        block.on_reveal = lambda: self._add(Event("open", (row, col), len(self._calls)))
        return block

    def _add(self, event: Event) -> None:
        if len(self.events) >= self._most:
            raise TooLong
        self.events.append(event)

    def _reason(self, cell: Cell) -> str:
        row, col = cell
        if not (0 <= row < len(self.grid) and 0 <= col < len(self.grid[0])):
            return "off_board"
        block = self.grid[row][col]
        if block.revealed or block.flagged:
            return "already_open" if block.revealed else "flagged"
        return "mine" if block.is_mine else "number" if block.mines_around else "done"

    def on_call(self, frame: FrameType, kind: str, argument: object) -> Any:
        if frame.f_code is not self._code:
            return None
        row, col = (frame.f_locals[name] for name in self._code.co_varnames[1:3])
        if not isinstance(row, int) or not isinstance(col, int):
            raise TypeError("reveal was called with a row or a column that is not a whole number")
        self._deepest = len(self._calls) + 1
        call = Event("call", (row, col), self._deepest, frame.f_lineno, self._reason((row, col)))
        self._calls.append(call)
        if not self._loops:
            self._add(call)
        frame.f_trace_lines = self._lines or self._loops
        return self._on_event

    def _on_event(self, frame: FrameType, kind: str, argument: object) -> Any:
        if kind == "exception":
            self.failed_at = self.failed_at or len(self.events)
        elif self._loops:
            self._watch_waiting(frame)
        elif kind == "return":
            call = self._calls.pop()
            reason = "done" if self._deepest > call.depth else call.reason
            self._add(Event("return", call.cell, call.depth, frame.f_lineno, reason))
        if kind == "line":
            self.failed_at = None  # any exception was caught
            if self._lines:
                self._add(Event("line", self._calls[-1].cell, len(self._calls), frame.f_lineno))
        return self._on_event

    def _watch_waiting(self, frame: FrameType) -> None:
        """A line of our own loops adds or takes at most one cell, so the length tells which it did."""
        names, call = frame.f_locals, self._calls[0]
        waiting = names.get("waiting", ())
        if len(waiting) > self._waiting:
            self._add(Event("push", waiting[-1], len(waiting), call.line))
        elif len(waiting) < self._waiting:
            call = call._replace(cell=(names["row"], names["col"]))
            self._add(Event("pop", call.cell, len(waiting), call.line, self._reason(call.cell)))
        self._waiting = len(waiting)
        self._calls[0] = call._replace(line=frame.f_lineno)
