"""Positions as people have them: pasted from ``play``, as rows, from JSMinesweeper, or as JSON."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.position import Position
from minesweeper.engine.symbols import BLANK, CLOSED, FLAG, MARK, MINE, POSITION_SYMBOLS, WRONG_FLAG
from minesweeper.files import file_error
from minesweeper.formats.fields import (
    EXCEL_SEP_LINE,
    MAX_BOARD_LINES,
    MAX_ROW,
    SIZE_LIMIT,
    Fault,
    Row,
    are_labels,
    first_gap,
    has_cells_side_by_side,
    header_numbers,
    inside_labels,
    join_cells,
    numbered_lines,
    split_cells,
    split_table,
    without_margins,
)
from minesweeper.formats.positions.found_position import (
    FoundPosition,
    StatedSize,
    first_stated_size,
)
from minesweeper.formats.positions.pasted import find_pasted
from minesweeper.text import show_name
from minesweeper.words import count

CLOSED_SYMBOL_ADVICE = "--closed-symbol CHAR names another closed cell"

# What each symbol in a file means, in the symbols of a Position.
_MEANINGS = {symbol: symbol for symbol in POSITION_SYMBOLS}
_MEANINGS |= {"0": BLANK, "f": FLAG, MINE: CLOSED, "x": CLOSED}
_PASTED_MEANINGS = _MEANINGS | {WRONG_FLAG: FLAG}
_JSMINESWEEPER_MEANINGS = _MEANINGS | {"H": CLOSED, "?": CLOSED}
_USUAL_CLOSED_SYMBOLS = {CLOSED, MARK, MINE, "x", "H"}

_JSMINESWEEPER_SIZE = re.compile(r"\s*([0-9]{1,4})x([0-9]{1,4})x([0-9]{1,7})\s*")
_FILLER = " \t,;"
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")


class PositionFile(NamedTuple):
    """A position's rows, its mine total if the file gives one, and what to tell the user."""

    lines: tuple[str, ...]
    mines: int | None
    notices: list[str]


class _Line(NamedTuple):
    number: int
    text: str


def parse_json_line(line: str, mines: int | None) -> Position:
    """Read a line such as ``{"board": ["1##", "1##"], "mines": 2}``.

    ``mines``, if given, is used in place of the line's own total.
    """
    try:
        data = json.loads(line)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        raise _bad_line("this is not a JSON object; put each on a line of its own")
    if not data.get("board"):
        raise _bad_line("this has no 'board', as in a pause or under --quiet")
    if mines is not None:
        return Position.parse(data["board"], mines)
    if "mines" not in data:
        raise _bad_line("this has no 'mines'; add it, or --mines N")
    return Position.parse(data["board"], data["mines"])


def _bad_line(cause: str) -> MinesweeperError:
    return MinesweeperError("bad_arguments", cause)


def parse_position(text: str, name: str, closed_symbol: str | None = None) -> PositionFile:
    """Read the position in the text of a file.

    ``name`` is the file's, for messages. ``closed_symbol`` is an extra symbol for a closed cell.
    """
    # A web page or a mail turns the spaces of a paste into no-break spaces.
    text = _COLOUR.sub("", text).replace("\N{NO-BREAK SPACE}", " ")
    try:
        found, meanings = _find_position(text)
        lines = _position_lines(found.rows, meanings, closed_symbol)
        _check_size(lines, found.size)
    except Fault as fault:
        raise file_error(name, fault.cause, fault.line) from None
    mines = found.size.mines if found.size else None
    notices = [f"{show_name(name)} {notice}" for notice in found.notices]
    return PositionFile(tuple(lines), mines, notices)


def _position_lines(
    rows: Sequence[Row], meanings: dict[str, str], closed_symbol: str | None
) -> list[str]:
    """Check that rows form a board, and return each as a string in the symbols of a Position.

    ``meanings`` maps a file's symbols to those. ``closed_symbol`` is an extra one for "closed".
    """
    if not rows:
        raise _no_position()
    if closed_symbol:
        meanings = meanings | {closed_symbol: CLOSED}
    elif _dot_may_be_closed(rows):
        cause = "has both . and 0, and no closed cell"
        raise Fault(None, f"{cause}; {CLOSED_SYMBOL_ADVICE}, as in --closed-symbol .")
    advice = f"(closed: # F ?; open: . 0-8); {CLOSED_SYMBOL_ADVICE}"
    return join_cells(rows, meanings, advice)


def _no_position() -> Fault:
    return Fault(None, "is empty: it has no position; write rows such as 1##")


def _dot_may_be_closed(rows: Sequence[Row]) -> bool:
    """Whether rows have both ``.`` and ``0``, but none of the usual symbols for a closed cell."""
    used = {cell for row in rows for cell in row.cells}
    return BLANK in used and "0" in used and used.isdisjoint(_USUAL_CLOSED_SYMBOLS)


def _check_size(lines: Sequence[str], size: StatedSize | None) -> None:
    """Refuse a position that is not of the size that its file states, if it states one."""
    rows, cols = len(lines), len(lines[0])
    if size and (size.rows, size.cols) != (rows, cols):
        cause = f"this says {count(size.rows, 'row')} of {size.cols}, not {rows} of {cols}"
        raise Fault(size.line, f"{cause}; give every row and column")


def _find_position(text: str) -> tuple[FoundPosition, dict[str, str]]:
    """The position in a text, whatever its form, and what each symbol means in that form."""
    pasted = find_pasted(text)
    if pasted:
        return pasted, _PASTED_MEANINGS
    if text.lstrip().startswith("[") and text.rstrip().endswith("]"):
        example = '{"board": ["1##", "1##"], "mines": 2}'
        raise Fault(None, f"is a JSON list; a position in JSON is an object, as in {example}")

    lines = _written_lines(text)
    if not lines:
        raise _no_position()
    exported = _from_jsminesweeper(lines)
    if exported:
        return exported, _JSMINESWEEPER_MEANINGS
    with_size = _with_status_line(lines) or _under_header(lines)
    if with_size:
        return with_size, _MEANINGS
    return FoundPosition(_cells_of(lines)), _MEANINGS


def _from_jsminesweeper(lines: Sequence[_Line]) -> FoundPosition | None:
    """Read rows under ``COLSxROWSxMINES``. None if the first line is anything else."""
    first, *rest = lines
    found = _JSMINESWEEPER_SIZE.fullmatch(first.text)
    if not found:
        return None
    cols, rows, mines = map(int, found.groups())
    return FoundPosition(_cells_of(rest), StatedSize(first.number, rows, cols, mines))


def _with_status_line(lines: Sequence[_Line]) -> FoundPosition | None:
    """Read plain rows that have a status line above or below them. None if they have none."""
    size = first_stated_size(lines)
    if size is None:
        return None
    row_lines = [line for line in lines if line.number != size.line]
    return FoundPosition(_cells_of(row_lines), size)


def _written_lines(text: str) -> list[_Line]:
    """The lines of a text that hold more than spaces and separators, except Excel's ``sep=;``.

    A text with too many lines for a board, or with too long a line, is refused.
    """
    # A spreadsheet may save any number of empty rows below its cells.
    text = text.rstrip(_FILLER + "\n")
    lines: list[_Line] = []
    for number, line_text, _end in numbered_lines(text):
        is_one_too_many = len(lines) == MAX_BOARD_LINES
        if is_one_too_many or len(line_text) > MAX_ROW:
            raise Fault(number, SIZE_LIMIT)
        lines.append(_Line(number, line_text))
    written = [line for line in lines if line.text.strip(_FILLER)]
    return [line for line in written if not EXCEL_SEP_LINE.match(line.text)]


def _under_header(lines: Sequence[_Line]) -> FoundPosition | None:
    """Read a position whose first line is ``ROWS COLS MINES``. None if it is anything else."""
    first, *rest = lines
    numbers = header_numbers(first.text)
    is_column_labels = are_labels([str(number) for number in numbers])
    if len(numbers) != 3 or is_column_labels:
        return None
    rows = _cells_of(rest)
    if not rows:
        return None

    size = StatedSize(first.number, *numbers)
    width = len(rows[0].cells)
    if len(rows) != size.rows or width != size.cols:
        if width == 3:
            # Above rows of three cells, three numbers that are not their size are one more row.
            return None
        # The caller compares the size with the rows, and refuses the position.
        return FoundPosition(rows, size)
    if _could_be_top_row(numbers, below=rest[0].text):
        doubt = f"has numbers on line {first.number} that could be a header; they are read as a row"
        notice = f"{doubt}. If they are a header, write the cells below side by side."
        return FoundPosition(_cells_of(lines), notices=[notice])
    return FoundPosition(rows, size)


def _could_be_top_row(numbers: list[int], below: str) -> bool:
    """Whether a header's numbers could also be open cells that count mines in the line below.

    That takes ``2 3 2`` above ``# # #``: no other top row gives the size of the rows under it.
    """
    if numbers != [2, 3, 2] or has_cells_side_by_side(below):
        return False
    cells = split_cells(below)
    has_open_cell = any(cell.isdigit() for cell in cells)
    return len(cells) == 3 and not has_open_cell


def _cells_of(lines: Sequence[_Line]) -> list[Row]:
    """The cells of a position's lines, without labels or the empty columns of a spreadsheet."""
    table = split_table(lines)
    inner = inside_labels(table)
    if inner:
        return inner
    # Without labels to tie the rows together, an empty line may lie between two positions.
    gap = first_gap([line.number for line in lines])
    if gap:
        raise Fault(gap, "an empty line parts the rows; remove it, or give only one position")
    return without_margins(table)
