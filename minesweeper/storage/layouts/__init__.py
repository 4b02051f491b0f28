"""Layout files, in all the forms of docs/formats.rst. What is ambiguous is refused, never guessed."""

from collections.abc import Iterable
from typing import NamedTuple

from minesweeper.engine.cells import Cell
from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.grid import AROUND, MINE, make_grid
from minesweeper.engine.layout import Layout
from minesweeper.engine.words import count, escape
from minesweeper.storage.fields import split_cells
from minesweeper.storage.files import file_error, read_text
from minesweeper.storage.layouts.bare import bare_board
from minesweeper.storage.layouts.headed import headed_boards, header_size
from minesweeper.storage.layouts.rows import Drawn, Fault, Line, has_empty_edge, lines_of


class LayoutFile(NamedTuple):
    layout: Layout
    start: Cell | None
    notices: list[str]


def format_layout(layout: Layout, start: Cell) -> str:
    """The contest form."""
    return f"# start {start[0]} {start[1]}\n{len(layout.lines)} {len(layout.lines[0])}\n{layout}\n"


def read_layout(name: str, index: int | None = None) -> LayoutFile:
    return parse_layout(read_text(name), name, index)


def parse_layout(text: str, name: str, index: int | None = None) -> LayoutFile:
    """Pick a board of the file: the first, unless an index is given."""
    chosen, total = None, 0
    try:
        for total, drawn in enumerate(_boards(text), 1):
            if total - 1 == (index or 0):
                chosen = drawn
    except Fault as fault:
        raise file_error(name, fault.cause, fault.line) from None
    if chosen is None:
        raise file_error(name, f"has {count(total, 'board')}, so --index is 0 to {total - 1}")
    try:
        level = chosen.layout.level
    except MinesweeperError:
        raise file_error(name, "the board has no safe cell; write '.' for one", chosen.line) from None
    if chosen.start and not (chosen.start[0] < level.rows and chosen.start[1] < level.cols):
        raise file_error(name, f"the start {chosen.start} is off this board; mend the comment", chosen.line)
    notices = list(chosen.notices)
    if total > 1 and index is None:
        notices.append(f"has {total:,} boards; this is the first, and --index N picks another.")
    if has_empty_edge(chosen.rows):
        notices.append(f"has an edge of empty fields. They are safe cells, so the board is {level}.")
    return LayoutFile(chosen.layout, chosen.start, [f"{escape(name)} {notice}" for notice in notices])


def _boards(text: str) -> Iterable[Drawn]:
    """Decide whether the file has headers, and read it that way."""
    first = next((line for line in lines_of(text) if line.is_row), None)
    size = header_size(first) if first else None
    if first is None or size is None or 0 in size:
        return [bare_board(text)]
    bare = _as_numbers(text, first)
    if bare is None:
        return headed_boards(text, first)
    try:
        list(headed_boards(text, first))
    except Fault:
        return [bare]
    raise Fault(first.number, "this could be the size or a row of numbers; write the cells side by side")


def _as_numbers(text: str, first: Line) -> Drawn | None:
    """The board, if what looks like ``ROWS COLS`` is also the first row of one whose numbers are right."""
    try:
        drawn = bare_board(text)
    except Fault:
        return None
    for line, cells in zip(drawn.rows, make_grid(drawn.layout.lines), strict=True):
        for written, cell in zip(split_cells(line.text), cells, strict=False):
            if not cell & MINE and (written if written.isdigit() else "0") != str(cell & AROUND):
                return None
    return drawn._replace(
        notices=[*drawn.notices, f"has no header: line {first.number} is read as a row of numbers."]
    )
