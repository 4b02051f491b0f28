"""Boards with no size above them: one alone, or several under headings such as ``Field #1:``.

A board is titles and comments, and then rows, which may have labels. A first row and a first column
that both count up, with nothing in the corner, are labels. One of them alone could be cells too,
and is taken for labels only if it makes no sense as cells.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from string import ascii_uppercase

from minesweeper.engine.levels import MAX_SIDE
from minesweeper.engine.symbols import SAFE
from minesweeper.storage.fields import (
    MAX_BOARD_LINES,
    SIZE_LIMIT,
    Fault,
    Row,
    are_labels,
    inside_labels,
    separator_of,
    split_cells,
    without_first_column,
)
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
from minesweeper.storage.layouts.digits import first_miscount, is_zeros_and_ones
from minesweeper.text import quote

_FORMS = (
    "the forms are rows of * and . (bare, under 'ROWS COLS' or under 'Field #1:'), "
    "rows of 0 and 1, JSON rows, UC Irvine worlds, RAWVF and .mbf"
)
_HEADING = re.compile(r"""["'\s]*(field|case) *#? *[0-9]+ *:[\s,;"']*""", re.IGNORECASE)
# A title such as "9x9" is all cell symbols.
_SIZE_AS_TITLE = re.compile(r"\s*[0-9]+x[0-9]+\s*")


def read_numbered(file: BoardFile) -> Iterator[FoundBoard] | None:
    """Read boards under ``Field #1:`` or ``Case #1:``, as contests print their answers."""
    if not any(_HEADING.fullmatch(line.text) for line in file.opening):
        return None
    # Above a header such as "4 4", the heading is only a title.
    if file.opening[-1].two_numbers:
        return None
    return _numbered_boards(file)


def _numbered_boards(file: BoardFile) -> Iterator[FoundBoard]:
    section: list[Line] = []
    seen_heading = False
    for line in file.lines():
        if not _HEADING.fullmatch(line.text):
            section.append(line)
        elif seen_heading:
            yield read_bare(section)
            section = []
        else:
            # Titles and comments above the first heading go with the first board.
            section = [above for above in section if not above.is_filler]
            seen_heading = True
        if len(section) > len(file.opening) + MAX_BOARD_LINES:
            raise Fault(line.number, SIZE_LIMIT)
    yield read_bare(section)


def read_bare(lines: Iterable[Line]) -> FoundBoard:
    """Read lines that hold one board and no header."""
    titles, body = _split_off_titles(lines)
    row_lines = _trim(body)
    if not row_lines:
        raise _no_board(titles)
    board = _read_cells(row_lines, titles)
    _check_no_gaps(row_lines)
    other_titles = [line for line in titles if not _is_column_letters(line)]
    check_titles(other_titles, row_lines, width=len(board.rows[0]))

    first, last = row_lines[0], row_lines[-1]
    if _SIZE_AS_TITLE.fullmatch(first.text):
        doubt = f"has {quote(first.text)} on line {first.number}, which is read as a row"
        board = board.with_notice(f"{doubt}; {TITLE_ADVICE}.")
    comments_below = [line for line in body if line.number > last.number and not line.is_filler]
    skipped = titles + comments_below
    return board._replace(line=first.number, start=find_start(titles), skipped=skipped)


def _split_off_titles(lines: Iterable[Line]) -> tuple[list[Line], list[Line]]:
    """The titles and comments above the first row, and all the lines below the last of those."""
    titles: list[Line] = []
    body: list[Line] = []
    seen_row = False
    for line in lines:
        seen_row = seen_row or line.is_row
        if seen_row or line.is_filler:
            body.append(line)
        else:
            add_skipped(titles, line)
            body = []
        if len(body) > MAX_BOARD_LINES:
            raise Fault(line.number, SIZE_LIMIT)
    return titles, body


def _trim(body: list[Line]) -> list[Line]:
    """The lines from a board's first row to its last, without the filler and comments around."""
    if not body:
        return []
    written = [line for line in body if not line.is_filler and not line.is_comment]
    # A board with no mine may be nothing but filler.
    sample = written if written else body
    is_exercism = spaces_are_cells(sample)
    width = len(sample[0].text) if is_exercism else len(split_cells(sample[0].text))
    places = [place for place, line in enumerate(body) if _is_in_board(line, width, is_exercism)]
    if not places:
        return []
    return body[places[0] : places[-1] + 1]


def _is_in_board(line: Line, width: int, is_exercism: bool) -> bool:
    """Whether a line at the top or bottom of a board is one of its rows."""
    if line.is_spaces:
        return is_exercism
    if line.is_comment:
        # A comment such as "#..*" is more likely a mistyped row.
        mended = line._replace(text=line.text.replace("#", SAFE))
        return mended.is_row and len(split_cells(line.text)) == width
    if line.is_filler:
        return len(split_cells(line.text)) == width
    return True


def _no_board(titles: Sequence[Line]) -> Fault:
    """The refusal of a file in which no line looks like a row."""
    if all(line.is_comment and not line.could_be_row() for line in titles):
        return Fault(None, f"is empty: it has no board; {_FORMS}; {SYMBOL_ADVICE}")
    return Fault(titles[0].number, f"this is not a board; {_FORMS}; {SYMBOL_ADVICE}")


def _check_no_gaps(row_lines: Sequence[Line]) -> None:
    for above, below in pairwise(row_lines):
        if below.number != above.number + 1:
            cause = "an empty line parts the rows; remove it, or put 'ROWS COLS' above each board"
            raise Fault(above.number + 1, cause)


def _read_cells(lines: Sequence[Line], titles: Sequence[Line]) -> FoundBoard:
    """A board's rows without any labels, and a notice if those were in doubt."""
    table = split_rows(lines)
    mine_symbols = lines[0].mine_symbols
    if inner := inside_labels(table):
        return FoundBoard(join_rows(inner, mine_symbols))
    top, *below = table
    if below and separator_of(lines[0].text) != separator_of(lines[1].text):
        size = [str(len(below)), str(len(below[0].cells))]
        if top.cells[:-1] == size:
            raise Fault(top.line, "this looks like a header of three numbers; write only ROWS COLS")

    top_counts_up = len(top.cells) > 2 and are_labels(top.cells) and _has_no_counts(below)
    if below and top_counts_up and not _makes_sense(table, mine_symbols):
        board = FoundBoard(join_rows(below, mine_symbols))
        return board.with_notice(f"has labels on line {top.line}, which are not cells.")
    rest = without_first_column(table)
    is_lettered = bool(titles) and _is_column_letters(titles[-1])
    may_have_labels = is_lettered or (len(table) > 2 and _has_no_counts(rest))
    side_counts_up = all(row.cells for row in rest) and are_labels([row.cells[0] for row in table])
    if may_have_labels and side_counts_up and not _makes_sense(table, mine_symbols):
        board = FoundBoard(join_rows(rest, mine_symbols))
        return board.with_notice("has labels before its rows, which are not cells.")
    return _all_as_cells(table, mine_symbols)


def _makes_sense(table: Sequence[Row], mine_symbols: str) -> bool:
    with suppress(Fault):
        rows = join_rows(table, mine_symbols)
        return is_zeros_and_ones(rows) or first_miscount(rows) is None
    return False


def _has_no_counts(table: Sequence[Row]) -> bool:
    cells = {cell for row in table for cell in row.cells}
    return cells <= {"0", "1"} or not any(cell.isdigit() for cell in cells)


def _all_as_cells(table: Sequence[Row], mine_symbols: str) -> FoundBoard:
    """Read a table that has no labels. A fault in its first two rows gets more advice."""
    try:
        return FoundBoard(join_rows(table, mine_symbols))
    except Fault as fault:
        is_at_top = fault.line in [row.line for row in table[:2]]
        if is_at_top and len(table[0].cells) <= MAX_SIDE:
            fault.cause += f", or if line {table[0].line} is a title, put # before it"
            fault.cause += f". Otherwise, {_FORMS}"
        raise


def _is_column_letters(line: Line) -> bool:
    """Whether a line labels the columns A, B, C and so on."""
    letters = "".join(split_cells(line.text)).upper()
    return len(letters) > 1 and ascii_uppercase.startswith(letters)
