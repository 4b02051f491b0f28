"""Files that open with a line of two or three numbers, which can be read in three ways.

1. The line is the header of the contest form.
2. It is the header of a UC Irvine world, whose next line is the start.
3. It is no header, but the first row of a bare board, or its labels.

The first reading that holds is used. If another holds too, the user is told.
"""

from collections.abc import Iterable
from itertools import islice

from minesweeper.storage.fields import (
    QUOTES,
    Fault,
    has_cells_side_by_side,
    header_numbers,
    inside_labels,
)
from minesweeper.storage.layouts.bare import read_bare
from minesweeper.storage.layouts.board_file import (
    BoardFile,
    FoundBoard,
    Line,
    join_rows,
    split_rows,
)
from minesweeper.storage.layouts.contest import Header, contest_boards, header_in, read_under_header
from minesweeper.storage.layouts.digits import (
    is_zeros_and_ones,
    layout_of,
    makes_sense,
    mines_of,
    shows_every_count,
)

_WORLD_CHARACTERS = "01 \t,;" + QUOTES
# A world's start is two numbers, so in a board with a shorter side it could be a row.
_SHORTEST_SURE_SIDE = 3


def read_headed(file: BoardFile) -> Iterable[FoundBoard] | None:
    """Read a file whose first line, titles aside, could be a header."""
    header = header_in(file.opening[-1]) if file.opening else None
    if header is None or _labels_next_row(file, header.line):
        return None
    world = _as_world(file, header)
    bare = _as_bare(file, header)
    if world is None and bare is None:
        return contest_boards(file, header)

    contest = _as_contest(file, header)
    if contest and bare and not bare.had_labels:
        cause = "this could be the size or a row of numbers; write the cells side by side"
        raise Fault(header.line.number, cause)
    readings = {
        "under a header": contest[0] if contest else None,
        "as a UC Irvine world": world,
        "with no header": bare,
    }
    return [_first_that_holds(readings), *contest[1:]]


def _first_that_holds(readings: dict[str, FoundBoard | None]) -> FoundBoard:
    """The first of a file's readings, with a notice of each later one that gives another board."""
    holding = {way: board for way, board in readings.items() if board is not None}
    chosen_way = next(iter(holding))
    chosen = holding[chosen_way]
    for way, other in holding.items():
        if mines_of(other.rows) != mines_of(chosen.rows):
            chosen = chosen.with_notice(f"is read {chosen_way}, but could be read {way} too.")
    return chosen


def _labels_next_row(file: BoardFile, line: Line) -> bool:
    """Whether a line such as ``1 2`` starts a table with labels on both sides."""
    next_row = islice(file.written_lines(below=line), 1)
    return inside_labels(split_rows([line, *next_row])) is not None


def _as_contest(file: BoardFile, header: Header) -> list[FoundBoard]:
    """The file's boards in the contest form, or none if they cannot be read and played."""
    try:
        boards = list(contest_boards(file, header))
        # This refuses a board with no safe cell, or with counts but no mine.
        layout_of(boards[0])
    except Fault:
        return []
    return boards


def _as_bare(file: BoardFile, header: Header) -> FoundBoard | None:
    """The file's board if what looks like a header can be its first row, or its labels."""
    try:
        board = read_bare(file.lines())
    except Fault:
        return None
    if board.had_labels:
        return board
    if not _could_be_top_row(file, header, board):
        return None
    if header.mines is not None:
        # Rows such as "1 1 1" are too common to remark on.
        return board
    notice = f"has no header: line {header.line.number} is read as a row of numbers."
    return board.with_notice(notice)


def _could_be_top_row(file: BoardFile, header: Header, board: FoundBoard) -> bool:
    """Whether a header's numbers are believable as cells. ``board`` is the file read that way."""
    next_row = next(file.written_lines(below=header.line), None)
    # The header's numbers have separators between them, so a row like it must have too.
    is_spaced_like_rows = next_row is None or not has_cells_side_by_side(next_row.text)
    fits_as_header = _size_fits(file, header)
    if fits_as_header and not is_spaced_like_rows:
        return False
    if header.mines is None:
        is_all_numbers = is_zeros_and_ones(board.rows) or shows_every_count(board.rows)
        return is_all_numbers and makes_sense(board.rows)
    # Three numbers that do not fit as a header are a row, even in a board that miscounts.
    return makes_sense(board.rows) or (is_spaced_like_rows and not fits_as_header)


def _size_fits(file: BoardFile, header: Header) -> bool:
    """Whether the rows below a header are of the size that it gives, whatever their mines."""
    try:
        read_under_header(file, header)
    except Fault:
        return False
    return True


def _as_world(file: BoardFile, header: Header) -> FoundBoard | None:
    """The file as a world of UC Irvine's tournament: ``ROWS COLS``, the start, rows of 0 and 1."""
    lines = list(file.written_lines(below=header.line))
    if header.mines is not None or not lines:
        return None
    start_line, *row_lines = lines
    if len(header_numbers(start_line.text)) != 2:
        return None
    if any(line.text.strip(_WORLD_CHARACTERS) for line in row_lines):
        return None
    try:
        return _read_world(header, start_line, row_lines)
    except Fault:
        is_surely_a_world = min(header.rows, header.cols) >= _SHORTEST_SURE_SIDE
        if is_surely_a_world and not _size_fits(file, header):
            raise
        return None


def _read_world(header: Header, start_line: Line, row_lines: list[Line]) -> FoundBoard:
    rows = join_rows(header.without_padding(split_rows(row_lines)), mine_symbols="1")
    if len(rows) != header.rows or len(rows[0]) != header.cols:
        cause = f"this world says {header.rows}x{header.cols}, but its rows do not fit that"
        raise Fault(header.line.number, cause)
    if not makes_sense(rows):
        raise Fault(header.line.number, "this world has no safe cell; write 0 for one")
    # The start is counted from 1 at the bottom left.
    across, up = header_numbers(start_line.text)
    if not (1 <= across <= header.cols and 1 <= up <= header.rows):
        cause = "the start is off the board; it is a column and then a row, from 1"
        raise Fault(start_line.number, cause)
    return FoundBoard(rows, header.line.number, start=(header.rows - up, across - 1))
