"""The contest form: each board under a line ``ROWS COLS``, until ``0 0`` or the end of the file.

A first line of two numbers, such as ``1 1``, could also be the first row of a board with no header. It is
taken for a row only if every number of that board is right. If both readings hold, the file is refused.
"""

import re
from collections.abc import Iterable, Iterator

from minesweeper.engine import MAX_SIDE, Board, Cell, count
from minesweeper.storage.fields import split_cells
from minesweeper.storage.layouts import rows as grids
from minesweeper.storage.layouts.bare import bare_board
from minesweeper.storage.layouts.rows import IF_TITLE, TOO_LARGE, Fault, FoundBoard, Line, lines_of
from minesweeper.storage.text import decode

_HEADER = re.compile(r"""\s*["']?([0-9]{1,9})["']?(?:\s*[,;]\s*|\s+)["']?([0-9]{1,9})[\s,;"']*""")


def read(data: bytes, name: str) -> Iterable[FoundBoard] | None:
    text = decode(data)
    first = next((line for line in lines_of(text) if line.is_row), None)
    if first is None or 0 in (header_size(first) or [0]):
        return None
    if not (bare := _as_numbers(text)):
        return headed_boards(text, first)
    try:
        list(headed_boards(text, first))
    except Fault:
        return [bare._replace(notices=[f"has no header: line {first.number} is read as a row of numbers."])]
    raise Fault(first.number, "this could be the size or a row of numbers; write the cells side by side")


def _as_numbers(text: str) -> FoundBoard | None:
    try:
        found = bare_board(text)
    except Fault:
        return None
    board = Board.of(found.layout)
    for row, line in enumerate(found.rows):
        for written, symbol in zip(split_cells(line.text), board.uncovered_line(row), strict=False):
            if symbol != "*" and (written if written in "123456789" else "") != symbol.strip("."):
                return None
    return found


def header_size(line: Line) -> tuple[int, int] | None:
    found = _HEADER.fullmatch(line.text)
    return (int(found[1]), int(found[2])) if found else None


class _Board:
    """A board whose rows are still being read."""

    def __init__(self, header: Line, size: tuple[int, int], titles: list[Line], start: Cell | None) -> None:
        if not all(1 <= side <= MAX_SIDE for side in size):
            raise Fault(header.number, TOO_LARGE)
        self.header = header
        self.rows, self.cols = size
        self.titles = titles
        self.start = start
        self.lines: list[Line] = []

    def takes(self, line: Line) -> bool:
        """Whether a line is the next row."""
        if len(self.lines) == self.rows:
            return False
        if line.is_spaces:
            return len(line.text) == self.cols and grids.is_exercism(self.lines)
        if line.is_filler or header_size(line):
            return len(split_cells(line.text)) == self.cols
        return True

    def finish(self, surplus: Line | None = None) -> FoundBoard:
        size = f"{count(self.rows, 'row')} of {count(self.cols, 'cell')}"
        says = f"the header on line {self.header.number} says {size}"
        if not self.lines:
            raise Fault(self.header.number, f"{says}, but no such row follows; mend one of them")
        layout = grids.read_rows(self.lines, self.titles, headed=True)
        if (width := len(layout.lines[0])) != self.cols:
            raise Fault(self.lines[0].number, f"{says}, but this row has {width}; mend one of them")
        if len(self.lines) < self.rows:
            raise Fault(self.header.number, f"{says}, but the board has {len(self.lines)}; mend one of them")
        if surplus:
            raise Fault(surplus.number, f"{says}, so this line is one too many; {IF_TITLE}")
        return FoundBoard(layout, self.header.number, self.start, self.lines)


def headed_boards(text: str, first: Line) -> Iterator[FoundBoard]:
    """The boards of a file whose first header is ``first``."""
    titles: list[Line] = []
    board = start = None
    for line in lines_of(text):
        if line.is_comment:
            if board and not board.lines:
                board.start = line.start or board.start
            else:
                start = line.start or start
        elif board and board.takes(line):
            board.lines.append(line)
        elif line.is_filler:
            continue
        elif line.number < first.number:
            grids.add_title(titles, line)
        else:
            size = header_size(line)
            if board:
                yield board.finish(surplus=None if size else line)
            if size is None or size == (0, 0):
                return
            board, titles, start = _Board(line, size, titles, start), [], None
    if board:
        yield board.finish()
