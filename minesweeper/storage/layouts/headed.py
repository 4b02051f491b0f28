"""The contest form: each board under a line ``ROWS COLS``, until ``0 0`` or the end of the file."""

import re
from collections.abc import Iterator

from minesweeper.engine.cells import Cell
from minesweeper.engine.levels import MAX_SIDE
from minesweeper.engine.words import count
from minesweeper.storage.fields import split_cells
from minesweeper.storage.layouts.rows import (
    IF_TITLE,
    TOO_LARGE,
    Drawn,
    Fault,
    Line,
    add_title,
    is_exercism,
    lines_of,
    read_rows,
)

_HEADER = re.compile(r"""\s*["']?([0-9]{1,9})["']?(?:\s*[,;]\s*|\s+)["']?([0-9]{1,9})[\s,;"']*""")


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
            return len(line.text) == self.cols and is_exercism(self.lines)
        if line.is_filler or header_size(line):
            return len(split_cells(line.text)) == self.cols
        return True

    def finish(self, surplus: Line | None = None) -> Drawn:
        size = f"{count(self.rows, 'row')} of {count(self.cols, 'cell')}"
        says = f"the header on line {self.header.number} says {size}"
        if not self.lines:
            raise Fault(self.header.number, f"{says}, but no such row follows; mend one of them")
        layout = read_rows(self.lines, self.titles, headed=True)
        if (width := len(layout.lines[0])) != self.cols:
            raise Fault(self.lines[0].number, f"{says}, but this row has {width}; mend one of them")
        if len(self.lines) < self.rows:
            raise Fault(self.header.number, f"{says}, but the board has {len(self.lines)}; mend one of them")
        if surplus:
            raise Fault(surplus.number, f"{says}, so this line is one too many; {IF_TITLE}")
        return Drawn(layout, self.header.number, self.start, self.lines)


def headed_boards(text: str, first: Line) -> Iterator[Drawn]:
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
            add_title(titles, line)
        else:
            size = header_size(line)
            if board:
                yield board.finish(surplus=None if size else line)
            if size is None or size == (0, 0):
                return
            board, titles, start = _Board(line, size, titles, start), [], None
    if board:
        yield board.finish()
