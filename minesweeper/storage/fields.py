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
from minesweeper.engine.rows import Flaw, find_bad_row
from minesweeper.text import quote
from minesweeper.words import count

# Far more characters than the widest row needs. A longer line is never split.
MAX_ROW = 64 * 2**10
# The lines that one board may take up: its rows, and room for labels and filler around them.
MAX_BOARD_LINES = 3 * MAX_SIDE
SIZE_LIMIT = f"a board has 1 to {MAX_SIDE} rows, and 1 to {MAX_SIDE} columns"

QUOTES = "\"'"
# Excel may name its separator on the first line, as in "sep=;".
SEPARATOR_LINE = re.compile("sep=.$")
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


def numbered_lines(text: str, start: int = 0, number: int = 1) -> Iterator[tuple[int, str, int]]:
    """For each line that is not empty: its number, its text and the place where it ends.

    Reading begins at the place ``start``, which is on line ``number``.
    """
    end = start
    # A search passes over millions of empty lines much faster than a loop could.
    for line in _LINE.finditer(text, start):
        number += text.count("\n", end, line.start())
        end = line.end()
        yield number, line[0], end


def first_gap(line_numbers: Sequence[int]) -> int | None:
    """The first number that is missing from a run of line numbers."""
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
    """What parts a line's cells: a comma, a semicolon, a tab, a space, or "" for nothing."""
    for separator in ",;\t":
        if separator in line:
            return separator
    has_several_words = len(line.split(maxsplit=1)) > 1
    return " " if has_several_words else ""


def split_fields(line: str, separator: str) -> list[str]:
    """A line's fields, without quotes or spaces. With no separator, each character is a field."""
    if not separator:
        written = line.strip()
        if not written:
            return []
        characters = written.strip(QUOTES)
        # A spreadsheet writes a row of one empty field as a pair of quotes.
        return list(characters) if characters else [""]
    # Before Python 3.11, csv refuses a NUL.
    line = line.replace("\0", "\ufffd")
    fields = line.split() if separator == " " else next(csv.reader([line], delimiter=separator))
    return [field.strip().strip(QUOTES).strip() for field in fields]


def split_cells(line: str) -> list[str]:
    """The cells of a row. An empty field gives an empty string."""
    return _fields_as_cells(split_fields(line, separator_of(line)))


def _fields_as_cells(fields: list[str]) -> list[str]:
    return list(fields[0]) if _is_row_in_one_field(fields) else fields


def _is_row_in_one_field(fields: Sequence[str]) -> bool:
    """Whether a whole row is in a spreadsheet's first column, or stands before a stray tab."""
    return bool(fields) and len(fields[0]) > 1 and not any(fields[1:])


def has_cells_side_by_side(line: str) -> bool:
    """Whether a line has several cells with nothing between them."""
    return _is_row_in_one_field(split_fields(line, separator_of(line) or ","))


def split_table(lines: Iterable[tuple[int, str]]) -> list[Row]:
    """The cells of each of a board's numbered lines, with any labels still on."""
    table = [Row(number, split_fields(line, separator_of(line))) for number, line in lines]
    first_column = [row.cells[0] for row in table if row.cells and row.cells[0]]
    # In a labelled table, "10,," is the label of a row of empty fields, and not the cells 1 and 0.
    if all(len(field) == 1 for field in first_column) or are_labels(first_column):
        return table
    return [Row(row.line, _fields_as_cells(row.cells)) for row in table]


def are_labels(fields: Sequence[str]) -> bool:
    """Whether fields count up as labels do: from 0, from 1, or from A."""
    return len(fields) > 0 and _first_wrong_label(fields) is None


def _first_wrong_label(fields: Sequence[str]) -> int | None:
    """The place of the first field that does not count on from those before it."""
    for place, field in enumerate(fields):
        if field.upper() != _label_at(place, first=fields[0]):
            return place
    return None


def _label_at(place: int, first: str) -> str:
    """The label that belongs at a place, counted from 0, among labels that start with ``first``."""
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
    written = [row for row in table if any(row.cells)]
    used = {col for row in written for col, cell in enumerate(row.cells) if cell}
    if not used:
        return []
    left, right = min(used), max(used)
    return [Row(row.line, row.cells[left : right + 1]) for row in written]


def inside_labels(table: Sequence[Row]) -> list[Row] | None:
    """The cells of a table that has labels above them and before them. None for any other table."""
    table = without_margins(table)
    if len(table) < 2:
        return None
    top, *rows = table
    # Where spaces part the cells, the empty corner leaves no field.
    column_labels = top.cells if top.cells[0] else top.cells[1:]
    row_labels = [row.cells[0] for row in rows]
    if len(rows[0].cells) != len(column_labels) + 1:
        return None
    if are_labels(column_labels) and are_labels(row_labels):
        return without_first_column(rows)
    if top.cells[0] == "":
        _refuse_mistyped_label(top, rows)
    return None


def _refuse_mistyped_label(top: Row, rows: Sequence[Row]) -> None:
    """Refuse a table with an empty corner if one side is surely labels, and the other is not."""
    column_labels = top.cells[1:]
    row_labels = [row.cells[0] for row in rows]
    advice = "the labels must count up from 0, from 1 or from A"
    if len(column_labels) >= FEWEST_SURE_LABELS and are_labels(column_labels):
        wrong = _first_wrong_label(row_labels)
        if wrong is not None:
            raise Fault(
                rows[wrong].line, f"this row's label is {quote(row_labels[wrong])}; {advice}"
            )
    if len(row_labels) >= FEWEST_SURE_LABELS and are_labels(row_labels):
        wrong = _first_wrong_label(column_labels)
        if wrong is not None:
            raise Fault(top.line, f"a column's label is {quote(column_labels[wrong])}; {advice}")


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
