"""A file without a header: titles and comments, then the rows of one board."""

import re
from itertools import pairwise

from minesweeper.engine import MAX_SIDE
from minesweeper.storage.fields import split_cells
from minesweeper.storage.layouts import rows as grids
from minesweeper.storage.layouts.rows import IF_TITLE, TOO_LARGE, Fault, FoundBoard, Line, lines_of
from minesweeper.storage.text import decode, quote


def read(data: bytes, name: str) -> list[FoundBoard]:
    return [bare_board(decode(data))]


def bare_board(text: str) -> FoundBoard:
    titles: list[Line] = []
    block: list[Line] = []  # the lines below the last title or comment
    start, passed_over, begun = None, None, False
    for line in lines_of(text):
        begun = begun or line.is_row
        if begun or line.is_filler:
            block.append(line)
            if len(block) > 3 * MAX_SIDE:  # room for the rows, and for filler around them
                raise Fault(line.number, TOO_LARGE)
        else:
            block, passed_over = [], line
            start = line.start or start
            if not line.is_comment:
                grids.add_title(titles, line)

    rows = _trim(block)
    if not rows:
        advice = "write rows of * for a mine and . for a safe cell"
        if titles:
            raise Fault(titles[0].number, f"this is no row of cells, and none follows; {advice}")
        raise Fault(None, f"is empty: it has no board; {advice}")
    for above, line in pairwise(rows):
        if line.number != above.number + 1:
            cause = "an empty line parts the rows; remove it, or put 'ROWS COLS' above each board"
            raise Fault(above.number + 1, cause)
    layout = grids.read_rows(rows, titles)
    return FoundBoard(layout, rows[0].number, start, rows, _doubts(passed_over, rows[0]))


def _doubts(above: Line | None, first: Line) -> list[str]:
    """Where the rules decide what is a title, but the writer may well have meant otherwise."""
    if re.fullmatch(r"[0-9]+x[0-9]+", first.text.strip()):
        return [f"has {quote(first.text)} on line {first.number}, which is read as a row; {IF_TITLE}."]
    if above and above.number + 1 == first.number:
        mistyped = set(above.text.strip()) <= set("#.") and len(above.text.strip()) == len(first.text.strip())
        if mistyped or "*" in above.text:
            return [f"has {quote(above.text)} on line {above.number}, which is not read as a row."]
    return []


def _trim(block: list[Line]) -> list[Line]:
    """Drop the filler around the rows, and comments below them."""
    written = [line for line in block if not line.is_filler and not line.is_comment] or block
    exercism = grids.is_exercism(written)
    width = len(written[0].text if exercism else split_cells(written[0].text)) if written else 0

    def belongs(line: Line) -> bool:
        if line.is_spaces:
            return exercism
        if line.is_comment:  # but "#..*" is more likely a mistyped row
            as_row = line._replace(text=line.text.replace("#", "."))
            return as_row.is_row and len(split_cells(line.text)) == width
        return not line.is_filler or len(split_cells(line.text)) == width

    kept = [place for place, line in enumerate(block) if belongs(line)]
    return block[kept[0] : kept[-1] + 1] if kept else []
