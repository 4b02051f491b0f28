"""The code in a student's file or notebook, as text. A plain Python file is one cell."""

import json
import re
import textwrap
from contextlib import suppress
from importlib.util import decode_source
from itertools import islice
from typing import NamedTuple

from minesweeper.classroom.calls import TASKS
from minesweeper.classroom.faults import Fault
from minesweeper.classroom.students.syntax_trees import literal
from minesweeper.text import decode

LARGEST = 2**20
# A notebook also holds its outputs, which may be pictures.
LARGEST_NOTEBOOK = 64 * 2**20
# Python's tree of a text takes a thousand bytes for each word, and it is built in our own process.
MOST_WORDS = 50_000
_WORD_OR_SIGN = re.compile(r"(?m)^[ \t]*#.*|(\w+|\S)")
_TASK_DEFINITION = re.compile(rf"^def +({'|'.join(TASKS)})\b", re.MULTILINE)
_CELL_MAGIC = re.compile(r"\s*%%(?P<magic>\w+) *(?P<argument>.*)")
_MAGICS_THAT_RUN_THEIR_CELL = ("time", "capture", "prun")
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
    return isinstance(cells, Fault) or any(cell.defines_a_task for cell in cells)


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
        if heading["magic"] == "writefile":
            saved_as = heading["argument"].strip()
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
