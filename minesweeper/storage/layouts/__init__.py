"""Layout files, in all the forms of docs/formats.rst. What is ambiguous is refused, never guessed."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from minesweeper.engine.cells import Cell
from minesweeper.engine.layout import Layout
from minesweeper.engine.symbols import MINE_SYMBOLS
from minesweeper.storage.files import file_error, read_bytes
from minesweeper.storage.layouts import bare, headed, irvine, json_rows, mbf, numbered, rawvf
from minesweeper.storage.layouts.digits import layout_of
from minesweeper.storage.layouts.rows import EMPTY, IF_SYMBOL, BoardFile, Fault, FoundBoard
from minesweeper.text import quote, show_name
from minesweeper.words import count

# Each is handed a file's bytes and name, and gives None if the form is not its own. The last takes any file.
READERS = (mbf.read, json_rows.read, rawvf.read, numbered.read, irvine.read, headed.read, bare.read)


class LayoutFile(NamedTuple):
    layout: Layout
    start: Cell | None
    notices: list[str]


def format_layout(layout: Layout, start: Cell) -> str:
    """The contest form."""
    return f"# start {start[0]} {start[1]}\n{len(layout.lines)} {len(layout.lines[0])}\n{layout}\n"


def read_layout(name: str, index: int | None = None, mine_symbol: str | None = None) -> LayoutFile:
    return parse_layout(read_bytes(name), name, index, mine_symbol)


def parse_layout(
    data: bytes, name: str, index: int | None = None, mine_symbol: str | None = None
) -> LayoutFile:
    """Pick a board of the file: the first, unless an index is given."""
    file, chosen, total = BoardFile(data, name, mine_symbol), None, 0
    for total, found in enumerate(_find_boards(file), 1):
        if total - 1 == (index or 0):
            chosen = found
    if chosen is None:
        raise file_error(name, f"has {count(total, 'board')}, so --index is 0 to {total - 1}")
    if total > 1 and index is None:
        several = f"has {total:,} boards; this is the first, and --index N picks another."
        chosen = chosen._replace(notices=[*chosen.notices, several])
    return _checked(chosen, file)


def read_all_layouts(name: str, mine_symbol: str | None = None) -> list[LayoutFile]:
    file = BoardFile(read_bytes(name), name, mine_symbol)
    return [_checked(found, file) for found in _find_boards(file)]


def _find_boards(file: BoardFile) -> Iterator[FoundBoard]:
    try:
        yield from next(filter(None, (read(file) for read in READERS)))
    except Fault as fault:
        raise file_error(file.name, fault.cause, fault.line) from None


def _checked(found: FoundBoard, file: BoardFile) -> LayoutFile:
    try:
        layout, notices = layout_of(found)
    except Fault as fault:
        raise file_error(file.name, fault.cause, fault.line) from None
    rows, cols, start = len(layout.lines), len(layout.lines[0]), found.start
    if layout.mines == rows * cols:
        raise file_error(file.name, "the board has no safe cell; write '.' for one", found.line)
    if start and not (start[0] < rows and start[1] < cols):
        raise file_error(
            file.name, f"the start {start} is off this board; mend the comment", found.line
        )
    if start and layout.lines[start[0]][start[1]] == "*":
        notices.append(f"has a mine at its start, {start}.")
    if line := next((line for line in found.passed_over if line.could_be_row(cols)), None):
        notices.append(
            f"has {quote(line.text)} on line {line.number}, which is not read as a row; {IF_SYMBOL}."
        )
    if _has_empty_edge(found.rows):
        notices.append(
            f"has an edge of empty fields. They are safe cells, so the board is {layout.level}."
        )
    if file.mines != MINE_SYMBOLS and not layout.mines:
        notices.append(f"has no {quote(file.mines)}, so the board has no mine.")
    return LayoutFile(
        layout, start, [f"{show_name(file.name)} {notice}" for notice in [*notices, *found.notices]]
    )


def _has_empty_edge(rows: Sequence[str]) -> bool:
    """Whether an outer row or column is only empty fields, though other safe cells are written out.

    They are safe cells by the format, but a spreadsheet may have added them unasked.
    """
    edges = rows[0], rows[-1], [row[0] for row in rows], [row[-1] for row in rows]
    return any(set(edge) == {EMPTY} for edge in edges) and any(
        row.strip(f"*{EMPTY}") for row in rows
    )
