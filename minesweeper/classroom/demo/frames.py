"""One step of a traced fill as a screenful: the board, the source, the stack and a sentence."""

from dataclasses import replace
from itertools import zip_longest

from minesweeper.classroom.demo.narration import narrate
from minesweeper.classroom.demo.scene import Scene, Source
from minesweeper.classroom.pictures import block_at
from minesweeper.classroom.starter import Block
from minesweeper.display.board import Window, around, draw
from minesweeper.display.screen import REVERSE, Screen, visible_length
from minesweeper.engine.cells import Cell
from minesweeper.text import show_name
from minesweeper.tracing.recorder import Event
from minesweeper.tracing.tree import TracedFill, summary

HEIGHT = 23  # with the prompt a frame fills 24 lines, so the next one lands in the same place
_PANE, _STACK = 12, 5  # lines for the board and source, and for the stack
_BOARD_COLS, _LEFT, _WIDTH = 9, 24, 80


class Frames:
    """The frames of a run. The last shows the result."""

    def __init__(self, scene: Scene, run: TracedFill, source: Source) -> None:
        self.scene, self.run, self.source = scene, run, source
        events = run.trace.events
        # A line that only returns, adds or takes is shown once, by the event that it causes.
        self._shown = [
            index
            for index, (event, after) in enumerate(zip_longest(events, events[1:]))
            if event.kind != "open"
            and not (event.kind == "line" and after and after.kind in ("return", "push", "pop"))
        ]
        self.last = len(self._shown)

    def event(self, number: int) -> Event:
        return self.run.trace.events[self._shown[number]]

    def next_call(self, number: int) -> int:
        later = range(number + 1, self.last)
        return next((n for n in later if self.event(n).kind in ("call", "pop")), self.last)

    def over(self, number: int) -> int:
        """One step on; but a call that is beginning, or about to, is run to its return."""
        if self.run.method != "recursive":
            return self.next_call(number)
        for start in range(number, min(number + 2, self.last)):
            if (call := self.event(start)).kind == "call":
                ends = (
                    n
                    for n in range(start, self.last)
                    if self.event(n)[:3] == ("return", *call[1:3])
                )
                return next(ends, self.last)
        return min(number + 1, self.last)

    def frame(self, number: int, screen: Screen) -> list[str]:
        events = self.run.trace.events
        index = self._shown[number] if number < self.last else len(events)
        opened, stack = self._state(index)
        # If the fill broke off, the last frame stays at the line where it did.
        event = events[index] if index < len(events) else self.event(number - 1) if stack else None
        prose = Screen(_WIDTH)
        if event and index < len(events):
            after = events[index + 1] if index + 1 < len(events) else None
            code = dict(enumerate(self.source.lines, self.source.first)).get(event.line, "")
            said = prose.wrap(narrate(event, after, code, self._block(event.cell, opened), stack))
        else:
            said = prose.wrap(self.run.trouble or f"Done: {summary(self.run)}")

        board = self._board(event, opened, stack, screen)
        left = max(_LEFT, max(map(visible_length, board)) + 1)
        source = self._source(event.line if event else 0, _WIDTH - left, screen)
        panes = zip_longest(_padded(board, _PANE), source, fillvalue="")
        lines = [
            f"Flood fill ({self.run.method})   step {number + 1} of {self.last + 1}   {len(opened)} opened",
            *((one + " " * (left - visible_length(one)) + other).rstrip() for one, other in panes),
            f"> this cell   + {'in the queue' if self.run.method == 'queue' else 'on the stack'}   * mine",
            *_padded(self._stack(stack), _STACK + 1),
            *said,
        ]
        return _padded(lines, HEIGHT)

    def _state(self, index: int) -> tuple[set[Cell], list[Event]]:
        """The open cells and the stack at an event.

        Each call has the variables of its latest line. A call that is returning is still on the stack.
        """
        opened, stack = set(), []
        for place, event in enumerate(self.run.trace.events[: index + 1]):
            if event.kind == "open":
                opened.add(event.cell)
            elif event.kind in ("call", "push"):
                stack.append(event)
            elif event.kind == "line" and self.run.method == "recursive":
                stack[-1] = stack[-1]._replace(variables=event.variables)
            elif event.kind == "pop" or (event.kind == "return" and place < index):
                stack.pop(0 if self.run.method == "queue" else -1)
        return opened, stack

    def _block(self, cell: Cell, opened: set[Cell]) -> Block | None:
        picture = self.scene.picture
        if not (0 <= cell[0] < len(picture) and 0 <= cell[1] < len(picture[0])):
            return None
        return replace(block_at(picture, *cell), revealed=cell in opened)

    def _board(
        self, event: Event | None, opened: set[Cell], stack: list[Event], screen: Screen
    ) -> list[str]:
        picture = self.scene.picture
        size = len(picture), len(picture[0])
        row, col = event.cell if event else self.scene.start
        window = Window(size, around(row, _PANE - 3, size[0]), around(col, _BOARD_COLS, size[1]), 2)

        def symbol(cell: Cell) -> str:
            block = block_at(picture, *cell)
            if cell in opened:
                return "@" if block.is_mine else str(block.mines_around or ".")
            return "F" if block.flagged else "*" if block.is_mine else "#"

        def line(row: int) -> str:
            return " " * window.cols.start + "".join(symbol((row, col)) for col in window.cols)

        marks = {waiting.cell: "+" for waiting in stack} | ({event.cell: ">"} if event else {})
        return draw(line, window, screen, marks=marks)

    def _source(self, running: int, width: int, screen: Screen) -> list[str]:
        numbered = [pair for pair in enumerate(self.source.lines, self.source.first) if pair[1]]
        here = next((place for place, (number, _) in enumerate(numbered) if number == running), 0)
        lines = []
        for place in around(here, _PANE, len(numbered)):
            number, text = numbered[place]
            text = text if len(text) <= width - 2 else text[: width - 5] + "..."
            lines.append(screen.paint(f"> {text}", REVERSE) if number == running else f"  {text}")
        return lines

    def _stack(self, stack: list[Event]) -> list[str]:
        method = self.run.method
        if method == "recursive":
            title = f"Call stack, newest first (depth {len(stack)}):"
            entries = [_stack_entry(call, above) for call, above in zip_longest(stack, stack[1:])][
                ::-1
            ]
        else:
            title = f"The {method}, next first (length {len(stack)}):"
            entries = [
                f"     {push.cell}" for push in (stack if method == "queue" else reversed(stack))
            ]
        if len(entries) > _STACK:
            entries[_STACK - 1 :] = [f"     ... and {len(entries) - _STACK + 1} more"]
        return [title, *entries]


def _stack_entry(call: Event, above: Event | None) -> str:
    """A call, with its variables and the neighbour that its loop has reached."""
    waits = f"waits for neighbour {above.cell}" if above and above.cell != call.cell else ""
    name = show_name(f"{call.function[:18]}{call.cell}")
    start = f"{call.depth:>3}  {name:<15} "
    room = _WIDTH - len(start) - len(waits) - 3
    variables = show_name(call.variables)
    if len(variables) > room:  # a loop's variables are set last
        variables = "..." + variables[len(variables) - room + 3 :]
    return f"{start}{variables:<14}  {waits}".rstrip()


def _padded(lines: list[str], height: int) -> list[str]:
    return lines[:height] + [""] * (height - len(lines))
