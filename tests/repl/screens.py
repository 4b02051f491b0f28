"""Reads the parts of an answer that has a board in it."""

import re

from minesweeper.display.screen import Screen

TERMINAL = Screen(80, 24)


def prose(text):
    """The words of an answer, without its board."""
    lines = text.splitlines()
    return " ".join(line for line in lines if " |" not in line and not line.startswith("    "))


def rows_shown(text):
    return [int(row) for row in re.findall(r"(?m)^ ?(\d+) \|", text)]


def marks_in(text):
    board = "".join(re.findall(r"(?m)^ ?\d+ \|(.*)", text))
    return set(board) & set(">!=+")


def marks_in_key(text):
    return set(re.findall(r"([>!=+])(?:safe|guess|mine|number|shared|counted|what if)", text))
