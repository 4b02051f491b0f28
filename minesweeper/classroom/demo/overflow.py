"""The recursive fill on ever larger empty boards, until Python's stack runs out."""

import sys
from collections.abc import Iterator

from minesweeper.classroom.fills import reveal
from minesweeper.engine.board import Board
from minesweeper.tracing.recorder import trace

_SIDES = (5, 10, 20, 30, 40, 100, 300, 1000)


def overflow_lines() -> Iterator[str]:
    yield "An empty board, revealed from its corner. Each blank calls its neighbours and"
    yield "waits for them, so the calls pile up about as deep as the board has cells."
    yield f"Python allows {sys.getrecursionlimit():,} calls at a time."
    yield ""
    yield f"{'board':>9}  {'cells':>9}  {'recursive':<35}iterative"
    for side in _SIDES:
        traced = trace(reveal, ["." * side] * side, (0, 0), lines=False)
        outcome = type(traced.error).__name__ if traced.error else f"opens {len(traced.opened):,}"
        recursive = f"{outcome:<15}(depth {traced.max_depth:,})"
        opened = len(Board(side, side, ()).reveal(0, 0))
        yield f"{f'{side}x{side}':>9}  {side * side:>9,}  {recursive:<35}opens {opened:,}"
    yield ""
    yield "An iterative fill keeps what is still to do in a list, which can grow as far as"
    yield "memory allows: see 'demo flood --method stack'. The one shown here is the game's"
    yield "own, which also saves work by opening a whole run of a row at a time."
