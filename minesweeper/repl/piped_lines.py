"""Lines from a pipe: each as soon as it arrives, in any encoding, and in bounded memory."""

import codecs
import io
from collections.abc import Iterator

from minesweeper.engine.errors import MinesweeperError
from minesweeper.repl.parser import MAX_LINE, too_long
from minesweeper.text import find_bom

# A line that runs on for this many characters is taken for the end of the input.
ENDLESS = 2**30

_MOST_BYTES_IN_A_CHARACTER = 4

# Bytes that are not text become this half of a surrogate pair, which real text never holds, so
# they spoil only their own line. Python's "surrogateescape" does so for UTF-8, but not for UTF-16.
_NOT_TEXT = "\udc80"
_MARK_BAD_BYTES = "msweep.mark"


def _mark_bad_bytes(error: UnicodeError) -> tuple[str, int]:
    """Tell a decoder what to put in place of bad bytes, and where to carry on."""
    assert isinstance(error, UnicodeDecodeError)
    return _NOT_TEXT, error.end


codecs.register_error(_MARK_BAD_BYTES, _mark_bad_bytes)


def read_lines(pipe: io.BufferedReader, limit: int = MAX_LINE) -> Iterator[str | MinesweeperError]:
    """Each line of a pipe, or an error in place of one that is too long or is not text.

    A line is too long if it takes more bytes than ``limit`` ASCII characters would.
    """
    encoding, bom_length = find_bom(pipe.peek(len(codecs.BOM_UTF32)))
    pipe.read(bom_length)

    bytes_per_ascii_character = len("x".encode(encoding))
    most_bytes = limit * bytes_per_ascii_character
    # A line of up to this length fits whatever its characters, so its bytes need no counting.
    safe_length = limit // _MOST_BYTES_IN_A_CHARACTER

    with io.TextIOWrapper(pipe, encoding, errors=_MARK_BAD_BYTES, newline="\n") as text:
        while piece := text.readline(limit + len("\r\n")):
            line = piece.removesuffix("\n").removesuffix("\r")
            if _NOT_TEXT in line:
                yield _not_text(encoding)
            elif len(line) > safe_length and len(line.encode(encoding)) > most_bytes:
                yield MinesweeperError("bad_arguments", too_long(limit))
            else:
                yield line
            # A piece with no line ending was cut off at the limit, or by the end of the input.
            if not piece.endswith("\n"):
                found_ending = _skip_to_next_line(text)
                if not found_ending:
                    return


def _not_text(encoding: str) -> MinesweeperError:
    """The refusal of a line whose bytes are not text in this encoding."""
    name = encoding.removesuffix("-le").removesuffix("-be").upper()
    cause = f"the line is not {name} text; send UTF-8, or UTF-16 with a BOM"
    return MinesweeperError("bad_arguments", cause)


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
