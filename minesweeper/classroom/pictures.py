"""Grids as *pictures*: rows in the symbols of the starter's ``make_grid``, which also travel well as JSON."""

from collections.abc import Sequence

from minesweeper.classroom.starter import Block, Grid
from minesweeper.engine.board import Board
from minesweeper.engine.symbols import CLOSED_SYMBOLS, POSITION_SYMBOLS

Picture = Sequence[str]
KEY = "Safe: . closed  x flagged  o revealed.  Mines: * closed  F flagged  @ revealed"


def _symbol(is_mine: object, flagged: object, revealed: object) -> str:
    return ("*F@" if is_mine else ".xo")[2 if revealed else 1 if flagged else 0]


# By what the layout has in a cell, and what the player sees there.
_SYMBOLS = {
    (under, seen): _symbol(under == "*", seen == "F", seen not in CLOSED_SYMBOLS)
    for under in "*."
    for seen in POSITION_SYMBOLS
}


def picture_of_board(board: Board) -> list[str]:
    rows = zip(board.layout.lines, str(board).split(), strict=True)
    return [
        "".join([_SYMBOLS[cell] for cell in zip(under, seen, strict=True)]) for under, seen in rows
    ]


def picture_of_grid(grid: Grid) -> list[str]:
    return [
        "".join(_symbol(block.is_mine, block.flagged, block.revealed) for block in line)
        for line in grid
    ]


def block_at(picture: Picture, row: int, col: int) -> Block:
    symbol = picture[row][col]
    nearby = "".join(line[max(col - 1, 0) : col + 2] for line in picture[max(row - 1, 0) : row + 2])
    is_mine = symbol in "*F@"
    return Block(is_mine, symbol in "xF", symbol in "o@", sum(map(nearby.count, "*F@")) - is_mine)
