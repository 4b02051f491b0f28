"""Boards under ``Field #1:`` or ``Case #1:``, as contests print their answers."""

import re
from collections.abc import Iterator

from minesweeper.engine.levels import MAX_SIDE
from minesweeper.storage.layouts.bare import bare_board
from minesweeper.storage.layouts.headed import header_size
from minesweeper.storage.layouts.rows import TOO_LARGE, BoardFile, Fault, FoundBoard, Line

_HEADING = re.compile(r"""["'\s]*(field|case) *#? *[0-9]+ *:[\s,;"']*""", re.IGNORECASE)


def read(file: BoardFile) -> Iterator[FoundBoard] | None:
    """Above a header such as ``4 4``, the heading is only a title."""
    if any(_HEADING.fullmatch(line.text) for line in file.opening) and not header_size(
        file.opening[-1]
    ):
        return _boards(file)
    return None


def _boards(file: BoardFile) -> Iterator[FoundBoard]:
    section: list[Line] = []
    headed = False  # what stands above the first heading goes with the first board
    for line in file.lines():
        if not _HEADING.fullmatch(line.text):
            section.append(line)
        elif headed:
            yield bare_board(section)
            section = []
        else:
            headed, section = True, [line for line in section if not line.is_filler]
        if len(section) > len(file.opening) + 3 * MAX_SIDE:
            raise Fault(line.number, TOO_LARGE)
    yield bare_board(section)
