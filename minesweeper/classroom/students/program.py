"""A student's work before any of it runs: the pieces that are Python, and those that are not."""

import ast
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from minesweeper.classroom.students.code_cells import CodeCell, Unusable, is_notebook, read_cells
from minesweeper.classroom.students.outcomes import Outcome
from minesweeper.classroom.students.pieces import BrokenPiece, broken_pieces
from minesweeper.classroom.students.syntax_trees import imported_packages, parse
from minesweeper.text import show_name

IMPORTS_GAME = "imports minesweeper, so it gets no marks; write the functions yourself"
TOO_COMPLEX = "is too long or too deeply nested to be run; make it simpler"
# Such as "%time", "!pip install", "files = !ls" and "reveal?".
_MAGIC = re.compile(r"\s*(\w+\s*=\s*)?[%!][%!\w./]|\?|[\w.]+\?+\s*$")
_DEFINITION = re.compile(r"(?:\s*@.*\n)*\s*(?:def|class)\s+(\w+)")
# Python's words for an error may name a line: "expected an indented block after ... on line 5".
_LINE_IN_MESSAGE = re.compile(r"\bline ([0-9]+)")
_WHERE_PYTHON_GAVE_UP = re.compile(r" \(detected at line [0-9]+\)")


class Skipped(NamedTuple):
    """A piece that could not be read, or could not be run to its end."""

    # The number of its first line in the program's text.
    line: int
    outcome: Outcome
    # The outcome in words to follow "it".
    cause: str
    code: str

    @property
    def name(self) -> str:
        """The function or class that the piece was to define, or ""."""
        definition = _DEFINITION.match(self.code)
        return definition[1] if definition else ""


class Program(NamedTuple):
    # The cells one after another, with blank lines in place of the unreadable pieces.
    text: str
    tree: ast.Module
    # Where the student finds each line of the text, by its number.
    places: Mapping[int, str]
    unreadable: Sequence[Skipped] = ()
    # Why the file cannot be run at all, in words to follow its name.
    trouble: str = ""

    def place(self, line: int) -> str:
        """A line of the text as a student knows it: "line 3", or "line 3 of code cell 2"."""
        return self.places.get(line, f"line {line}")


def read_program(data: bytes) -> Program:
    """Parse a Python file or a notebook. If it cannot be run, the result's ``trouble`` says why."""
    try:
        program = _join(read_cells(data), is_notebook(data))
    except Unusable as error:
        return Program("", ast.Module([], []), {}, trouble=str(error))
    if program.unreadable and not program.tree.body:
        return program._replace(trouble=program.unreadable[0].cause)
    if "minesweeper" in imported_packages(program.tree):
        return program._replace(trouble=IMPORTS_GAME)
    return program


def _join(cells: Sequence[CodeCell], in_notebook: bool) -> Program:
    """Make one program of the readable pieces of all the cells."""
    lines: list[str] = []
    places = {}
    unreadable = []
    for cell in cells:
        lines_before = len(lines)
        lines += cell.lines
        places.update({lines_before + 1 + i: cell.place(i) for i in range(len(cell.lines))})
        for piece in broken_pieces(cell.lines):
            unreadable.append(_skip(piece, cell, lines_before, in_notebook))
            for index in piece.lines:
                # A comment stays, since it may be about the next function.
                if not cell.lines[index].startswith("#"):
                    lines[lines_before + index] = ""
    text = "\n".join(lines)
    try:
        return Program(text, parse(text + "\n"), places, unreadable)
    except SyntaxError:
        raise Unusable(TOO_COMPLEX) from None


def _skip(piece: BrokenPiece, cell: CodeCell, lines_before: int, in_notebook: bool) -> Skipped:
    """Say why a piece cannot be read. ``lines_before`` counts the lines of the earlier cells."""
    own_lines = cell.lines[piece.lines.start : piece.lines.stop]
    line = lines_before + piece.lines.start + 1
    code = "\n".join(own_lines)

    def place(own_number: int) -> str:
        return cell.place(piece.lines.start + own_number - 1)

    # An error may have no line number, or one past the end.
    at_fault = min(piece.error.lineno or 1, len(own_lines))
    if in_notebook and _MAGIC.match(own_lines[at_fault - 1]):
        cause = f"has a command that only a notebook can run, on {place(at_fault)}"
        return Skipped(line, Outcome.NOTEBOOK_MAGIC, cause, code)
    message = _WHERE_PYTHON_GAVE_UP.sub("", piece.error.msg)
    message = _LINE_IN_MESSAGE.sub(lambda found: place(int(found[1])), message)
    cause = f"has a syntax error on {place(at_fault)}: {show_name(message)}"
    return Skipped(line, Outcome.SYNTAX_ERROR, cause, code)
