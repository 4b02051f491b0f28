"""The contest form: each board under ``ROWS COLS`` or ``ROWS COLS MINES``, until ``0 0``."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from minesweeper.engine.levels import MAX_SIDE
from minesweeper.formats.fields import (
    SIZE_LIMIT,
    Fault,
    Row,
    header_numbers,
    inside_labels,
    split_cells,
)
from minesweeper.formats.layouts.board_file import (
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
from minesweeper.formats.layouts.digits import mines_of
from minesweeper.words import count

_END_OF_FILE = [0, 0]
_EMPTY_CORNER = re.compile(r"""["']*[\s,;]""")


class Header(NamedTuple):
    """A line that gives the size of the board below it, and perhaps its number of mines."""

    line: Line
    rows: int
    cols: int
    mines: int | None = None

    @property
    def promise(self) -> str:
        """The header in words, to open a refusal."""
        size = f"{count(self.rows, 'row')} of {count(self.cols, 'cell')}"
        return f"the header on line {self.line.number} says {size}"

    def is_padded(self, cells: Sequence[str], width: int) -> bool:
        """Whether a row is ``width`` cells and then empty fields that a spreadsheet has added.

        A spreadsheet makes all lines equally wide: under ``2,1,1`` the row ``*`` becomes ``*,,``.
        """
        extra_cells = cells[width:]
        if not extra_cells or any(extra_cells):
            return False
        header_fields = split_cells(self.line.text)
        # A spreadsheet's header has its numbers in the first columns, with no gap.
        is_from_spreadsheet = header_fields[0] != "" and header_fields[1] != ""
        return is_from_spreadsheet and len(cells) == len(header_fields)

    def without_padding(self, table: list[Row]) -> list[Row]:
        """A board's rows cut to this header's width, if a spreadsheet has padded them all."""
        if all(self.is_padded(row.cells, self.cols) for row in table):
            return [Row(row.line, row.cells[: self.cols]) for row in table]
        return table


class Section(NamedTuple):
    """The lines between one header and the next, sorted into rows and others."""

    row_lines: list[Line]
    # Comments and filler before the last row, and after it.
    skipped: list[Line]
    trailing: list[Line]
    # The line that ends the section, or None at the end of the file.
    stop: Line | None


def header_in(line: Line) -> Header | None:
    """What a line says as a header, or None if it cannot be one."""
    numbers = header_numbers(line.text)
    if not numbers:
        return None
    header = Header(line, *numbers)
    return header if header.rows > 0 and header.cols > 0 else None


def contest_boards(file: BoardFile, first: Header) -> Iterator[FoundBoard]:
    """The boards of a file, from its first header on."""
    # The opening ends with the first header.
    titles = file.opening[:-1]
    header: Header | None = first
    while header:
        board, section = read_under_header(file, header)
        _check_total(board, header)
        check_titles(titles, section.row_lines, width=len(board.rows[0]))
        skipped = titles + section.skipped
        above_rows = [line for line in skipped if line.number < section.row_lines[0].number]

        # Lines below the rows are the next board's titles. With no next board, they go with this.
        next_header = header_in(section.stop) if section.stop else None
        if next_header is None:
            skipped += _lines_after_last_board(file, section)
        yield board._replace(start=find_start(above_rows), skipped=skipped)
        header = next_header
        titles = section.trailing


def _lines_after_last_board(file: BoardFile, section: Section) -> list[Line]:
    """The comments and filler below a file's last board, and the first line past its ``0 0``."""
    if section.stop is None:
        return section.trailing
    # A row below "0 0" hints that those zeros were a row too.
    line_past_end = islice(file.lines(below=section.stop), 1)
    return [*section.trailing, *line_past_end]


def _check_total(board: FoundBoard, header: Header) -> None:
    """Refuse a board if its header gives a number of mines, and the board has another."""
    if header.mines is None:
        return
    mines = mines_of(board.rows).mines
    if mines != header.mines:
        cause = f"the header says {count(header.mines, 'mine')}, but the board has {mines:,}"
        cure = "mend one of them" if mines else SYMBOL_ADVICE
        raise Fault(header.line.number, f"{cause}; {cure}")


def read_under_header(file: BoardFile, header: Header) -> tuple[FoundBoard, Section]:
    """The board under a header, and the lines that it takes up.

    Each way to read the header is tried in turn. If none fits, the first one's fault is raised.
    """
    if header.rows > MAX_SIDE or header.cols > MAX_SIDE:
        raise Fault(header.line.number, SIZE_LIMIT)
    faults = []
    for reading, labels in _ways_to_read(file, header):
        try:
            board, section = _read_sized(file, reading, labels)
        except Fault as fault:
            faults.append(fault)
            continue
        is_swapped = reading.rows != header.rows
        if is_swapped:
            notice = f"has a header on line {header.line.number} that fits only as COLS ROWS"
            board = board.with_notice(f"{notice}, and is read so.")
        return board, section
    raise faults[0]


def _ways_to_read(file: BoardFile, header: Header) -> list[tuple[Header, Line | None]]:
    """The ways to read the board under a header, the likeliest first.

    Each is a pair: the header, as written or with rows and columns swapped, and the line of
    column labels, or None for a board with no labels.
    """
    swapped = Header(header.line, rows=header.cols, cols=header.rows, mines=header.mines)
    unlabelled: list[tuple[Header, Line | None]] = [(header, None), (swapped, None)]
    lines = file.written_lines(below=header.line)
    top = next(lines, None)
    if top is None or not _EMPTY_CORNER.match(top.text):
        return unlabelled

    # The top line may be labels. With the line below it, that shows how wide the board would be.
    top_two_lines = [top, *islice(lines, 1)]
    inner = inside_labels(split_rows(top_two_lines))
    if inner is None:
        return unlabelled
    width = len(inner[0].cells)
    # Labels that fit the header as written are sure. Those that need a swap may yet be cells.
    if width == header.cols:
        return [(header, top)]
    if width == swapped.cols:
        return [(swapped, top), *unlabelled]
    return unlabelled


def _read_sized(file: BoardFile, header: Header, labels: Line | None) -> tuple[FoundBoard, Section]:
    """The board under a header, of just the size that it gives, and the lines that it takes up.

    ``labels`` is the line of column labels, if the board has one. Each row then has a label too.
    """
    if labels:
        section = _take_section(file.lines(below=labels), header, width=header.cols + 1)
        table = inside_labels(split_rows([labels, *section.row_lines]))
        if table is None:
            raise Fault(labels.number, "the labels of the rows below do not count up; mend them")
    else:
        section = _take_section(file.lines(below=header.line), header, width=header.cols)
        table = header.without_padding(split_rows(section.row_lines))
    rows = join_rows(table, file.mine_symbols)
    _check_size(rows, header, section)
    return FoundBoard(rows, header.line.number), section


def _take_section(lines: Iterator[Line], header: Header, width: int) -> Section:
    """Take as many rows as a header promises, each of ``width`` fields, and what follows them."""
    row_lines: list[Line] = []
    skipped: list[Line] = []
    trailing: list[Line] = []
    for line in lines:
        is_full = len(row_lines) == header.rows
        if not is_full and _is_next_row(line, row_lines, header, width):
            row_lines.append(line)
        elif line.is_comment or line.is_filler:
            add_skipped(trailing if is_full else skipped, line)
        else:
            return Section(row_lines, skipped, trailing, stop=line)
    return Section(row_lines, skipped, trailing, stop=None)


def _is_next_row(line: Line, rows_above: Sequence[Line], header: Header, width: int) -> bool:
    """Whether a line is the next row of an unfinished board, whose rows have ``width`` fields."""
    if line.is_comment:
        return False
    if line.is_spaces:
        return len(line.text) == width and spaces_are_cells(rows_above)
    # Filler, and what looks like the next header, is a row only if it is as wide as one.
    if line.is_filler or header_numbers(line.text):
        cells = split_cells(line.text)
        return len(cells) == width or header.is_padded(cells, width)
    return True


def _check_size(rows: Sequence[str], header: Header, section: Section) -> None:
    """Refuse rows that are not as many, or as wide, as their header says."""
    if not rows:
        raise _wrong_size(header, section, header.line, "no such row follows")
    if len(rows[0]) != header.cols:
        raise _wrong_size(header, section, section.row_lines[0], f"this row has {len(rows[0])}")
    if len(rows) != header.rows:
        raise _wrong_size(header, section, header.line, f"the board has {len(rows)}")
    if section.stop and not _ends_board(section.stop):
        cause = f"{header.promise}, so this line is one too many; {TITLE_ADVICE}"
        raise Fault(section.stop.number, cause)


def _wrong_size(header: Header, section: Section, line: Line, problem: str) -> Fault:
    """The refusal, at a line, of a board that is not of its header's size. ``problem`` says how."""
    # If a mine is written #, rows that start with one were taken for comments.
    rows_were_skipped = any(skipped.could_be_row(header.cols) for skipped in section.skipped)
    cure = SYMBOL_ADVICE if rows_were_skipped else "mend one of them"
    return Fault(line.number, f"{header.promise}, but {problem}; {cure}")


def _ends_board(line: Line) -> bool:
    """Whether a line is the next header, or the ``0 0`` that ends the file."""
    return header_in(line) is not None or header_numbers(line.text) == _END_OF_FILE
