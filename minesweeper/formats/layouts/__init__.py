"""Layout files, in all the forms of docs/formats.rst. What is in doubt is never read in silence."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from minesweeper.engine.cells import Cell
from minesweeper.engine.layout import Layout
from minesweeper.engine.symbols import MINE, MINE_SYMBOLS
from minesweeper.files import file_error, read_bytes
from minesweeper.formats.fields import Fault
from minesweeper.formats.layouts.board_file import EMPTY, SYMBOL_ADVICE, BoardFile, FoundBoard
from minesweeper.formats.layouts.digits import layout_of
from minesweeper.formats.layouts.header_or_row import read_headed
from minesweeper.formats.layouts.headerless import read_bare, read_numbered
from minesweeper.formats.layouts.json_rows import read_json
from minesweeper.formats.layouts.mbf import read_mbf
from minesweeper.formats.layouts.rawvf import read_rawvf
from minesweeper.text import quote, show_name
from minesweeper.words import count

# Each gives the boards of a file, or None if the file is not in its form.
_READERS = (read_mbf, read_json, read_rawvf, read_numbered, read_headed)


class LayoutFile(NamedTuple):
    """A board from a file, the cell to start at if it names one, and what to tell the user."""

    layout: Layout
    start: Cell | None
    notices: list[str]


def format_layout(layout: Layout, start: Cell) -> str:
    """A layout as text in the contest form, under a comment that names its start."""
    row, col = start
    return f"# start {row} {col}\n{layout.level.rows} {layout.level.cols}\n{layout}\n"


def read_layout(name: str, index: int | None = None, mine_symbol: str | None = None) -> LayoutFile:
    """One board of a file: the first, unless an index is given.

    ``mine_symbol``, if given, stands for a mine in place of the usual symbols.
    """
    return parse_layout(read_bytes(name), name, index, mine_symbol)


def parse_layout(
    data: bytes, name: str, index: int | None = None, mine_symbol: str | None = None
) -> LayoutFile:
    """One board from the bytes of a file: the first, unless an index is given."""
    file = BoardFile(data, name, mine_symbol)
    try:
        board = _pick(_find_boards(file), index)
        return _finish(board, file)
    except Fault as fault:
        raise file_error(name, fault.cause, fault.line) from None


def read_all_layouts(name: str, mine_symbol: str | None = None) -> list[LayoutFile]:
    """Every board of a file."""
    file = BoardFile(read_bytes(name), name, mine_symbol)
    try:
        return [_finish(board, file) for board in _find_boards(file)]
    except Fault as fault:
        raise file_error(name, fault.cause, fault.line) from None


def _find_boards(file: BoardFile) -> Iterable[FoundBoard]:
    """A file's boards, from the first reader that knows its form, or else as bare rows."""
    for read in _READERS:
        boards = read(file)
        if boards is not None:
            return boards
    return [read_bare(file.lines())]


def _pick(boards: Iterable[FoundBoard], index: int | None) -> FoundBoard:
    """The board at an index, or else the first. All are read, so that a fault in any is found."""
    wanted = 0 if index is None else index
    picked = None
    total = 0
    for place, board in enumerate(boards):
        if place == wanted:
            picked = board
        total += 1
    if picked is None:
        raise Fault(None, f"has {count(total, 'board')}, so --index is 0 to {total - 1}")
    if index is None and total > 1:
        notice = f"has {total:,} boards; this is the first, and --index N picks another."
        return picked.with_notice(notice)
    return picked


def _finish(board: FoundBoard, file: BoardFile) -> LayoutFile:
    """Turn a board as it was found into one that can be played, with all of its notices."""
    layout, digit_notices = layout_of(board)
    _check_start(board)
    notices = [*digit_notices, *_surprises(layout, board, file), *board.notices]
    name = show_name(file.name)
    return LayoutFile(layout, board.start, [f"{name} {notice}" for notice in notices])


def _check_start(board: FoundBoard) -> None:
    """Refuse a board whose ``# start`` comment names a cell outside it."""
    if board.start is None:
        return
    row, col = board.start
    rows, cols = board.size
    if row >= rows or col >= cols:
        raise Fault(board.line, f"the start {board.start} is off this board; mend the comment")


def _surprises(layout: Layout, board: FoundBoard, file: BoardFile) -> list[str]:
    """A notice for each thing about a board that its author may not have meant."""
    notices = []
    if board.start:
        row, col = board.start
        if layout.lines[row][col] == MINE:
            notices.append(f"has a mine at its start, {board.start}.")
    for line in board.skipped:
        if line.could_be_row(width=len(layout.lines[0])):
            doubt = f"has {quote(line.text)} on line {line.number}, which is not read as a row"
            notices.append(f"{doubt}; {SYMBOL_ADVICE}.")
            break
    if _has_odd_empty_edge(board.rows):
        edge = "has an edge of empty fields"
        notices.append(f"{edge}. They are safe cells, so the board is {layout.level}.")
    has_own_mine_symbol = file.mine_symbols != MINE_SYMBOLS
    if has_own_mine_symbol and not layout.mines:
        notices.append(f"has no {quote(file.mine_symbols)}, so the board has no mine.")
    return notices


def _has_odd_empty_edge(rows: Sequence[str]) -> bool:
    """Whether an outer row or column is all empty fields, though other safe cells are written out.

    Empty fields are safe cells, but a spreadsheet may have added these unasked.
    """
    left = "".join(row[0] for row in rows)
    right = "".join(row[-1] for row in rows)
    edges = (rows[0], rows[-1], left, right)
    has_empty_edge = any(set(edge) == {EMPTY} for edge in edges)
    symbols = set("".join(rows))
    has_written_safe_cell = any(symbol not in (MINE, EMPTY) for symbol in symbols)
    return has_empty_edge and has_written_safe_cell
