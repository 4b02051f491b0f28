"""Right answers in different styles, as whole files."""

import inspect

from minesweeper import starter
from tests.classroom.work import RIGHT

STARTER = inspect.getsource(starter)
GIVEN = STARTER[: STARTER.index("# Your seven functions.")]

# A beginner's: the given helpers, indexes, and one test at a time.
PLAIN = """
def block_status(block, finished):
    if finished == True:
        if block.is_mine and block.flagged:
            return "MINE_CORRECT"
        elif block.is_mine:
            return "MINE_WRONG"
    if block.flagged:
        return "FLAGGED"
    if not block.revealed:
        return "HIDDEN"
    return ["M_0", "M_1", "M_2", "M_3", "M_4", "M_5", "M_6", "M_7", "M_8"][block.mines_around]

def fisher_yates(items, random):
    for i in range(0, len(items) - 1):
        j = i + int(random() * (len(items) - i))
        kept = items[i]
        items[i] = items[j]
        items[j] = kept

def available_flags(grid):
    left = 0
    for row in range(0, len(grid)):
        for col in range(0, len(grid[0])):
            if grid[row][col].is_mine:
                left += 1
            if grid[row][col].flagged:
                left -= 1
    return left

def count_mines_around(grid, row, col):
    mines = 0
    for r, c in neighbours(grid, row, col):
        if grid[r][c].is_mine:
            mines = mines + 1
    return mines

def has_unflagged_mines(grid):
    for row in range(0, len(grid)):
        for col in range(0, len(grid[row])):
            if grid[row][col].is_mine and not grid[row][col].flagged:
                return True
    return False

def has_revealed_mine(grid):
    found = 0
    for row in range(0, len(grid)):
        for col in range(0, len(grid[row])):
            if grid[row][col].is_mine and grid[row][col].revealed:
                found += 1
    return found > 0

def reveal(grid, row, col):
    if grid[row][col].revealed or grid[row][col].flagged:
        return
    grid[row][col].revealed = True
    if grid[row][col].is_mine or grid[row][col].mines_around > 0:
        return
    for r, c in neighbours(grid, row, col):
        if grid[r][c].mines_around == 0:
            reveal(grid, r, c)
        elif not grid[r][c].flagged:
            grid[r][c].revealed = True
"""

# A list of directions, slices, and a loop in place of recursion.
LOOPING = """
WAYS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]

def block_status(block, finished):
    if block.is_mine and finished:
        return {True: "MINE_CORRECT", False: "MINE_WRONG"}[block.flagged]
    if block.revealed and not block.flagged:
        return "M_" + str(min(block.mines_around, 8))
    return "FLAGGED" if block.flagged else "HIDDEN"

def fisher_yates(items, random):
    i, left = 0, len(items)
    while left > 1:
        j = i + int(left * random())
        if j != i:
            items[j], items[i] = items[i], items[j]
        i, left = i + 1, left - 1

def available_flags(grid):
    blocks = sum(grid, [])
    return len([b for b in blocks if b.is_mine and not b.flagged]) - len(
        [b for b in blocks if b.flagged and not b.is_mine]
    )

def count_mines_around(grid, row, col):
    lines = grid[max(row - 1, 0) : row + 2]
    square = [b for line in lines for b in line[max(col - 1, 0) : col + 2]]
    return sum(b.is_mine for b in square) - grid[row][col].is_mine

def has_unflagged_mines(grid):
    return not all(b.flagged or not b.is_mine for line in grid for b in line)

def has_revealed_mine(grid):
    return len([b for line in grid for b in line if b.revealed and b.is_mine]) >= 1

def reveal(grid, row, col):
    waiting = [(row, col)]
    while len(waiting) > 0:
        r, c = waiting.pop(0)
        if r < 0 or c < 0 or r >= len(grid) or c >= len(grid[0]):
            continue
        block = grid[r][c]
        if not block.flagged and not block.revealed:
            block.revealed = True
            if block.mines_around < 1 and not block.is_mine:
                waiting += [(r + down, c + right) for down, right in WAYS]
"""

# Every neighbour written out, and the recursion in a nested function.
SPELT_OUT = """
def mine_at(grid, r, c):
    if 0 <= r <= len(grid) - 1 and 0 <= c <= len(grid[0]) - 1 and grid[r][c].is_mine:
        return 1
    return 0

def count_mines_around(grid, row, col):
    return (
        mine_at(grid, row - 1, col - 1)
        + mine_at(grid, row - 1, col)
        + mine_at(grid, row - 1, col + 1)
        + mine_at(grid, row, col - 1)
        + mine_at(grid, row, col + 1)
        + mine_at(grid, row + 1, col - 1)
        + mine_at(grid, row + 1, col)
        + mine_at(grid, row + 1, col + 1)
    )

def reveal(grid, row, col):
    def flood(r, c):
        if (
            r in (-1, len(grid))
            or c in (-1, len(grid[0]))
            or grid[r][c].revealed
            or grid[r][c].flagged
        ):
            return
        grid[r][c].revealed = True
        if grid[r][c].is_mine or grid[r][c].mines_around != 0:
            return
        flood(r - 1, c - 1)
        flood(r - 1, c)
        flood(r - 1, c + 1)
        flood(r, c - 1)
        flood(r, c + 1)
        flood(r + 1, c - 1)
        flood(r + 1, c)
        flood(r + 1, c + 1)

    flood(row, col)
"""

STYLES = {"terse": RIGHT, "plain": PLAIN, "looping": LOOPING, "spelt out": SPELT_OUT}
TIDY = GIVEN + PLAIN

_BODY = RIGHT[RIGHT.index("def reveal") :]
_FROZEN = GIVEN.replace("@dataclass", "@dataclass(frozen=True)")
_WITH_METHOD = GIVEN.replace(
    "\n\nGrid =",
    "\n    def is_closed(self):\n        return not (self.revealed or self.flagged)\n\n\nGrid =",
)
_OWN_CLASS = """
class Block:
    __slots__ = ("is_mine", "flagged", "revealed", "mines_around")
    def __init__(self, m, f, r, n):
        self.is_mine, self.flagged, self.revealed, self.mines_around = m, f, r, n
"""
_DECORATOR = """
def logged(function):
    def wrapper(*arguments, **named):
        return function(*arguments, **named)
    return wrapper
"""
_MATCH = """match block:
        case Block(flagged=False, revealed=False): pass
        case _: return"""
_CLOSED = "block.revealed or block.flagged"

# Each has RIGHT's reveal in another form, and visits the same cells in the same order.
SAME_FILL = {
    "matches on its Block": GIVEN + RIGHT.replace(f"if {_CLOSED}:\n        return", _MATCH),
    "has a method on its Block": _WITH_METHOD + RIGHT.replace(_CLOSED, "not block.is_closed()"),
    "has a Block of its own": _OWN_CLASS
    + RIGHT.replace('"Flood."', "assert isinstance(grid[0][0], Block)"),
    "has a Block that takes other fields": "class Block:\n    def __init__(self, row, col): pass\n"
    + RIGHT,
    "replaces frozen blocks": f"{_FROZEN}\nfrom dataclasses import replace\n"
    + RIGHT.replace("block.revealed = True", "grid[row][col] = replace(block, revealed=True)"),
    "wants real lists": RIGHT.replace('"Flood."', "assert type(grid) is type(grid[0]) is list"),
    "is decorated": _DECORATOR + RIGHT.replace("def reveal", "@logged\ndef reveal"),
    "hands over to a helper": RIGHT.replace(_BODY, _BODY.replace("reveal(", "flood("))
    + "def reveal(grid, row, col):\n    flood(grid, row, col)\n",
    "is another name for a helper": RIGHT.replace(_BODY, _BODY.replace("reveal(", "flood("))
    + "reveal = flood\n",
    "recurses through a helper": RIGHT.replace(
        "for r, c in near(grid, row, col):\n            reveal(grid, r, c)",
        "spread(grid, (row, col))",
    )
    + "def spread(grid, cell):\n    [reveal(grid, *other) for other in near(grid, *cell)]\n",
    "nests its recursion": RIGHT.replace(_BODY, "def reveal(grid, y, x):\n")
    + "".join(f"    {line}\n" for line in _BODY.replace("reveal(grid, ", "flood(").splitlines())
    + "    flood(y, x)\n",
    "puts off its annotations": "from __future__ import annotations\n"
    + RIGHT.replace("def reveal(grid,", "def reveal(grid: Undefined,"),
}
