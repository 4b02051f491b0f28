"""Boards with no size above them: one alone, or several under headings such as ``Field #1:``.

A board is titles and comments, and then rows, which may have labels. A first row and a first column
that both count up, with nothing in the corner, are labels. One of them alone could be cells too, so
it is taken for labels only if it makes no sense as cells.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from minesweeper.engine.levels import MAX_SIDE
from minesweeper.engine.symbols import SAFE
from minesweeper.formats.fields import (
    FEWEST_SURE_LABELS,
    MAX_BOARD_LINES,
    SIZE_LIMIT,
    Fault,
    Row,
    are_labels,
    first_gap,
    has_cells_side_by_side,
    header_numbers,
    inside_labels,
    split_cells,
    without_first_column,
)
from minesweeper.formats.layouts.board_file import (
    HEADING,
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
from minesweeper.formats.layouts.digits import makes_sense
from minesweeper.text import quote

_FORMS = (
    "the forms are rows of * and . (bare, under 'ROWS COLS' or under 'Field #1:'), "
    "rows of 0 and 1, JSON rows, UC Irvine worlds, RAWVF and .mbf"
)
# A title such as "9x9" is all cell symbols.
_SIZE_AS_TITLE = re.compile(r"\s*[0-9]+x[0-9]+\s*")


class _LoneLabels(NamedTuple):
    """A first row or column that may be labels: its place in words, and the table without it."""

    where: str
    fields: list[str]
    rest: list[Row]


def read_numbered(file: BoardFile) -> Iterator[FoundBoard] | None:
    """Read boards under ``Field #1:`` or ``Case #1:``, as contests print their answers.

    None if the file is in another form.
    """
    if not any(line.is_heading for line in file.opening):
        return None
    first_two_headings = list(islice(HEADING.finditer(file.text), 2))
    has_one_heading = len(first_two_headings) == 1
    # A single heading above a header such as "4 4" is only a title.
    if has_one_heading and header_numbers(file.opening[-1].text):
        return None
    return _numbered_boards(file)


def _numbered_boards(file: BoardFile) -> Iterator[FoundBoard]:
    """Cut a file at its headings, and read the lines below each as one board."""
    section: list[Line] = []
    seen_heading = False
    for line in file.lines():
        if not line.is_heading:
            section.append(line)
        elif seen_heading:
            yield read_bare(section)
            section = []
        else:
            # Titles and comments above the first heading go with the first board.
            section = [above for above in section if not above.is_filler]
            seen_heading = True
        # The first section also holds the titles that open the file, so allow for those.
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

    # A line with a letter for each column is labels, and not a title.
    width = len(board.rows[0])
    true_titles = [line for line in titles if len(_column_letters(line)) != width]
    check_titles(true_titles, row_lines, width)

    first, last = row_lines[0], row_lines[-1]
    if _SIZE_AS_TITLE.fullmatch(first.text):
        doubt = f"has {quote(first.text)} on line {first.number}, which is read as a row"
        board = board.with_notice(f"{doubt}; {TITLE_ADVICE}.")
    comments_below = [line for line in body if line.number > last.number and not line.is_filler]
    skipped = true_titles + comments_below
    return board._replace(line=first.number, start=find_start(true_titles), skipped=skipped)


def _split_off_titles(lines: Iterable[Line]) -> tuple[list[Line], list[Line]]:
    """Split lines in two: the titles and comments above the board, and the body below them."""
    titles: list[Line] = []
    body: list[Line] = []
    seen_row = False
    for line in lines:
        seen_row = seen_row or line.is_row
        is_title = not seen_row and not line.is_filler
        if is_title:
            add_skipped(titles, line)
            # The body so far is filler, such as ",,". Above a title, that is no row of empty cells.
            body.clear()
        else:
            body.append(line)
        if len(body) > MAX_BOARD_LINES:
            raise Fault(line.number, SIZE_LIMIT)
    return titles, body


def _trim(body: list[Line]) -> list[Line]:
    """The lines from a board's first row to its last, without the filler and comments around."""
    if not body:
        return []
    # Learn a row's width from the lines with writing. A board of empty cells (",,") has none.
    written = [line for line in body if not line.is_filler and not line.is_comment]
    sample = written if written else body
    has_space_cells = spaces_are_cells(sample)
    sample_text = sample[0].text
    width = len(sample_text) if has_space_cells else len(split_cells(sample_text))

    row_indexes = [
        index for index, line in enumerate(body) if _is_in_board(line, width, has_space_cells)
    ]
    if not row_indexes:
        return []
    first, last = row_indexes[0], row_indexes[-1]
    return body[first : last + 1]


def _is_in_board(line: Line, width: int, has_space_cells: bool) -> bool:
    """Whether a line is a row of a board ``width`` cells wide, and not filler or a comment by it.

    ``has_space_cells`` says whether the board writes a safe cell as a space.
    """
    if line.is_spaces:
        return has_space_cells
    if line.is_comment:
        # A comment such as "#..*" is more likely a mistyped row.
        mended = line._replace(text=line.text.replace("#", SAFE))
        return mended.is_row and len(split_cells(line.text)) == width
    if line.is_filler:
        return len(split_cells(line.text)) == width
    return True


def _no_board(titles: Sequence[Line]) -> Fault:
    """The refusal of a file in which no line looks like a row."""
    has_only_comments = all(line.is_comment and not line.could_be_row() for line in titles)
    if has_only_comments:
        return Fault(None, f"is empty: it has no board; {_FORMS}; {SYMBOL_ADVICE}")
    return Fault(titles[0].number, f"this is not a board; {_FORMS}; {SYMBOL_ADVICE}")


def _column_letters(line: Line) -> list[str]:
    """The letters of a line that labels the columns A, B, C and so on. Other lines give none."""
    fields = [field for field in split_cells(line.text) if field]
    is_letters = are_labels(fields) and fields[0].isalpha()
    return fields if is_letters else []


def _read_cells(lines: Sequence[Line], titles: Sequence[Line]) -> FoundBoard:
    """Read a board from the lines of its rows, and take off any labels."""
    table = split_rows(lines)
    mine_symbols = lines[0].mine_symbols
    inner = inside_labels(table)
    if inner and _is_only_ones(table):
        # The rows ",1" and "1," look labelled, but are likelier two mines and two empty cells.
        _check_no_gap(lines, table)
        board = _all_as_cells(table, mine_symbols)
        return board.with_notice("has 1s that could be labels; they are read as cells.")

    # Labels on both sides. Column labels such as "A B C" look like a title, so try the last title.
    letters = _column_letters(titles[-1]) if titles else []
    if letters and not inner:
        inner = inside_labels(split_rows([titles[-1]]) + table)
    if inner:
        return FoundBoard(join_rows(inner, mine_symbols), had_labels=True)

    # Labels on one side, or none.
    _check_no_gap(lines, table)
    each_column_has_a_letter = len(letters) == len(table[0].cells)
    if each_column_has_a_letter:
        # The labels are in that title, so the table itself has none.
        return _all_as_cells(table, mine_symbols)
    return _with_lone_labels(table, lines) or _all_as_cells(table, mine_symbols)


def _with_lone_labels(table: list[Row], lines: Sequence[Line]) -> FoundBoard | None:
    """Read a table whose first row or first column could be labels. None if neither could."""
    for labels in _lone_labels(table, lines):
        board = _choose_reading(table, labels, lines[0].mine_symbols)
        if board:
            return board
    return None


def _is_only_ones(table: Sequence[Row]) -> bool:
    """Whether a table has nothing but 1s and empty fields, so that its 1s are likely mines."""
    return all(cell in ("", "1") for row in table for cell in row.cells)


def _check_no_gap(lines: Sequence[Line], table: Sequence[Row]) -> None:
    """Refuse a board with an empty line between two rows. ``table`` has each line's cells."""
    numbers = [line.number for line, row in zip(lines, table, strict=True) if row.cells]
    gap = first_gap(numbers)
    if gap:
        cure = "remove it, write '.' for a safe cell, or put 'ROWS COLS' above each board"
        raise Fault(gap, f"an empty line parts the rows; {cure}")


def _lone_labels(table: list[Row], lines: Sequence[Line]) -> list[_LoneLabels]:
    """Which of a table's first row and first column count up as labels do, the longer first."""
    sides = []
    top, *below = table
    top_has_a_field_per_column = bool(below) and len(top.cells) == len(below[0].cells)
    if top_has_a_field_per_column:
        sides.append(_LoneLabels(f"line {top.line}", top.cells, rest=below))
    has_second_column = all(len(row.cells) > 1 for row in table)
    if has_second_column:
        column = [row.cells[0] for row in table]
        sides.append(_LoneLabels("the first column", column, rest=without_first_column(table)))

    counting = [side for side in sides if are_labels(side.fields)]
    if counting and any(has_cells_side_by_side(line.text) for line in lines):
        # With no separators, a few cells often count up by chance, as in "12*".
        counting = [side for side in counting if len(side.fields) >= FEWEST_SURE_LABELS]
    return sorted(counting, key=lambda side: len(side.fields), reverse=True)


def _choose_reading(
    table: Sequence[Row], labels: _LoneLabels, mine_symbols: str
) -> FoundBoard | None:
    """Read a table whose first row or column counts up, and so may be labels or may be cells.

    Cells win if both readings make sense. None if taking the labels off leaves no sensible board.
    """
    labelled = FoundBoard(join_rows(labels.rest, mine_symbols), had_labels=True)
    labelled = labelled.with_notice(f"has labels in {labels.where}, which are not cells.")
    try:
        all_cells = FoundBoard(join_rows(table, mine_symbols))
    except Fault:
        # A label such as 10 or B cannot be a cell.
        return labelled
    if not makes_sense(labelled.rows):
        return None
    if not makes_sense(all_cells.rows):
        return labelled
    doubt = f"has digits in {labels.where} that could be labels; they are read as cells"
    return all_cells.with_notice(f"{doubt}. If they are labels, remove them.")


def _all_as_cells(table: Sequence[Row], mine_symbols: str) -> FoundBoard:
    """Read a table that has no labels."""
    try:
        return FoundBoard(join_rows(table, mine_symbols))
    except Fault as fault:
        # With a fault in the first two rows, the first may be a title, or the file no board at all.
        first = table[0]
        is_at_top = any(row.line == fault.line for row in table[:2])
        is_too_wide = len(first.cells) > MAX_SIDE
        if is_at_top and not is_too_wide:
            fault.cause += f", or if line {first.line} is a title, put # before it"
            fault.cause += f". Otherwise, {_FORMS}"
        raise
