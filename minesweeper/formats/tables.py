"""What layouts and positions share: lines split into cells, titles, labels and rival readings."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import product
from string import ascii_uppercase
from typing import NamedTuple, TypeVar

from minesweeper.engine.settings import MAX_SIDE
from minesweeper.engine.symbols import MINE, SAFE
from minesweeper.text import quote
from minesweeper.words import count, listing

Board = TypeVar("Board")

SIZE_LIMIT = f"a board has 1 to {MAX_SIDE} rows, and 1 to {MAX_SIDE} columns"
# Room for the largest board, with its header and labels, among a spreadsheet's empty rows.
MOST_BOARD_LINES = 3 * MAX_SIDE
MOST_TITLE_LINES = 20_000
_LONGEST_LINE = 64 * 2**10

# Markdown's fence, which may be followed by the name of a language.
FENCE = "```|~~~"
# A line of that, or Excel's note of its separator.
_WRAPPING = re.compile(rf"sep=.|\s*({FENCE})\w*\s*")
# A digit as pandas and NumPy write it: 1.0, or 1.000e+00.
_DIGIT_AS_FLOAT = re.compile(r"[0-9]\.0+(e\+00)?")
_HEADER_NUMBER = re.compile("[0-9]{1,7}")

_NUMBERS = [str(number) for number in range(MAX_SIDE + 1)]
_LETTERS = ["".join(name) for size in (1, 2, 3) for name in product(ascii_uppercase, repeat=size)]


class Fault(Exception):
    """What is wrong with a file, and on which line."""

    def __init__(self, line: int | None, cause: str) -> None:
        self.line = line
        self.cause = cause


class NoReading(Fault):
    """No way to read a table gives a board."""


class Row(NamedTuple):
    """A line of a file, split at its separators or, if it has none, into characters."""

    line: int
    text: str
    # Cells that are side by side stay one string, which takes far less room than a list.
    fields: Sequence[str]
    is_separated: bool = True
    follows_empty_line: bool = False

    @property
    def numbers(self) -> list[int]:
        """The numbers of a row that could be a header, such as ``9 9`` or ``9,9,10,,``."""
        if not self.is_separated:
            return []
        written = [field for field in self.fields[:4] if field]
        if len(written) not in (2, 3) or any(self.fields[len(written) :]):
            return []
        are_numbers = all(map(_HEADER_NUMBER.fullmatch, written))
        return [int(field) for field in written] if are_numbers else []

    @property
    def is_header(self) -> bool:
        return bool(self.numbers) and 0 not in self.numbers[:2]

    @property
    def cells(self) -> Sequence[str]:
        """Its fields, unless a spreadsheet holds the whole row in the first, as in ``1##,,``."""
        if self.fields and len(self.fields[0]) > 1 and not any(self.fields[1:]):
            return self.fields[0]
        return self.fields

    def cut(self, start: int, stop: int | None = None) -> "Row":
        """The row from one field on. It ends at ``stop`` if only empty fields follow."""
        if stop is not None and any(self.fields[stop:]):
            stop = None
        if start == 0 and (stop is None or stop >= len(self.fields)):
            return self
        return self._replace(fields=self.fields[start:stop])


def lines_of(text: str) -> Iterator[tuple[int, str]]:
    """Each line that is not empty, with its number. It goes only as far as it is asked to."""
    # A web page or a mail turns spaces into no-break spaces. Python's csv refuses a NUL.
    text = text.replace("\xa0", " ").replace("\0", "\ufffd")
    number = 1
    counted_to = 0
    for found in re.finditer(".+", text):
        start, end = found.span()
        number += text.count("\n", counted_to, start)
        counted_to = end
        if end - start > _LONGEST_LINE:
            raise Fault(number, f"the line is too long: {SIZE_LIMIT}")
        yield number, found[0]


def rows_of(text: str) -> Iterator[Row]:
    """A row for each line of a table that is not empty."""
    previous = 0
    for number, line in lines_of(text):
        follows_empty_line = number > previous + 1
        # Most lines of a long file are only these. Sparing them the rest saves an eighth.
        if not line.strip(MINE + SAFE):
            yield Row(number, line, line, False, follows_empty_line)
        elif not _WRAPPING.fullmatch(line):
            yield Row(number, line, *_split(line), follows_empty_line)
        previous = number


def _split(line: str) -> tuple[Sequence[str], bool]:
    """A line's fields, and whether anything separates them."""
    separators = [separator for separator in ",;\t" if separator in line]
    fields = next(csv.reader([line], delimiter=separators[0])) if separators else line.split()
    fields = [field.strip(" \t\"'") for field in fields]
    if len(fields) == 1:
        return fields[0] or [""], False
    if ".0" in line and any(fields[1:]):
        fields = [field[0] if _DIGIT_AS_FLOAT.fullmatch(field) else field for field in fields]
    return fields, True


# Titles and labels


def is_title(row: Row, symbols: str) -> bool:
    """Whether a line is words or an underline, and not cells of these symbols or their labels."""
    written = [field for field in row.fields if field]
    text = "".join(written)
    if not text or are_labels(written):
        return False
    cells = sum(char in symbols or char.isdigit() for char in text)
    has_letter = any(char.isalpha() for char in text)
    return cells == 0 or _has_a_word(row, symbols) or (has_letter and cells < len(text) / 2)


def _has_a_word(row: Row, symbols: str) -> bool:
    """Whether a line has four letters together that are no cells, nor a slip such as xxox."""
    words = [set(word) for word in re.findall(r"[^\W\d]{4,}", row.text)]
    return any(len(letters) > 2 and not letters <= set(symbols) for letters in words)


def check_titles(titles: Iterable[Row], widths: set[int], symbols: str, cure: str) -> None:
    """Refuse a title that may be a row with a slip in it, since it is as wide as a board."""
    for title in titles:
        strange = [field for field in title.fields if field not in {*symbols, ""}]
        # Beside cells in a spreadsheet, even a word may be a slip.
        has_cells = re.search("[,;\t]", title.text) and sum(map(bool, title.fields)) > len(strange)
        is_prose = sum(len(field) > 1 for field in strange) > 1 or _has_a_word(title, symbols)
        if len(title.fields) in widths and (has_cells or not is_prose):
            cause = f"{quote(strange[0])} is not a cell, but its line is as wide as a row"
            raise Fault(title.line, f"{cause}; if that is a title, {cure}")


def are_labels(fields: Sequence[str]) -> bool:
    """Whether fields count up from 0, from 1 or from A."""
    labels = [field.upper() for field in fields]
    size = len(labels)
    return size > 0 and labels in (_NUMBERS[:size], _NUMBERS[1 : size + 1], _LETTERS[:size])


def without_margins(rows: Sequence[Row]) -> list[Row]:
    """A table without its empty rows, and without the empty columns at its sides."""
    written = [row for row in rows if any(row.fields)]
    used = {col for row in written for col, field in enumerate(row.fields) if field}
    return [row.cut(min(used), max(used) + 1) for row in written]


def inside_labels(rows: Sequence[Row]) -> list[Row] | None:
    """The cells of a table that has labels on both sides. None if it has not."""
    # Most tables show at once that they have none, and a large one is slow to trim.
    top = next((row for row in rows if any(row.fields)), None)
    across = [field for field in top.fields if field] if top else []
    if not are_labels(across):
        return None
    top, *below = without_margins(rows)
    # Only commas and their like make a field of the empty corner.
    has_corner = top.fields[0] == "" or not re.search("[,;\t]", top.text)
    if not below or not has_corner or not are_labels([row.fields[0] for row in below]):
        return None
    inside = [row.cut(1) for row in below]
    return inside if len(inside[0].cells) == len(across) else None


# Readings


def plain_rows(rows: Sequence[Row]) -> Sequence[Row]:
    """The rows of a table that has no header or labels to hold it together."""
    for row in rows[1:]:
        if row.follows_empty_line:
            cure = "remove it, or write the cells of that row"
            raise Fault(row.line - 1, f"an empty line parts the rows; {cure}")
        if rows[0].numbers and not row.is_separated:
            raise Fault(
                row.line, f"its cells are side by side, unlike those of line {rows[0].line}"
            )
    return rows


def grid_of(rows: Sequence[Row], meanings: Mapping[str, str], advice: str) -> list[str]:
    """Check that rows make a board, and write each with one of the ``meanings`` for each cell."""
    if not 0 < len(rows) <= MAX_SIDE:
        raise Fault(rows[MAX_SIDE].line if rows else None, SIZE_LIMIT)
    grid: list[str] = []
    for row in rows:
        cells = row.cells
        if not 0 < len(cells) <= MAX_SIDE:
            raise Fault(row.line, SIZE_LIMIT)
        try:
            grid.append("".join([meanings[cell] for cell in cells]))
        except KeyError as error:
            strange = quote(error.args[0]) if error.args[0] else "an empty field"
            raise Fault(row.line, f"{strange} is not a cell {advice}") from None
        if len(cells) != len(grid[0]):
            widths = f"{count(len(cells), 'cell')}, but line {rows[0].line} has {len(grid[0])}"
            raise Fault(row.line, f"this row has {widths}; make them equal, or remove a title")
    return grid


def only_reading(line: int, readings: Mapping[str, Callable[[], Board | None]]) -> Board:
    """The one board that some ways to read a table give. A way that does not apply gives None.

    ``line`` is the table's first. A refusal tells how the table could be read, or why it cannot.
    """
    boards: dict[str, Board] = {}
    faults: dict[str, Fault] = {}
    for way, read in readings.items():
        try:
            board = read()
        except Fault as fault:
            faults[way] = fault
            continue
        if board and board not in boards.values():
            boards[way] = board

    if len(boards) == 1:
        return boards.popitem()[1]
    if boards:
        ways = listing(list(boards), joiner="or")
        cure = "write only a header, and below it the cells side by side"
        raise Fault(line, f"this could be read {ways}; {cure}")
    if len(faults) == 1:
        (only_fault,) = faults.values()
        raise NoReading(only_fault.line, only_fault.cause)
    causes = [
        f"Read {way}, line {fault.line or line}: {fault.cause}" for way, fault in faults.items()
    ]
    raise NoReading(None, ". ".join(["fits no form", *causes]))
