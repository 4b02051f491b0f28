"""The characters that stand for cells."""

from collections.abc import Iterable

from minesweeper.engine.errors import MinesweeperError, check_type
from minesweeper.engine.settings import MAX_SIDE

# What the player sees. An open cell with mines around it shows their count, "1" to "8".
CLOSED = "#"
FLAG = "F"
MARK = "?"
BLANK = "."
EXPLODED = "@"

# A hint draws its regions of closed cells as these, which are enough for the longest count.
# F is a flag, and I looks like a 1.
REGION_LETTERS = "ABCDEGHJ"

# What the end of a game adds to those. MINE and SAFE also make up a layout.
MINE = "*"
SAFE = "."
WRONG_FLAG = "x"

CLOSED_SYMBOLS = CLOSED + FLAG + MARK

# The number that each open cell's symbol stands for.
OPENED_MINE = -1
SAFE_NUMBERS = {BLANK: 0, **{str(number): number for number in range(1, 9)}}
NUMBERS = {**SAFE_NUMBERS, EXPLODED: OPENED_MINE}

# What people may write in a position, and in a layout.
POSITION_SYMBOLS = CLOSED_SYMBOLS + "0" + "".join(NUMBERS)
MINE_SYMBOLS = "*MmXx"
SAFE_SYMBOLS = ".-0123456789"


def bare_rows(text: str | Iterable[str], symbols: str) -> list[str]:
    """The rows of a caller's text, or of a list. Refused unless they are a board of the symbols."""
    check_type("the rows", text, str, Iterable)
    if not isinstance(text, str):
        given = list(text)
        for row in given:
            check_type("a row", row, str)
        text = "\n".join(given)
    rows = [line.strip() for line in text.strip().splitlines()]
    if not rows:
        raise MinesweeperError("bad_arguments", f"there are no rows: write rows of {symbols}")
    for place, row in enumerate(rows):
        if strange := row.lstrip(symbols)[:1]:
            cause = f"has {strange!a}: use only {symbols}"
        elif len(row) != len(rows[0]):
            cause = f"is {len(row)} wide, not {len(rows[0])}"
        elif len(row) > MAX_SIDE or place >= MAX_SIDE:
            cause = f"is past the limit of {MAX_SIDE} rows and columns"
        else:
            continue
        raise MinesweeperError("bad_arguments", f"row {place} {cause}")
    return rows
