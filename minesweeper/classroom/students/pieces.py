"""Finds the top-level statements that Python cannot read, so that each costs only itself.

Python's parser stops at the first error, and often far from its cause. So the code is cut up
without it: a piece starts at each line in the margin, unless that line is inside a string or a
bracket. But a quote or a bracket that was left open must not swallow the functions below it.
Each piece is then given to Python by itself.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from minesweeper.classroom.students.syntax_trees import syntax_error_in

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
    | (?P<margin> \n (?= [^\s\#] ) )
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
# A def with any indent, or anything with a single space before it.
_MEANT_FOR_THE_MARGIN = re.compile(r"\s+(def\s|@)| \S")


class BrokenPiece(NamedTuple):
    # The indexes of its lines.
    lines: range
    # The line of the error counts from the piece's first, which is 1.
    error: SyntaxError


def broken_pieces(lines: Sequence[str]) -> list[BrokenPiece]:
    """The pieces that Python cannot read. Without their lines, what is left is Python."""
    if _error_in(lines) is None:
        return []
    broken = []
    for start, end in pairwise([*_piece_starts(lines), len(lines)]):
        error = _error_in(lines[start:end])
        if error:
            piece = BrokenPiece(range(start, end), error)
            broken.append(_without_sound_head(piece, lines))
    return broken


def _error_in(lines: Sequence[str]) -> SyntaxError | None:
    return syntax_error_in("\n".join(lines) + "\n")


def _is_code(line: str) -> bool:
    """Whether a line is more than blank or a comment."""
    return line.lstrip(" \t")[:1] not in ("", "#")


def _piece_starts(lines: Sequence[str]) -> list[int]:
    """The index of each piece's first line. An ``else`` or a decorator stays with its statement."""
    first = next((index for index, line in enumerate(lines) if _is_code(line)), 0)
    margins = [index for index in _margin_lines("\n".join(lines)) if index > first]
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


def _margin_lines(text: str) -> list[int]:
    """The indexes of the lines that start in the margin, outside strings and closed brackets."""
    margins: list[int] = []
    # For each bracket that is open, how many such lines came before it.
    open_brackets: list[int] = []
    line_index = 0
    counted_to = 0
    for token in _tokens(text):
        if token["opening"]:
            open_brackets.append(len(margins))
        elif token["closing"] and open_brackets:
            del margins[open_brackets.pop() :]
        elif token["margin"]:
            line_index += text.count("\n", counted_to, token.end())
            counted_to = token.end()
            margins.append(line_index)
            # No bracket can hold a function, so any that is still open was left open.
            if text.startswith("def ", token.end()):
                open_brackets.clear()
    return margins


def _tokens(text: str) -> Iterator[re.Match[str]]:
    """The matches of ``_TOKEN``, but for those inside strings in triple quotes."""
    position = 0
    while token := _TOKEN.search(text, position):
        yield token
        position = _end_of_long_string(text, token) if token["long_quote"] else token.end()


def _end_of_long_string(text: str, opening: re.Match[str]) -> int:
    """Where a string in triple quotes ends. One that was left open ends with its opening quotes.

    To Python, such a string ends at the quotes that were meant to open the next one. That must be
    told from a string that holds functions on purpose, as when old code is put in quotes.
    """
    quote = opening[0]
    rest = _REST_OF_LONG_STRING[quote].match(text, opening.end())
    if rest is None:
        return opening.end()
    if "\ndef " not in rest["inside"]:
        return rest.end()
    ends_at_docstring = _BEFORE_DOCSTRING.search(rest["inside"])
    line_start = text.rfind("\n", 0, opening.start()) + 1
    is_in_a_block = text[line_start].isspace()
    leaves_odd_quotes = text.count(quote, rest.end()) % 2 == 1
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
        is_stray = _MEANT_FOR_THE_MARGIN.match(lines[cut]) or not _HAS_BLOCK.match(lines[start])
        if is_stray and _error_in(lines[start:cut]) is None:
            return BrokenPiece(range(cut, end), _error_in(lines[cut:end]) or piece.error)
    return piece
