"""What a program can tell of the quality of a student's code. None of it changes a mark."""

import ast
import inspect
from collections.abc import Iterator

from minesweeper.classroom import starter
from minesweeper.classroom.students.calls import TASKS
from minesweeper.classroom.students.source import (
    Program,
    functions_in,
    read_program,
    without_docstring,
)
from minesweeper.classroom.students.student import Student
from minesweeper.text import show_name
from minesweeper.words import listing

CHECKS = ("runs", "given_code_unchanged", "no_prints", "helpers_documented", "snake_case")
_GIVEN = ("Block", "Grid", "neighbours", "make_grid")
_STARTER_NAMES = (*_GIVEN, *TASKS)
_STARTER = read_program(inspect.getsource(starter).encode()).tree
_UNITTEST_NAMES = {"setUp", "tearDown"}
_NAMES_LISTED = 3


def check_quality(student: Student | None) -> dict[str, str]:
    """For each check, what is wrong and on which line; or "" if all is well."""
    if student is None or not student.program.tree.body:
        return dict.fromkeys(CHECKS, "there is no code that can be read")
    program = student.program
    faults = {
        "runs": _crash(student),
        "given_code_unchanged": _changes_to_starter(program.tree),
        "no_prints": f"line {student.first_print} prints" if student.first_print else "",
        "helpers_documented": _with_lines("no docstring for", _undocumented_helpers(program)),
        "snake_case": _with_lines("rename", _names_not_in_snake_case(program.tree)),
    }
    # A fault may quote the student's text, so its control characters are escaped.
    return {check: show_name(fault) for check, fault in faults.items()}


def _crash(student: Student) -> str:
    """Why the file does not run, or "" if it does. Asking for input or exiting is no crash."""
    if student.trouble:
        return f"the file {student.trouble}"
    if student.program.notes:
        return "some of the file is not Python"
    for skipped in student.skipped:
        if skipped.kind not in ("AskedForInput", "SystemExit"):
            return f"line {skipped.line} {skipped.cause}"
    return ""


def _with_lines(words: str, line_of: dict[str, int]) -> str:
    """The ``words``, and then each name in ``line_of`` with its line; or "" if there are no names.

    For example: ``rename myList (line 3) and isMine (line 8)``.
    """
    if not line_of:
        return ""
    names = sorted(line_of, key=lambda name: line_of[name])
    places = [f"{name} (line {line_of[name]})" for name in names]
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


def _changes_to_starter(tree: ast.Module) -> str:
    """What the student has changed or removed, of the code that was to stay."""
    given = _definitions(_STARTER)
    theirs = _definitions(tree)
    changed = {}
    missing = []
    for name in _STARTER_NAMES:
        if name not in theirs:
            missing.append(name)
        elif _fixed_part(name, theirs[name]) != _fixed_part(name, given[name]):
            changed[name] = theirs[name].lineno

    faults = []
    if changed:
        faults.append(_with_lines("changes to", changed))
    if missing:
        # The given helpers come first, and there is room to name them all. The rest are counted.
        faults.append(f"the file lacks {listing(missing, limit=len(_GIVEN))}")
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
