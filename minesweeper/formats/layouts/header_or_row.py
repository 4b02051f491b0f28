"""Files that open with a line of two or three numbers, which can be read in three ways.

1. The line is the header of the contest form.
2. It is the header of a UC Irvine world, whose next line is the start.
3. It is no header, but the first row of a bare board, or its labels.

The first reading that holds is used. If another holds too, the user is told.
"""

from collections.abc import Iterable
from itertools import islice

from minesweeper.formats.fields import (
    QUOTES,
    Fault,
    has_cells_side_by_side,
    header_numbers,
    inside_labels,
)
from minesweeper.formats.layouts.board_file import (
    BoardFile,
    FoundBoard,
    Line,
    is_made_of,
    join_rows,
    split_rows,
)
from minesweeper.formats.layouts.contest import Header, contest_boards, header_in, read_under_header
from minesweeper.formats.layouts.digits import (
    is_zeros_and_ones,
    layout_of,
    makes_sense,
    mines_of,
    shows_every_count,
)
from minesweeper.formats.layouts.headerless import read_bare

_WORLD_CHARACTERS = "01 \t,;" + QUOTES
# A world's start is two numbers, so in a board with a shorter side it could be a row.
_SHORTEST_SURE_SIDE = 3


def read_headed(file: BoardFile) -> Iterable[FoundBoard] | None:
    """Read a file whose first line, titles aside, could be a header. None for any other file."""
    header = header_in(file.opening[-1]) if file.opening else None
    if header is None or _is_column_labels(file, header.line):
        return None
    # The line may also open a UC Irvine world, or be the top of a bare board, which has no header.
    world = _as_world(file, header)
    bare = _as_bare(file, header)
    if world is None and bare is None:
        # Only the contest form (boards under headers) is left, so its faults are reported.
        return contest_boards(file, header)

    contest = _as_contest(file, header)
    header_could_be_row = bare is not None and not bare.had_labels
    if contest and header_could_be_row:
        cause = "this could be the size or a row of numbers; write the cells side by side"
        raise Fault(header.line.number, cause)
    readings = {
        "under a header": contest[0] if contest else None,
        "as a UC Irvine world": world,
        "with no header": bare,
    }
    # Only the contest form can have more boards than one.
    later_boards = contest[1:]
    return [_first_that_holds(readings), *later_boards]


def _first_that_holds(readings: dict[str, FoundBoard | None]) -> FoundBoard:
    """The first board among a file's readings, with a notice for each other that differs from it.

    ``readings`` maps each way to read the file, in words, to its board, or to None if it fails.
    """
    boards = [(way, board) for way, board in readings.items() if board is not None]
    chosen_way, chosen = boards[0]
    for other_way, other in boards[1:]:
        if mines_of(other.rows) != mines_of(chosen.rows):
            notice = f"is read {chosen_way}, but could be read {other_way} too."
            chosen = chosen.with_notice(notice)
    return chosen


def _is_column_labels(file: BoardFile, line: Line) -> bool:
    """Whether a line such as ``1 2`` is column labels, above a labelled row such as ``1 * .``."""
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
    """Read a file with its seeming header as the first row, or as labels. None if that fails."""
    try:
        board = read_bare(file.lines())
    except Fault:
        return None
    if board.had_labels:
        return board
    if not _could_be_top_row(file, header, board):
        return None
    has_three_numbers = header.mines is not None
    if has_three_numbers:
        # Rows such as "1 1 1" are too common to remark on.
        return board
    notice = f"has no header: line {header.line.number} is read as a row of numbers."
    return board.with_notice(notice)


def _could_be_top_row(file: BoardFile, header: Header, board: FoundBoard) -> bool:
    """Whether a header's numbers are believable as cells. ``board`` is the file read that way."""
    next_row = next(file.written_lines(below=header.line), None)
    # The header's numbers have separators between them, so the rows below must have them too.
    is_spaced_like_rows = next_row is None or not has_cells_side_by_side(next_row.text)
    fits_as_header = _size_fits(file, header)
    looks_like_header = fits_as_header and not is_spaced_like_rows
    looks_like_row = is_spaced_like_rows and not fits_as_header
    if looks_like_header:
        return False
    has_two_numbers = header.mines is None
    if has_two_numbers:
        # Two numbers are a row only in a board that is written all in numbers.
        is_all_numbers = is_zeros_and_ones(board.rows) or shows_every_count(board.rows)
        return is_all_numbers and makes_sense(board.rows)
    # Three numbers that look like a row are one, even in a board whose counts are wrong.
    return looks_like_row or makes_sense(board.rows)


def _size_fits(file: BoardFile, header: Header) -> bool:
    """Whether the rows below a header are of the size that it gives, whatever their mines."""
    try:
        read_under_header(file, header)
    except Fault:
        return False
    return True


def _as_world(file: BoardFile, header: Header) -> FoundBoard | None:
    """Read a file as a world of UC Irvine's tournament. None if it is in another form.

    A world is the line ``ROWS COLS``, a line with the start, and then rows of 0 and 1.
    """
    lines = list(file.written_lines(below=header.line))
    if header.mines is not None or not lines:
        return None
    start_line, *row_lines = lines
    has_start = len(header_numbers(start_line.text)) == 2
    has_world_rows = all(is_made_of(line.text, _WORLD_CHARACTERS) for line in row_lines)
    if not has_start or not has_world_rows:
        return None
    try:
        return _read_world(header, start_line, row_lines)
    except Fault:
        # The file may be no world, but a plain board whose first row was taken for the start.
        start_could_be_row = min(header.rows, header.cols) < _SHORTEST_SURE_SIDE
        if start_could_be_row or _size_fits(file, header):
            return None
        raise


def _read_world(header: Header, start_line: Line, row_lines: list[Line]) -> FoundBoard:
    """The board of a UC Irvine world. It is refused if its rows or its start do not fit."""
    table = header.without_padding(split_rows(row_lines))
    rows = join_rows(table, mine_symbols="1")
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
