"""Boards under a header that gives their size: the contest form, and UC Irvine's worlds.

A header is read as ``COLS ROWS`` if only that fits its rows. A first line of two numbers, such as
``1 1``, could also be the first row of a board with no header. It is taken for a row only if every
number of that board is right, or all are 0 or 1. If both readings hold, the file is refused.
"""

from collections.abc import Iterable, Iterator
from itertools import islice

from minesweeper.engine.levels import MAX_SIDE
from minesweeper.storage.fields import MAX_BOARD_LINES, SIZE_LIMIT, Fault, split_cells
from minesweeper.storage.layouts.bare import read_bare
from minesweeper.storage.layouts.board_file import (
    SYMBOL_ADVICE,
    TITLE_ADVICE,
    BoardFile,
    FoundBoard,
    Line,
    add_skipped,
    check_titles,
    find_start,
    join_rows,
    spaces_are_cells,
    split_rows,
)
from minesweeper.storage.layouts.digits import shows_every_count
from minesweeper.words import count


def read_world(file: BoardFile) -> list[FoundBoard] | None:
    """Read a world of UC Irvine's tournament: ``ROWS COLS``, the start, then rows of 0 and 1."""
    size = file.opening[-1].two_numbers if file.opening else None
    # On a narrower board, the start could be a row.
    if size is None or min(size) < 3:
        return None
    header = file.opening[-1]
    below = islice(file.lines(), len(file.opening), len(file.opening) + MAX_BOARD_LINES)
    lines = [line for line in below if not line.is_filler and not line.is_comment]
    start = lines[0].two_numbers if lines else None
    if start is None or any(line.text.strip("01 \t,;") for line in lines[1:]):
        return None
    rows, cols = size
    cells = join_rows(split_rows(lines[1:]), mine_symbols="1")
    if len(cells) != rows or len(cells[0]) != cols:
        raise Fault(header.number, f"this world says {rows}x{cols}, but its rows do not fit that")
    across, up = start
    if not (1 <= across <= cols and 1 <= up <= rows):
        cause = "the start is off the board; it is a column and then a row, from 1"
        raise Fault(lines[0].number, cause)
    return [FoundBoard(cells, header.number, start=(rows - up, across - 1))]


def read_headed(file: BoardFile) -> Iterable[FoundBoard] | None:
    """Read boards that each stand under ``ROWS COLS``, until ``0 0`` or the end of the file."""
    size = file.opening[-1].two_numbers if file.opening else None
    if size is None or 0 in size:
        return None
    first = file.opening[-1].number
    bare = _read_as_numbers(file)
    if bare is None:
        return _headed_boards(file.lines())
    try:
        list(_headed_boards(file.lines()))
    except Fault:
        return [bare.with_notice(f"has no header: line {first} is read as a row of numbers.")]
    raise Fault(first, "this could be the size or a row of numbers; write the cells side by side")


def _read_as_numbers(file: BoardFile) -> FoundBoard | None:
    """The file's board if its first line is a row, and its digits then make sense."""
    try:
        board = read_bare(file.lines())
    except Fault:
        return None
    makes_sense = set("".join(board.rows)) == {"0", "1"} or shows_every_count(board.rows)
    return board if makes_sense and not board.notices else None


def _headed_boards(lines: Iterator[Line]) -> Iterator[FoundBoard]:
    skipped: list[Line] = []
    board = None
    for line in lines:
        if board and not line.is_comment and board.takes(line):
            board.add(line)
        elif board and not board.is_full and (line.is_comment or line.is_filler):
            add_skipped(board.skipped, line)
        elif size := line.two_numbers:
            if board:
                if size == (0, 0):
                    board.skipped += [*skipped, *islice(lines, 1)]
                yield board.finish()
            if size == (0, 0):
                return
            board, skipped = _Board(line, size, skipped), []
        elif board and not (line.is_comment or line.is_filler):
            board.finish(surplus=line)
        else:
            add_skipped(skipped, line)
    if board:
        board.skipped += skipped
        yield board.finish()


class _Board:
    """A board whose rows are still being read."""

    def __init__(self, header: Line, size: tuple[int, int], skipped: list[Line]) -> None:
        if not all(1 <= side <= MAX_SIDE for side in size):
            raise Fault(header.number, SIZE_LIMIT)
        self.header = header
        self.size = self.rows, self.cols = size
        self.skipped = skipped
        self.lines: list[Line] = []

    @property
    def is_full(self) -> bool:
        return len(self.lines) == self.rows

    def takes(self, line: Line) -> bool:
        """Whether a line is the next row."""
        if self.is_full:
            return False
        if line.is_spaces:
            return len(line.text) == self.cols and spaces_are_cells(self.lines)
        if line.is_filler or line.two_numbers:
            return len(split_cells(line.text)) == self.cols
        return True

    def add(self, line: Line) -> None:
        if not self.lines:
            widths = {len(split_cells(line.text)), len(split_rows([line])[0].cells)}
            if self.rows in widths and self.cols not in widths:
                self.rows, self.cols = self.cols, self.rows
        self.lines.append(line)

    def finish(self, surplus: Line | None = None) -> FoundBoard:
        number, (rows, cols) = self.header.number, self.size
        says = f"the header on line {number} says {count(rows, 'row')} of {count(cols, 'cell')}"
        cure = (
            SYMBOL_ADVICE
            if any(line.could_be_row(cols) for line in self.skipped if line.number > number)
            else "mend one of them"
        )
        if not self.lines:
            raise Fault(number, f"{says}, but no such row follows; {cure}")
        cells = join_rows(split_rows(self.lines), self.header.mine_symbols)
        turned = (self.rows, self.cols) != self.size
        if len(cells[0]) != self.cols or (turned and (surplus or not self.is_full)):
            raise Fault(self.lines[0].number, f"{says}, but this row has {len(cells[0])}; {cure}")
        if not self.is_full:
            raise Fault(number, f"{says}, but the board has {len(self.lines)}; {cure}")
        if surplus:
            raise Fault(surplus.number, f"{says}, so this line is one too many; {TITLE_ADVICE}")
        above = [line for line in self.skipped if line.number < self.lines[0].number]
        check_titles(above, self.lines, self.cols)
        notices = (
            [f"has a header on line {number} that fits only as COLS ROWS, and is read so."]
            if turned
            else []
        )
        return FoundBoard(cells, number, find_start(above), self.skipped, notices)
