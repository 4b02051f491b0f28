"""A beginner's right answer, and forty slips made in it, one at a time.

The slips, and the judgement of which advice is true of each, are model-labelled.
"""

import inspect
from typing import NamedTuple

from minesweeper import starter

# The only part of the starter that these functions use.
GIVEN = "Grid = list\n" + inspect.getsource(starter.neighbours)

FUNCTIONS = {
    "block_status": """
def block_status(block, finished):
    if finished and block.is_mine:
        if block.flagged:
            return "MINE_CORRECT"
        return "MINE_WRONG"
    if block.flagged:
        return "FLAGGED"
    if block.revealed:
        return "M_" + str(block.mines_around)
    return "HIDDEN"
""",
    "fisher_yates": """
def fisher_yates(items, random):
    n = len(items)
    for i in range(n - 1):
        j = i + int(random() * (n - i))
        items[i], items[j] = items[j], items[i]
""",
    "available_flags": """
def available_flags(grid):
    mines = 0
    flags = 0
    for line in grid:
        for block in line:
            if block.is_mine:
                mines += 1
            if block.flagged:
                flags += 1
    return mines - flags
""",
    "count_mines_around": """
def count_mines_around(grid, row, col):
    count = 0
    for r, c in neighbours(grid, row, col):
        if grid[r][c].is_mine:
            count = count + 1
    return count
""",
    "has_unflagged_mines": """
def has_unflagged_mines(grid):
    for line in grid:
        for block in line:
            if block.is_mine and not block.flagged:
                return True
    return False
""",
    "has_revealed_mine": """
def has_revealed_mine(grid):
    for line in grid:
        for block in line:
            if block.is_mine and block.revealed:
                return True
    return False
""",
    "reveal": """
def reveal(grid, row, col):
    block = grid[row][col]
    if block.revealed or block.flagged:
        return
    block.revealed = True
    if block.mines_around == 0 and not block.is_mine:
        for r, c in neighbours(grid, row, col):
            reveal(grid, r, c)
""",
}


class Slip(NamedTuple):
    """One change to a function. ``advice`` is part of the true advice, or "" if none is given."""

    task: str
    right: str
    wrong: str
    advice: str = ""

    @property
    def file(self):
        """The whole file. The changed function comes first, and starts on line 2."""
        function = FUNCTIONS[self.task]
        assert function.count(self.right) == 1
        others = [text for task, text in FUNCTIONS.items() if task != self.task]
        return "".join([function.replace(self.right, self.wrong), *others, GIVEN])


_COUNTING_LOOP = """\
    for r, c in neighbours(grid, row, col):
        if grid[r][c].is_mine:
            count = count + 1
"""

SLIPS = {
    "prints a status in place of returning it": Slip(
        "block_status", 'return "HIDDEN"', 'print("HIDDEN")', advice="without reaching a return"
    ),
    "adds a number to a string": Slip(
        "block_status", "str(block.mines_around)", "block.mines_around"
    ),
    "forgets the f of an f-string": Slip(
        "block_status", '"M_" + str(block.mines_around)', '"M_{block.mines_around}"'
    ),
    "takes every block for a mine at the end": Slip(
        "block_status", "finished and block.is_mine", "finished", advice="test is_mine as well"
    ),
    "compares a bool with a string": Slip("block_status", "if finished", 'if finished == "True"'),
    "guesses the name of a field": Slip(
        "block_status", "block.is_mine", "block.mine", advice="a name is wrong"
    ),
    "closes the bracket of int too soon": Slip(
        "fisher_yates", "int(random() * (n - i))", "int(random()) * (n - i)"
    ),
    "swaps with any item": Slip(
        "fisher_yates", "i + int(random() * (n - i))", "int(random() * n)", advice="biased"
    ),
    "swaps without keeping the first item": Slip(
        "fisher_yates",
        "items[i], items[j] = items[j], items[i]",
        "items[i] = items[j]\n        items[j] = items[i]",
    ),
    "takes random for the module": Slip(
        "fisher_yates", "random()", "random.random()", advice="taken for the module"
    ),
    "shuffles a copy": Slip(
        "fisher_yates", "n = len(items)", "items = list(items)\n    n = len(items)"
    ),
    "swaps with ==": Slip(
        "fisher_yates", "items[j] = items[j]", "items[j] == items[j]", advice="Line 6 only compares"
    ),
    "returns after the first row": Slip(
        "available_flags",
        "    return mines - flags",
        "        return mines - flags",
        advice="return on line 11 is inside the loop",
    ),
    "subtracts the wrong way round": Slip(
        "available_flags", "mines - flags", "flags - mines", advice="wrong way round"
    ),
    "writes elif for a second if": Slip(
        "available_flags", "if block.flagged", "elif block.flagged"
    ),
    "writes =+ for +=": Slip("available_flags", "mines += 1", "mines =+ 1"),
    "starts its count again in each row": Slip(
        "available_flags",
        "    flags = 0\n    for line in grid:",
        "    for line in grid:\n        flags = 0",
    ),
    "returns the count inside the loop": Slip(
        "count_mines_around",
        "    return count",
        "        return count",
        advice="return on line 7 is inside the loop",
    ),
    "returns the count at the first mine": Slip(
        "count_mines_around",
        "    return count",
        "            return count",
        advice="return on line 7 is inside the loop",
    ),
    "counts with ==": Slip(
        "count_mines_around",
        "count = count + 1",
        "count == count + 1",
        advice="Line 6 only compares",
    ),
    "takes the neighbours for blocks": Slip(
        "count_mines_around",
        "r, c in neighbours(grid, row, col):\n        if grid[r][c].is_mine",
        "block in neighbours(grid, row, col):\n        if block.is_mine",
        advice="(row, col) pairs",
    ),
    "tests only the far edges": Slip(
        "count_mines_around",
        _COUNTING_LOOP,
        """\
    for r in range(row - 1, row + 2):
        for c in range(col - 1, col + 2):
            if r < len(grid) and c < len(grid[0]) and (r, c) != (row, col):
                count += grid[r][c].is_mine
""",
        advice="negative index",
    ),
    "counts the block itself": Slip(
        "count_mines_around",
        _COUNTING_LOOP,
        """\
    for r in range(row - 1, row + 2):
        for c in range(col - 1, col + 2):
            if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c].is_mine:
                count += 1
""",
        advice="block itself is counted",
    ),
    "reads the count that it should make": Slip(
        "count_mines_around",
        _COUNTING_LOOP,
        "    count = grid[row][col].mines_around\n",
        advice="not set yet",
    ),
    "puts the column first": Slip(
        "count_mines_around", "grid[r][c]", "grid[c][r]", advice="mixed up"
    ),
    "answers False in an else": Slip(
        "has_unflagged_mines",
        "    return False",
        "            else:\n                return False",
        advice="return on line 8 is inside the loop",
    ),
    "returns a string for a bool": Slip(
        "has_unflagged_mines", "return True", 'return "True"', advice="must be a bool"
    ),
    "judges by the flags that are left": Slip(
        "has_unflagged_mines",
        "block.is_mine and not block.flagged",
        "available_flags(grid) > 0",
        advice="count of flags",
    ),
    "has no return for the other case": Slip(
        "has_revealed_mine", "    return False\n", "", advice="without reaching a return"
    ),
    "answers False after the first row": Slip(
        "has_revealed_mine",
        "    return False",
        "        return False",
        advice="return on line 7 is inside the loop",
    ),
    "writes or for and": Slip("has_revealed_mine", "is_mine and block", "is_mine or block"),
    "reveals with ==": Slip(
        "reveal", "block.revealed = True", "block.revealed == True", advice="Line 6 only compares"
    ),
    "calls itself on its own cell": Slip(
        "reveal",
        "reveal(grid, r, c)",
        "reveal(grid, row, col)",
        advice="line 9, reveal calls itself on the cell",
    ),
    "returns its recursive call": Slip(
        "reveal",
        "reveal(grid, r, c)",
        "return reveal(grid, r, c)",
        advice="return on line 9 ends the loop",
    ),
    "has no test for a revealed block": Slip(
        "reveal", "block.revealed or ", "", advice="return if the block is revealed"
    ),
    "has no test for a flag": Slip("reveal", " or block.flagged", "", advice="through flags"),
    "floods from a mine": Slip("reveal", " and not block.is_mine", "", advice="from a mine"),
    "misspells the field that it sets": Slip(
        "reveal", "block.revealed = True", "block.reveal = True"
    ),
    "indexes the grid with a pair": Slip("reveal", "grid[row][col]", "grid[row, col]"),
    "leaves the raise at the end": Slip(
        "reveal",
        "reveal(grid, r, c)\n",
        "reveal(grid, r, c)\n    raise NotImplementedError\n",
        advice="delete line 10",
    ),
}
