"""The three commonest slips, which the syntax tree shows.

They are ``==`` written for ``=``, a ``return`` indented into its loop, and ``reveal`` calling
itself with its own arguments. Right code can look much like these, so ask only about a function
that is known to fail.
"""

import ast
from collections.abc import Collection
from typing import TypeGuard

from minesweeper.classroom.calls import TASKS
from minesweeper.classroom.students.program import Program
from minesweeper.classroom.students.syntax_trees import functions_in, statements_in


def syntax_slip(program: Program, called: Collection[str]) -> str:
    """Advice on the first slip that is found in a student's file, or "" if there is none.

    Only the functions whose names are in ``called`` are searched.
    """
    finders = (
        _comparison_for_assignment,
        _call_with_own_arguments,
        _return_of_recursive_call,
        _return_in_loop,
    )
    # If a function is defined twice, the later one is the one that runs.
    functions = {function.name: function for function in functions_in(program.tree)}
    for name, function in functions.items():
        if name not in called:
            continue
        for find in finders:
            advice = find(function, program)
            if advice:
                return advice
    return ""


def _comparison_for_assignment(function: ast.FunctionDef, program: Program) -> str:
    """Advice on a statement that only compares, such as ``block.revealed == True``."""
    for statement in statements_in(function):
        if not isinstance(statement, ast.Expr):
            continue
        # Python reads the swap "a, b == b, a" as a tuple with a comparison in the middle.
        value = statement.value
        parts = value.elts if isinstance(value, ast.Tuple) else [value]
        for part in parts:
            match part:
                case ast.Compare(ops=[ast.Eq()]):
                    return (
                        f"{program.place(statement.lineno).capitalize()} only compares, "
                        "and changes nothing. To assign, write = in place of ==."
                    )
    return ""


def _call_with_own_arguments(function: ast.FunctionDef, program: Program) -> str:
    """Advice on ``reveal(grid, row, col)`` inside ``def reveal(grid, row, col)``."""
    if function.name != "reveal":
        return ""
    parameters = [parameter.arg for parameter in function.args.args]
    # After "for row, col in ...", the same names stand for another cell.
    changes_a_parameter = _names_set_in(function.body) & set(parameters)
    if changes_a_parameter:
        return ""
    for node in ast.walk(function):
        if _is_call_of(node, "reveal"):
            arguments = [ast.unparse(argument) for argument in node.args]
            if arguments == parameters:
                return (
                    f"On {program.place(node.lineno)}, reveal calls itself on the cell that it "
                    "already has. Give it the row and column of the neighbour."
                )
    return ""


def _return_of_recursive_call(function: ast.FunctionDef, program: Program) -> str:
    """Advice on ``return reveal(...)`` in a ``for`` loop, where the call alone was meant."""
    for loop in _loops_in(function):
        for node in _repeated_by(loop):
            if isinstance(node, ast.Return) and _is_call_of(node.value, function.name):
                return (
                    f"The return on {program.place(node.lineno)} ends the loop at the first "
                    "recursive call. Make the call without return."
                )
    return ""


def _return_in_loop(function: ast.FunctionDef, program: Program) -> str:
    """Advice on a ``return`` that belongs after a ``for`` loop, but is indented into it."""
    for loop in _loops_in(function):
        too_soon = _return_in_first_round(loop) or _return_of_unfinished_total(function, loop)
        if too_soon:
            return (
                f"The return on {program.place(too_soon.lineno)} is inside the loop, so the loop "
                "ends too soon. Return after the loop has finished."
            )
    return ""


def _return_in_first_round(loop: ast.For) -> ast.Return | None:
    """The ``return`` that keeps a loop from ever going round a second time, if there is one."""
    if any(isinstance(node, ast.Continue) for node in _repeated_by(loop)):
        return None
    return _sure_return(loop.body)


def _sure_return(statements: list[ast.stmt]) -> ast.Return | None:
    """The ``return`` at the end of some statements, or None if they can finish without one.

    An ``if`` at the end counts when both of its branches end in a ``return``.
    """
    if not statements:
        return None
    last = statements[-1]
    if isinstance(last, ast.Return):
        return last
    if isinstance(last, ast.If) and _sure_return(last.body):
        return _sure_return(last.orelse)
    return None


def _return_of_unfinished_total(function: ast.FunctionDef, loop: ast.For) -> ast.Return | None:
    """Find a ``return`` like this one, on the last line of one of the exercise's functions::

        total = 0
        for block in line:
            if block.is_mine:
                total += 1
                return total

    A total is a variable that is set both before the loop and in it.
    """
    # A student's own helper may be meant to return early.
    if function.name not in TASKS:
        return None
    # If any code follows the loop, the return is probably an early exit on purpose.
    *before, last_statement = function.body
    if last_statement is not loop:
        return None
    totals = _names_set_in(before) & _names_set_in(loop.body)
    for node in _repeated_by(loop):
        if isinstance(node, ast.Return) and node.end_lineno == function.end_lineno:
            names_returned = {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
            if names_returned & totals:
                return node
    return None


def _loops_in(function: ast.FunctionDef) -> list[ast.For]:
    return [node for node in statements_in(function) if isinstance(node, ast.For)]


def _repeated_by(loop: ast.For) -> list[ast.stmt]:
    """The statements that a loop repeats. Its ``else`` is left out: that runs after the loop."""
    body = ast.Module(loop.body, type_ignores=[])
    return statements_in(body)


def _names_set_in(statements: list[ast.stmt]) -> set[str]:
    """The names that some statements assign to, loop over or take as parameters."""
    names = set()
    for statement in statements:
        for node in ast.walk(statement):
            match node:
                case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
                    names.add(name)
    return names


def _is_call_of(node: ast.AST | None, name: str) -> TypeGuard[ast.Call]:
    """Whether a node is a call of the function with this name."""
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == name
