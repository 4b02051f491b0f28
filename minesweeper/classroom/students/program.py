"""A student's work before any of it runs: the pieces that are Python, and those that are not."""

import ast
import re
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from minesweeper.classroom.faults import Fault, Kind
from minesweeper.classroom.students.code_cells import CodeCell, read_cells
from minesweeper.classroom.students.pieces import BrokenPiece, broken_pieces, without_ipython
from minesweeper.classroom.students.syntax_trees import imported_packages, parse
from minesweeper.text import show_name

IMPORTS_GAME = Fault("imports minesweeper, so it gets no marks; write the functions yourself")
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
