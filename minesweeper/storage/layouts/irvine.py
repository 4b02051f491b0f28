"""A world of UC Irvine's tournament: ``ROWS COLS``, the start, then rows of 0 and 1.

The start is a column and then a row, counted from 1 at the bottom left. On a narrower board than three
cells it could be a row, so such a file is left to the contest form.
"""

from itertools import islice

from minesweeper.engine.levels import MAX_SIDE
from minesweeper.storage.layouts.headed import header_size
from minesweeper.storage.layouts.rows import BoardFile, Fault, FoundBoard, cells_of, join_cells


def read(file: BoardFile) -> list[FoundBoard] | None:
    if not (file.opening and (size := header_size(file.opening[-1]))):
        return None
    after = islice(file.lines(), len(file.opening), len(file.opening) + 3 * MAX_SIDE)
    lines = [line for line in after if not (line.is_filler or line.is_comment)]
    (rows, cols), start = size, header_size(lines[0]) if lines else None
    if (
        not start
        or min(size) < 3
        or not all(set(line.text) <= set("01 \t,;") for line in lines[1:])
    ):
        return None
    cells = join_cells(cells_of(lines[1:]), [line.number for line in lines[1:]], "1")
    if [len(row) for row in cells[:1]] != [cols] or len(cells) != rows:
        raise Fault(
            file.opening[-1].number, f"this world says {rows}x{cols}, but its rows do not fit that"
        )
    if not (1 <= start[0] <= cols and 1 <= start[1] <= rows):
        raise Fault(
            lines[0].number, "the start is off the board; it is a column and then a row, from 1"
        )
    return [FoundBoard(cells, file.opening[-1].number, (rows - start[1], start[0] - 1))]
