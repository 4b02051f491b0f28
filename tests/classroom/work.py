"""Students' files: a right one, and the same with slips made in it."""

import json
from pathlib import Path

from minesweeper.classroom.cases import all_cases
from minesweeper.classroom.finding.file_tree import File
from minesweeper.classroom.finding.rows import Work
from minesweeper.classroom.marker import mark

CASES = all_cases(0)
RIGHT = """
def near(grid, row, col):
    for r in range(row - 1, row + 2):
        for c in range(col - 1, col + 2):
            if (r, c) != (row, col) and 0 <= r < len(grid) and 0 <= c < len(grid[0]):
                yield r, c

def block_status(block, finished):
    if finished and block.is_mine:
        return "MINE_CORRECT" if block.flagged else "MINE_WRONG"
    return "FLAGGED" if block.flagged else f"M_{block.mines_around}" if block.revealed else "HIDDEN"

def fisher_yates(items, random):
    n = len(items)
    for i in range(n):
        j = i + int(random() * (n - i))
        items[i], items[j] = items[j], items[i]

def available_flags(grid):
    return sum(b.is_mine for row in grid for b in row) - sum(b.flagged for row in grid for b in row)

def count_mines_around(grid, row, col):
    return sum(grid[r][c].is_mine for r, c in near(grid, row, col))

def has_unflagged_mines(grid):
    return any(b.is_mine and not b.flagged for row in grid for b in row)

def has_revealed_mine(grid):
    return any(b.is_mine and b.revealed for row in grid for b in row)

def reveal(grid, row, col):
    "Flood."
    block = grid[row][col]
    if block.revealed or block.flagged:
        return
    block.revealed = True
    if not block.is_mine and block.mines_around == 0:
        for r, c in near(grid, row, col):
            reveal(grid, r, c)
"""


def hand_in(old="", new="", name="work.py"):
    """Write the right file with one change; without ``old``, with ``new`` added at its end."""
    assert old in RIGHT
    Path(name).write_text(RIGHT.replace(old, new, 1) if old else f"{RIGHT}\n{new}\n")
    return name


def notebook(*sources):
    """The text of a notebook with these code cells."""
    cells = [{"cell_type": "code", "source": source.splitlines(True)} for source in sources]
    return json.dumps({"cells": cells, "nbformat": 4})


def exported(*sources):
    """The Python file that Jupyter exports from a notebook with these code cells."""
    cells = [f"# In[{number}]:\n\n\n{source}\n\n\n" for number, source in enumerate(sources, 1)]
    return "#!/usr/bin/env python\n# coding: utf-8\n\n" + "".join(cells)


def marks_of(source, *tasks):
    """Mark some of the functions of a file that is given as text or as bytes."""
    data = source.encode() if isinstance(source, str) else source
    return mark([Work("Ana", File(("work.py",), data, True))], CASES, tasks)
