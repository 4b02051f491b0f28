"""Layouts that are written as tables: plain or labelled rows, contests, and UC Irvine worlds."""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from minesweeper.engine.dealing import Deal
from minesweeper.engine.layout import Layout
from minesweeper.engine.settings import MAX_SIDE
from minesweeper.engine.symbols import MINE, SAFE, SAFE_SYMBOLS
from minesweeper.formats.tables import (
    MOST_BOARD_LINES,
    MOST_TITLE_LINES,
    SIZE_LIMIT,
    Fault,
    NoReading,
    Row,
    are_labels,
    check_titles,
    grid_of,
    inside_labels,
    is_title,
    only_reading,
    plain_rows,
    rows_of,
)
from minesweeper.text import quote
from minesweeper.words import count

_ADVICE = "--mine-symbol CHAR names another mine"
# Looking first for the colon passes over a row of cells quickly.
_HEADING = re.compile(r"(?=.*:)\W*(field|case) *#? *[0-9]+ *:\W*", re.IGNORECASE)
_COMMENT = re.compile(r"""[\s"']*#(?![A-Z/0]+[!?]|N/A)""")
_START = re.compile(r"""[\s"']*#\s*start\W+([0-9]{1,9})\W+([0-9]{1,9})\W*""", re.IGNORECASE)
# What stands for an empty field in a grid.
_EMPTY = " "
_TO_SAFE = str.maketrans(dict.fromkeys(SAFE_SYMBOLS + _EMPTY, SAFE))
# Digits that are side by side with the cells are labels only if they are this many.
_SURE_LABELS = 3


# The boards of a table, by the number of each one's last line.
_Boards = dict[int, Deal]


def read_table(text: str, mines: str) -> list[Deal]:
    """The boards of a table. ``mines`` are the symbols that stand for a mine."""
    titles: list[Row] = []
    comments: list[Row] = []
    boards: _Boards = {}
    for rows in _sections(text, mines, titles, comments):
        _check_top_row(rows, titles)
        if written := _without_blanks(rows, mines):
            boards |= _read_section(written, mines)
    if not boards and titles:
        raise Fault(titles[0].line, f"this is not a board; write rows such as ..*, or {_ADVICE}")
    if not boards and not comments:
        raise Fault(None, "is empty")
    if not boards:
        raise Fault(None, f"has only comments; if # is a mine, {_ADVICE}")

    widths = {found.layout.cols for found in boards.values()}
    check_titles(titles, widths, SAFE_SYMBOLS + mines, cure="put # before it")
    for comment in comments:
        _check_comment(comment, widths, mines)
    return _with_starts(boards, comments)


def _sections(text: str, mines: str, titles: list[Row], comments: list[Row]) -> Iterator[list[Row]]:
    """Yield the rows under each heading such as ``Field #1:``. Other lines go to the two lists."""
    rows: list[Row] = []
    has_cells = False
    # How many lines have passed with no board, or since the last header.
    run = 0
    for row in rows_of(text):
        run += 1
        if _HEADING.fullmatch(row.text):
            if has_cells or (rows and titles and _HEADING.fullmatch(titles[-1].text)):
                yield rows
            titles.append(row)
            rows, has_cells, run = [], False, 0
        elif _COMMENT.match(row.text) and not set(row.cells) <= {*SAFE_SYMBOLS, *mines, ""}:
            comments.append(row)
        elif not has_cells and is_title(row, SAFE_SYMBOLS + mines):
            titles.append(row)
            rows = []
        elif any(row.fields):
            if not has_cells or (row.numbers and not rows[-1].numbers):
                run = 0
            if run > MOST_BOARD_LINES:
                raise Fault(row.line, SIZE_LIMIT)
            rows.append(row)
            has_cells = True
        elif run <= MOST_BOARD_LINES:
            # A spreadsheet may save any number of empty rows below a board.
            rows.append(row)
        if not has_cells and run > MOST_TITLE_LINES:
            raise Fault(row.line, f"no board follows in {MOST_TITLE_LINES:,} lines; check the name")
    if rows:
        yield rows


def _check_top_row(rows: list[Row], titles: list[Row]) -> None:
    """Refuse a top row that may be a title's underline."""
    top, *below = rows
    is_under_a_title = bool(titles) and titles[-1].line == top.line - 1
    is_dashes = set(top.fields) == {"-"} and any(SAFE in row.fields for row in below)
    if is_under_a_title and is_dashes:
        cure = "write its cells as . or, if it is an underline, remove it"
        raise Fault(top.line, f"{quote(top.text)} is unlike the rows below it; {cure}")


def _check_comment(comment: Row, widths: set[int], mines: str) -> None:
    """Refuse a comment that may be a row, with # for a mine."""
    first, *others = comment.cells
    symbols = {*SAFE_SYMBOLS, *mines, "#", ""}
    if 1 + len(others) in widths and any(others) and set(others) <= symbols:
        raise Fault(comment.line, f"{quote(first)} is not a cell of a layout; {_ADVICE}")


def _with_starts(boards: _Boards, comments: list[Row]) -> list[Deal]:
    """Give each ``# start ROW COL`` to the board below it, or else to the last."""
    last_lines = list(boards)
    for comment in comments:
        if start := _START.fullmatch(comment.text):
            last_line = last_lines[min(bisect(last_lines, comment.line), len(boards) - 1)]
            layout = boards[last_line].layout
            row, col = int(start[1]), int(start[2])
            if row >= layout.rows or col >= layout.cols:
                raise Fault(comment.line, f"the start {(row, col)} is off this board; mend it")
            boards[last_line] = boards[last_line]._replace(start=(row, col))
    return list(boards.values())


def _is_exercism(rows: Iterable[Row], mines: str) -> bool:
    """Whether rows are only mines and spaces, so that a space is a safe cell."""
    return not any(row.text.strip(mines[0] + " ") for row in rows)


def _without_blanks(rows: list[Row], mines: str) -> list[Row]:
    """Take a line of spaces for an empty line, unless it is a row of Exercism's."""
    body = rows[1:] if rows[0].numbers else rows
    below_headers = (row for row in body if not row.numbers)
    if body and not body[0].numbers and _is_exercism(below_headers, mines):
        return rows
    kept = []
    for above, row in pairwise([rows[0], *rows]):
        if row.fields:
            kept.append(row if above.fields else row._replace(follows_empty_line=True))
    return kept


# The readings


def _read_section(rows: list[Row], mines: str) -> _Boards:
    """The boards of some rows, if the rows can be read in just one way."""
    top = next((place for place, row in enumerate(rows) if any(row.fields)), 0)
    first = rows[top]
    labelled = inside_labels(rows)

    def alone(cells: Sequence[Row] | None) -> _Boards | None:
        return {rows[-1].line: Deal(layout_of(cells, mines), fixed=True)} if cells else None

    readings = {
        "with labels": lambda: alone(labelled) if labelled else _miscounted_labels(first),
        "under a header": lambda: _contest(rows[top:], mines) if first.is_header else None,
        "as a UC Irvine world": lambda: _world(rows[top:]) if first.is_header else None,
        "as plain rows": lambda: alone(_without_empty_edge(plain_rows(rows))),
    }
    # Labels on both sides leave no doubt, unless all that they label is one cell.
    if labelled and (len(labelled) > 1 or len(labelled[0].cells) > 1):
        del readings["as plain rows"]
    try:
        return only_reading(first.line, readings)
    except NoReading:
        # Only now are digits on one side taken for labels.
        with suppress(NoReading):
            one_side = {
                "with labels above": lambda: alone(_below_labels(rows)),
                "with labels at the left": lambda: alone(_right_of_labels(rows)),
            }
            return only_reading(first.line, one_side)
        raise


def _without_empty_edge(rows: Sequence[Row]) -> Sequence[Row]:
    """Refuse an empty edge that a spreadsheet may have added, where safe cells are written out."""
    table = [row.cells or [""] for row in rows]
    edges = (table[0], table[-1], [cells[0] for cells in table], [cells[-1] for cells in table])
    if not all(map(any, edges)) and any({".", "-", "0"}.intersection(cells) for cells in table):
        cure = "remove that row or column, or write its cells"
        raise Fault(rows[0].line, f"an edge of the board is empty fields; {cure}")
    return rows


def _miscounted_labels(top: Row) -> _Boards | None:
    """Say why a table has no labels, if its top row begins as labels do."""
    if top.fields[:1] == [""] and are_labels(top.fields[1:2]) and all(top.fields[1:3]):
        raise Fault(top.line, "the labels must count up, with one for each row and each column")
    return None


def _below_labels(rows: list[Row]) -> list[Row] | None:
    top, *below = rows
    if not below or not are_labels(top.fields) or len(top.fields) != len(below[0].cells):
        return None
    is_sure = top.is_separated or len(top.fields) == 1 or len(top.fields) >= _SURE_LABELS
    is_like_the_rows = top.is_separated == below[0].is_separated or not top.numbers
    return below if is_sure and is_like_the_rows else None


def _right_of_labels(rows: list[Row]) -> list[Row] | None:
    if not are_labels([row.fields[0] if row.fields[1:] else "" for row in rows]):
        return None
    is_sure = rows[0].is_separated or len(rows) >= _SURE_LABELS
    return [row.cut(1) for row in rows] if is_sure else None


def _contest(rows: list[Row], mines: str) -> _Boards:
    """The boards under headers ``ROWS COLS`` or ``ROWS COLS MINES``, as far as any ``0 0``."""
    boards = {}
    place = 0
    while place < len(rows) and rows[place].numbers != [0, 0]:
        header = rows[place]
        height, width, *total = header.numbers
        try:
            layout, place = _under_header(rows, place, height, width, mines)
        except Fault as fault:
            try:
                layout, place = _under_header(rows, place, width, height, mines)
            except Fault:
                raise fault from None
        if total and total[0] != layout.mines:
            said = f"the header says {count(total[0], 'mine')}"
            raise Fault(header.line, f"{said}, but the board has {layout.mines}; mend one of them")
        boards[rows[place - 1].line] = Deal(layout, fixed=True)
    return boards


def _under_header(
    rows: list[Row], place: int, height: int, width: int, mines: str
) -> tuple[Layout, int]:
    """The board of a size under the header at a place, and the place of the next header."""
    header = rows[place]
    said = f"the header says {count(height, 'row')} of {count(width, 'cell')}"
    if not (0 < height <= MAX_SIDE and 0 < width <= MAX_SIDE):
        raise Fault(header.line, SIZE_LIMIT)

    end = place + 1 + height
    cells = inside_labels(rows[place + 1 : end + 1])
    if cells and (len(cells), len(cells[0].cells)) == (height, width):
        end += 1
    else:
        cells = [row.cut(0, width) for row in rows[place + 1 : end]]
    if len(cells) < height:
        raise Fault(header.line, f"{said}, but the board has {count(len(cells), 'row')}; mend one")
    layout = layout_of(cells, mines)
    if layout.cols != width:
        raise Fault(cells[0].line, f"{said}, but this row has {layout.cols}; mend one")

    while end < len(rows) and not any(rows[end].fields):
        end += 1
    if end < len(rows) and not rows[end].is_header and rows[end].numbers != [0, 0]:
        raise Fault(rows[end].line, f"{said}, so this row is one too many; mend one")
    return layout, end


def _world(rows: list[Row]) -> _Boards | None:
    """``ROWS COLS``; the start, as a column and a row from 1 at the bottom left; and 0s and 1s."""
    cells = [row for row in rows[2:] if any(row.fields)]
    if not cells or len(rows[0].numbers) != 2 or len(rows[1].numbers) != 2:
        return None
    (height, width), (across, up) = rows[0].numbers, rows[1].numbers
    cells = [row.cut(0, width) for row in cells]
    if len(cells) != height or any(set(row.cells) - {"0", "1"} for row in cells):
        return None
    layout = layout_of(cells, MINE)
    if layout.cols != width:
        return None
    if not (1 <= across <= width and 1 <= up <= height):
        raise Fault(rows[1].line, "the start is off the board; count from 1 at the bottom left")
    return {rows[-1].line: Deal(layout, (height - up, across - 1), fixed=True)}


def layout_of(rows: Sequence[Row], mines: str) -> Layout:
    """Where the mines are in rows of cells. Any digit must be 0, or else the right count."""
    if _is_exercism(rows, mines):
        rows = [row._replace(fields=row.text.replace(" ", SAFE)) for row in rows]
    meanings = {symbol: symbol for symbol in SAFE_SYMBOLS} | {"": _EMPTY}
    grid = grid_of(rows, meanings | dict.fromkeys(mines, MINE), f"of a layout; {_ADVICE}")
    symbols = set("".join(grid))
    is_zeros_and_ones = symbols <= {"0", "1", _EMPTY}
    if is_zeros_and_ones:
        grid = [line.replace("1", MINE) for line in grid]

    layout = Layout([line.translate(_TO_SAFE) for line in grid])
    if not any(SAFE in line for line in layout):
        raise Fault(rows[0].line, f"the board has no safe cell; write '{SAFE}' for one")
    if not is_zeros_and_ones and not symbols.isdisjoint("123456789"):
        for row, written, right in zip(rows, grid, layout.with_numbers(), strict=True):
            for digit in re.finditer("[1-9]", written):
                if digit[0] != right[digit.start()]:
                    cause = f"the {digit[0]} in column {digit.start()} does not count its mines"
                    raise Fault(row.line, f"{cause}; mend it, or {_ADVICE}")
    return layout
