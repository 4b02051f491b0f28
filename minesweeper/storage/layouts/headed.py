"""The contest form: each board under a line ``ROWS COLS``, until ``0 0`` or the end of the file.

A header is read as ``COLS ROWS`` if only that fits its rows. A first line of two numbers, such as ``1 1``,
could also be the first row of a board with no header. It is taken for a row only if every number of that
board is right, or all are 0 or 1. If both readings hold, the file is refused.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from minesweeper.engine.levels import MAX_SIDE
from minesweeper.storage.fields import split_cells
from minesweeper.storage.layouts import rows as shared
from minesweeper.storage.layouts.bare import bare_board
from minesweeper.storage.layouts.digits import wrong_digit
from minesweeper.storage.layouts.rows import (
    IF_SYMBOL,
    IF_TITLE,
    TOO_LARGE,
    BoardFile,
    Fault,
    FoundBoard,
    Line,
)
from minesweeper.words import count

_HEADER = re.compile(r"""\s*["']?([0-9]{1,9})["']?(?:\s*[,;]\s*|\s+)["']?([0-9]{1,9})[\s,;"']*""")


def read(file: BoardFile) -> Iterable[FoundBoard] | None:
    size = header_size(file.opening[-1]) if file.opening else None
    if size is None or 0 in size:
        return None
    first = file.opening[-1].number
    if not (bare := _as_numbers(file)):
        return headed_boards(file.lines())
    try:
        list(headed_boards(file.lines()))
    except Fault:
        return [
            bare._replace(notices=[f"has no header: line {first} is read as a row of numbers."])
        ]
    raise Fault(first, "this could be the size or a row of numbers; write the cells side by side")


def _as_numbers(file: BoardFile) -> FoundBoard | None:
    try:
        found = bare_board(file.lines())
    except Fault:
        return None
    makes_sense = set("".join(found.rows)) == {"0", "1"} or not wrong_digit(
        found.rows, zeros_too=True
    )
    return found if makes_sense and not found.notices else None


def header_size(line: Line) -> tuple[int, int] | None:
    found = _HEADER.fullmatch(line.text)
    return (int(found[1]), int(found[2])) if found else None


def headed_boards(lines: Iterator[Line]) -> Iterator[FoundBoard]:
    passed: list[Line] = []
    board = None
    for line in lines:
        if board and not line.is_comment and board.takes(line):
            board.add(line)
        elif board and not board.is_full and (line.is_comment or line.is_filler):
            shared.pass_over(board.passed, line)
        elif size := header_size(line):
            if board:
                if size == (0, 0):
                    board.passed += [*passed, *islice(lines, 1)]
                yield board.finish()
            if size == (0, 0):
                return
            board, passed = _Board(line, size, passed), []
        elif board and not (line.is_comment or line.is_filler):
            board.finish(surplus=line)
        else:
            shared.pass_over(passed, line)
    if board:
        board.passed += passed
        yield board.finish()


class _Board:
    """A board whose rows are still being read."""

    def __init__(self, header: Line, size: tuple[int, int], passed: list[Line]) -> None:
        if not all(1 <= side <= MAX_SIDE for side in size):
            raise Fault(header.number, TOO_LARGE)
        self.header = header
        self.size = self.rows, self.cols = size
        self.passed = passed
        self.lines: list[Line] = []

    @property
    def is_full(self) -> bool:
        return len(self.lines) == self.rows

    def takes(self, line: Line) -> bool:
        """Whether a line is the next row."""
        if self.is_full:
            return False
        if line.is_spaces:
            return len(line.text) == self.cols and shared.is_exercism(self.lines)
        if line.is_filler or header_size(line):
            return len(split_cells(line.text)) == self.cols
        return True

    def add(self, line: Line) -> None:
        if not self.lines:
            widths = {len(split_cells(line.text)), len(shared.cells_of([line])[0])}
            if self.rows in widths and self.cols not in widths:
                self.rows, self.cols = self.cols, self.rows
        self.lines.append(line)

    def finish(self, surplus: Line | None = None) -> FoundBoard:
        number, (rows, cols) = self.header.number, self.size
        says = f"the header on line {number} says {count(rows, 'row')} of {count(cols, 'cell')}"
        cure = (
            IF_SYMBOL
            if any(line.could_be_row(cols) for line in self.passed if line.number > number)
            else "mend one of them"
        )
        if not self.lines:
            raise Fault(number, f"{says}, but no such row follows; {cure}")
        cells = shared.join_cells(
            shared.cells_of(self.lines), [line.number for line in self.lines], self.header.mines
        )
        turned = (self.rows, self.cols) != self.size
        if len(cells[0]) != self.cols or (turned and (surplus or not self.is_full)):
            raise Fault(self.lines[0].number, f"{says}, but this row has {len(cells[0])}; {cure}")
        if not self.is_full:
            raise Fault(number, f"{says}, but the board has {len(self.lines)}; {cure}")
        if surplus:
            raise Fault(surplus.number, f"{says}, so this line is one too many; {IF_TITLE}")
        above = [line for line in self.passed if line.number < self.lines[0].number]
        shared.check_titles(above, self.lines, self.cols)
        notices = (
            [f"has a header on line {number} that fits only as COLS ROWS, and is read so."]
            if turned
            else []
        )
        return FoundBoard(cells, number, shared.start_in(above), self.passed, notices)
