"""Boards as other programs export them: ``.mbf``, JSON rows and RAWVF."""

import json
import re
from itertools import islice

from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.layout import Layout
from minesweeper.engine.levels import MAX_SIDE
from minesweeper.engine.symbols import MINE, SAFE
from minesweeper.storage.fields import SIZE_LIMIT, Fault, Row
from minesweeper.storage.layouts.board_file import BoardFile, FoundBoard, join_rows, split_rows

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
    """Read an ``.mbf``: a byte of width, one of height, two of mines, then two for each mine."""
    if not file.name.lower().endswith(".mbf"):
        return None
    data = file.data
    mines = int.from_bytes(data[2:_MBF_HEADER_BYTES], "big")
    size = _MBF_HEADER_BYTES + 2 * mines
    if len(data) != size:
        is_text = b"\0" not in data
        if is_text:
            return None
        cause = f"has {len(data):,} bytes, but its header needs {size:,}; use a whole copy"
        raise Fault(None, cause)
    # Columns come before rows, in the size and in each mine.
    cells = [(data[place + 1], data[place]) for place in range(_MBF_HEADER_BYTES, size, 2)]
    try:
        layout = Layout.of(rows=data[1], cols=data[0], mines=cells)
    except MinesweeperError as error:
        raise Fault(None, f"is a damaged .mbf: {error}") from None
    if layout.mines != mines:
        raise Fault(None, "is a damaged .mbf: it names a mine twice")
    return [FoundBoard(layout.lines)]


def read_json(file: BoardFile) -> list[FoundBoard] | None:
    """Read a JSON list of rows, each a list of cells or a string."""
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
    # Counting commas refuses a huge file without the time and memory of parsing it.
    if text.count(",") >= MAX_SIDE**2:
        raise Fault(None, SIZE_LIMIT)
    try:
        rows: list[list[object] | str] = json.loads(text)
    except json.JSONDecodeError as error:
        raise Fault(error.lineno, f"this is not JSON ({error.msg.lower()}); mend it") from None
    except (RecursionError, ValueError):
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
    """Read a RAWVF replay: ``Key: value`` lines, ``Board:`` and the rows. Events are skipped."""
    heading = _RAWVF_BOARD.search(file.text, 0, _RAWVF_LONGEST_HEAD)
    if not heading:
        return None
    head = file.text[: heading.start()]
    stated = {key.capitalize(): int(value) for key, value in _RAWVF_NUMBER.findall(head)}
    if "Width" not in stated or "Height" not in stated:
        return None

    heading_line = head.count("\n") + 1
    below = (line for line in file.lines() if line.number > heading_line)
    lines = list(islice(below, stated["Height"]))
    if not lines:
        cause = f"Height is {stated['Height']}, but the board has no rows; mend one of them"
        raise Fault(heading_line, cause)
    rows = join_rows(split_rows(lines), file.mine_symbols)

    actual = {"Height": len(rows), "Width": len(rows[0]), "Mines": "".join(rows).count(MINE)}
    for key, value in actual.items():
        if key in stated and stated[key] != value:
            cause = f"{key} is {stated[key]}, but the board has {value}; mend one of them"
            raise Fault(heading_line, cause)
    return [FoundBoard(rows, heading_line)]
