"""Layout files, in all the forms of docs/formats.rst. What is ambiguous is refused, never guessed."""

from typing import NamedTuple

from minesweeper.engine import Cell, Layout, MinesweeperError, count
from minesweeper.storage.files import file_error, read_bytes
from minesweeper.storage.layouts import bare, headed
from minesweeper.storage.layouts.rows import Fault, has_empty_edge
from minesweeper.storage.text import show_name

# Each is handed a file's bytes and name, and gives None if the form is not its own. The last takes any file.
READERS = (headed.read, bare.read)


class LayoutFile(NamedTuple):
    layout: Layout
    start: Cell | None
    notices: list[str]


def format_layout(layout: Layout, start: Cell) -> str:
    """The contest form."""
    return f"# start {start[0]} {start[1]}\n{len(layout.lines)} {len(layout.lines[0])}\n{layout}\n"


def read_layout(name: str, index: int | None = None) -> LayoutFile:
    return parse_layout(read_bytes(name), name, index)


def parse_layout(data: bytes, name: str, index: int | None = None) -> LayoutFile:
    """Pick a board of the file: the first, unless an index is given."""
    chosen, total = None, 0
    try:
        boards = next(filter(None, (read(data, name) for read in READERS)))
        for total, found in enumerate(boards, 1):
            if total - 1 == (index or 0):
                chosen = found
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
    return LayoutFile(chosen.layout, chosen.start, [f"{show_name(name)} {notice}" for notice in notices])
