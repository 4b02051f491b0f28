"""A student's file as text and as a tree, before any of it runs."""

import ast
import threading
import warnings
from contextlib import suppress
from importlib.util import decode_source
from typing import NamedTuple

from minesweeper.text import decode, show_name

LARGEST = 2**20
IMPORTS_GAME = "imports minesweeper, so it gets no marks; write the functions yourself"
NOTEBOOK = "is a notebook; export it as a .py file, and hand that in"
# Neither the parser nor the warning filters are safe for threads.
_parsing = threading.Lock()


class Program(NamedTuple):
    text: str
    # Empty if the text cannot be parsed.
    tree: ast.Module
    # Why the file cannot be run at all, in words to follow its name.
    trouble: str = ""


def source_text(data: bytes) -> str:
    """Decode a file as Python does or, if Python would refuse it, like any other text file."""
    with suppress(SyntaxError, ValueError, LookupError):
        data = decode_source(data).encode()
    return decode(data)


def read_program(data: bytes) -> Program:
    if data.lstrip().startswith(b"{") and b'"cells"' in data:
        return _unusable(NOTEBOOK)
    if len(data) > LARGEST:
        return _unusable("is over 1 MiB, too large to be the exercise; check the name")
    text = source_text(data)
    try:
        tree = _parse(text)
    except SyntaxError as error:
        where = f" on line {error.lineno}" if error.lineno else ""
        return _unusable(f"has a syntax error{where}: {show_name(error.msg)}")
    except (ValueError, RecursionError, MemoryError):
        return _unusable("is not Python source; check the name")
    if _imports_game(tree):
        return Program(text, tree, IMPORTS_GAME)
    return Program(text, tree)


def functions_in(tree: ast.AST) -> list[ast.FunctionDef]:
    """The functions at any depth, in the order of the file."""
    found = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    return sorted(found, key=lambda function: function.lineno)


def without_docstring(node: ast.FunctionDef | ast.ClassDef) -> list[ast.stmt]:
    """The statements of a function or class, but for its docstring."""
    if ast.get_docstring(node, clean=False) is None:
        return node.body
    return node.body[1:]


def _unusable(trouble: str) -> Program:
    return Program("", ast.Module([], []), trouble)


def _parse(text: str) -> ast.Module:
    with _parsing, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        # Compiling finds more than parsing does, such as a return outside a function.
        compile(text, "", "exec")
        return ast.parse(text)


def _imports_game(tree: ast.Module) -> bool:
    modules: list[str] = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            modules.append(node.module)
    return any(module.split(".")[0] == "minesweeper" for module in modules)
