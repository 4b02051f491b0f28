"""What a program can tell of the quality of a student's code. None of it changes a mark."""

import ast
import inspect
import re
from collections import defaultdict
from collections.abc import Iterator

from minesweeper import starter
from minesweeper.classroom.calls import GIVEN, TASKS
from minesweeper.classroom.faults import Kind
from minesweeper.classroom.students.program import Program
from minesweeper.classroom.students.student import Student
from minesweeper.classroom.students.syntax_trees import (
    functions_in,
    imported_packages,
    parse,
    without_docstring,
)
from minesweeper.text import show_name
from minesweeper.words import listing

CHECKS = ("runs", "given_code_unchanged", "no_prints", "helpers_documented", "snake_case")
_STARTER_NAMES = (*GIVEN, *TASKS)
_STARTER = parse(inspect.getsource(starter))
_UNITTEST_NAMES = {"setUp", "tearDown"}
_NAMES_LISTED = 3


def check_quality(student: Student | None) -> dict[str, str]:
    """For each check, what is wrong and on which line; or "" if all is well."""
    if student is None or not student.program.tree.body:
        return dict.fromkeys(CHECKS, "there is no code that can be read")
    program = student.program
    undocumented = _undocumented_helpers(program)
    faults = {
        "runs": _why_it_does_not_run(student),
        "given_code_unchanged": _changes_to_starter(program),
        "no_prints": f"{program.place(student.first_print)} prints" if student.first_print else "",
        "helpers_documented": _with_lines("no docstring for", undocumented, program),
        "snake_case": _with_lines("rename", _names_not_in_snake_case(program.tree), program),
    }
    # A fault may quote the student's text, so its control characters are escaped.
    return {check: show_name(fault) for check, fault in faults.items()}


def _with_lines(words: str, line_of: dict[str, int], program: Program) -> str:
    """The ``words``, and then each name in ``line_of`` with its line; or "" if there are no names.

    For example: ``rename myList (line 3) and isMine (line 8)``.
    """
    if not line_of:
        return ""
    names = sorted(line_of, key=lambda name: line_of[name])
    places = [f"{name} ({program.place(line_of[name])})" for name in names]
    return f"{words} {listing(places, _NAMES_LISTED)}"


def _definitions(tree: ast.Module) -> dict[str, ast.stmt]:
    """For each name at the top level of a file, the last statement that defines it."""
    definitions: dict[str, ast.stmt] = {}
    for statement in tree.body:
        match statement:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                definitions[name] = statement
            case ast.Assign(targets=[ast.Name(id=name)]):
                definitions[name] = statement
    return definitions


def _changes_to_starter(program: Program) -> str:
    """What the student has changed or removed, of the code that was to stay."""
    given = _definitions(_STARTER)
    theirs = _definitions(program.tree)
    unreadable = {piece.name: piece.line for piece in program.unreadable}
    changed = {}
    missing = []
    for name in _STARTER_NAMES:
        if name in theirs:
            if _fixed_part(name, theirs[name]) != _fixed_part(name, given[name]):
                changed[name] = theirs[name].lineno
        elif name not in unreadable:
            missing.append(name)
        elif name in GIVEN:
            changed[name] = unreadable[name]

    faults = []
    if changed:
        faults.append(_with_lines("changes to", changed, program))
    if missing:
        # The given helpers come first, and there is room to name them all. The rest are counted.
        faults.append(f"the file lacks {listing(missing, limit=len(GIVEN))}")
    return "; ".join(faults)


def _fixed_part(name: str, definition: ast.stmt) -> list[str]:
    """The part of a definition that must stay, in a form that can be compared.

    Comments, docstrings, layout, a function's annotations and the body of a task may change.
    """
    if isinstance(definition, ast.FunctionDef):
        parameters = [parameter.arg for parameter in definition.args.args]
        if name in TASKS:
            return parameters
        return parameters + [ast.dump(statement) for statement in without_docstring(definition)]
    if isinstance(definition, ast.ClassDef):
        parts = [*definition.decorator_list, *definition.bases, *without_docstring(definition)]
        return [ast.dump(part) for part in parts]
    return [ast.dump(definition)]


def _undocumented_helpers(program: Program) -> dict[str, int]:
    """The name and line of each function that the student added with no docstring or comment."""
    text_of_line = dict(enumerate(program.text.split("\n"), start=1))
    undocumented = {}
    for function in functions_in(program.tree):
        # Special methods such as __init__, and tests, need no words.
        is_exempt = function.name in _STARTER_NAMES or function.name.startswith(("__", "test"))
        is_documented = ast.get_docstring(function) or _has_comment(function, text_of_line)
        if not is_exempt and not is_documented:
            undocumented[function.name] = function.lineno
    return undocumented


def _has_comment(function: ast.FunctionDef, text_of_line: dict[int, str]) -> bool:
    """Whether there is a comment just above a function, or before its first statement."""
    top = function.decorator_list[0].lineno if function.decorator_list else function.lineno
    line_above = text_of_line.get(top - 1, "")
    if line_above.lstrip().startswith("#"):
        return True
    before_body = range(function.lineno, function.body[0].lineno)
    return any("#" in text_of_line[number] for number in before_body)


def _names_not_in_snake_case(tree: ast.Module) -> dict[str, int]:
    """The first line of each function, parameter or variable with a capital in its name.

    Aliases of types, and the names that unittest needs, are allowed.
    """
    allowed = _UNITTEST_NAMES | _type_aliases(tree)
    first_line: dict[str, int] = {}
    for name, line in _chosen_names(tree):
        has_capital = name != name.lower()
        if has_capital and name not in allowed:
            # The names do not come in the order of the file.
            earliest_so_far = first_line.get(name, line)
            first_line[name] = min(earliest_so_far, line)
    return first_line


def _chosen_names(tree: ast.Module) -> Iterator[tuple[str, int]]:
    """Each function, parameter and variable, with its line. Constants in capitals are left out."""
    for node in ast.walk(tree):
        match node:
            case ast.FunctionDef(name=name) | ast.arg(arg=name):
                yield name, node.lineno
            case ast.Name(id=name, ctx=ast.Store()) if not name.isupper():
                yield name, node.lineno


def _type_aliases(tree: ast.Module) -> set[str]:
    """The names that seem to stand for types: they start with a capital, and are set like one.

    Examples are ``Grid = list[Block]`` and ``Pair = namedtuple(...)``.
    """
    aliases = set()
    for name, definition in _definitions(tree).items():
        match definition:
            case ast.Assign(value=ast.Subscript() | ast.Call()) if name[0].isupper():
                aliases.add(name)
    return aliases


def _why_it_does_not_run(student: Student) -> str:
    """Why the file does not run, or "" if it does.

    A statement may fail only because an earlier one was skipped, as ``print(name)`` does after
    ``name = input()``. So after a skip, a failure counts only if it cannot have come from that: the
    statement uses none of the file's own names, and no word of what was skipped.
    """
    if student.fault:
        return f"the file {student.fault.words}"
    program = student.program
    if program.unreadable:
        return f"the file {program.unreadable[0].words}"

    statements_on = defaultdict(list)
    for statement in program.tree.body:
        statements_on[statement.lineno].append(statement)

    in_doubt: set[str] = set()
    for piece in student.skipped:
        if piece.kind is Kind.EXITED:
            # Python would never have reached the rest.
            return ""
        may_be_our_doing = _names_used(statements_on[piece.line]) & in_doubt
        # It is no fault to ask for input.
        if piece.kind is not Kind.ASKED_FOR_INPUT and not may_be_our_doing:
            return f"{program.place(piece.line)} {piece.words}"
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
