"""The characters that stand for cells."""

# What the player sees. An open cell with mines around it shows their count, "1" to "8".
CLOSED = "#"
FLAG = "F"
MARK = "?"
BLANK = "."
EXPLODED = "@"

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
