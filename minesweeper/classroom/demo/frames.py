"""One step of a traced fill as a screenful: the board, the source, the stack and a sentence."""

from itertools import zip_longest
from typing import NamedTuple

from minesweeper.classroom.demo.narration import narrate
from minesweeper.classroom.demo.scene import Scene, Source
from minesweeper.display.board import draw
from minesweeper.display.screen import REVERSE, Screen, side_by_side, visible_length
from minesweeper.display.window import Window, around
from minesweeper.engine.board import Board
from minesweeper.engine.cells import Cell
from minesweeper.engine.symbols import BLANK, CLOSED, EXPLODED, FLAG, MINE
from minesweeper.starter import Block
from minesweeper.text import show_name
from minesweeper.tracing.events import Event, Trace
from minesweeper.tracing.fills import block_at
from minesweeper.tracing.tree import summary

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

    def __init__(self, scene: Scene, fill: Trace, source: Source) -> None:
        self._scene = scene
        self._fill = fill
        self._source = source
        self._events = fill.events
        # For each frame but the last, the index of its event. Not every event has a frame.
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
        """The frame to jump to from frame ``number``, to step over a call as a debugger does.

        If a call begins in this frame or the next, that is the frame in which the call returns.
        """
        if self._fill.method != "recursive":
            # A fill with a stack or queue makes no calls, so step to its next cell.
            return self.next_call(number)
        for start in (number, number + 1):
            if start < self.last and self.event(start).kind == "call":
                return self._return_of_call(start)
        return min(number + 1, self.last)

    def frame(self, number: int, screen: Screen) -> list[str]:
        """Draw a frame: a heading, the board beside the source, a key, the stack and a sentence."""
        state, event, sentence = self._contents(number)
        method = self._fill.method
        progress = f"step {number + 1} of {self.last + 1}   {len(state.opened)} opened"
        waiting_place = "in the queue" if method == "queue" else "on the stack"
        top = [
            f"Flood fill ({method})   {progress}",
            *self._board_and_source(event, state, screen),
            f"> this cell   + {waiting_place}   {MINE} mine",
        ]
        bottom = Screen(WINDOW_WIDTH).wrap(sentence)

        # The stack goes between them, so a long sentence leaves it less room.
        free_height = _FRAME_HEIGHT - len(top) - len(bottom)
        stack_height = max(min(free_height, _STACK_HEIGHT), _LEAST_STACK_HEIGHT)
        middle = _draw_stack(state.stack, method, stack_height)
        return _to_height(top + middle + bottom, _FRAME_HEIGHT)

    def _contents(self, number: int) -> tuple[_State, Event | None, str]:
        """What a frame shows: the fill's state, the event to point at if any, and a sentence."""
        if number < self.last:
            index = self._indexes[number]
            state = self._state_at(index)
            return state, self._events[index], self._narrate(index, state)
        final_state = self._state_at(len(self._events))
        # If the fill broke off, the last frame stays at the line where it did.
        broke_off = bool(final_state.stack)
        event = self.event(number - 1) if broke_off else None
        return final_state, event, self._fill.trouble or f"Done: {summary(self._fill)}"

    def _event_after(self, index: int) -> Event | None:
        return self._events[index + 1] if index + 1 < len(self._events) else None

    def _has_frame(self, index: int) -> bool:
        """Whether the event at an index gets a frame of its own."""
        kind = self._events[index].kind
        if kind == "open":
            # The frame of the line before it says that the cell opens.
            return False
        following = self._event_after(index)
        if kind == "line" and following:
            # The frame of a return, a push or a pop shows the line that caused it.
            return following.kind not in ("return", "push", "pop")
        return True

    def _return_of_call(self, number: int) -> int:
        """The frame in which the call that begins in frame ``number`` returns."""
        depth = self.event(number).depth
        for later in range(number, self.last):
            event = self.event(later)
            if event.kind == "return" and event.depth == depth:
                return later
        return self.last

    def _state_at(self, last_index: int) -> _State:
        """The open cells and the stack, found by replaying events 0 to ``last_index`` inclusive."""
        method = self._fill.method
        opened: set[Cell] = set()
        stack: list[Event] = []
        for index, event in enumerate(self._events[: last_index + 1]):
            if event.kind == "open":
                opened.add(event.cell)
            elif event.kind in ("call", "push"):
                stack.append(event)
            elif event.kind == "pop":
                stack.pop(0 if method == "queue" else -1)
            elif event.kind == "return" and index < last_index:
                # A call leaves the stack only after the frame that shows its return.
                stack.pop()
            elif event.kind == "line" and method == "recursive":
                # A call is shown with the variables of its latest line.
                stack[-1] = stack[-1]._replace(variables=event.variables)
        return _State(opened, stack)

    def _narrate(self, index: int, state: _State) -> str:
        """The sentence on the event at an index."""
        event = self._events[index]
        code = self._source.get(event.line, "")
        block = _current_block(self._scene.board, event.cell, state.opened)
        return narrate(event, self._event_after(index), code, block, state.stack)

    def _board_and_source(self, event: Event | None, state: _State, screen: Screen) -> list[str]:
        """Draw the board beside the source, marking the event's cell and line if there is one."""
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
        return side_by_side([_to_height(board, _PANE_HEIGHT), source], least_width=left_width)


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
    """Draw the part of the board around ``centre``. ``marks`` has a sign to put by some cells."""
    centre_row, centre_col = centre
    rows = around(centre_row, _BOARD_ROWS, board.rows)
    cols = around(centre_col, _BOARD_COLS, board.cols)

    def row_text(row: int) -> str:
        symbols = [_symbol(block_at(board, row, col), (row, col) in opened) for col in cols]
        # The columns left of the window are never drawn, so spaces can stand in for them.
        return " " * cols.start + "".join(symbols)

    window = Window((board.rows, board.cols), rows, cols, pitch=2)
    return draw(row_text, window, screen, marks=marks)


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
    line_numbers = list(source)
    running_index = line_numbers.index(running_line) if running_line in source else 0
    room = width - len("> ")
    pane = []
    for index in around(running_index, _PANE_HEIGHT, len(line_numbers)):
        number = line_numbers[index]
        text = source[number]
        if len(text) > room:
            text = text[: room - len(_ELLIPSIS)] + _ELLIPSIS
        if number == running_line:
            pane.append(screen.paint(f"> {text}", REVERSE))
        else:
            pane.append(f"  {text}")
    return pane


def _draw_stack(stack: list[Event], method: str, height: int) -> list[str]:
    """Draw a title and the waiting calls or cells, next first, in ``height`` lines."""
    if method == "recursive":
        title = f"Call stack, newest first (depth {len(stack)}):"
        # Each call waits for the one after it. The newest waits for None.
        entries = [_call_entry(call, callee) for call, callee in zip_longest(stack, stack[1:])]
    else:
        title = f"The {method}, next first (length {len(stack)}):"
        entries = [f"     {push.cell}" for push in stack]
    newest_is_next = method != "queue"
    if newest_is_next:
        entries.reverse()
    return [title, *_fit_entries(entries, height - 1)]


def _fit_entries(entries: list[str], height: int) -> list[str]:
    """Make a list exactly ``height`` lines long. If it is too long, the last counts the rest."""
    if len(entries) <= height:
        return _to_height(entries, height)
    shown = entries[: height - 1]
    return [*shown, f"     ... and {len(entries) - len(shown)} more"]


def _call_entry(call: Event, callee: Event | None) -> str:
    """A line of the call stack: ``2  reveal(0, 1)  r = 0, c = 2  waits for neighbour (0, 2)``.

    ``callee`` is the call that this one waits for, if any.
    """
    name = show_name(f"{call.function[:_LONGEST_FUNCTION_NAME]}{call.cell}")
    start = f"{call.depth:>3}  {name:<15} "
    end = "  "
    if callee and callee.cell != call.cell:
        end += f"waits for neighbour {callee.cell}"

    variables = show_name(call.variables)
    room = WINDOW_WIDTH - 1 - len(start) - len(end)
    if len(variables) > room:
        # Cut from the left, since the loop's variables come last.
        excess = len(variables) - room + len(_ELLIPSIS)
        variables = _ELLIPSIS + variables[excess:]
    return f"{start}{variables:<14}{end}".rstrip()


def _to_height(lines: list[str], height: int) -> list[str]:
    """Cut lines off, or add empty ones, to make exactly this many."""
    return lines[:height] + [""] * (height - len(lines))
