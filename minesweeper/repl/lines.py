"""Lines from a pipe: each as soon as it has arrived, whatever its encoding, and in bounded memory."""

import codecs
import io
from collections.abc import Iterator

from minesweeper.engine.errors import MinesweeperError
from minesweeper.repl.parser import MAX_LINE, too_long
from minesweeper.text import find_bom

ENDLESS = 2**30  # a line that runs on for this many characters is taken for the end of the input
_UNDECODED = "\udc80"  # half a surrogate pair, which no text that decodes can hold

# So that bad bytes spoil only their own line. 'surrogateescape' would do this for UTF-8, but not for UTF-16.
codecs.register_error("msweep.mark", lambda error: (_UNDECODED, getattr(error, "end", 0)))


def read_lines(pipe: io.BufferedReader, limit: int = MAX_LINE) -> Iterator[str | MinesweeperError]:
    """Each line, or the refusal of it."""
    encoding, bom_length = find_bom(pipe.peek(4))
    pipe.read(bom_length)
    longest = limit * len("x".encode(encoding))  # in bytes
    not_text = f"the line is not {encoding[:6].upper()} text; send UTF-8, or UTF-16 with a BOM"
    with io.TextIOWrapper(pipe, encoding, "msweep.mark", newline="\n") as text:
        while piece := text.readline(limit + len("\r\n")):
            line = piece.removesuffix("\n").removesuffix("\r")
            if _UNDECODED in line:
                yield MinesweeperError("bad_arguments", not_text)
            elif (
                4 * len(line) > limit and len(line.encode(encoding)) > longest
            ):  # a character is 1 to 4 bytes
                yield MinesweeperError("bad_arguments", too_long(limit))
            else:
                yield line
            skipped = 0
            while piece[-1] != "\n":
                piece = text.readline(MAX_LINE)
                skipped += len(piece)
                if not piece or skipped > ENDLESS:
                    return
