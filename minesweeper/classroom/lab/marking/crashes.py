"""The check called ``runs``: whether a file loads without a fault of the student's own."""

import ast
import re
from collections import defaultdict

from minesweeper.classroom.students.outcomes import Outcome
from minesweeper.classroom.students.student import Student
from minesweeper.classroom.students.syntax_trees import imported_packages

# It is no fault to ask for input, nor to use a notebook's commands in a notebook.
_HARMLESS = (Outcome.ASKED_FOR_INPUT, Outcome.NOTEBOOK_MAGIC)


def why_it_does_not_run(student: Student) -> str:
    """Why the file does not run, or "" if it does.

    A statement may fail only because an earlier one was skipped, as ``print(name)`` does after
    ``name = input()``. So after a skip, a failure counts only if it cannot have come from that: the
    statement uses none of the file's own names, and no word of what was skipped.
    """
    if student.trouble:
        return f"the file {student.trouble}"
    program = student.program
    for piece in program.unreadable:
        if piece.outcome is Outcome.SYNTAX_ERROR:
            return f"the file {piece.cause}"

    statements_on = defaultdict(list)
    for statement in program.tree.body:
        statements_on[statement.lineno].append(statement)

    in_doubt: set[str] = set()
    for piece in student.skipped:
        if piece.outcome is Outcome.EXITED:
            # Python would never have reached the rest.
            return ""
        may_be_our_doing = _names_used(statements_on[piece.line]) & in_doubt
        if piece.outcome not in _HARMLESS and not may_be_our_doing:
            return f"{program.place(piece.line)} {piece.cause}"
        if not in_doubt:
            in_doubt = _names_defined(program.tree)
        in_doubt |= set(re.findall(r"\w+", piece.code))
    return ""


def _names_used(statements: list[ast.stmt]) -> set[str]:
    """The names that some statements read or import."""
    tree = ast.Module(statements, type_ignores=[])
    names = imported_packages(tree)
    for node in ast.walk(tree):
        match node:
            case ast.Name(id=name, ctx=ast.Load()) | ast.AugAssign(ast.Name(id=name)):
                names.add(name)
    return names


def _names_defined(tree: ast.Module) -> set[str]:
    """The names of a file's functions, classes and variables."""
    names = set()
    for node in ast.walk(tree):
        match node:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                names.add(name)
            case ast.Name(id=name, ctx=ast.Store()):
                names.add(name)
    return names
