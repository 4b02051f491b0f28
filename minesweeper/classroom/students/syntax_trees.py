"""Parsing a student's Python, and finding things in the tree."""

import ast
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

_HOLDS_CODE = (ast.stmt, ast.ExceptHandler, ast.match_case)
# Neither the parser nor the warning filters are safe for threads.
_parser_lock = threading.Lock()


def parse(text: str) -> ast.Module:
    """Parse Python without printing its warnings. Whatever is wrong, it is a ``SyntaxError``."""
    with _python_reading():
        return ast.parse(text)


def literal(text: str) -> Any:
    """The value that a text spells out, such as a tuple of strings. Raises ``SyntaxError``."""
    with _python_reading():
        return ast.literal_eval(text)


def syntax_error_in(text: str) -> SyntaxError | None:
    """Why Python would refuse a text, if it would."""
    try:
        with _python_reading():
            # Compiling finds more than parsing does, such as a return outside a function.
            compile(text, "", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    except SyntaxError as error:
        return error
    return None


@contextmanager
def _python_reading() -> Iterator[None]:
    with _parser_lock, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            yield
        except (ValueError, RecursionError, MemoryError):
            raise SyntaxError("too long or too deeply nested") from None


def statements_in(tree: ast.AST) -> list[ast.stmt]:
    """The statements at any depth, the outer ones first.

    Most nodes are expressions, which hold no statements. So this is far quicker than ``ast.walk``.
    """
    nodes = [tree]
    # The list grows as the loop goes along it.
    for node in nodes:
        nodes += [child for child in ast.iter_child_nodes(node) if isinstance(child, _HOLDS_CODE)]
    return [node for node in nodes if isinstance(node, ast.stmt)]


def functions_in(tree: ast.AST) -> list[ast.FunctionDef]:
    """The functions at any depth, in the order of the file."""
    found = [node for node in statements_in(tree) if isinstance(node, ast.FunctionDef)]
    return sorted(found, key=lambda function: function.lineno)


def without_docstring(node: ast.FunctionDef | ast.ClassDef) -> list[ast.stmt]:
    """The statements of a function or class, but for its docstring."""
    if ast.get_docstring(node, clean=False) is None:
        return node.body
    return node.body[1:]


def is_stub(function: ast.FunctionDef) -> bool:
    """Whether a function only raises ``NotImplementedError``, as the handout's seven do."""
    match without_docstring(function):
        case [ast.Raise(exc=ast.Name(id=name) | ast.Call(func=ast.Name(id=name)))]:
            return name == "NotImplementedError"
    return False


def imported_packages(tree: ast.AST) -> set[str]:
    """The packages that the import statements name, at any depth."""
    imported: list[str] = []
    for node in statements_in(tree):
        match node:
            case ast.Import(names=aliases):
                imported += [alias.name for alias in aliases]
            # Level 0 is an absolute import. "from .minesweeper" means a file of the student's.
            case ast.ImportFrom(module=str(module), level=0):
                imported.append(module)
    return {name.split(".")[0] for name in imported}
