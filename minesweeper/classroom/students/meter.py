"""Counts the lines of a student's file as they run, and notes what they call and print.

A call of the meter is written in before each statement. So the count is the same on every machine and in
every version of Python, and a bare ``except:`` cannot swallow the alarm: its own body raises it again.
"""

import ast
import io
import sys
import traceback
from typing import Any

from minesweeper.classroom.students.source import without_docstring

FILE = "<student>"  # what Python is told that the student's file is called
_CHARACTERS_A_LINE = 10  # printing takes time too, so it is counted as lines
_KEPT = 1000  # bytes of what a call prints


class Overrun(BaseException):
    """Not an ``Exception``, so that a student's ``except Exception`` lets it through."""


class Meter(io.BytesIO):
    """It also stands in for the output, and holds the start of what was printed."""

    def __init__(self) -> None:
        self.hooks = {"__count_line__": self._count_line, "__note_call__": self._note_call}
        self.first_print = 0  # the line that first printed
        self.recursive = False
        self.restart(0)

    def restart(self, lines: int, look_for_recursion: bool = False) -> None:
        self._lines_left, self._look_for_recursion = lines, look_for_recursion
        self.called: set[str] = set()
        self.printed = b""

    def write(self, data: Any) -> int:
        if data and not self.first_print:
            stack = traceback.walk_stack(sys._getframe())
            self.first_print = next(
                (line for frame, line in stack if frame.f_code.co_filename == FILE), 0
            )
        if len(self.printed) < _KEPT:
            self.printed += data[:_KEPT]
        self._lines_left -= 1 + len(data) // _CHARACTERS_A_LINE
        return len(data)

    def _count_line(self) -> bool:
        self._lines_left -= 1
        if self._lines_left < 0:
            raise Overrun
        return True

    def _note_call(self) -> None:
        """It is recursion if a function is called while it is still running."""
        frame = sys._getframe(1)
        self.called.add(frame.f_code.co_name)
        if self._look_for_recursion and not self.recursive:
            callers = traceback.walk_stack(frame.f_back)
            self.recursive = any(caller.f_code is frame.f_code for caller, _ in callers)


def add_meter(tree: ast.Module) -> None:
    """Write calls of ``Meter.hooks`` into the tree. Every statement keeps its line number."""
    for node in list(ast.walk(tree))[1:]:
        if isinstance(node, ast.comprehension):
            node.ifs.insert(0, _hook("__count_line__", node.target).value)
        elif isinstance(node, ast.FunctionDef):
            body = without_docstring(node)
            start = [_hook("__note_call__", first) for first in body[:1]]
            node.body[len(node.body) - len(body) :] = [*start, *_counted(body)]
        elif not isinstance(node, ast.ClassDef):
            for field in ("body", "orelse", "finalbody"):
                if isinstance(statements := getattr(node, field, None), list):
                    statements[:] = _counted(statements)


def _counted(statements: list[ast.stmt]) -> list[ast.stmt]:
    return [
        each for statement in statements for each in (_hook("__count_line__", statement), statement)
    ]


def _hook(name: str, place: ast.AST) -> ast.Expr:
    """A statement that calls a hook, on the same line as ``place``."""
    statement = ast.Expr(ast.Call(ast.Name(name, ast.Load()), [], []))
    return ast.fix_missing_locations(ast.copy_location(statement, place))
