"""What a program can tell of the quality of a student's code. None of it changes the count of cases."""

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
_STARTER = read_program(inspect.getsource(starter).encode()).tree
_LISTED = 3


def check_quality(student: Student | None) -> dict[str, str]:
    """For each check, what is amiss and on which line; or nothing if all is well."""
    if student is None or not student.program.tree.body:
        return dict.fromkeys(CHECKS, "there is no code that can be read")
    program = student.program
    # A file that ends by waiting for Enter, or by exiting, does run.
    crash = (
        ""
        if student.load_error.kind in ("AskedForInput", "SystemExit")
        else student.load_error.error
    )
    faults = [
        f"the file {cause}" if (cause := crash or student.trouble) else "",
        "; ".join(_changes(program.tree)),
        f"line {student.first_print} prints" if student.first_print else "",
        _at_lines("no docstring for", dict(_undocumented(program))),
        _at_lines("rename", dict(sorted(_badly_cased(program.tree), key=lambda pair: -pair[1]))),
    ]
    return dict(zip(CHECKS, map(show_name, faults), strict=True))


def _at_lines(words: str, lines: dict[str, int]) -> str:
    places = [f"{name} (line {lines[name]})" for name in sorted(lines, key=lines.__getitem__)]
    return f"{words} {listing(places, _LISTED)}" if places else ""


def _definitions(tree: ast.Module) -> dict[str, ast.stmt]:
    """The last statement that gives each name its meaning."""
    found: dict[str, ast.stmt] = {}
    for node in tree.body:
        match node:
            case (
                ast.FunctionDef(name=name)
                | ast.ClassDef(name=name)
                | ast.Assign(targets=[ast.Name(id=name)])
            ):
                found[name] = node
    return found


def _changes(tree: ast.Module) -> Iterator[str]:
    given, theirs = _definitions(_STARTER), _definitions(tree)
    names = [*_GIVEN, *TASKS]
    kept = [name for name in names if name in theirs]
    changed = [
        name for name in kept if _given_part(name, theirs[name]) != _given_part(name, given[name])
    ]
    if changed:
        yield _at_lines("changes to", {name: theirs[name].lineno for name in changed})
    if missing := [name for name in names if name not in theirs]:
        yield f"the file lacks {listing(missing, len(_GIVEN))}"


def _given_part(name: str, node: ast.stmt) -> list[str]:
    """What must stay of a definition: comments, docstrings, layout and a function's annotations need not."""
    if isinstance(node, ast.FunctionDef):
        body = [] if name in TASKS else without_docstring(node)
        return [*(argument.arg for argument in node.args.args), *map(ast.dump, body)]
    if isinstance(node, ast.ClassDef):
        return [*map(ast.dump, [*node.decorator_list, *node.bases, *without_docstring(node)])]
    return [ast.dump(node)]


def _undocumented(program: Program) -> Iterator[tuple[str, int]]:
    """A comment will do too: on the line above the helper, or at its start."""
    lines = ["", *program.text.split("\n")]
    for function in functions_in(program.tree):
        if function.name in (*_GIVEN, *TASKS) or function.name.startswith(("__", "test")):
            continue
        above = (
            function.decorator_list[0].lineno if function.decorator_list else function.lineno
        ) - 1
        start = "".join(lines[function.lineno : function.body[0].lineno])
        if not (
            ast.get_docstring(function) or lines[above].lstrip().startswith("#") or "#" in start
        ):
            yield function.name, function.lineno


def _badly_cased(tree: ast.Module) -> Iterator[tuple[str, int]]:
    """Constants may be in capitals. Classes, aliases such as ``Grid`` and unittest's names are let be."""
    allowed = {"setUp", "tearDown"}
    for name, definition in _definitions(tree).items():
        if isinstance(definition, ast.Assign) and name[0].isupper():
            allowed |= {name} if isinstance(definition.value, (ast.Subscript, ast.Call)) else set()
    for node in ast.walk(tree):
        match node:
            case ast.Name(id=name, ctx=ast.Store()) if name.isupper():
                pass
            case (
                ast.FunctionDef(name=name, lineno=line)
                | ast.arg(arg=name, lineno=line)
                | ast.Name(id=name, ctx=ast.Store(), lineno=line)
            ) if name != name.lower() and name not in allowed:
                yield name, line
