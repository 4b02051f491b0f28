"""``.mbf``: a byte of width, one of height, two of mines (high first), then each mine's column and row."""

from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.layout import Layout
from minesweeper.storage.layouts.rows import BoardFile, Fault, FoundBoard


def read(file: BoardFile) -> list[FoundBoard] | None:
    data = file.data
    if not file.name.lower().endswith(".mbf"):
        return None
    mines = int.from_bytes(data[2:4], "big")
    if len(data) != 4 + 2 * mines:
        if b"\0" not in data:  # it is text, whatever its name
            return None
        raise Fault(
            None,
            f"has {len(data):,} bytes, but its header needs {4 + 2 * mines:,}; use a whole copy",
        )
    try:
        layout = Layout.of(data[1], data[0], zip(data[5::2], data[4::2], strict=True))
    except MinesweeperError as error:
        raise Fault(None, f"is a damaged .mbf: {error}") from None
    if layout.mines != mines:
        raise Fault(None, "is a damaged .mbf: it names a mine twice")
    return [FoundBoard(layout.lines)]
