"""A student's file or notebook before any of it runs: its code, and what of that is not Python."""

import ast
import json
import re
import textwrap
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from contextlib import suppress
from importlib.util import decode_source
from itertools import islice
from typing import NamedTuple

from minesweeper.classroom.calls import TASKS
from minesweeper.classroom.faults import Fault, Kind
from minesweeper.classroom.students.pieces import BrokenPiece, broken_pieces, without_ipython
from minesweeper.classroom.students.syntax_trees import imported_packages, literal, parse
from minesweeper.text import decode, show_name

LARGEST = 2**20
# A notebook also holds its outputs, which may be pictures.
LARGEST_NOTEBOOK = 64 * 2**20
# Python's tree of a text takes a thousand bytes for each word, and it is built in our own process.
MOST_WORDS = 50_000
_WORD_OR_SIGN = re.compile(r"(?m)^[ \t]*#.*|(\w+|\S)")
_TASK_DEFINITION = re.compile(rf"^def +({'|'.join(TASKS)})\b", re.MULTILINE)
_CELL_MAGIC = re.compile(r"\s*%%(?P<magic>\w+) *(?P<argument>.*)")
_MAGICS_THAT_RUN_THEIR_CELL = ("time", "timeit", "capture", "prun")
# An export puts a cell that starts with a magic, such as "%%time", into a string on such a line.
_WRAPPED_CELL = "get_ipython().run_cell_magic"
_LONGEST_WRAPPED_CELL = 100_000


class CodeCell(NamedTuple):
    lines: list[str]
    # The number that the student's editor gives to the first line.
    first_line: int = 1
    # Such as "code cell 2", if a line's number alone would not find it.
    name: str = ""
    # For a cell that starts with %%writefile, the file that it is saved as instead of being run.
    saved_as: str = ""

    def place(self, index: int) -> str:
        """Where a student finds the line at an index: "line 3", or "line 3 of code cell 2"."""
        line = f"line {self.first_line + index}"
        return f"{line} of {self.name}" if self.name else line

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    @property
    def defines_a_task(self) -> bool:
        """The text is searched, not parsed: a file with a syntax error is still the exercise."""
        return _TASK_DEFINITION.search(self.text) is not None


def defines_a_task(data: bytes) -> bool:
    """Whether a file defines any of the seven functions, or is a notebook too damaged to tell."""
    cells = _cells(data)
    if isinstance(cells, Fault):
        return '"cell_type"' in decode(data)
    return any(cell.defines_a_task for cell in cells)


def read_cells(data: bytes) -> list[CodeCell] | Fault:
    """The cells of a Python file or a notebook, or why it cannot be run at all."""
    cells = _cells(data)
    if isinstance(cells, Fault):
        return cells
    if len(data) > LARGEST and not _is_notebook(data):
        return Fault("is over 1 MiB, too large to be the exercise; check the name")
    code = "\n".join(cell.text for cell in cells)
    words = (found for found in _WORD_OR_SIGN.finditer(code) if found[1])
    if any(islice(words, MOST_WORDS, None)):
        return Fault(f"has over {MOST_WORDS:,} words and signs; take out all but the exercise")
    return cells


def _cells(data: bytes) -> list[CodeCell] | Fault:
    if not _is_notebook(data):
        return _script_cells(data)
    if len(data) > LARGEST_NOTEBOOK:
        return Fault("is a notebook of over 64 MiB; clear its outputs, and hand it in again")
    try:
        cells = json.loads(decode(data))["cells"]
        sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError, RecursionError, MemoryError):
        return Fault("is a damaged notebook; save it again, and hand that in")
    if sum(map(len, sources)) > LARGEST:
        return Fault("is over 1 MiB without its outputs, too large to be the exercise")
    return [_cell_of(source, f"code cell {number}") for number, source in enumerate(sources, 1)]


def _is_notebook(data: bytes) -> bool:
    """Whether a file looks like a Jupyter notebook, which is a JSON object with "cells" in it."""
    text = decode(data)
    return text.lstrip().startswith("{") and '"cells"' in text


def _cell_of(source: str, name: str, first_line: int = 1) -> CodeCell:
    """A notebook's cell, with its code as it would be in a Python file."""
    # The trip through bytes gives LF line endings, and replaces what is not valid text.
    text = decode(source.encode(errors="replace"))
    saved_as = ""
    if heading := _CELL_MAGIC.match(text):
        # The heading's lines are left blank, so that the rest keep their numbers.
        text = "\n" * heading[0].count("\n") + text[heading.end() :]
        if heading["magic"] in ("writefile", "file"):
            # The last word is a path, and only its file's name matters.
            saved_as = re.split(r"[\s/\\]", heading["argument"].strip())[-1]
        elif heading["magic"] not in _MAGICS_THAT_RUN_THEIR_CELL:
            text = ""
    # A notebook runs a cell that is indented as a whole, but Python does not.
    return CodeCell(_lines_of(textwrap.dedent(text)), first_line, name, saved_as)


def _script_cells(data: bytes) -> list[CodeCell]:
    """A Python file as one cell, unless it is an export that has wrapped some cells in strings."""
    cells = [CodeCell([])]
    for number, line in enumerate(_lines_of(_script_text(data)), 1):
        source = _unwrapped(line)
        if source is None:
            cells[-1].lines.append(line)
        else:
            # The cell's heading is not in the string, so it is line 0.
            cells.append(_cell_of(source, f"the cell on line {number}", first_line=0))
            cells.append(CodeCell([], first_line=number + 1))
    return cells


def _script_text(data: bytes) -> str:
    """A file's text, in the encoding that Python would use: it heeds ``# coding: latin-1``."""
    try:
        as_utf8 = decode_source(data).encode()
    except (SyntaxError, ValueError, LookupError):
        # Python would refuse the file, as it does UTF-16, so read it like any other text file.
        return decode(data)
    # Decoding once more tidies the line endings.
    return decode(as_utf8)


def _lines_of(text: str) -> list[str]:
    # Python refuses a NUL without saying where it is, so it becomes a character that Python finds.
    return text.replace("\0", "\ufffd").split("\n")


def _unwrapped(line: str) -> str | None:
    """The cell that was exported as ``get_ipython().run_cell_magic('time', '', 'CODE')``."""
    if line.startswith(_WRAPPED_CELL) and len(line) <= _LONGEST_WRAPPED_CELL:
        with suppress(SyntaxError, ValueError, TypeError):
            magic, argument, code = literal(line.removeprefix(_WRAPPED_CELL))
            return f"%%{magic} {argument}\n{code}"
    return None


IMPORTS_GAME = Fault(
    "imports minesweeper, itself or by another file, so it gets no marks; "
    "write the functions yourself"
)
TOO_COMPLEX = Fault("is too long or too deeply nested to be run; make it simpler")
# Python's words for an error may name a line: "expected an indented block after ... on line 5".
_LINE_IN_MESSAGE = re.compile(r"\bline ([0-9]+)")
_WHERE_PYTHON_GAVE_UP = re.compile(r" \(detected at line [0-9]+\)")


class Program(NamedTuple):
    # The cells one after another, with blank lines in place of the unreadable pieces.
    text: str = ""
    tree: ast.Module = ast.Module([], [])
    # Each cell, after the number of lines that come before it.
    cells: Sequence[tuple[int, CodeCell]] = ()
    unreadable: Sequence[Fault] = ()
    # The files that a notebook writes with %%writefile, by name.
    modules: Mapping[str, bytes] = {}
    # Why the file cannot be run at all.
    fault: Fault | None = None

    def place(self, line: int) -> str:
        """A line of the text as a student knows it: "line 3", or "line 3 of code cell 2"."""
        index = bisect_left(self.cells, line, key=lambda entry: entry[0]) - 1
        lines_before, cell = self.cells[max(index, 0)]
        return cell.place(line - lines_before - 1)


def read_program(data: bytes) -> Program:
    """Parse a Python file or a notebook. If it cannot be run, the result's ``fault`` says why."""
    cells = read_cells(data)
    if isinstance(cells, Fault):
        return Program(fault=cells)
    to_run = [cell for cell in cells if not cell.saved_as]
    if not any(cell.defines_a_task for cell in to_run):
        # The notebook only saves the exercise to a file, so that file is the work.
        to_run = cells
    modules = {cell.saved_as: cell.text.encode() for cell in cells if cell.saved_as}
    program = _join(to_run)._replace(modules=modules)
    if program.unreadable and not program.tree.body:
        return program._replace(fault=program.unreadable[0])
    if "minesweeper" in imported_packages(program.tree):
        return program._replace(fault=IMPORTS_GAME)
    return program


def _join(cells: Sequence[CodeCell]) -> Program:
    """Make one program of the readable pieces of all the cells."""
    lines: list[str] = []
    placed = []
    unreadable = []
    for cell in cells:
        lines_before = len(lines)
        placed.append((lines_before, cell))
        own_lines = without_ipython(cell.lines)
        for piece in broken_pieces(own_lines):
            unreadable.append(_skip(piece, cell, lines_before))
            for index in piece.lines:
                # A comment stays, since it may be about the next function.
                if not own_lines[index].startswith("#"):
                    own_lines[index] = ""
        lines += own_lines
    text = "\n".join(lines)
    try:
        return Program(text, parse(text + "\n"), placed, unreadable)
    except SyntaxError:
        return Program(fault=TOO_COMPLEX)


def _skip(piece: BrokenPiece, cell: CodeCell, lines_before: int) -> Fault:
    """Say why a piece cannot be read. ``lines_before`` counts the lines of the earlier cells."""
    own_lines = cell.lines[piece.lines.start : piece.lines.stop]

    def place(own_number: int) -> str:
        return cell.place(piece.lines.start + own_number - 1)

    # An error may have no line number, or one past the end.
    at_fault = min(piece.error.lineno or 1, len(own_lines))
    message = _WHERE_PYTHON_GAVE_UP.sub("", piece.error.msg)
    message = _LINE_IN_MESSAGE.sub(lambda found: place(int(found[1])), message)
    words = f"has a syntax error on {place(at_fault)}: {show_name(message)}"
    first_line = lines_before + piece.lines.start + 1
    return Fault(words, Kind.SYNTAX_ERROR, first_line, "\n".join(own_lines))
