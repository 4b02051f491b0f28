"""A JSON list of rows, each a list of cells or a string. ``E`` and ``B`` are safe cells too."""

import json
import re

from minesweeper.engine.levels import MAX_SIDE
from minesweeper.storage.layouts.rows import TOO_LARGE, BoardFile, Fault, FoundBoard, join_cells


def read(file: BoardFile) -> list[FoundBoard] | None:
    if not re.match(r'\s*\[\s*["\[]', file.text):
        return None
    if file.text.count(",") >= MAX_SIDE**2:
        raise Fault(None, TOO_LARGE)
    try:
        rows = json.loads(file.text)
    except json.JSONDecodeError as error:
        raise Fault(error.lineno, f"this is not JSON ({error.msg.lower()}); mend it") from None
    except (RecursionError, ValueError):
        rows = [None]
    if not all(isinstance(row, list | str) for row in rows):
        raise Fault(None, "its JSON is no list of rows; make each row a list of cells, or a string")
    if max(map(len, rows)) > MAX_SIDE:
        raise Fault(None, TOO_LARGE)
    table = [[_symbol(cell, file.mines) for cell in row] for row in rows[: MAX_SIDE + 1]]
    return [FoundBoard(join_cells(table, [None] * len(table), file.mines))]


def _symbol(cell: object, mines: str) -> str:
    symbol = str(int(cell) if isinstance(cell, bool) else cell)
    return "." if symbol in ("E", "B", " ") and symbol not in mines else symbol
