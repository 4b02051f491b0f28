"""What every reader of layouts shares: the file, its lines, and the board that is found in it."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from minesweeper.engine.cells import Cell
from minesweeper.engine.levels import MAX_SIDE
from minesweeper.engine.symbols import MINE, MINE_SYMBOLS, SAFE, SAFE_SYMBOLS
from minesweeper.formats.fields import (
    EXCEL_SEP_LINE,
    MAX_BOARD_LINES,
    MAX_ROW,
    QUOTES,
    SIZE_LIMIT,
    Fault,
    Row,
    join_cells,
    numbered_lines,
    separator_of,
    split_cells,
    split_fields,
    split_table,
)
from minesweeper.text import decode, quote

SYMBOL_ADVICE = "--mine-symbol CHAR names another mine"
TITLE_ADVICE = "if the line is a title, put # before it"

# What stands for an empty field, which is a safe cell, in the rows of a FoundBoard.
EMPTY = " "
_SAFE_MEANINGS = {symbol: symbol for symbol in SAFE_SYMBOLS} | {"-": SAFE, "": EMPTY}

# For each board, so that a huge file of other text is refused at once.
_MOST_SKIPPED_LINES = 20_000
# A cell, its quotes and its separator take four characters.
_LONGEST_LIKELY_ROW = 4 * MAX_SIDE

_FILLER = " \t,;" + QUOTES
_COMMENT = re.compile(rf"""[\s"'\ufeff]*#|{EXCEL_SEP_LINE.pattern}""")
_GAP = r"""[\s,;"']"""
_NUMBER = "([0-9]{1,9})"
_START = re.compile(rf"""[\s"']*#\s*start{_GAP}+{_NUMBER}{_GAP}+{_NUMBER}{_GAP}*""", re.IGNORECASE)
_FIRST_ROW_LETTER = re.compile(rf"""{_GAP}*[Aa]["']?[,;\t ]""")
# A line such as "Field #1:" or "Case #1:".
HEADING = re.compile(
    rf"^[{_FILLER}]*(field|case)( *#)? *[0-9]+ *:[{_FILLER}]*$", re.IGNORECASE | re.MULTILINE
)


class Line(NamedTuple):
    """A line of a layout file, and what it looks like."""

    number: int
    text: str
    # The place in the file's text where the line ends.
    end: int
    mine_symbols: str

    @property
    def is_comment(self) -> bool:
        """Whether the line starts with ``#``, or is Excel's ``sep=;``."""
        # Where # is the mine symbol, a line such as "#..#" is a row.
        if "#" in self.mine_symbols and is_made_of(self.text, SAFE_SYMBOLS + "#" + _FILLER):
            return False
        return _COMMENT.match(self.text) is not None

    @property
    def is_heading(self) -> bool:
        return HEADING.match(self.text) is not None

    @property
    def is_filler(self) -> bool:
        """Whether the line is only spaces, separators and quotes, as a row of empty cells is."""
        return is_made_of(self.text, _FILLER)

    @property
    def is_spaces(self) -> bool:
        return is_made_of(self.text, " ")

    @property
    def is_row(self) -> bool:
        """Whether the line looks like a row: over half of what it has written is cell symbols."""
        if self.is_comment:
            return False
        cell_symbols = SAFE_SYMBOLS + self.mine_symbols
        # The first of some lettered rows may be too short to pass that test, as "A,*" is.
        label = _FIRST_ROW_LETTER.match(self.text.rstrip(" "))
        if label and is_made_of(self.text[label.end() :], cell_symbols + _FILLER):
            return True
        written_length = len(self.text) - self._count(_FILLER)
        return self._count(cell_symbols) > written_length / 2

    def could_be_row(self, width: int | None = None) -> bool:
        """Whether a skipped line could be a mistyped row, or a row in symbols that we do not know.

        ``width`` is the number of cells in the board's rows, if that is known.
        """
        is_start_comment = self.start is not None
        if is_start_comment or len(self.text) > _LONGEST_LIKELY_ROW:
            return False
        cells = split_cells(self.text)
        known = set(SAFE_SYMBOLS + MINE_SYMBOLS)
        strange_letters = [cell for cell in cells if cell.isalpha() and cell not in known]
        has_words = any(len(cell) > 1 for cell in cells)
        is_mostly_letters = len(strange_letters) > len(cells) / 2
        if has_words or is_mostly_letters:
            return False
        return len(cells) == width or any(cell in known for cell in cells)

    @property
    def start(self) -> Cell | None:
        """The cell that a comment such as ``# start 3 4`` names."""
        found = _START.fullmatch(self.text)
        return (int(found[1]), int(found[2])) if found else None

    def _count(self, characters: str) -> int:
        """How many of the line's characters are among the given ones."""
        return sum(self.text.count(character) for character in set(characters))


class BoardFile:
    """A layout file, as each reader is handed it."""

    def __init__(self, data: bytes, name: str, mine_symbol: str | None) -> None:
        self.data = data
        self.name = name
        self.mine_symbols = mine_symbol or MINE_SYMBOLS

    @cached_property
    def text(self) -> str:
        return decode(self.data)

    def lines(self, below: Line | None = None) -> Iterator[Line]:
        """The lines that are not empty: all of them, or those below a given one."""
        if below is None:
            lines = numbered_lines(self.text)
        else:
            lines = numbered_lines(self.text, below.end, below.number)
        for number, text, end in lines:
            if len(text) > MAX_ROW:
                raise Fault(number, f"the line is too long: {SIZE_LIMIT}")
            yield Line(number, text, end, self.mine_symbols)

    def written_lines(self, below: Line) -> Iterator[Line]:
        """The lines below a given one, as far as a board could reach, but no filler or comment."""
        for line in islice(self.lines(below), MAX_BOARD_LINES):
            if not line.is_filler and not line.is_comment:
                yield line

    @cached_property
    def opening(self) -> list[Line]:
        """The titles and comments at the top of the file, and then its first row or header."""
        lines: list[Line] = []
        for line in self.lines():
            add_skipped(lines, line)
            if line.is_row:
                break
        return lines


class FoundBoard(NamedTuple):
    """A board as it stands in a file, before its digits are given a meaning."""

    # A mine is MINE. A safe cell is SAFE, a digit or EMPTY.
    rows: Sequence[str]
    line: int | None = None
    start: Cell | None = None
    # The titles and comments around the board.
    skipped: Sequence[Line] = ()
    # Each is the rest of a sentence that starts with the file's name.
    notices: Sequence[str] = ()
    # Whether labels were taken off the rows.
    had_labels: bool = False

    def with_notice(self, notice: str) -> "FoundBoard":
        return self._replace(notices=[*self.notices, notice])

    @property
    def size(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])


def is_made_of(text: str, characters: str) -> bool:
    """Whether a text has nothing in it but these characters."""
    return not text.strip(characters)


def add_skipped(skipped: list[Line], line: Line) -> None:
    """Add a line to those that are not rows. A file with too many is refused."""
    if len(skipped) >= _MOST_SKIPPED_LINES:
        cause = f"no board follows in {_MOST_SKIPPED_LINES:,} lines; check the name"
        raise Fault(skipped[0].number, cause)
    skipped.append(line)


def find_start(lines: Sequence[Line]) -> Cell | None:
    """The cell that the last ``# start`` comment among these lines names."""
    for line in reversed(lines):
        if line.start:
            return line.start
    return None


def spaces_are_cells(lines: Sequence[Line]) -> bool:
    """Whether rows are in Exercism's form: only ``*`` and spaces, with a space for a safe cell."""
    for line in lines:
        # M and X are not mines in this form. A symbol that the user named takes the place of *.
        mine = MINE if MINE in line.mine_symbols else line.mine_symbols
        if not is_made_of(line.text, mine + " "):
            return False
    return True


def split_rows(lines: Sequence[Line]) -> list[Row]:
    """The cells of each of a board's lines."""
    if spaces_are_cells(lines):
        return [Row(line.number, list(line.text.replace(" ", SAFE))) for line in lines]
    return split_table([(line.number, line.text) for line in lines])


def join_rows(rows: Sequence[Row], mine_symbols: str) -> list[str]:
    """Check that rows form a board, and write each as a string, with ``*`` for every mine."""
    meanings = _SAFE_MEANINGS | dict.fromkeys(mine_symbols, MINE)
    mine_in_words = "* M or X" if mine_symbols == MINE_SYMBOLS else quote(mine_symbols)
    advice = f"(a mine is {mine_in_words}; a safe cell is . - or a digit); {SYMBOL_ADVICE}"
    return join_cells(rows, meanings, advice)


def check_titles(titles: Sequence[Line], rows: Sequence[Line], width: int) -> None:
    """Refuse a title that is as wide as the rows, since it may be a row that is badly mistyped."""
    separator = "" if spaces_are_cells(rows) else separator_of(rows[0].text)
    for line in titles:
        if line.is_comment or line.is_filler or line.is_heading:
            continue
        if len(split_fields(line.text, separator)) == width:
            cause = f"{quote(line.text)} is as wide as a row, but is not made of cells"
            raise Fault(line.number, f"{cause}; {SYMBOL_ADVICE}, or {TITLE_ADVICE}")
