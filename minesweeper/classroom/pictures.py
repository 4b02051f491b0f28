"""Grids as *pictures*: rows in the symbols of the starter's ``make_grid``, which also travel well as JSON."""

from collections.abc import Sequence

from minesweeper.classroom.starter import Block, Grid
from minesweeper.engine.board import Board
from minesweeper.engine.grid import FLAG, MINE, OPEN, table

Picture = Sequence[str]
KEY = "Safe: . closed  x flagged  o revealed.  Mines: * closed  F flagged  @ revealed"


def _symbol(is_mine: object, flagged: object, revealed: object) -> str:
    return ("*F@" if is_mine else ".xo")[2 if revealed else 1 if flagged else 0]


_SYMBOLS = table(lambda cell: ord(_symbol(cell & MINE, cell & FLAG, cell & OPEN)))


def picture_of_board(board: Board) -> list[str]:
    return [board.line(row, _SYMBOLS) for row in range(board.rows)]


def picture_of_grid(grid: Grid) -> list[str]:
    return ["".join(_symbol(block.is_mine, block.flagged, block.revealed) for block in line) for line in grid]


def block_at(picture: Picture, row: int, col: int) -> Block:
    symbol = picture[row][col]
    nearby = "".join(line[max(col - 1, 0) : col + 2] for line in picture[max(row - 1, 0) : row + 2])
    is_mine = symbol in "*F@"
    return Block(is_mine, symbol in "xF", symbol in "o@", sum(map(nearby.count, "*F@")) - is_mine)
