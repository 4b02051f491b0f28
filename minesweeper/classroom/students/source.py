"""A student's file or notebook as text and as a tree, before any of it runs."""

import ast
import json
import re
import textwrap
import threading
import warnings
from collections.abc import Sequence
from importlib.util import decode_source
from typing import NamedTuple

from minesweeper.classroom.students.calls import TASKS
from minesweeper.text import decode, show_name
from minesweeper.words import listing

LARGEST = 2**20
# A notebook also holds its outputs, which may be pictures.
LARGEST_NOTEBOOK = 64 * 2**20
IMPORTS_GAME = "imports minesweeper, so it gets no marks; write the functions yourself"
_TOO_LARGE = "is over 1 MiB, too large to be the exercise; check the name"
_TASK_DEFINITION = re.compile(rf"^def +({'|'.join(TASKS)})\b", re.MULTILINE)
# A magic is a line that only a notebook can run. These are its forms.
_MAGIC = re.compile(
    r"""
    (?P<indent>\s*)[%!]      # %time or !pip install
    | \w+\s*=\s*[%!]         # files = !ls
    | [\w.]*\?               # reveal?
    | from\ __future__\b     # which Python takes only at the top of a file
    """,
    re.VERBOSE,
)
# An exported notebook has such a line for each cell that starts with a magic such as "%%time".
_WRAPPED_CELL = re.compile(r"^get_ipython\(\)\.run_cell_magic\(.*\)$", re.MULTILINE)
_FUNCTION_DEFINITION = re.compile(r"^def ", re.MULTILINE)
# Each magic costs another parse, so only this many are skipped.
_MOST_MAGICS = 200
# Neither the parser nor the warning filters are safe for threads.
_parser_lock = threading.Lock()


class Program(NamedTuple):
    # Of a notebook, the text is its code cells.
    text: str
    # Empty if the text cannot be parsed.
    tree: ast.Module
    # Why the file cannot be run at all, in words to follow its name.
    trouble: str = ""
    # A sentence on each part that was left out because it is not Python.
    notes: Sequence[str] = ()


class _Unusable(Exception):
    """A file cannot be run at all. The argument says why, in words to follow its name."""


def defines_a_task(data: bytes) -> bool:
    """Whether a file defines any of the seven functions.

    The text is searched, not parsed: a file with a syntax error is still the exercise.
    """
    try:
        texts = _code_cells(data) if _is_notebook(data) else [_script_text(data)]
    except _Unusable:
        return False
    return any(_TASK_DEFINITION.search(text) for text in texts)


def read_program(data: bytes) -> Program:
    """Parse a Python file or a notebook. If it cannot be run, the result's ``trouble`` says why."""
    try:
        program = _read_notebook(data) if _is_notebook(data) else _read_script(data)
    except _Unusable as error:
        return Program("", ast.Module([], []), str(error))
    if _imports_game(program.tree):
        return program._replace(trouble=IMPORTS_GAME)
    return program


def functions_in(tree: ast.AST) -> list[ast.FunctionDef]:
    """The functions at any depth, in the order of the file."""
    found = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    return sorted(found, key=lambda function: function.lineno)


def without_docstring(node: ast.FunctionDef | ast.ClassDef) -> list[ast.stmt]:
    """The statements of a function or class, but for its docstring."""
    if ast.get_docstring(node, clean=False) is None:
        return node.body
    return node.body[1:]


def _source_text(data: bytes) -> str:
    """A file's text, in the encoding that Python would use: it heeds ``# coding: latin-1``."""
    try:
        as_utf8 = decode_source(data).encode()
    except (SyntaxError, ValueError, LookupError):
        # Python would refuse the file, as it does UTF-16, so read it like any other text file.
        return decode(data)
    # Decoding once more tidies the line endings.
    return decode(as_utf8)


def _read_script(data: bytes) -> Program:
    if len(data) > LARGEST:
        raise _Unusable(_TOO_LARGE)
    return _read_code(_script_text(data))


def _script_text(data: bytes) -> str:
    """The code of a Python file, which may have been exported from a notebook."""
    return _WRAPPED_CELL.sub(_unwrap_cell, _source_text(data))


def _unwrap_cell(wrapped: re.Match[str]) -> str:
    """The code inside a line such as ``get_ipython().run_cell_magic('time', '', 'CODE')``.

    If the code defines no function, it may not be Python at all, and the line is left as it is.
    """
    line = wrapped[0]
    try:
        statements = _parse(line).body
    except SyntaxError:
        return line
    match statements:
        case [ast.Expr(ast.Call(args=[_, _, ast.Constant(str(code))]))]:
            if _FUNCTION_DEFINITION.search(code):
                return _tidy_cell(code)
    return line


def _is_notebook(data: bytes) -> bool:
    """Whether a file looks like a Jupyter notebook, which is a JSON object with "cells" in it."""
    return b'"cells"' in data and decode(data).lstrip().startswith("{")


def _code_cells(data: bytes) -> list[str]:
    """The text of each code cell of a notebook."""
    if len(data) > LARGEST_NOTEBOOK:
        raise _Unusable("is a notebook of over 64 MiB; clear its outputs, and hand it in again")
    try:
        cells = json.loads(decode(data))["cells"]
        sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise _Unusable("is a damaged notebook; save it again, and hand that in") from None
    return [_tidy_cell(source) for source in sources]


def _tidy_cell(source: str) -> str:
    """A notebook cell's code, as it would be in a Python file."""
    # The trip through bytes gives LF line endings, and replaces what is not valid text.
    text = decode(source.encode(errors="replace"))
    # A notebook runs a cell that is indented as a whole, but Python does not.
    return textwrap.dedent(text)


def _read_notebook(data: bytes) -> Program:
    """Join the code cells. As in a notebook, a cell with a syntax error does not stop the rest."""
    cells = _code_cells(data)
    if sum(len(cell) for cell in cells) > LARGEST:
        raise _Unusable(_TOO_LARGE)
    usable_texts = []
    notes = []
    for number, cell in enumerate(cells, start=1):
        try:
            usable_texts.append(_read_code(cell).text.removesuffix("\n"))
        except _Unusable as error:
            notes.append(f"Code cell {number} is skipped: it {error}.")
    program = _read_code("\n".join(usable_texts))
    return program._replace(notes=notes)


def _read_code(text: str) -> Program:
    """Parse Python, skipping notebook magics such as ``%time``. Lines keep their numbers."""
    lines = text.split("\n")
    skipped: list[int] = []
    # The parser finds the magics: each time it stops at one, blank that line and parse again.
    while True:
        code = "\n".join(lines)
        try:
            return Program(code, _parse(code), notes=_notes_on_magics(skipped))
        except SyntaxError as error:
            # An error may have no line number, or one past the end.
            number = min(error.lineno or 1, len(lines))
            magic = _MAGIC.match(lines[number - 1])
            if not magic or len(skipped) == _MOST_MAGICS:
                raise _Unusable(_words_for_syntax_error(error)) from None
            _blank_magic(lines, number - 1, magic["indent"])
            skipped.append(number)


def _blank_magic(lines: list[str], start: int, indent: str | None) -> None:
    """Blank the line at the index ``start``, and any that a backslash at the end joins to it."""
    for index in range(start, len(lines)):
        is_continued = lines[index].endswith("\\")
        lines[index] = ""
        if not is_continued:
            break
    # An indented magic may be all that there is in a block, which must not be left empty.
    if indent:
        lines[start] = f"{indent}pass"


def _notes_on_magics(line_numbers: list[int]) -> list[str]:
    """One note that says which lines were skipped as magics, or no note if none was."""
    if not line_numbers:
        return []
    places = listing([f"line {number}" for number in sorted(line_numbers)], limit=3)
    return [f"What only a notebook can run is skipped: {places}."]


def _words_for_syntax_error(error: SyntaxError) -> str:
    where = f" on line {error.lineno}" if error.lineno else ""
    return f"has a syntax error{where}: {show_name(error.msg)}"


def _parse(text: str) -> ast.Module:
    """Parse Python without printing its warnings. A ``SyntaxError`` is left to the caller."""
    with _parser_lock, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            # Compiling finds more than parsing does, such as a return outside a function.
            compile(text, "", "exec")
            return ast.parse(text)
        except (ValueError, RecursionError, MemoryError):
            raise _Unusable("is not Python source; check the name") from None


def _imports_game(tree: ast.Module) -> bool:
    """Whether any import statement names the minesweeper package, or a part of it."""
    imported: list[str] = []
    for node in ast.walk(tree):
        match node:
            case ast.Import(names=aliases):
                imported += [alias.name for alias in aliases]
            # Level 0 is an absolute import. "from .minesweeper" means a file of the student's.
            case ast.ImportFrom(module=str(module), level=0):
                imported.append(module)
    return any(name.split(".")[0] == "minesweeper" for name in imported)
