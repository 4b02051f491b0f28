"""Rows of cells as people type them and spreadsheets save them. Layouts and positions share this.

A line is split into fields, labels are taken off, and the cells that remain are checked.
"""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from string import ascii_uppercase
from typing import NamedTuple

from minesweeper.engine.levels import MAX_SIDE
from minesweeper.engine.row_checks import Flaw, find_bad_row
from minesweeper.text import quote
from minesweeper.words import count

# Far more characters than the widest row needs. A longer line is never split.
MAX_ROW = 64 * 2**10
# The lines that one board may take up: its rows, and room for labels and filler around them.
MAX_BOARD_LINES = 3 * MAX_SIDE
SIZE_LIMIT = f"a board has 1 to {MAX_SIDE} rows, and 1 to {MAX_SIDE} columns"

QUOTES = "\"'"
# Excel may name its separator on the first line, as in "sep=;".
EXCEL_SEP_LINE = re.compile("sep=.$")
# One or two cells often count up by chance, as in "1*." or "12*".
FEWEST_SURE_LABELS = 3

_LINE = re.compile(".+")
_NUMBER = r"""["']?([0-9]{1,9})["']?"""
_SEPARATOR = r"(?:\s*[,;]\s*|\s+)"
_HEADER = re.compile(rf"""\s*{_NUMBER}{_SEPARATOR}{_NUMBER}(?:{_SEPARATOR}{_NUMBER})?[\s,;"']*""")


class Fault(Exception):
    """What is wrong with a file, and on which line. The caller adds the file's name."""

    def __init__(self, line: int | None, cause: str) -> None:
        self.line = line
        self.cause = cause


class Row(NamedTuple):
    """The cells of one row, and the number of the line that they stand on, if it is known."""

    line: int | None
    cells: list[str]


def numbered_lines(
    text: str, start: int = 0, start_line: int = 1
) -> Iterator[tuple[int, str, int]]:
    """For each line that is not empty: its number, its text and the index where it ends.

    Reading begins at the index ``start``, which is on the line with the number ``start_line``.
    """
    line_number = start_line
    previous_end = start
    # A search passes over millions of empty lines much faster than a loop could.
    for found in _LINE.finditer(text, start):
        line_number += text.count("\n", previous_end, found.start())
        yield line_number, found.group(), found.end()
        previous_end = found.end()


def first_gap(line_numbers: Sequence[int]) -> int | None:
    """The first number that is missing from a run, as 3 is from 1, 2, 4. None if none is."""
    for above, below in pairwise(line_numbers):
        if below != above + 1:
            return above + 1
    return None


def header_numbers(line: str) -> list[int]:
    """The numbers of a line such as ``9 9`` or ``9,9,10``. Any other line gives none."""
    found = _HEADER.fullmatch(line)
    if not found:
        return []
    return [int(number) for number in found.groups() if number]


def separator_of(line: str) -> str:
    """What separates a line's cells: a comma, a semicolon, a tab, a space, or "" if nothing."""
    for separator in ",;\t":
        if separator in line:
            return separator
    has_several_words = len(line.split(maxsplit=1)) > 1
    return " " if has_several_words else ""


def split_fields(line: str, separator: str) -> list[str]:
    """A line's fields, without quotes or spaces. With no separator, each character is a field."""
    if not separator:
        return _split_characters(line)
    # Before Python 3.11, csv refuses a NUL.
    line = line.replace("\0", "\ufffd")
    fields = line.split() if separator == " " else next(csv.reader([line], delimiter=separator))
    return [field.strip().strip(QUOTES).strip() for field in fields]


def _split_characters(line: str) -> list[str]:
    """Each character of a line as a field, without the spaces and quotes around the line."""
    if not line.strip():
        return []
    characters = line.strip().strip(QUOTES)
    # A spreadsheet writes a row of one empty field as a pair of quotes.
    return list(characters) if characters else [""]


def split_cells(line: str) -> list[str]:
    """The cells of a row. An empty field gives an empty string."""
    return _fields_as_cells(split_fields(line, separator_of(line)))


def _fields_as_cells(fields: list[str]) -> list[str]:
    """A row's cells: one for each field, unless the first holds the whole row, as in ``1##,,``."""
    if _is_row_in_one_field(fields):
        return list(fields[0])
    return fields


def _is_row_in_one_field(fields: Sequence[str]) -> bool:
    """Whether the first field has several characters and the rest are empty, as in ``1##,,``."""
    if not fields:
        return False
    return len(fields[0]) > 1 and not any(fields[1:])


def has_cells_side_by_side(line: str) -> bool:
    """Whether a line has several cells with nothing between them, as ``1##`` has."""
    # Splitting at a comma that is not there keeps the whole line in one field.
    separator = separator_of(line) or ","
    return _is_row_in_one_field(split_fields(line, separator))


def split_table(lines: Iterable[tuple[int, str]]) -> list[Row]:
    """Split a board's lines, each a number and a text, into rows of cells. Labels stay on."""
    table = [Row(number, split_fields(line, separator_of(line))) for number, line in lines]
    first_column = [row.cells[0] for row in table if row.cells and row.cells[0]]
    holds_single_cells = all(len(field) == 1 for field in first_column)
    # In a labelled table, "10,," is the label of a row of empty fields, and not the cells 1 and 0.
    holds_labels = are_labels(first_column)
    if holds_single_cells or holds_labels:
        return table
    # The first column may hold whole rows: break a field such as "1##" into its cells.
    return [Row(row.line, _fields_as_cells(row.cells)) for row in table]


def are_labels(fields: Sequence[str]) -> bool:
    """Whether fields count up as labels do: from 0, from 1, or from A."""
    return len(fields) > 0 and _first_wrong_label(fields) is None


def _first_wrong_label(fields: Sequence[str]) -> int | None:
    """The index of the first field that breaks the count, as 5 does in 1, 2, 5. Else None."""
    for place, field in enumerate(fields):
        if field.upper() != _label_at(place, first=fields[0]):
            return place
    return None


def _label_at(place: int, first: str) -> str:
    """The label at index ``place`` in a run: of numbers if ``first`` is 0 or 1, else letters."""
    if first in ("0", "1"):
        return str(int(first) + place)
    return _letter_label(place)


def _letter_label(place: int) -> str:
    """A spreadsheet's name for a column, counted from 0: A to Z, then AA, AB and so on."""
    rounds, letter = divmod(place, len(ascii_uppercase))
    prefix = _letter_label(rounds - 1) if rounds else ""
    return prefix + ascii_uppercase[letter]


def without_first_column(rows: Sequence[Row]) -> list[Row]:
    return [Row(row.line, row.cells[1:]) for row in rows]


def without_margins(table: Sequence[Row]) -> list[Row]:
    """A table without its empty rows, and without the empty columns at its sides."""
    rows = [row for row in table if any(row.cells)]
    if not rows:
        return []
    used_columns = {col for row in rows for col, cell in enumerate(row.cells) if cell}
    left, right = min(used_columns), max(used_columns)
    return [Row(row.line, row.cells[left : right + 1]) for row in rows]


def inside_labels(table: Sequence[Row]) -> list[Row] | None:
    """The cells inside a table's labels. None unless it has labels both above and on the left.

    The lines ``,A,B`` and ``1,*,.`` give the one row ``*,.``.
    """
    table = without_margins(table)
    if len(table) < 2:
        return None
    top, *rows = table
    # Where spaces separate the cells, the empty corner leaves no field.
    has_corner_field = top.cells[0] == ""
    column_labels = top.cells[1:] if has_corner_field else top.cells
    row_labels = [row.cells[0] for row in rows]
    inner = without_first_column(rows)
    if len(column_labels) != len(inner[0].cells):
        return None
    if are_labels(column_labels) and are_labels(row_labels):
        return inner
    # An empty corner suggests labels, so a side that does not count up may have a typo.
    if has_corner_field:
        _refuse_mistyped_label(top, rows)
    return None


def _refuse_mistyped_label(top: Row, rows: Sequence[Row]) -> None:
    """Refuse a table with an empty corner if one side is surely labels, and the other is not."""
    column_labels = top.cells[1:]
    row_labels = [row.cells[0] for row in rows]
    advice = "the labels must count up from 0, from 1 or from A"
    if _are_surely_labels(column_labels):
        wrong = _first_wrong_label(row_labels)
        if wrong is not None:
            label = quote(row_labels[wrong])
            raise Fault(rows[wrong].line, f"this row's label is {label}; {advice}")
    if _are_surely_labels(row_labels):
        wrong = _first_wrong_label(column_labels)
        if wrong is not None:
            label = quote(column_labels[wrong])
            raise Fault(top.line, f"a column's label is {label}; {advice}")


def _are_surely_labels(fields: Sequence[str]) -> bool:
    """Whether fields count up, and are too many to do so by chance."""
    return len(fields) >= FEWEST_SURE_LABELS and are_labels(fields)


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
    """The message for a row that is not as wide as the first. Rows from JSON have no line."""
    this = "this row" if row.line else "a row"
    other = f"line {first.line}" if first.line else "the first"
    cells = count(len(row.cells), "cell")
    return f"{this} has {cells}, but {other} has {len(first.cells)}; make them equal"
