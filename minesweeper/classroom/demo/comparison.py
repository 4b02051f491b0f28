"""The three fills side by side."""

from collections.abc import Sequence

from minesweeper.classroom.demo.scene import Scene
from minesweeper.classroom.fills import METHODS
from minesweeper.display.screen import Screen
from minesweeper.engine.board import Board
from minesweeper.engine.cells import Cell
from minesweeper.engine.symbols import CLOSED, FLAG, MINE
from minesweeper.tracing.tree import TracedFill, json_summary
from minesweeper.words import count

# Three columns fit 80 characters. A board of nine cells across just fills one.
_COLUMN_WIDTH = 26
_MOST_COLS = 9
_MOST_ROWS = 12
# A cell has room for two digits.
_MOST_NUMBERED = 99


def run_all(scene: Scene) -> list[TracedFill]:
    return [scene.run(method) for method in METHODS]


def draw_comparison(scene: Scene, fills: Sequence[TracedFill], screen: Screen) -> list[str]:
    """A column for each fill, with the order in which it opens the cells; then a verdict."""
    orders = [_draw_order(scene.board, fill.trace.opened) for fill in fills]
    height = max(len(order) for order in orders)
    columns = []
    for fill, order in zip(fills, orders, strict=True):
        padding = [""] * (height - len(order))
        columns.append([fill.method.upper(), *order, *padding, "", fill.work, fill.room])

    columns_touch = any(len(line) >= _COLUMN_WIDTH for order in orders for line in order)
    separator = "|" if columns_touch else ""
    table = []
    for row in zip(*columns, strict=True):
        table.append(separator.join(text.ljust(_COLUMN_WIDTH) for text in row).rstrip())

    verdict = [f"{fill.method.capitalize()}: {fill.trouble}" for fill in fills if fill.trouble]
    if _open_the_same_cells(fills):
        verdict.append(f"All three open the same {count(len(fills[0].trace.opened), 'cell')}.")
    return ["The order in which the cells open:", "", *table, "", *screen.wrap(*verdict)]


def comparison_data(fills: Sequence[TracedFill]) -> list[dict[str, object]]:
    """The comparison as data for JSON: an object for each fill."""
    same = _open_the_same_cells(fills)
    return [
        json_summary(fill) | {"method": fill.method, "order": fill.trace.opened, "same": same}
        for fill in fills
    ]


def _open_the_same_cells(fills: Sequence[TracedFill]) -> bool:
    if any(fill.trouble for fill in fills):
        return False
    opened_by_first = set(fills[0].trace.opened)
    return all(set(fill.trace.opened) == opened_by_first for fill in fills)


def _draw_order(board: Board, opened: list[Cell]) -> list[str]:
    """The cells numbered on the board, if that fits a column; else the start of a list."""
    if board.cols <= _MOST_COLS and board.rows <= _MOST_ROWS and len(opened) <= _MOST_NUMBERED:
        return _numbered_board(board, opened)
    lines = [f"{number:>2}. {cell}" for number, cell in enumerate(opened[:_MOST_ROWS], 1)]
    if len(opened) > _MOST_ROWS:
        lines.append(f"... and {len(opened) - _MOST_ROWS:,} more")
    return lines


def _numbered_board(board: Board, opened: list[Cell]) -> list[str]:
    numbers = {cell: number for number, cell in enumerate(opened, 1)}

    def label(row: int, col: int) -> str:
        if (row, col) in numbers:
            return str(numbers[row, col])
        if board.symbol(row, col) == FLAG:
            return FLAG
        return MINE if board.is_mine(row, col) else CLOSED

    return [
        " ".join(label(row, col).rjust(2) for col in range(board.cols)) for row in range(board.rows)
    ]
