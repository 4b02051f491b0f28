"""Boards as other programs export them: ``.mbf``, JSON rows and RAWVF."""

import json
import re
from itertools import islice

from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.layout import Layout
from minesweeper.engine.levels import MAX_SIDE
from minesweeper.engine.symbols import MINE, SAFE
from minesweeper.formats.fields import SIZE_LIMIT, Fault, Row
from minesweeper.formats.layouts.board_file import BoardFile, FoundBoard, join_rows, split_rows

_MBF_HEADER_BYTES = 4

# A title may start with a bracket too, but not in these ways.
_JSON_LIST = re.compile(r'\s*\[(\s*["\[]|[\s0-9,]*\]\s*$)')
_JSON_OBJECT = re.compile(r'\s*\{\s*["}]')
_JSON_SAFE_CELLS = ("E", "B", " ")
_NOT_JSON_ROWS = "its JSON is not a list of rows; make each row a list of cells, or a string"

_RAWVF_BOARD = re.compile(r"^ *Board: *$", re.IGNORECASE | re.MULTILINE)
_RAWVF_NUMBER = re.compile(r"^ *(\w+): *([0-9]{1,7}) *$", re.MULTILINE)
# Far more characters than stand above the board in any replay.
_RAWVF_LONGEST_HEAD = 2**16


def read_mbf(file: BoardFile) -> list[FoundBoard] | None:
    """Read an ``.mbf``: a byte of width, one of height, two of mine count, then two for each mine.

    None if the file's name does not end in ``.mbf``, or if it does but the file is plain text.
    """
    if not file.name.lower().endswith(".mbf"):
        return None
    data = file.data
    mine_count = int.from_bytes(data[2:_MBF_HEADER_BYTES], "big")
    length = _MBF_HEADER_BYTES + 2 * mine_count
    if len(data) == length:
        return [FoundBoard(_mbf_layout(data).lines)]
    is_text = b"\0" not in data
    if is_text:
        return None
    raise Fault(None, f"has {len(data):,} bytes, but its header needs {length:,}; use a whole copy")


def _mbf_layout(data: bytes) -> Layout:
    """The layout in a whole ``.mbf``, which gives the column first, in its size and its mines."""
    cols, rows = data[0], data[1]
    mines = []
    for place in range(_MBF_HEADER_BYTES, len(data), 2):
        col, row = data[place], data[place + 1]
        mines.append((row, col))
    try:
        layout = Layout.of(rows=rows, cols=cols, mines=mines)
    except MinesweeperError as error:
        raise Fault(None, f"is a damaged .mbf: {error}") from None
    if layout.mines != len(mines):
        raise Fault(None, "is a damaged .mbf: it names a mine twice")
    return layout


def read_json(file: BoardFile) -> list[FoundBoard] | None:
    """Read a JSON list of rows, each a list of cells or a string. None if it is not JSON."""
    if _JSON_OBJECT.match(file.text) and file.text.rstrip().endswith("}"):
        cause = "is a JSON object, not a list of rows"
        raise Fault(None, f'{cause}; keep only the rows, as in ["..*", "..."]')
    if not _JSON_LIST.match(file.text):
        return None
    rows = []
    for values in _load_json_rows(file.text):
        cells = [_json_cell(value, file.mine_symbols) for value in values]
        rows.append(Row(None, cells))
    return [FoundBoard(join_rows(rows, file.mine_symbols))]


def _load_json_rows(text: str) -> list[list[object] | str]:
    """Parse a JSON list of rows. Anything else is refused, and so is a board that is too large."""
    # Counting commas refuses a huge file without the time and memory of parsing it.
    if text.count(",") >= MAX_SIDE**2:
        raise Fault(None, SIZE_LIMIT)
    try:
        rows: list[list[object] | str] = json.loads(text)
    except json.JSONDecodeError as error:
        raise Fault(error.lineno, f"this is not JSON ({error.msg.lower()}); mend it") from None
    except (RecursionError, ValueError):
        # Lists are nested too deep, or a number has too many digits.
        raise Fault(None, _NOT_JSON_ROWS) from None
    if not rows or not all(isinstance(row, list | str) for row in rows):
        raise Fault(None, _NOT_JSON_ROWS)
    if len(rows) > MAX_SIDE or any(len(row) > MAX_SIDE for row in rows):
        raise Fault(None, SIZE_LIMIT)
    return rows


def _json_cell(value: object, mine_symbols: str) -> str:
    """A JSON value as the cell that a text file would have in its place."""
    if isinstance(value, bool):
        return "1" if value else "0"
    symbol = str(value)
    if symbol in _JSON_SAFE_CELLS and symbol not in mine_symbols:
        return SAFE
    return symbol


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
