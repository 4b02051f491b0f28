"""Finds the top-level statements that Python cannot read, so that each costs only itself.

Python's parser stops at the first error, and often far from its cause. So the code is cut up
without it: a piece starts at each line in the margin, unless that line is inside a string or a
bracket. But a quote or a bracket that was left open must not swallow the functions below it.
Each piece is then given to Python by itself.

The same scan finds the lines that IPython takes for its own, such as ``!ls``.
"""

import ast
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from minesweeper.classroom.students.syntax_trees import literal, parse, syntax_error_in

# All that decides where a piece starts. The parts with no name only hide what is inside them: a
# short string, which ends with its line at the latest, a comment, and a backslash that joins lines.
_TOKEN = re.compile(
    r"""
    (?P<long_quote> \"\"\" | ''' )
    | "(?: \\. | [^"\\\n] )*"?
    | '(?: \\. | [^'\\\n] )*'?
    | \# [^\n]*
    | \\ \n (?! def\s )
    | (?P<opening> [(\[{] )
    | (?P<closing> [)\]}] )
    | (?P<new_line> \n )
    """,
    re.VERBOSE | re.DOTALL,
)
_REST_OF_LONG_STRING = {
    quote: re.compile(rf"(?P<inside>(?:\\.|[^\\])*?){quote}", re.DOTALL) for quote in ('"""', "'''")
}
# How a function's heading ends, up to the quotes that open its docstring.
_BEFORE_DOCSTRING = re.compile(r":\s*\n[ \t]+r?\Z")
_HAS_CLAUSES = re.compile(r"(if|for|while|try)\b")
_CLAUSE = re.compile(r"(else|finally)\s*:|(elif|except)\b.*[:(\[\\]")
_DECORATOR = re.compile(r"@[\w.]+\s*($|[(\[#])")
_HAS_BLOCK = re.compile(r"(def|class|async|if|for|while|try|with|match)\b|@")
_INDENTED_DEFINITION = re.compile(r"\s+(def\s|@)")
_FUNCTION = re.compile(r"def\s|@")
_RETURN = re.compile(r"\s*(return|yield)\b")
# What may own the indented lines below it: a heading, even a damaged one, or a list left open.
_OPENS_A_BLOCK = re.compile(r".*(\b(def|class|if|for|while|try|with)\b|[:,(\[{\\]\s*(#|$))")
_OPENS_A_FUNCTION = re.compile(
    r"(?!(if|elif|for|while|with|except)\b).*(\bdef\b|\)[^)]*:\s*$)|.*__name__|@\w+(\(|$)"
)
_IN_THE_MARGIN = re.compile(r"[^\s#]")
_IPYTHONS_LINE = re.compile(
    r"""
    (?P<indent> [ \t]* ) (?! [ \t] )
    (?: (?P<target> \w[\w.]* (?: ,[ ]? [\w.]+ )* [ ]*=[ ]* )?
        (?: %time [ ]+ (?P<timed> .* )
          | get_ipython\(\)\.run_line_magic\('time', [ ] (?P<exported> '.*' | ".*" ) \) $
          | [!%] (?: \\\n | . )*
        )
      | \? .*
      | [^\#'"\n]* \? [ \t]* $
      # IPython runs these without a sign before them.
      | (?<= \n ) (?: pip | conda | cd | ls | pwd | mkdir | cat | clear | history )
        (?: [ ]+ [-\w./~"'] [^=\n] .* | [ ]+ [\w/~] )? $
    )
    """,
    re.VERBOSE | re.MULTILINE,
)


class BrokenPiece(NamedTuple):
    # The indexes of its lines.
    lines: range
    # The line of the error counts from the piece's first, which is 1.
    error: SyntaxError


def without_ipython(lines: Sequence[str]) -> list[str]:
    """The lines, with a statement that does nothing in place of each that is IPython's own."""
    text = "\n" + "\n".join(lines)
    parts = []
    copied_to = 1
    for token in _tokens(text):
        if token.re is _IPYTHONS_LINE:
            parts += [text[copied_to : token.start()], _as_python(token)]
            copied_to = token.end()
    return "".join([*parts, text[copied_to:]]).split("\n")


def _as_python(line: re.Match[str]) -> str:
    """What stands in for one of IPython's lines. Only ``%time`` runs any Python."""
    statement = line["timed"]
    if line["exported"]:
        with suppress(SyntaxError):
            statement = str(literal(line["exported"])).replace("\n", " ")
    if not statement:
        # Each name that is assigned to gets something that does nothing.
        values = ["get_ipython()" for _ in line["target"].split(",")] if line["target"] else []
        statement = ", ".join(values) or "pass"
    return line["indent"] + (line["target"] or "") + statement + "\n" * line[0].count("\n")


def broken_pieces(lines: Sequence[str]) -> list[BrokenPiece]:
    """The pieces that Python cannot read. Without their lines, what is left is Python."""
    if _error_in(lines) is None:
        return []
    broken: list[BrokenPiece] = []
    # Where the last function starts, if nothing but stray lines has come since.
    function_start = None
    for start, end in pairwise([*_piece_starts(lines), len(lines)]):
        error = _error_in(lines[start:end])
        if error and function_start is not None and _is_rest_of_a_function(lines[start:end]):
            # A function is loaded whole or not at all.
            while broken and broken[-1].lines.start > function_start:
                broken.pop()
            error = _error_in(lines[function_start:end]) or error
            broken.append(BrokenPiece(range(function_start, end), error))
            function_start = None
        elif error:
            broken.append(_without_sound_head(BrokenPiece(range(start, end), error), lines))
        if _FUNCTION.match(lines[start]):
            function_start = None if error or _ends_in_return(lines[start:end]) else start
        elif _HAS_BLOCK.match(lines[start]):
            function_start = None
    return broken


def _ends_in_return(function: Sequence[str]) -> bool:
    """Whether a sound function is surely whole, since nothing after its last line could run."""
    definition = parse("\n".join(function)).body[-1]
    return isinstance(definition, ast.FunctionDef) and isinstance(definition.body[-1], ast.Return)


def _is_rest_of_a_function(piece: Sequence[str]) -> bool:
    """Whether a broken piece was cut off from the function above by a stray line in the margin."""
    first, *rest = [line for line in piece if _is_code(line)]
    if _OPENS_A_FUNCTION.match(first) or any(_INDENTED_DEFINITION.match(line) for line in rest):
        return False
    if any(_RETURN.match(line) for line in piece):
        return True
    return bool(rest) and rest[0][0] in " \t" and not _OPENS_A_BLOCK.match(first)


def _error_in(lines: Sequence[str]) -> SyntaxError | None:
    return syntax_error_in("\n".join(lines) + "\n")


def _is_code(line: str) -> bool:
    """Whether a line is more than blank or a comment."""
    return line.lstrip(" \t")[:1] not in ("", "#")


def _piece_starts(lines: Sequence[str]) -> list[int]:
    """The index of each piece's first line. An ``else`` or a decorator stays with its statement."""
    first = next((index for index, line in enumerate(lines) if _is_code(line)), 0)
    margins = [index for index in _margin_lines(lines) if index > first]
    starts = [first]
    for previous, index in pairwise([first, *margins]):
        is_clause = _CLAUSE.match(lines[index]) and _HAS_CLAUSES.match(lines[starts[-1]])
        # A decorator may have found its function already, if that is indented by mistake.
        is_decorated = _DECORATOR.match(lines[previous]) and not any(
            line.lstrip().startswith(("def ", "class ")) for line in lines[previous:index]
        )
        if not is_clause and not is_decorated:
            starts.append(index)
    return starts


def _margin_lines(lines: Sequence[str]) -> list[int]:
    """The indexes of the lines that start in the margin, outside strings and closed brackets."""
    text = "\n".join(lines)
    margins: list[int] = []
    # For each bracket that is open, how many such lines came before it.
    open_brackets: list[int] = []
    line_index = 0
    counted_to = 0
    for token in _tokens(text):
        if token.lastgroup == "opening":
            open_brackets.append(len(margins))
        elif token.lastgroup == "closing" and open_brackets:
            del margins[open_brackets.pop() :]
        elif token.lastgroup == "new_line" and _IN_THE_MARGIN.match(text, token.end()):
            line_index += text.count("\n", counted_to, token.end())
            counted_to = token.end()
            margins.append(line_index)
            # No bracket can hold a function, so any that is still open was left open.
            if text.startswith("def ", token.end()):
                open_brackets.clear()
    return margins


def _tokens(text: str) -> Iterator[re.Match[str]]:
    """The matches of ``_TOKEN`` outside strings in triple quotes, and IPython's lines."""
    quotes_at = {
        quote: [found.start() for found in re.finditer(quote, text)]
        for quote in _REST_OF_LONG_STRING
    }
    position = 0
    depth = 0
    while token := _TOKEN.search(text, position):
        yield token
        position = token.end()
        if token["long_quote"]:
            position = _end_of_long_string(text, token, quotes_at[token[0]])
        elif token["opening"]:
            depth += 1
        elif token["closing"]:
            depth = max(depth - 1, 0)
        elif token["new_line"] and text.startswith("def ", position):
            depth = 0
        elif token["new_line"] and not depth and (line := _IPYTHONS_LINE.match(text, position)):
            yield line
            position = line.end()


def _end_of_long_string(text: str, opening: re.Match[str], quotes_at: list[int]) -> int:
    """Where a string in triple quotes ends. One that was left open ends with its opening quotes.

    To Python, such a string ends at the quotes that were meant to open the next one. That must be
    told from a string that holds functions on purpose, as when old code is put in quotes.
    ``quotes_at`` are the places of all such quotes in the text.
    """
    rest = _REST_OF_LONG_STRING[opening[0]].match(text, opening.end())
    if rest is None:
        return opening.end()
    if "\ndef " not in rest["inside"]:
        return rest.end()
    ends_at_docstring = _BEFORE_DOCSTRING.search(rest["inside"])
    line_start = text.rfind("\n", 0, opening.start()) + 1
    is_in_a_block = text[line_start].isspace()
    leaves_odd_quotes = (len(quotes_at) - bisect_left(quotes_at, rest.end())) % 2 == 1
    was_left_open = ends_at_docstring or (is_in_a_block and leaves_odd_quotes)
    return opening.end() if was_left_open else rest.end()


def _without_sound_head(piece: BrokenPiece, lines: Sequence[str]) -> BrokenPiece:
    """A statement that is indented by mistake joins the one above it. Give that one back."""
    if not isinstance(piece.error, IndentationError):
        return piece
    start, end = piece.lines.start, piece.lines.stop
    up_to_error = [index for index in piece.lines[: piece.error.lineno] if _is_code(lines[index])]
    # Python stops at the stray line or, if that is a def that fits the block above, at the next.
    for cut in up_to_error[1:][-2:]:
        is_stray = _OPENS_A_FUNCTION.match(lines[cut].lstrip()) or not _HAS_BLOCK.match(
            lines[start]
        )
        if is_stray and _error_in(lines[start:cut]) is None:
            return BrokenPiece(range(cut, end), _error_in(lines[cut:end]) or piece.error)
    return piece
