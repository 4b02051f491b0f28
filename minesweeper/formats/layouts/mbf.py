"""The binary ``.mbf`` form of a board."""

from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.layout import Layout
from minesweeper.formats.fields import Fault
from minesweeper.formats.layouts.board_file import BoardFile, FoundBoard

_MBF_HEADER_BYTES = 4


def read_mbf(file: BoardFile) -> list[FoundBoard] | None:
    """Read an ``.mbf``: a byte of width, one of height, two of mine count, then two for each mine.

    None if the file's name does not end in ``.mbf``, or if it does but the file is plain text.
    """
    if not file.name.lower().endswith(".mbf"):
        return None
    data = file.data
    mine_count = int.from_bytes(data[2:_MBF_HEADER_BYTES], "big")
    length = _MBF_HEADER_BYTES + 2 * mine_count
    if len(data) == length:
        return [FoundBoard(_mbf_layout(data).lines)]
    is_text = b"\0" not in data
    if is_text:
        return None
    raise Fault(None, f"has {len(data):,} bytes, but its header needs {length:,}; use a whole copy")


def _mbf_layout(data: bytes) -> Layout:
    """The layout in a whole ``.mbf``, which gives the column first, in its size and its mines."""
    cols, rows = data[0], data[1]
    mines = []
    for place in range(_MBF_HEADER_BYTES, len(data), 2):
        col, row = data[place], data[place + 1]
        mines.append((row, col))
    try:
        layout = Layout.of(rows=rows, cols=cols, mines=mines)
    except MinesweeperError as error:
        raise Fault(None, f"is a damaged .mbf: {error}") from None
    if layout.mines != len(mines):
        raise Fault(None, "is a damaged .mbf: it names a mine twice")
    return layout
