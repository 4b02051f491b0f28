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
    """Each line of a pipe, or an error in place of one that is too long or is not text."""
    encoding, bom_length = find_bom(pipe.peek(len(codecs.BOM_UTF32)))
    pipe.read(bom_length)
    # The limit is in ASCII characters, so UTF-16 is allowed twice the bytes of UTF-8.
    most_bytes = limit * len("x".encode(encoding))
    always_fits = limit // _MOST_BYTES_IN_A_CHARACTER
    with io.TextIOWrapper(pipe, encoding, errors=_MARK_BAD_BYTES, newline="\n") as text:
        while piece := text.readline(limit + len("\r\n")):
            line = piece.removesuffix("\n").removesuffix("\r")
            if _NOT_TEXT in line:
                yield _not_text(encoding)
            elif len(line) > always_fits and len(line.encode(encoding)) > most_bytes:
                yield MinesweeperError("bad_arguments", too_long(limit))
            else:
                yield line
            if not piece.endswith("\n") and not _skip_to_next_line(text):
                return


def _not_text(encoding: str) -> MinesweeperError:
    name = encoding.removesuffix("-le").removesuffix("-be").upper()
    cause = f"the line is not {name} text; send UTF-8, or UTF-16 with a BOM"
    return MinesweeperError("bad_arguments", cause)


def _skip_to_next_line(text: io.TextIOWrapper) -> bool:
    """Throw away the rest of a line. Returns whether a line ending was found."""
    skipped = 0
    while skipped <= ENDLESS:
        piece = text.readline(MAX_LINE)
        if not piece:
            return False
        if piece.endswith("\n"):
            return True
        skipped += len(piece)
    return False
