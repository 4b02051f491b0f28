"""The recursive fill on ever larger empty boards, until Python's stack runs out."""

import sys
from collections.abc import Iterator

from minesweeper.engine.board import Board
from minesweeper.tracing.tree import trace_reveal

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
        trace = trace_reveal(board, (0, 0)).trace
        deepest = max(deepest, trace.max_depth)
        outcome = type(trace.error).__name__ if trace.error else f"opens {len(trace.opened):,}"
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
