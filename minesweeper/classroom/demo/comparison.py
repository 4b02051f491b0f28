"""The three fills side by side, and the recursive one on ever larger boards until it overflows."""

import sys
from collections.abc import Iterator, Sequence
from itertools import chain

from minesweeper.classroom.demo.scene import Scene
from minesweeper.display.screen import Screen, side_by_side
from minesweeper.engine.board import Board
from minesweeper.engine.cells import Cell
from minesweeper.engine.symbols import CLOSED, FLAG, MINE
from minesweeper.tracing.events import Trace
from minesweeper.tracing.fills import METHODS, trace_fill
from minesweeper.words import count

# Three columns fit 80 characters. A board of nine cells across just fills one.
_COLUMN_WIDTH = 26
_MOST_COLS = 9
_MOST_ROWS = 12
# A cell has room for two digits.
_MOST_NUMBERED = 99


def draw_comparison(scene: Scene, screen: Screen) -> list[str]:
    """A column for each fill, with the order in which it opens the cells; then a verdict."""
    fills = [scene.run(method) for method in METHODS]
    table = _draw_table(scene.board, fills)
    verdict = screen.wrap(*_verdict(fills))
    return ["The order in which the cells open:", "", *table, "", *verdict]


def _draw_table(board: Board, fills: Sequence[Trace]) -> list[str]:
    """A column for each fill: its name, the order in which it opens the cells, and its totals."""
    drawings = [_draw_order(board, fill.opened) for fill in fills]
    height = max(len(drawing) for drawing in drawings)
    columns = []
    for fill, drawing in zip(fills, drawings, strict=True):
        padding = [""] * (height - len(drawing))
        columns.append([fill.method.upper(), *drawing, *padding, "", fill.work, fill.room])

    # A drawing that fills its column would run into the next one.
    columns_touch = any(len(line) >= _COLUMN_WIDTH for line in chain(*drawings))
    return side_by_side(columns, _COLUMN_WIDTH, between="|" if columns_touch else "")


def _verdict(fills: Sequence[Trace]) -> list[str]:
    """A sentence that the fills agree, or else one on each fill that had to stop early."""
    troubles = [f"{fill.method.capitalize()}: {fill.trouble}" for fill in fills if fill.trouble]
    opened = set(fills[0].opened)
    if not troubles and all(set(fill.opened) == opened for fill in fills):
        return [f"All three open the same {count(len(opened), 'cell')}."]
    return troubles


def _draw_order(board: Board, opened: list[Cell]) -> list[str]:
    """Show the order in which cells opened: as numbers on the board if that fits, else a list."""
    board_fits = board.cols <= _MOST_COLS and board.rows <= _MOST_ROWS
    numbers_fit = len(opened) <= _MOST_NUMBERED
    if board_fits and numbers_fit:
        return _numbered_board(board, opened)
    lines = [f"{number:>2}. {cell}" for number, cell in enumerate(opened[:_MOST_ROWS], 1)]
    if len(opened) > _MOST_ROWS:
        lines.append(f"... and {len(opened) - _MOST_ROWS:,} more")
    return lines


def _numbered_board(board: Board, opened: list[Cell]) -> list[str]:
    """Draw the board with 1 on the cell that opened first, 2 on the next, and so on."""
    numbers = {cell: number for number, cell in enumerate(opened, 1)}

    def label(row: int, col: int) -> str:
        if (row, col) in numbers:
            return str(numbers[row, col])
        if board.symbol(row, col) == FLAG:
            return FLAG
        return MINE if board.is_mine(row, col) else CLOSED

    lines = []
    for row in range(board.rows):
        labels = [label(row, col).rjust(2) for col in range(board.cols)]
        lines.append(" ".join(labels))
    return lines


_SIDES = (5, 10, 20, 30, 40, 100, 300, 1000)


def overflow_lines() -> Iterator[str]:
    """The demo's text, a line at a time as each board is tried."""
    limit = sys.getrecursionlimit()
    yield "An empty board, revealed from its corner. Each blank calls its neighbours and"
    yield "waits for them, so the calls pile up about as deep as the board has cells."
    yield f"Python allows {limit:,} calls at a time."
    yield ""

    # The table: both fills on each size of board.
    yield _table_row("board", "cells", "recursive", "iterative")
    deepest = 0
    for side in _SIDES:
        board = Board(side, side, mines=())
        trace = trace_fill(board, (0, 0))
        deepest = max(deepest, trace.max_depth)
        outcome = "RecursionError" if trace.trouble else f"opens {len(trace.opened):,}"
        recursive = f"{outcome:<15}(depth {trace.max_depth:,})"
        iterative = f"opens {len(board.reveal(0, 0)):,}"
        yield _table_row(f"{side}x{side}", f"{side * side:,}", recursive, iterative)

    # What the table shows.
    calls_by_msweep = limit - deepest
    yield ""
    yield (
        f"The fill got {deepest:,} of the {limit:,} calls. "
        f"The other {calls_by_msweep:,} went to msweep:"
    )
    yield "to the calls that started this demo, and to those that watch the fill."
    yield ""
    yield "An iterative fill keeps what is still to do in a list, which can grow as far as"
    yield "memory allows: see 'demo flood --method stack'. The one shown here is the game's"
    yield "own, which also saves work by opening a whole run of a row at a time."


def _table_row(board: str, cells: str, recursive: str, iterative: str) -> str:
    return f"{board:>9}  {cells:>9}  {recursive:<35}{iterative}"
