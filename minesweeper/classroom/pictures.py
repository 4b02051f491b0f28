"""Pictures: a grid as rows of text, in the symbols of the starter's ``make_grid``.

A picture is how a grid travels to a student's process, and how a report shows it.
"""

from collections.abc import Sequence

from minesweeper.classroom.starter import Grid
from minesweeper.engine.board import Board
from minesweeper.engine.symbols import CLOSED_SYMBOLS, FLAG, MINE, POSITION_SYMBOLS, SAFE

Picture = Sequence[str]

KEY = "Safe: . closed  x flagged  o revealed.  Mines: * closed  F flagged  @ revealed"


def _symbol(is_mine: bool, flagged: bool, revealed: bool) -> str:
    """A cell's symbol in a picture, as ``KEY`` lists them."""
    if revealed:
        return "@" if is_mine else "o"
    if flagged:
        return "F" if is_mine else "x"
    return "*" if is_mine else "."


# A picture's symbol, by what the layout has in a cell and what the player sees there.
_SYMBOLS = {
    (laid, seen): _symbol(laid == MINE, seen == FLAG, seen not in CLOSED_SYMBOLS)
    for laid in (MINE, SAFE)
    for seen in POSITION_SYMBOLS
}


def picture_of_board(board: Board) -> list[str]:
    """A board as rows of text that show both its mines and its moves: ``["oo*", "x.F"]``."""
    layout_rows = board.layout.lines
    position_rows = str(board).split()
    picture = []
    for laid_row, seen_row in zip(layout_rows, position_rows, strict=True):
        symbols = [_SYMBOLS[laid, seen] for laid, seen in zip(laid_row, seen_row, strict=True)]
        picture.append("".join(symbols))
    return picture


def picture_of_grid(grid: Grid) -> list[str]:
    """A grid as rows of text that show both its mines and its moves: ``["oo*", "x.F"]``."""
    picture = []
    for row in grid:
        symbols = [_symbol(block.is_mine, block.flagged, block.revealed) for block in row]
        picture.append("".join(symbols))
    return picture
