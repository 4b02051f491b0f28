"""One step of a traced fill as a screenful: the board, the source, the stack and a sentence."""

from itertools import zip_longest
from typing import NamedTuple

from minesweeper.classroom.demo.narration import narrate
from minesweeper.classroom.demo.scene import Scene, Source
from minesweeper.display.board import draw
from minesweeper.display.screen import REVERSE, Screen, visible_length
from minesweeper.display.window import Window, around
from minesweeper.engine.board import Board
from minesweeper.engine.cells import Cell
from minesweeper.engine.symbols import BLANK, CLOSED, EXPLODED, FLAG, MINE
from minesweeper.text import show_name
from minesweeper.tracing.events import Event
from minesweeper.tracing.flood import Block, block_at
from minesweeper.tracing.tree import TracedFill, summary

# With the prompt, a frame fills the window, so the next one lands in the same place.
WINDOW_WIDTH = 80
WINDOW_HEIGHT = 24
_FRAME_HEIGHT = WINDOW_HEIGHT - 1

# The board and the source stand side by side, in panes of one height.
_PANE_HEIGHT = 12
_BOARD_PANE_WIDTH = 24
_BOARD_ROWS = 9
_BOARD_COLS = 9
# The stack's height includes its title.
_STACK_HEIGHT = 6
_LEAST_STACK_HEIGHT = 3
_LONGEST_FUNCTION_NAME = 18
_ELLIPSIS = "..."


class _State(NamedTuple):
    """How far a fill has got. The stack holds calls or pushes, oldest first."""

    opened: set[Cell]
    stack: list[Event]


class Frames:
    """The frames of a traced fill, numbered from 0. Each shows an event; the last, the result."""

    def __init__(self, scene: Scene, fill: TracedFill, source: Source) -> None:
        self._scene = scene
        self._fill = fill
        self._source = source
        self._events = fill.trace.events
        # For each frame but the last, the index of its event.
        self._indexes = [index for index in range(len(self._events)) if self._has_frame(index)]
        self.last = len(self._indexes)

    def event(self, number: int) -> Event:
        """The event that a frame shows. The last frame has none."""
        return self._events[self._indexes[number]]

    def next_call(self, number: int) -> int:
        """The next frame in which a call begins, or a cell is taken from the stack or queue."""
        for later in range(number + 1, self.last):
            if self.event(later).kind in ("call", "pop"):
                return later
        return self.last

    def over(self, number: int) -> int:
        """The next frame; but if a call begins in this frame or the next, that call's return."""
        if self._fill.method != "recursive":
            return self.next_call(number)
        for start in (number, number + 1):
            if start < self.last and self.event(start).kind == "call":
                return self._return_of_call(start)
        return min(number + 1, self.last)

    def frame(self, number: int, screen: Screen) -> list[str]:
        """Draw a frame."""
        event: Event | None
        if number < self.last:
            index = self._indexes[number]
            state = self._state_at(index)
            event = self._events[index]
            sentence = self._narrate(index, state)
        else:
            state = self._state_at(len(self._events))
            # If the fill broke off, the last frame stays at the line where it did.
            event = self.event(number - 1) if state.stack else None
            sentence = self._fill.trouble or f"Done: {summary(self._fill)}"

        method = self._fill.method
        progress = f"step {number + 1} of {self.last + 1}   {len(state.opened)} opened"
        waiting_place = "in the queue" if method == "queue" else "on the stack"
        lines = [
            f"Flood fill ({method})   {progress}",
            *self._board_and_source(event, state, screen),
            f"> this cell   + {waiting_place}   {MINE} mine",
        ]
        prose = Screen(WINDOW_WIDTH).wrap(sentence)
        # A long explanation takes its room from the stack.
        free_lines = _FRAME_HEIGHT - len(lines) - len(prose)
        stack_height = max(min(free_lines, _STACK_HEIGHT), _LEAST_STACK_HEIGHT)
        lines += _draw_stack(state.stack, method, stack_height)
        return _to_height(lines + prose, _FRAME_HEIGHT)

    def _event_after(self, index: int) -> Event | None:
        return self._events[index + 1] if index + 1 < len(self._events) else None

    def _has_frame(self, index: int) -> bool:
        """Whether an event gets a frame. A line and the event that it causes share one."""
        kind = self._events[index].kind
        following = self._event_after(index)
        if kind == "line" and following:
            return following.kind not in ("return", "push", "pop")
        return kind != "open"

    def _return_of_call(self, number: int) -> int:
        """The frame in which the call that begins in this frame returns."""
        depth = self.event(number).depth
        for later in range(number, self.last):
            event = self.event(later)
            if event.kind == "return" and event.depth == depth:
                return later
        return self.last

    def _state_at(self, index: int) -> _State:
        """Replay the events up to and including one.

        Each call gets the variables of its latest line. A call stays on the stack while it returns.
        """
        method = self._fill.method
        opened: set[Cell] = set()
        stack: list[Event] = []
        for place, event in enumerate(self._events[: index + 1]):
            if event.kind == "open":
                opened.add(event.cell)
            elif event.kind in ("call", "push"):
                stack.append(event)
            elif event.kind == "line" and method == "recursive":
                stack[-1] = stack[-1]._replace(variables=event.variables)
            elif event.kind == "pop" and method == "queue":
                stack.pop(0)
            elif event.kind == "pop" or (event.kind == "return" and place < index):
                stack.pop()
        return _State(opened, stack)

    def _narrate(self, index: int, state: _State) -> str:
        event = self._events[index]
        code = self._source.get(event.line, "")
        block = _current_block(self._scene.board, event.cell, state.opened)
        return narrate(event, self._event_after(index), code, block, state.stack)

    def _board_and_source(self, event: Event | None, state: _State, screen: Screen) -> list[str]:
        marks = {waiting.cell: "+" for waiting in state.stack}
        centre = self._scene.start
        running_line = 0
        if event:
            marks[event.cell] = ">"
            centre = event.cell
            running_line = event.line

        board = _draw_board(self._scene.board, centre, state.opened, marks, screen)
        board_width = max(visible_length(line) for line in board)
        left_width = max(_BOARD_PANE_WIDTH, board_width + 1)
        source = _draw_source(self._source, running_line, WINDOW_WIDTH - left_width, screen)
        lines = []
        for left, right in zip_longest(_to_height(board, _PANE_HEIGHT), source, fillvalue=""):
            gap = " " * (left_width - visible_length(left))
            lines.append(f"{left}{gap}{right}".rstrip())
        return lines


def _current_block(board: Board, cell: Cell, opened: set[Cell]) -> Block | None:
    """A cell as the fill sees it now, or None if the cell is off the board."""
    row, col = cell
    if row not in range(board.rows) or col not in range(board.cols):
        return None
    block = block_at(board, row, col)
    block.revealed = cell in opened
    return block


def _draw_board(
    board: Board, centre: Cell, opened: set[Cell], marks: dict[Cell, str], screen: Screen
) -> list[str]:
    """Draw the part of the board around a cell."""
    centre_row, centre_col = centre
    rows = around(centre_row, _BOARD_ROWS, board.rows)
    cols = around(centre_col, _BOARD_COLS, board.cols)

    def line(row: int) -> str:
        symbols = [_symbol(block_at(board, row, col), (row, col) in opened) for col in cols]
        # The columns left of the window are never drawn, so spaces can stand in for them.
        return " " * cols.start + "".join(symbols)

    return draw(line, Window((board.rows, board.cols), rows, cols, pitch=2), screen, marks=marks)


def _symbol(block: Block, is_open: bool) -> str:
    """A cell's symbol in the demo, where mines show even while they are closed."""
    if not is_open:
        if block.flagged:
            return FLAG
        return MINE if block.is_mine else CLOSED
    if block.is_mine:
        return EXPLODED
    return str(block.mines_around) if block.mines_around else BLANK


def _draw_source(source: Source, running_line: int, width: int, screen: Screen) -> list[str]:
    """Draw the lines around the one that is running, and mark that one."""
    numbers = list(source)
    centre = numbers.index(running_line) if running_line in source else 0
    room = width - len("> ")
    lines = []
    for place in around(centre, _PANE_HEIGHT, len(numbers)):
        number = numbers[place]
        text = source[number]
        if len(text) > room:
            text = text[: room - len(_ELLIPSIS)] + _ELLIPSIS
        lines.append(screen.paint(f"> {text}", REVERSE) if number == running_line else f"  {text}")
    return lines


def _draw_stack(stack: list[Event], method: str, height: int) -> list[str]:
    """A title, and the calls or cells that are next in turn."""
    if method == "recursive":
        title = f"Call stack, newest first (depth {len(stack)}):"
        entries = [_call_entry(call, callee) for call, callee in zip_longest(stack, stack[1:])]
    else:
        title = f"The {method}, next first (length {len(stack)}):"
        entries = [f"     {push.cell}" for push in stack]
    if method != "queue":
        entries.reverse()
    room = height - 1
    if len(entries) > room:
        shown = entries[: room - 1]
        entries = [*shown, f"     ... and {len(entries) - len(shown)} more"]
    return [title, *_to_height(entries, room)]


def _call_entry(call: Event, callee: Event | None) -> str:
    """A call, with its variables and the neighbour that its loop has reached."""
    name = show_name(f"{call.function[:_LONGEST_FUNCTION_NAME]}{call.cell}")
    start = f"{call.depth:>3}  {name:<15} "
    end = "  "
    if callee and callee.cell != call.cell:
        end += f"waits for neighbour {callee.cell}"

    variables = show_name(call.variables)
    room = WINDOW_WIDTH - 1 - len(start) - len(end)
    if len(variables) > room:
        # Keep the end, where the loop's variables are.
        excess = len(variables) - room + len(_ELLIPSIS)
        variables = _ELLIPSIS + variables[excess:]
    return f"{start}{variables:<14}{end}".rstrip()


def _to_height(lines: list[str], height: int) -> list[str]:
    """Cut lines off, or add empty ones, to make exactly this many."""
    return lines[:height] + [""] * (height - len(lines))
