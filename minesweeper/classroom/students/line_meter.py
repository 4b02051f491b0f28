"""Counts the lines of a student's file as they run, and notes what they call and print.

A call of the meter is written in before each statement. So the count is the same on every machine
and in every version of Python. A bare ``except:`` cannot swallow the alarm either, because its own
body raises the alarm again.
"""

import ast
import io
import sys
import traceback
from typing import Any

from minesweeper.classroom.faults import FILE, Overrun
from minesweeper.classroom.students.syntax_trees import without_docstring

# Printing takes time too, so this many characters count as a line.
_CHARACTERS_PER_LINE = 10
_PRINTED_BYTES_KEPT = 1000
_COUNT_LINE = "__count_line__"
_NOTE_CALL = "__note_call__"


class Meter(io.BytesIO):
    """Watches a student's code run, and stands in for its output.

    ``hooks`` must be among the globals of code that ``add_meter`` has been through.
    """

    def __init__(self) -> None:
        self.hooks = {_COUNT_LINE: self._count_line, _NOTE_CALL: self._note_call}
        # The number of the line that first printed, or 0.
        self.first_print = 0
        self.recursive = False
        self.restart(0)

    def restart(self, lines: int, look_for_recursion: bool = False) -> None:
        """Get ready for a new call, which is stopped if it runs more than ``lines`` lines."""
        self._lines_left = lines
        self._look_for_recursion = look_for_recursion
        self.called: set[str] = set()
        self.printed = b""

    def write(self, data: Any) -> int:
        """Take what the student's code prints: keep the start, and count it against the limit."""
        if data and not self.first_print:
            self.first_print = _running_line()
        if len(self.printed) < _PRINTED_BYTES_KEPT:
            self.printed += data[:_PRINTED_BYTES_KEPT]
        self._lines_left -= 1 + len(data) // _CHARACTERS_PER_LINE
        return len(data)

    def _count_line(self) -> bool:
        """Count one line. Returns True, so that it can be a condition in a comprehension."""
        self._lines_left -= 1
        if self._lines_left < 0:
            raise Overrun
        return True

    def _note_call(self) -> None:
        """Note the function that has just begun, and whether it was running already."""
        # One frame up is the student's function, whose first statement calls this hook.
        frame = sys._getframe(1)
        self.called.add(frame.f_code.co_name)
        if self._look_for_recursion and not self.recursive:
            callers = traceback.walk_stack(frame.f_back)
            self.recursive = any(caller.f_code is frame.f_code for caller, _ in callers)


def _running_line() -> int:
    """The number of the student's line that is running now, or 0."""
    for frame, line in traceback.walk_stack(sys._getframe()):
        if frame.f_code.co_filename == FILE:
            return line
    return 0


def add_meter(tree: ast.Module) -> None:
    """Write calls of ``Meter.hooks`` into the tree. Every statement keeps its line number."""
    # The nodes are listed first, so that the walk does not meet the calls that are added.
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.comprehension):
            # A comprehension holds no statements, so count in a condition that is always true.
            condition = _hook_call(_COUNT_LINE, node.target).value
            node.ifs.insert(0, condition)
        elif isinstance(node, ast.FunctionDef):
            _meter_function(node)
        # The body of a file or a class runs straight through, so it needs no counting.
        elif not isinstance(node, (ast.Module, ast.ClassDef)):
            _meter_branches(node)


def _meter_function(function: ast.FunctionDef) -> None:
    """Have a function note each call, and count its lines. Its docstring stays first."""
    statements = without_docstring(function)
    if not statements:
        return
    has_docstring = len(statements) < len(function.body)
    docstring = [function.body[0]] if has_docstring else []
    note_call = _hook_call(_NOTE_CALL, statements[0])
    function.body = [*docstring, note_call, *_counted(statements)]


def _meter_branches(node: ast.AST) -> None:
    """Count the lines inside an ``if``, a loop, a ``try`` or the like."""
    for field in ("body", "orelse", "finalbody"):
        statements = getattr(node, field, None)
        # Most nodes lack the field, and a lambda's body is an expression and not a list.
        if isinstance(statements, list):
            setattr(node, field, _counted(statements))


def _counted(statements: list[ast.stmt]) -> list[ast.stmt]:
    """The statements, with a call that counts a line before each."""
    counted: list[ast.stmt] = []
    for statement in statements:
        counted += [_hook_call(_COUNT_LINE, statement), statement]
    return counted


def _hook_call(name: str, place: ast.AST) -> ast.Expr:
    """A statement that calls a hook, on the same line as ``place``."""
    statement = ast.Expr(ast.Call(ast.Name(name, ast.Load()), [], []))
    return ast.fix_missing_locations(ast.copy_location(statement, place))
