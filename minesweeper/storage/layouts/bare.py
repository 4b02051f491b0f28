"""A board with no header: titles and comments, then rows, which may have labels.

A first row and a first column that both count up, with nothing in the corner, are labels. One of them alone
could be cells too, and is taken for labels only if it makes no sense as cells.
"""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import pairwise
from string import ascii_uppercase

from minesweeper.engine.levels import MAX_SIDE
from minesweeper.storage.fields import counts_up, separator_of, split_cells, without_both_labels
from minesweeper.storage.layouts import rows as shared
from minesweeper.storage.layouts.digits import is_binary, wrong_digit
from minesweeper.storage.layouts.rows import (
    IF_SYMBOL,
    IF_TITLE,
    TOO_LARGE,
    BoardFile,
    Fault,
    FoundBoard,
    Line,
)
from minesweeper.text import quote

_FORMS = (
    "the forms are rows of * and . (bare, under 'ROWS COLS' or under 'Field #1:'), rows of 0 and 1, "
    "JSON rows, UC Irvine worlds, RAWVF and .mbf"
)


def read(file: BoardFile) -> list[FoundBoard]:
    return [bare_board(file.lines())]


def bare_board(lines: Iterable[Line]) -> FoundBoard:
    passed: list[Line] = []
    block: list[Line] = []  # the lines below the last title or comment
    begun = False
    for line in lines:
        begun = begun or line.is_row
        if begun or line.is_filler:
            block.append(line)
            if len(block) > 3 * MAX_SIDE:  # room for the rows, and for filler around them
                raise Fault(line.number, TOO_LARGE)
        else:
            block = []
            shared.pass_over(passed, line)

    rows = _trim(block)
    if not rows:
        if not all(line.is_comment and not line.could_be_row() for line in passed):
            raise Fault(passed[0].number, f"this is no board; {_FORMS}; {IF_SYMBOL}")
        raise Fault(None, f"is empty: it has no board; {_FORMS}; {IF_SYMBOL}")
    cells, notices = _read_cells(rows, passed)
    for above, line in pairwise(rows):
        if line.number != above.number + 1:
            cause = "an empty line parts the rows; remove it, or put 'ROWS COLS' above each board"
            raise Fault(above.number + 1, cause)
    shared.check_titles([line for line in passed if not _is_letters(line)], rows, len(cells[0]))
    if re.fullmatch(r"[0-9]+x[0-9]+", rows[0].text.strip()):
        notices.append(
            f"has {quote(rows[0].text)} on line {rows[0].number}, which is read as a row; {IF_TITLE}."
        )
    below = [line for line in block if line.number > rows[-1].number and not line.is_filler]
    return FoundBoard(cells, rows[0].number, shared.start_in(passed), passed + below, notices)


def _read_cells(rows: Sequence[Line], passed: Sequence[Line]) -> tuple[list[str], list[str]]:
    """The rows without any labels, and a notice if those were in doubt."""
    table, numbers, mines = shared.cells_of(rows), [line.number for line in rows], rows[0].mines
    if inner := without_both_labels(table):
        return shared.join_cells(inner, numbers[1:], mines), []
    stands_apart = len(rows) > 1 and separator_of(rows[0].text) != separator_of(rows[1].text)
    if stands_apart and table[0][:-1] == [str(len(table) - 1), str(len(table[1]))]:
        raise Fault(numbers[0], "this looks like a header of three numbers; write only ROWS COLS")
    with suppress(Fault):
        cells = shared.join_cells(table, numbers, mines)
        if is_binary(cells) or not wrong_digit(cells):
            return cells, []
    if len(table) > 1 and len(table[0]) > 2 and counts_up(table[0]) and _has_no_counts(table[1:]):
        return shared.join_cells(table[1:], numbers[1:], mines), [
            f"has labels on line {numbers[0]}, which are no cells."
        ]
    labels, rest = [cells[0] for cells in table if len(cells) > 1], [cells[1:] for cells in table]
    lettered = any(map(_is_letters, passed[-1:]))
    if (lettered or (len(table) > 2 and _has_no_counts(rest))) and counts_up(labels, len(table)):
        return shared.join_cells(rest, numbers, mines), [
            "has labels before its rows, which are no cells."
        ]
    return _all_as_cells(table, numbers, mines), []


def _has_no_counts(table: list[list[str]]) -> bool:
    """Beside cells that count mines, a single row or column of digits is likelier to be miscounted cells."""
    cells = {cell for row in table for cell in row}
    return cells <= {"0", "1"} or not any(map(str.isdigit, cells))


def _all_as_cells(table: list[list[str]], numbers: list[int], mines: str) -> list[str]:
    try:
        return shared.join_cells(table, numbers, mines, titled=True)
    except Fault as fault:
        if fault.line in numbers[:2] and fault.cause != TOO_LARGE:  # it may be no board at all
            fault.cause += f". Otherwise, {_FORMS}"
        raise


def _is_letters(line: Line) -> bool:
    """Whether it labels the columns A, B, C."""
    letters = "".join(split_cells(line.text)).upper()
    return len(letters) > 1 and ascii_uppercase.startswith(letters)


def _trim(block: list[Line]) -> list[Line]:
    """Drop the filler around the rows, and comments below them."""
    written = [line for line in block if not line.is_filler and not line.is_comment] or block
    exercism = shared.is_exercism(written)
    width = len(written[0].text if exercism else split_cells(written[0].text)) if written else 0

    def belongs(line: Line) -> bool:
        if line.is_spaces:
            return exercism
        if line.is_comment:  # but "#..*" is more likely a mistyped row
            as_row = line._replace(text=line.text.replace("#", "."))
            return as_row.is_row and len(split_cells(line.text)) == width
        return not line.is_filler or len(split_cells(line.text)) == width

    first = next((place for place, line in enumerate(block) if belongs(line)), len(block))
    last = next((place for place in reversed(range(len(block))) if belongs(block[place])), 0)
    return block[first : last + 1]
