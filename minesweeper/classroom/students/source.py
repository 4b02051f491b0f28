"""A student's file as text and as a tree, before any of it runs."""

import ast
import threading
import warnings
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import decode_source
from typing import NamedTuple

from minesweeper.text import decode, show_name

LARGEST = 2**20
IMPORTS_GAME = "imports minesweeper, so it gets no marks; write the functions yourself"
NOTEBOOK = "is a notebook; export it as a .py file, and hand that in"
_parsing = threading.Lock()  # neither the parser nor the warning filters are safe for threads


class Program(NamedTuple):
    text: str
    tree: ast.Module  # empty if the text cannot be parsed
    trouble: str = ""  # why it cannot be run at all, in words to follow the file's name


def source_text(data: bytes) -> str:
    """Decode as Python does. What Python would refuse, such as UTF-16, is read like any other text file."""
    with suppress(SyntaxError, ValueError, LookupError):
        data = decode_source(data).encode()
    return decode(data)


def read_program(data: bytes) -> Program:
    nothing = ast.Module([], [])
    if data.lstrip().startswith(b"{") and b'"cells"' in data:
        return Program("", nothing, NOTEBOOK)
    if len(data) > LARGEST:
        return Program("", nothing, "is over 1 MiB, too large to be the exercise; check the name")
    text = source_text(data)
    try:
        with _parsing, warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = ast.parse(text)
            compile(text, "", "exec")  # this finds more, such as a return outside a function
    except SyntaxError as error:
        where = f" on line {error.lineno}" if error.lineno else ""
        return Program(text, nothing, f"has a syntax error{where}: {show_name(error.msg)}")
    except (ValueError, RecursionError, MemoryError):
        return Program(text, nothing, "is not Python source; check the name")
    return Program(text, tree, IMPORTS_GAME if "minesweeper" in _imported_packages(tree) else "")


def functions_in(tree: ast.AST) -> list[ast.FunctionDef]:
    """At any depth, in the order of the file."""
    found = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    return sorted(found, key=lambda function: function.lineno)


def without_docstring(node: ast.FunctionDef | ast.ClassDef) -> list[ast.stmt]:
    return node.body if ast.get_docstring(node, clean=False) is None else node.body[1:]


def _imported_packages(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield (node.module or "").partition(".")[0]
