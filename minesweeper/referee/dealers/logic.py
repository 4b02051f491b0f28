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
from minesweeper.engine.levels import EASY, HARD, MEDIUM, Level
from minesweeper.engine.settings import SEEDS, Settings
from minesweeper.referee.dealers.bitboard import Bitboard, Chance, pick
from minesweeper.referee.dealers.no_guess import mend_until_clear
from minesweeper.referee.dealers.stalls import Player, Stalls

# The fewest stalls on a deep board of so many cells. A pairs board has as many, but no deep ones.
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
# On a board of more cells than this, the work may be only twice that of finding the first board.
_LARGE = 10_000
# Swaps that bring no gain for this long are on a board that has no way up.
_PATIENCE = 600


def floor_for(level: Level, deep: bool) -> Stalls:
    """The fewest stalls that a board must have. Between the named levels, it is in proportion."""
    cells = level.rows * level.cols
    _, floor = _FLOORS[-1]
    for (fewer_cells, lower), (more_cells, higher) in pairwise(_FLOORS):
        if fewer_cells < cells < more_cells:
            share = (cells - fewer_cells) / (more_cells - fewer_cells)
            floor = Stalls(
                lower.total + int(share * (higher.total - lower.total)),
                lower.deep + int(share * (higher.deep - lower.deep)),
            )
        elif cells == more_cells:
            floor = higher
    return Stalls(max(floor.total, 1), max(floor.deep, 1) if deep else 0)


def deal_by_logic(settings: Settings, first_cell: Cell) -> Layout:
    """Deal a pairs or a deep board. Its first reveal always opens a region."""
    assert settings.seed is not None
    level = settings.level
    # This stream of chance must differ from that of the ordinary deal.
    random = Random(settings.seed + SEEDS).random
    floor = floor_for(level, deep=settings.kind == "deep")
    cells = level.rows * level.cols
    work_left = min(_WORK_PER_CELL * cells, _MOST_TIME // (cells + _OVERHEAD_IN_CELLS))
    seed = settings.seed
    while work_left > 0:
        board = mend_until_clear(Settings(level, seed, kind="pairs"), first_cell, random)
        if board is None:
            break
        if cells > _LARGE:
            work_left = min(work_left, 2 * board.work)
        if _swap_until_hard(board, first_cell, floor, work_left, random):
            return board.layout
        work_left -= board.work + _START_WORK
        seed = int(random() * SEEDS)
    cause = f"no {settings.kind} board of {level} was found from {first_cell}"
    cure = "try another cell, or a level more like easy, medium or hard"
    raise MinesweeperError("no_board", f"{cause}; {cure}")


def _swap_until_hard(
    board: Bitboard, first_cell: Cell, floor: Stalls, most_work: int, random: Chance
) -> bool:
    """Swap cells of a board that pairs can clear, until it meets the floor. Returns if it does."""
    player = Player(board, first_cell, allow_deep=floor.deep > 0)
    movable = board.all & ~board.spread(board.bits_of([first_cell]))
    if not (board.mines and movable & ~board.mines):
        return False
    # The best board so far whose deep steps a hint can tell, and its merit.
    best_mines = board.mines
    best = _merit(player.count_stalls(), floor)
    tries_left = _PATIENCE
    while best < _merit(floor, floor):
        if tries_left == 0 or board.work > most_work:
            return False
        tries_left -= 1
        swap = pick(board.mines, random) | pick(movable & ~board.mines, random)
        board.mines ^= swap
        board.work += _SWAP_WORK
        stalls = player.count_stalls()
        merit = _merit(stalls, floor)
        if merit < best:
            board.mines ^= swap
        elif merit > best:
            # To find a hint's reasons is slow, so that is done only for a gain.
            if stalls and stalls.deep:
                told = player.count_stalls(tellable=True)
                merit = min(merit, _merit(told, floor))
            if merit > best:
                best_mines, best, tries_left = board.mines, merit, _PATIENCE
            board.mines = best_mines
    return True


def _merit(stalls: Stalls | None, floor: Stalls) -> int:
    """How near a board is to the floor. One that forces a guess has less merit than any other."""
    if stalls is None:
        return -1
    return min(stalls.total, floor.total) + _WORTH_OF_DEEP * min(stalls.deep, floor.deep)
