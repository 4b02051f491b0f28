"""The code in a student's file or notebook, as text. A plain Python file is one cell."""

import ast
import json
import re
import textwrap
from importlib.util import decode_source
from typing import NamedTuple

from minesweeper.classroom.students.calls import TASKS
from minesweeper.classroom.students.syntax_trees import parse
from minesweeper.text import decode

LARGEST = 2**20
# A notebook also holds its outputs, which may be pictures.
LARGEST_NOTEBOOK = 64 * 2**20
_TOO_LARGE = "is over 1 MiB, too large to be the exercise; check the name"
_TASK_DEFINITION = re.compile(rf"^def +({'|'.join(TASKS)})\b", re.MULTILINE)
# An export puts a cell that starts with a magic, such as "%%time", into a string on such a line.
_WRAPPED_CELL = "get_ipython().run_cell_magic("


class CodeCell(NamedTuple):
    lines: list[str]
    # The number that the student's editor gives to the first line.
    first_line: int = 1
    # Such as "code cell 2", if a line's number alone would not find it.
    name: str = ""

    def place(self, index: int) -> str:
        """Where a student finds the line at an index: "line 3", or "line 3 of code cell 2"."""
        line = f"line {self.first_line + index}"
        return f"{line} of {self.name}" if self.name else line


class Unusable(Exception):
    """A file cannot be run at all. The argument says why, in words to follow its name."""


def defines_a_task(data: bytes) -> bool:
    """Whether a file defines any of the seven functions.

    The text is searched, not parsed: a file with a syntax error is still the exercise.
    """
    try:
        cells = _notebook_cells(data) if is_notebook(data) else _script_cells(data)
    except Unusable:
        return False
    return any(_TASK_DEFINITION.search("\n".join(cell.lines)) for cell in cells)


def read_cells(data: bytes) -> list[CodeCell]:
    """The cells of a Python file or a notebook. Raises ``Unusable``."""
    if not is_notebook(data):
        if len(data) > LARGEST:
            raise Unusable(_TOO_LARGE)
        return _script_cells(data)
    cells = _notebook_cells(data)
    if sum(len(line) + 1 for cell in cells for line in cell.lines) > LARGEST:
        raise Unusable(_TOO_LARGE)
    return cells


def is_notebook(data: bytes) -> bool:
    """Whether a file looks like a Jupyter notebook, which is a JSON object with "cells" in it."""
    return b'"cells"' in data and decode(data).lstrip().startswith("{")


def _notebook_cells(data: bytes) -> list[CodeCell]:
    if len(data) > LARGEST_NOTEBOOK:
        raise Unusable("is a notebook of over 64 MiB; clear its outputs, and hand it in again")
    try:
        cells = json.loads(decode(data))["cells"]
        sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise Unusable("is a damaged notebook; save it again, and hand that in") from None
    return [_cell_of(source, f"code cell {number}") for number, source in enumerate(sources, 1)]


def _cell_of(source: str, name: str) -> CodeCell:
    """A notebook's cell, with its code as it would be in a Python file."""
    # The trip through bytes gives LF line endings, and replaces what is not valid text.
    text = decode(source.encode(errors="replace"))
    # A notebook runs a cell that is indented as a whole, but Python does not.
    return CodeCell(_lines_of(textwrap.dedent(text)), name=name)


def _script_cells(data: bytes) -> list[CodeCell]:
    """A Python file as one cell, unless it is an export that has wrapped some cells in strings."""
    cells = [CodeCell([])]
    for number, line in enumerate(_lines_of(_script_text(data)), 1):
        code = _wrapped_code(line)
        if code is None:
            cells[-1].lines.append(line)
        else:
            cells.append(_cell_of(code, f"the cell on line {number}"))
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


def _wrapped_code(line: str) -> str | None:
    """The CODE of a line such as ``get_ipython().run_cell_magic('time', '', 'CODE')``."""
    if not line.startswith(_WRAPPED_CELL):
        return None
    try:
        statements = parse(line).body
    except SyntaxError:
        return None
    match statements:
        case [ast.Expr(ast.Call(args=[_, _, ast.Constant(str(code))]))]:
            return code
    return None
