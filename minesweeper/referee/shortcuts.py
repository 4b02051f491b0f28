"""``c`` alone and ``s``: the chords and flags that need no thought, spelt out as ordinary moves.

What a number allows depends only on the cells around it. So a shortcut looks only at the numbers
beside a cell that has changed since it was last used, and is quick on any size of board.
"""

from collections.abc import Iterator
from enum import Enum, auto

from minesweeper.engine.board import Board
from minesweeper.engine.cells import Cell, Cells
from minesweeper.engine.game import Game
from minesweeper.engine.moves import Action, Move


class Shortcut(Enum):
    # Chord every number that has its flags, until nothing more opens.
    CHORD_ALL = auto()
    # The same, and also flag what a single number forces.
    SWEEP = auto()


def follow_changes(
    game: Game, shortcut: Shortcut, changes_seen: dict[Shortcut, int]
) -> Iterator[Move]:
    """Yield a shortcut's moves, for the numbers beside the cells that have changed.

    Each move must be played before the next is taken: it changes the board, which may call for
    more. ``changes_seen`` says how many entries of ``board.changes`` each shortcut has dealt with,
    and is kept up to date.
    """
    board = game.board
    seen = changes_seen.get(shortcut, 0)
    ran_out_of_flags = False
    while seen < len(board.changes):
        changed = Cells.join(board.changes[seen:])
        seen = len(board.changes)
        for number in board.frontier(near=changed):
            needed = flags_needed(board, number)
            closed = board.closed_around(*number)
            all_safe = needed == 0
            all_mines = needed == len(closed)
            # An earlier move of this loop may have left the number no closed cell to chord.
            if closed and all_safe:
                yield Move(Action.CHORD, number)
            elif all_mines and shortcut is Shortcut.SWEEP:
                if needed <= game.flags_left:
                    yield from (Move(Action.FLAG, mine) for mine in closed)
                else:
                    ran_out_of_flags = True
    # Flags run out only if one is wrong. These numbers need another look once that one is off.
    if not ran_out_of_flags:
        changes_seen[shortcut] = seen


def flags_needed(board: Board, number: Cell) -> int:
    """How many more flags an open number needs. It is negative if the number has too many."""
    return board.mines_around(*number) - len(board.flags_around(*number))
