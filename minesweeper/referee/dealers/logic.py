"""Deals boards that are sure to take thought: ``--logic pairs`` and ``--logic deep``.

It starts from a board that needs no guess, and swaps a mine with a safe cell at random. A swap is
kept unless it forces a guess or makes the board easier. That goes on until the board stalls a
player often enough.
"""

from itertools import pairwise
from random import Random

from minesweeper.engine.cells import Cell
from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.layout import Layout
from minesweeper.engine.settings import EASY, HARD, MEDIUM, SEEDS, Level, Settings
from minesweeper.referee.dealers.bitboard import Bitboard, Chance, pick
from minesweeper.referee.dealers.no_guess import mend_until_clear
from minesweeper.referee.dealers.stalls import Player, Stalls

# Each entry is a number of cells, and the *floor* of a deep board of that size: the fewest stalls
# that it may have. A pairs board has as many stalls, but no deep ones.
_FLOORS = [
    (0, Stalls(0, 0)),
    (EASY.rows * EASY.cols, Stalls(4, 1)),
    (MEDIUM.rows * MEDIUM.cols, Stalls(8, 2)),
    (HARD.rows * HARD.cols, Stalls(16, 3)),
]
# A deep stall is harder to come by, so it is worth this many others.
_WORTH_OF_DEEP = 3

# Work is counted in operations on whole boards, and limited as for a no-guess board.
_WORK_PER_CELL = 400_000
_MOST_TIME = 400_000_000_000
_OVERHEAD_IN_CELLS = 3000
_SWAP_WORK = 500
_START_WORK = 100_000
_LARGE_BOARD_CELLS = 10_000
# Swaps that bring no gain for this long are on a board that has no way up.
_PATIENCE = 600
# These only choose the advice for a refusal. They are about where boards begin to be found.
_FEWEST_ROWS = 3
_FEWEST_CELLS = 16
_AMPLE_SHARE_OF_MINES = 0.25


def floor_for(level: Level, deep: bool) -> Stalls:
    """The fewest stalls that a deep board, or else a pairs board, of this level must have."""
    floor = _floor_by_size(level.rows * level.cols)
    # However small it is, a board must stall once, and a deep board must have one deep stall.
    total = max(floor.total, 1)
    if deep:
        return Stalls(total, deep=max(floor.deep, 1))
    return Stalls(total, deep=0)


def _floor_by_size(cell_count: int) -> Stalls:
    """The stalls for a board of this many cells, read from ``_FLOORS``.

    Between two sizes of the table they are in proportion, and rounded down: half way from 4 stalls
    to 8 is 6. Past the largest size they stay the same.
    """
    for (smaller_size, lower), (larger_size, higher) in pairwise(_FLOORS):
        if cell_count <= larger_size:
            share = (cell_count - smaller_size) / (larger_size - smaller_size)
            total = lower.total + int(share * (higher.total - lower.total))
            deep = lower.deep + int(share * (higher.deep - lower.deep))
            return Stalls(total, deep)
    _, highest = _FLOORS[-1]
    return highest


def deal_by_logic(settings: Settings, first_cell: Cell) -> Layout:
    """Deal a pairs or a deep board. Its first reveal always opens a region."""
    assert settings.seed is not None
    level = settings.level
    # This stream of chance must differ from that of the ordinary deal.
    random = Random(settings.seed + SEEDS).random
    floor = floor_for(level, deep=settings.kind == "deep")
    cell_count = level.rows * level.cols
    # A larger board is allowed more work, up to a limit on the time that the work would take.
    work_left = min(_WORK_PER_CELL * cell_count, _MOST_TIME // (cell_count + _OVERHEAD_IN_CELLS))

    # Find a board that pairs can clear, and make it harder. If that fails, start on another.
    seed = settings.seed
    while work_left > 0:
        board = mend_until_clear(Settings(level, seed, kind="pairs"), first_cell, random)
        if board is None:
            break
        # A large board is slow to play, so it gets only twice the work that finding it took.
        if cell_count > _LARGE_BOARD_CELLS:
            work_left = min(work_left, 2 * board.work)
        if _swap_until_hard(board, first_cell, floor, work_left, random):
            return board.layout
        work_left -= board.work + _START_WORK
        seed = int(random() * SEEDS)

    cause = f"no {settings.kind} board of {level} was found from {first_cell}"
    raise MinesweeperError("no_board", f"{cause}; try {_cure(level, floor)}")


def _cure(level: Level, floor: Stalls) -> str:
    """What to change in a level on which no board was found."""
    cell_count = level.rows * level.cols
    if min(level.rows, level.cols) < _FEWEST_ROWS or cell_count < _FEWEST_CELLS:
        return "more rows and columns"
    is_sparse = level.mines < _AMPLE_SHARE_OF_MINES * cell_count
    # On a large board, the work runs out before deep stalls are found, however many the mines.
    if cell_count > _LARGE_BOARD_CELLS and (floor.deep or not is_sparse):
        return "a smaller board"
    # A sparse board falls open with too few stalls, and a smaller one has its mines closer.
    return "more mines, or a smaller board" if is_sparse else "another cell, or fewer mines"


def _swap_until_hard(
    board: Bitboard, first_cell: Cell, floor: Stalls, most_work: int, random: Chance
) -> bool:
    """Move one mine at a time, at random, until the board has the stalls of the ``floor``.

    Returns whether that succeeded. It gives up after a long time with no gain, or once the board's
    work passes ``most_work``.
    """
    player = Player(board, first_cell, "deep" if floor.deep else "pairs")
    # No mine may move onto the first cell or next to it.
    allowed = board.all & ~board.spread(board.bits_of([first_cell]))
    can_swap = board.mines and (allowed & ~board.mines)
    if not can_swap:
        return False

    # A board's merit is a score for its stalls. It is full once they reach the floor.
    full_merit = _merit(stalls=floor, floor=floor)
    best_merit = _merit(player.count_stalls(), floor)
    best_mines = board.mines
    tries_left = _PATIENCE
    while best_merit < full_merit:
        if tries_left == 0 or board.work > most_work:
            return False
        tries_left -= 1

        mines_before = board.mines
        # Flipping a mine and a safe cell swaps them.
        board.mines ^= pick(board.mines, random) | pick(allowed & ~board.mines, random)
        board.work += _SWAP_WORK
        stalls = player.count_stalls()
        merit = _merit(stalls, floor)

        # A loss is taken back. A swap that makes no difference stays, as it may lead to a gain.
        if merit < best_merit:
            board.mines = mines_before
        elif merit > best_merit:
            # A gain counts only if hints can tell its steps. That is slow to check, so it is last.
            tellable_merit = _tellable_merit(player, stalls, floor)
            if tellable_merit > best_merit:
                best_merit = tellable_merit
                best_mines = board.mines
                tries_left = _PATIENCE
            else:
                # Any swap since the last gain may be to blame, so all of them are taken back.
                board.mines = best_mines
    return True


def _tellable_merit(player: Player, stalls: Stalls | None, floor: Stalls) -> int:
    """The merit of a board with these stalls, lowered if hints cannot tell all its deep steps."""
    merit = _merit(stalls, floor)
    if stalls is None or stalls.deep == 0:
        return merit
    stalls_by_hints = player.count_stalls(tellable=True)
    return min(merit, _merit(stalls_by_hints, floor))


def _merit(stalls: Stalls | None, floor: Stalls) -> int:
    """Score a board by its stalls. Those beyond the ``floor`` add nothing.

    ``stalls`` is None for a board that forces a guess, which scores less than any other.
    """
    if stalls is None:
        return -1
    return min(stalls.total, floor.total) + _WORTH_OF_DEEP * min(stalls.deep, floor.deep)
