"""A layout that is saved in any documented way reads back as itself, or is truly ambiguous.

A file is truly ambiguous if another layout, saved in another documented way, gives the same text.
The savers here share no code with the readers.
"""

import csv
import io
import json
import random
from itertools import product
from string import ascii_uppercase
from typing import NamedTuple

import pytest

from minesweeper import MinesweeperError
from minesweeper.formats.layouts import parse_layouts
from tests.support import around, cells_of

# Labels take two digits past 9 or 10 cells, and two letters past 26.
SIDES = [1, 2, 3, 4, 5, 10, 11, 28]
SEPARATORS = ["", " ", "\t", ",", ";"]
SHEET_SEPARATORS = ["\t", ",", ";"]

# How a mine and a safe cell are written.
COUNT, COUNT_OR_EMPTY = "count", "count or empty"
SYMBOLS = [
    ("*", "."),
    ("M", "-"),
    ("x", ""),
    ("X", "0"),
    ("*", COUNT),
    ("*", COUNT_OR_EMPTY),
    ("1", "0"),
    ("1", ""),
]
LABELS = {
    "from 0": [str(number) for number in range(40)],
    "from 1": [str(number) for number in range(1, 41)],
    "letters": [*ascii_uppercase, *(f"A{letter}" for letter in ascii_uppercase)],
}
# The lines that each form puts above the rows, and below them.
FORMS = {
    "bare": ([], []),
    "numbered": ([["Field #1:"]], []),
    "contest": ([["{rows}", "{cols}"]], []),
    "contest, ended": ([["{rows}", "{cols}"]], [["0", "0"]]),
    "turned": ([["{cols}", "{rows}"]], []),
    "with a total": ([["{rows}", "{cols}", "{mines}"]], []),
    "world": ([["{rows}", "{cols}"], ["{across}", "{up}"]], []),
}
HEADERLESS = ["bare", "numbered"]


class Frame(NamedTuple):
    """All of the way that a board is saved, except for the symbols of its cells."""

    form: str
    column_labels: str | None
    row_labels: str | None
    separator: str
    # A spreadsheet makes every line as wide as the widest.
    padded: bool

    @property
    def is_sheet(self):
        return self.separator in SHEET_SEPARATORS

    @property
    def is_documented(self):
        if self.padded and not self.is_sheet:
            return False
        if self.row_labels == "letters" and not self.separator:
            return False
        labelled_sides = [side for side in (self.column_labels, self.row_labels) if side]
        if self.form == "world":
            return not labelled_sides
        return self.form in HEADERLESS or len(labelled_sides) != 1

    def allows(self, mine, safe):
        if self.form == "world":
            return (mine, safe) == ("1", "0")
        return self.is_sheet or safe not in ("", COUNT_OR_EMPTY)

    def can_label(self, rows, cols):
        """With no separator, each label must be one character, and lone labels at least three."""
        if self.separator:
            return True
        sides = [(self.column_labels, cols), (self.row_labels, rows)]
        labels = [LABELS[kind][:length] for kind, length in sides if kind]
        if len(labels) == 1 and len(labels[0]) < 3:
            return False
        return all(len(side[-1]) == 1 for side in labels)


KINDS_OF_LABEL = [None, *LABELS]
ALL_FRAMES = product(FORMS, KINDS_OF_LABEL, KINDS_OF_LABEL, SEPARATORS, [False, True])
FRAMES = [frame for frame in map(Frame._make, ALL_FRAMES) if frame.is_documented]


def mines_around(lines, cell):
    return sum(lines[row][col] == "*" for row, col in around(lines, cell))


def write_cells(lines, mine, safe):
    def write(row, col):
        if lines[row][col] == "*":
            return mine
        if safe not in (COUNT, COUNT_OR_EMPTY):
            return safe
        mines = mines_around(lines, (row, col))
        return "" if safe == COUNT_OR_EMPTY and mines == 0 else str(mines)

    return [[write(row, col) for col in range(len(lines[0]))] for row in range(len(lines))]


def with_labels(cells, frame):
    table = list(cells)
    if frame.row_labels:
        table = [[LABELS[frame.row_labels][place], *row] for place, row in enumerate(cells)]
    if frame.column_labels:
        corner = [""] if frame.row_labels else []
        table.insert(0, corner + LABELS[frame.column_labels][: len(cells[0])])
    return table


def save(cells, mines, frame, start=("1", "1"), sheet_width=0):
    facts = {"rows": len(cells), "cols": len(cells[0]), "mines": mines}
    facts["across"], facts["up"] = start
    above, below = FORMS[frame.form]
    above = [[field.format(**facts) for field in fields] for fields in above]
    table = with_labels(cells, frame)
    if not frame.is_sheet:
        rows = [[frame.separator.join(cell or " " for cell in row)] for row in table]
        return "".join(" ".join(fields) + "\n" for fields in above + rows + below)
    table = above + table + below
    if frame.padded:
        width = max(sheet_width, *(len(row) for row in table))
        table = [row + [""] * (width - len(row)) for row in table]
    text = io.StringIO()
    csv.writer(text, delimiter=frame.separator, lineterminator="\n").writerows(table)
    return text.getvalue()


def layout_meant_by(cells):
    """The layout that cells stand for. None if one is strange or miscounts, or none is safe."""
    written = {cell for row in cells for cell in row}
    mine_symbols = {"1"} if written <= {"0", "1", ""} else {"*", "M", "X", "x"}
    lines = tuple("".join("*" if cell in mine_symbols else "." for cell in row) for row in cells)
    safe_cells = cells_of(lines, ".")
    for row, col in safe_cells:
        if cells[row][col] not in (".", "-", "", "0", str(mines_around(lines, (row, col)))):
            return None
    return lines if safe_cells else None


def blocks_in(table, frame):
    """Each block of a table that starts where the frame would put its first cell."""
    above, _ = FORMS[frame.form]
    top = len(above) + (1 if frame.column_labels else 0)
    left = 1 if frame.row_labels else 0
    for bottom in range(top + 1, len(table) + 1):
        rows = table[top:bottom]
        for right in range(left + 1, min(len(row) for row in rows) + 1):
            yield [row[left:right] for row in rows]


def is_same_file(text, saved, frame):
    """Whether a text is a saved board, followed by nothing that the board's form would read."""
    if not text.startswith(saved):
        return False
    rest = text.removeprefix(saved)
    if frame.form in HEADERLESS:
        return rest in ("", '""\n')
    return frame.form.endswith("ended") or not rest.strip(frame.separator + '"\n')


def layouts_saved_as(text, separator, forms=FORMS):
    """Every layout that some documented way of saving turns into this text."""
    if separator in SHEET_SEPARATORS:
        table = list(csv.reader(text.splitlines(), delimiter=separator))
    else:
        table = [line.split() if " " in line else list(line) for line in text.splitlines()]
    start = table[1][:2] if len(table) > 1 and len(table[1]) > 1 else ("1", "1")
    found = set()
    for frame in FRAMES:
        if frame.separator != separator or frame.form not in forms:
            continue
        # Only a header tells padding from cells.
        sheet_width = 0 if frame.form in HEADERLESS else len(table[0])
        for cells in blocks_in(table, frame):
            lines = layout_meant_by(cells)
            if lines is None:
                continue
            saved = save(cells, count_mines(lines), frame, start, sheet_width)
            if is_same_file(text, saved, frame):
                found.add(lines)
    # Empty fields above a header are skipped, and a single heading there is only a title.
    first_line, rest = text.split("\n", maxsplit=1)
    if rest and first_line.strip(separator) in ("", "Field #1:"):
        found |= layouts_saved_as(
            rest, separator, [form for form in forms if form not in HEADERLESS]
        )
    return found


def count_mines(lines):
    return "".join(lines).count("*")


def random_layout(chance, rows, cols):
    density = chance.choice([0, 0.05, 0.2, 0.5, 0.8])
    cells = ["*" if chance.random() < density else "." for _ in range(rows * cols)]
    cells[chance.randrange(len(cells))] = "."
    return tuple("".join(cells[row * cols : (row + 1) * cols]) for row in range(rows))


def check_round_trip(lines, mine, safe, frame):
    text = save(write_cells(lines, mine, safe), count_mines(lines), frame)
    try:
        found = parse_layouts(text.encode(), "b")[0]
    except MinesweeperError as error:
        assert layouts_saved_as(text, frame.separator) - {lines}, f"{text!r} is refused: {error}"
        assert "could be" in str(error)
        return
    if found.layout != lines:
        # Only the manual's own rules may prefer another reading.
        has_one_side = bool(frame.column_labels) != bool(frame.row_labels)
        assert has_one_side or frame.form == "turned", text
        assert found.layout in layouts_saved_as(text, frame.separator), text


@pytest.mark.parametrize("rows", SIDES)
def test_a_saved_table_reads_back_or_the_reader_names_a_real_ambiguity(rows):
    chance = random.Random(rows)
    for cols in SIDES:
        for frame in chance.sample(FRAMES, 30):
            mine, safe = chance.choice([pair for pair in SYMBOLS if frame.allows(*pair)])
            if frame.can_label(rows, cols):
                check_round_trip(random_layout(chance, rows, cols), mine, safe, frame)


def test_the_search_for_other_readings_finds_the_real_ones_and_no_more():
    assert layouts_saved_as("0,1\n0,1\n", ",") == {(".*", ".*"), (".*",)}
    assert layouts_saved_as(",0,1\n0,,x\n1,,\n", ",") == {(".*", "..")}


def test_labelled_medium_boards_with_empty_safe_cells_all_read_back_in_silence():
    chance = random.Random(1)
    frame = Frame("bare", "from 0", "from 0", ",", padded=True)
    for _ in range(50):
        lines = random_layout(chance, 16, 16)
        text = save(write_cells(lines, "x", ""), count_mines(lines), frame)
        found = parse_layouts(text.encode(), "b")[0]
        assert found.layout == lines


def as_exercism(lines):
    return "".join(line.replace(".", " ") + "\n" for line in lines).encode()


def as_exercism_under_a_header(lines):
    return f"{len(lines)} {len(lines[0])}\n".encode() + as_exercism(lines)


def as_cols_and_rows(lines):
    return "\n".join([f"{len(lines[0])} {len(lines)}", *lines]).encode()


def as_json_strings(lines):
    return json.dumps(lines).encode()


def as_json_cells(lines):
    return json.dumps([["M" if cell == "*" else "E" for cell in line] for line in lines]).encode()


def as_rawvf(lines):
    keys = [f"Width: {len(lines[0])}", f"Height: {len(lines)}", "Board:"]
    return "\n".join([*keys, *lines, "Events:"]).replace(".", "0").encode()


def as_mbf(lines):
    mines = cells_of(lines, "*")
    places = [number for row, col in mines for number in (col, row)]
    return bytes([len(lines[0]), len(lines), *len(mines).to_bytes(2, "big"), *places])


@pytest.mark.parametrize(
    "saver",
    [
        as_exercism,
        as_exercism_under_a_header,
        as_cols_and_rows,
        as_json_strings,
        as_json_cells,
        as_rawvf,
        as_mbf,
    ],
)
def test_the_forms_without_labels_or_separators_always_read_back(saver):
    chance = random.Random(1)
    name = "b.mbf" if saver is as_mbf else "b"
    for rows, cols in product(SIDES, SIDES):
        lines = random_layout(chance, rows, cols)
        assert parse_layouts(saver(lines), name)[0].layout == lines
