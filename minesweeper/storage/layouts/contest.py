"""The contest form: each board under ``ROWS COLS`` or ``ROWS COLS MINES``, until ``0 0``."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from minesweeper.engine.levels import MAX_SIDE
from minesweeper.storage.fields import (
    SIZE_LIMIT,
    Fault,
    Row,
    header_numbers,
    inside_labels,
    split_cells,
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
from minesweeper.storage.layouts.digits import mines_of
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
        """Whether a row has empty fields past ``width``, to make it as wide as this header's line.

        A spreadsheet adds those, since it makes all of its lines equally wide.
        """
        if len(cells) <= width or any(cells[width:]):
            return False
        fields = split_cells(self.line.text)
        # A spreadsheet's header has its numbers in the first columns, with no gap.
        is_from_spreadsheet = fields[0] != "" and fields[1] != ""
        return is_from_spreadsheet and len(cells) == len(fields)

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
    above = file.opening[:-1]
    header: Header | None = first
    while header:
        board, section = read_under_header(file, header)
        _check_total(board, header)
        check_titles(above, section.row_lines, width=len(board.rows[0]))
        skipped = above + section.skipped
        start = find_start([line for line in skipped if line.number < section.row_lines[0].number])

        header = header_in(section.stop) if section.stop else None
        if header:
            above = section.trailing
        else:
            skipped += section.trailing
            if section.stop:
                # A row below "0 0" hints that those zeros were a row too.
                skipped += islice(file.lines(below=section.stop), 1)
        yield board._replace(start=start, skipped=skipped)


def _check_total(board: FoundBoard, header: Header) -> None:
    if header.mines is None:
        return
    mines = mines_of(board.rows).mines
    if mines != header.mines:
        cause = f"the header says {count(header.mines, 'mine')}, but the board has {mines:,}"
        cure = "mend one of them" if mines else SYMBOL_ADVICE
        raise Fault(header.line.number, f"{cause}; {cure}")


def read_under_header(file: BoardFile, header: Header) -> tuple[FoundBoard, Section]:
    """The board under a header, read in the first way that fits, and the lines that it takes."""
    if header.rows > MAX_SIDE or header.cols > MAX_SIDE:
        raise Fault(header.line.number, SIZE_LIMIT)
    faults = []
    for size, labels in _ways_to_read(file, header):
        try:
            board, section = _read_sized(file, size, labels)
        except Fault as fault:
            faults.append(fault)
            continue
        if size != header:
            notice = f"has a header on line {header.line.number} that fits only as COLS ROWS"
            board = board.with_notice(f"{notice}, and is read so.")
        return board, section
    raise faults[0]


def _ways_to_read(file: BoardFile, header: Header) -> list[tuple[Header, Line | None]]:
    """Each size that a header may mean, with the board's line of labels if it would have one."""
    turned = Header(header.line, rows=header.cols, cols=header.rows, mines=header.mines)
    unlabelled: list[tuple[Header, Line | None]] = [(header, None), (turned, None)]
    lines = file.written_lines(below=header.line)
    top = next(lines, None)
    if top is None or not _EMPTY_CORNER.match(top.text):
        return unlabelled
    labelled_rows = inside_labels(split_rows([top, *islice(lines, 1)]))
    labelled_width = len(labelled_rows[0].cells) if labelled_rows else 0
    if labelled_width == header.cols:
        return [(header, top)]
    if labelled_width == turned.cols:
        return [(turned, top), *unlabelled]
    return unlabelled


def _read_sized(file: BoardFile, header: Header, labels: Line | None) -> tuple[FoundBoard, Section]:
    """The board under a header, which must be of just the size that the header gives."""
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


def _is_next_row(line: Line, above: Sequence[Line], header: Header, width: int) -> bool:
    """Whether a line belongs to a board that still lacks rows."""
    if line.is_comment:
        return False
    # Filler, and what looks like the next header, is a row only if it is as wide as one.
    if line.is_filler or header_numbers(line.text):
        if line.is_spaces:
            return len(line.text) == width and spaces_are_cells(above)
        cells = split_cells(line.text)
        return len(cells) == width or header.is_padded(cells, width)
    return True


def _check_size(rows: Sequence[str], header: Header, section: Section) -> None:
    """Refuse rows that are not as many, or as wide, as their header says."""
    if not rows:
        line, problem = header.line, "but no such row follows"
    elif len(rows[0]) != header.cols:
        line, problem = section.row_lines[0], f"but this row has {len(rows[0])}"
    elif len(rows) != header.rows:
        line, problem = header.line, f"but the board has {len(rows)}"
    elif section.stop and not _ends_board(section.stop):
        cause = f"{header.promise}, so this line is one too many; {TITLE_ADVICE}"
        raise Fault(section.stop.number, cause)
    else:
        return
    # If a mine is written #, rows that start with one were taken for comments.
    rows_were_skipped = any(line.could_be_row(header.cols) for line in section.skipped)
    cure = SYMBOL_ADVICE if rows_were_skipped else "mend one of them"
    raise Fault(line.number, f"{header.promise}, {problem}; {cure}")


def _ends_board(line: Line) -> bool:
    """Whether a line is the next header, or the ``0 0`` that ends the file."""
    return header_in(line) is not None or header_numbers(line.text) == _END_OF_FILE
