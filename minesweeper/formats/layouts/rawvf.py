"""The board in a RAWVF replay."""

import re
from itertools import islice

from minesweeper.engine.symbols import MINE
from minesweeper.formats.fields import SIZE_LIMIT, Fault
from minesweeper.formats.layouts.board_file import BoardFile, FoundBoard, join_rows, split_rows

_RAWVF_BOARD = re.compile(r"^ *Board: *$", re.IGNORECASE | re.MULTILINE)
_RAWVF_NUMBER = re.compile(r"^ *(\w+): *([0-9]{1,7}) *$", re.MULTILINE)
# Far more characters than stand above the board in any replay.
_RAWVF_LONGEST_HEAD = 2**16


def read_rawvf(file: BoardFile) -> list[FoundBoard] | None:
    """Read the board of a RAWVF replay: ``Key: value`` lines, then ``Board:`` and the rows.

    None if the file is in another form.
    """
    heading = _RAWVF_BOARD.search(file.text, 0, _RAWVF_LONGEST_HEAD)
    if not heading:
        return None
    text_above = file.text[: heading.start()]
    stated = {key.capitalize(): int(value) for key, value in _RAWVF_NUMBER.findall(text_above)}
    if "Width" not in stated or "Height" not in stated:
        return None
    heading_line = text_above.count("\n") + 1
    rows = _rawvf_rows(file, heading_line, stated["Height"])
    _check_rawvf_numbers(stated, rows, heading_line)
    return [FoundBoard(rows, heading_line)]


def _rawvf_rows(file: BoardFile, heading_line: int, height: int) -> list[str]:
    """Up to ``height`` rows below the line ``Board:``. The events that follow are skipped."""
    if height == 0:
        raise Fault(heading_line, f"Height is 0, but {SIZE_LIMIT}")
    below = (line for line in file.lines() if line.number > heading_line)
    row_lines = list(islice(below, height))
    if not row_lines:
        cause = f"Height is {height}, but the board has no rows; mend one of them"
        raise Fault(heading_line, cause)
    return join_rows(split_rows(row_lines), file.mine_symbols)


def _check_rawvf_numbers(stated: dict[str, int], rows: list[str], heading_line: int) -> None:
    """Refuse a replay if the Height, Width or Mines that it states is not that of its rows."""
    actual = {"Height": len(rows), "Width": len(rows[0]), "Mines": "".join(rows).count(MINE)}
    for key, value in actual.items():
        if key in stated and stated[key] != value:
            cause = f"{key} is {stated[key]}, but the board has {value}; mend one of them"
            raise Fault(heading_line, cause)
