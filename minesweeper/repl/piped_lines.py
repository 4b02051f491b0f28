"""Lines from a pipe: each as soon as it arrives, in any encoding, and in bounded memory."""

import io
from collections.abc import Iterator

from minesweeper.engine.errors import MinesweeperError
from minesweeper.repl.parser import MAX_LINE, too_long
from minesweeper.text import encoding_of

# A line that runs on for this many characters is taken for the end of the input.
ENDLESS = 2**30

# What a decoder puts in place of bytes that are not text. They spoil only their own line.
_NOT_TEXT = "\N{REPLACEMENT CHARACTER}"


def read_lines(pipe: io.BufferedReader, limit: int = MAX_LINE) -> Iterator[str | MinesweeperError]:
    """Each line of a pipe, or an error in place of one that is too long or is not text."""
    encoding = encoding_of(pipe.peek(4))
    with io.TextIOWrapper(pipe, encoding, errors="replace", newline="\n") as text:
        while piece := text.readline(limit + len("\r\n")):
            line = piece.removesuffix("\n").removesuffix("\r")
            if _NOT_TEXT in line:
                cause = "the line is not text; send UTF-8, or UTF-16 with a BOM"
                yield MinesweeperError("bad_arguments", cause)
            elif len(line) > limit:
                yield MinesweeperError("bad_arguments", too_long(limit))
            else:
                yield line
            # A piece with no line ending was cut off at the limit, or by the end of the input.
            if not piece.endswith("\n"):
                found_ending = _skip_to_next_line(text)
                if not found_ending:
                    return


def _skip_to_next_line(text: io.TextIOWrapper) -> bool:
    """Skip the rest of a line. Returns False if the input ends first, or the line seems endless."""
    skipped = 0
    while skipped <= ENDLESS:
        piece = text.readline(MAX_LINE)
        if not piece:
            return False
        if piece.endswith("\n"):
            return True
        skipped += len(piece)
    return False
