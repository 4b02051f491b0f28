"""``c`` alone and ``s``: the chords and flags that need no thought, spelt out as ordinary moves.

What a number allows depends only on the cells around it. So only the numbers beside a cell that has changed
since the shortcut was last used need a look, and a shortcut costs what was changed, on any size of board.
"""

from collections.abc import Iterable, Iterator

from minesweeper.engine.board import Board
from minesweeper.engine.cells import Cell, Run
from minesweeper.engine.game import Game
from minesweeper.engine.moves import Action, Move
from minesweeper.engine.symbols import NUMBERS

SHORTCUTS = (Action.CHORD_ALL, Action.SWEEP)


def spell_out(game: Game, moves: Iterable[Move], seen: dict[Action, int]) -> Iterator[Move]:
    """``seen`` is kept up to date with how many of the board's changes each shortcut has dealt with."""
    for move in moves:
        if move.action in SHORTCUTS:
            yield from _follow_changes(game, move.action, seen)
        else:
            yield move


def _follow_changes(game: Game, shortcut: Action, seen: dict[Action, int]) -> Iterator[Move]:
    board, done, short_of_flags = game.board, seen.get(shortcut, 0), False
    while changes := board.changes[done:]:
        done += len(changes)
        for cell in _numbers_beside(board, changes):
            needed, closed = needs_of(board, cell)
            if closed and needed == 0:
                yield Move(Action.CHORD, cell)
            elif shortcut is Action.SWEEP and needed == len(closed):
                if needed <= game.flags_left:
                    yield from (Move(Action.FLAG, mine) for mine in closed)
                else:  # some flag is wrong, and this number must have another look once that is off
                    short_of_flags = True
    if not short_of_flags:
        seen[shortcut] = done


def _numbers_beside(board: Board, changes: Iterable[Run]) -> list[Cell]:
    runs = {
        (beside, max(start - 1, 0), min(stop + 1, board.cols))
        for row, start, stop in changes
        for beside in range(max(row - 1, 0), min(row + 2, board.rows))
    }
    return sorted({cell for run in runs for cell in board.frontier(*run)})


def needs_of(board: Board, cell: Cell) -> tuple[int, list[Cell]]:
    """How many more flags an open number needs, and its closed neighbours that have none."""
    row, col = cell
    needed, closed, left = NUMBERS[board.symbol(row, col)], [], max(col - 1, 0)
    for beside in range(max(row - 1, 0), min(row + 2, board.rows)):
        symbols = board.symbols(beside, left, col + 2)
        needed -= symbols.count("F")
        closed += [(beside, place) for place, symbol in enumerate(symbols, left) if symbol in "#?"]
    return needed, closed
