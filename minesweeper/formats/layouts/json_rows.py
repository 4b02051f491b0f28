"""A board as a JSON list of rows."""

import json
import re

from minesweeper.engine.levels import MAX_SIDE
from minesweeper.engine.symbols import SAFE
from minesweeper.formats.fields import SIZE_LIMIT, Fault, Row
from minesweeper.formats.layouts.board_file import BoardFile, FoundBoard, join_rows

# A title may start with a bracket too, but not in these ways.
_JSON_LIST = re.compile(r'\s*\[(\s*["\[]|[\s0-9,]*\]\s*$)')
_JSON_OBJECT = re.compile(r'\s*\{\s*["}]')
_JSON_SAFE_CELLS = ("E", "B", " ")
_NOT_JSON_ROWS = "its JSON is not a list of rows; make each row a list of cells, or a string"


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
