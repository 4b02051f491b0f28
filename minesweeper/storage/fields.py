"""Rows of cells as people type them and spreadsheets save them. Layouts and positions share this.

A line is split into fields, labels are taken off, and the cells that remain are checked.
"""

import csv
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from minesweeper.engine.levels import MAX_SIDE
from minesweeper.engine.rows import Flaw, find_bad_row
from minesweeper.text import quote
from minesweeper.words import count

# Far more characters than the widest row needs. A longer line is never split.
MAX_ROW = 64 * 2**10
# The lines that one board may take up: its rows, and room for labels and filler around them.
MAX_BOARD_LINES = 3 * MAX_SIDE
SIZE_LIMIT = f"a board has 1 to {MAX_SIDE} rows, and 1 to {MAX_SIDE} columns"

QUOTES = "\"'"


class Fault(Exception):
    """What is wrong with a file, and on which line. The caller adds the file's name."""

    def __init__(self, line: int | None, cause: str) -> None:
        self.line = line
        self.cause = cause


class Row(NamedTuple):
    """The cells of one row, and the number of the line that they stand on, if it is known."""

    line: int | None
    cells: list[str]


def numbered_lines(text: str, filler: str = "") -> Iterator[tuple[int, str]]:
    """Each line and its number from 1, skipping those that are empty or hold only ``filler``."""
    number = 1
    end = 0
    # A search passes over millions of empty lines much faster than a loop could.
    for found in re.finditer(f"[^{filler}\n].*", text):
        number += text.count("\n", end, found.start())
        start = text.rfind("\n", 0, found.start()) + 1
        end = found.end()
        yield number, text[start:end]


def separator_of(line: str) -> str:
    """What parts a line's cells: a comma, a semicolon, a tab, a space, or "" for nothing."""
    for separator in ",;\t":
        if separator in line:
            return separator
    has_several_words = len(line.split(maxsplit=1)) > 1
    return " " if has_several_words else ""


def split_fields(line: str, separator: str) -> list[str]:
    """A line's fields, without quotes or spaces. With no separator, each character is a field."""
    line_is_blank = not line.strip()
    if not separator:
        if line_is_blank:
            return []
        characters = line.strip().strip(QUOTES)
        # A spreadsheet writes a row of one empty field as a pair of quotes.
        return list(characters) if characters else [""]
    # Before Python 3.11, csv refuses a NUL.
    line = line.replace("\0", "\ufffd")
    fields = line.split() if separator == " " else next(csv.reader([line], delimiter=separator))
    return [field.strip().strip(QUOTES).strip() for field in fields]


def split_cells(line: str) -> list[str]:
    """The cells of a row. An empty field gives an empty string."""
    fields = split_fields(line, separator_of(line))
    if fields and len(fields[0]) > 1 and not any(fields[1:]):
        # The whole row is in a spreadsheet's first column, or stands before a stray tab.
        return list(fields[0])
    return fields


def are_labels(fields: Sequence[str]) -> bool:
    """Whether fields count up as labels do: 0, 1, 2 and so on, or 1, 2, 3."""
    if not fields or fields[0] not in ("0", "1"):
        return False
    first = int(fields[0])
    return all(field == str(number) for number, field in enumerate(fields, start=first))


def without_first_column(rows: Sequence[Row]) -> list[Row]:
    return [Row(row.line, row.cells[1:]) for row in rows]


def inside_labels(table: Sequence[Row]) -> list[Row] | None:
    """The cells of a table that has labels above them and before them. None if it has not."""
    # A spreadsheet may add empty rows and columns.
    written = [row for row in table if any(row.cells)]
    if len(written) < 2:
        return None
    while all(row.cells[-1] == "" for row in written):
        written = [Row(row.line, row.cells[:-1]) for row in written]
    top, *rows = written
    # Where spaces part the cells, the empty corner leaves no field.
    column_labels = top.cells[1:] if top.cells[0] == "" else top.cells
    if any(len(row.cells) != len(column_labels) + 1 for row in rows):
        return None
    row_labels = [row.cells[0] for row in rows]
    if are_labels(column_labels) and are_labels(row_labels):
        return without_first_column(rows)
    return None


def join_cells(rows: Sequence[Row], meanings: Mapping[str, str], advice: str) -> list[str]:
    """Check that rows form a board, and write each as a string, a character to a cell.

    ``meanings`` maps each cell that a file may hold to its character. ``advice`` follows the
    refusal of any other cell.
    """
    bad = find_bad_row([row.cells for row in rows], meanings)
    if bad is None:
        return ["".join([meanings[cell] for cell in row.cells]) for row in rows]
    row = rows[bad.place]
    if bad.flaw is Flaw.STRANGE_SYMBOL:
        strange = quote(bad.symbol) if bad.symbol else "an empty field"
        raise Fault(row.line, f"{strange} is not a cell {advice}")
    if bad.flaw is Flaw.UNEVEN_WIDTH:
        raise Fault(row.line, _uneven_rows(row, rows[0]))
    raise Fault(row.line, SIZE_LIMIT)


def _uneven_rows(row: Row, first: Row) -> str:
    this = "this row" if row.line else "a row"
    other = f"line {first.line}" if first.line else "the first"
    cells = count(len(row.cells), "cell")
    return f"{this} has {cells}, but {other} has {len(first.cells)}; make them equal"
