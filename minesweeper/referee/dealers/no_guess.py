"""Deals boards that can be cleared by proof alone.

Dealing again until a board happens to need no guess never ends on a dense one. So, as in Simon
Tatham's Mines, a board is mended: play it by proof, and where that gets stuck move mines so that it
can go on. Moving a mine may spoil an earlier proof, so a board is dealt only once it has been
cleared from the start with no change.
"""

from dataclasses import replace
from itertools import combinations
from math import comb
from random import Random

from minesweeper.engine.cells import Cell, neighbours
from minesweeper.engine.dealing import deal, spared_cells
from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.layout import Layout
from minesweeper.engine.levels import Level
from minesweeper.engine.settings import SEEDS, Kind, Settings
from minesweeper.engine.shuffle import fisher_yates
from minesweeper.referee.dealers.bitboard import Bitboard, Chance, pick
from minesweeper.referee.dealers.stalls import Player

# Work is counted in operations on whole boards. A board gets so many for each cell, but no more
# than make up a fixed amount of time, where each takes as long as its cells plus an overhead.
_WORK_PER_CELL = 12_000
_MOST_TIME = 600_000_000_000
_OVERHEAD_IN_CELLS = 20_000
_MEND_WORK = 100

# After this many passes, mending is going round in circles, and a fresh deal is the better bet.
_PASSES = 40
# A long frontier is mended in several places at once: one for each so many numbers.
_NUMBERS_PER_MEND = 100

# A board of so few cells and so few layouts has each of them tried, and is not mended.
_TINY = 100
_FEW_LAYOUTS = 500


def deal_no_guess(settings: Settings, first_cell: Cell) -> Layout:
    """Deal a no-guess or a single board, or refuse if none is found.

    The first reveal opens a region whatever the rule for it, unless only another start can work.
    """
    assert settings.seed is not None
    level = settings.level
    if level.safe_cells == 1:
        return deal(replace(settings, first="safe"), first_cell)
    # This stream of chance must differ from that of the ordinary deal.
    random = Random(settings.seed + SEEDS).random
    layout = _with_a_region(settings, first_cell, random)
    if layout is None and (settings.first != "open" or not _can_open_a_region(level, first_cell)):
        # A first number that is not 0 proves something only if it accounts for every mine.
        around = neighbours(level.rows, level.cols, *first_cell)
        layout = _try_each(settings, first_cell, around, random)
    if layout is None:
        cause = f"no {settings.kind} board of {level} was found from {first_cell}"
        raise MinesweeperError("no_board", f"{cause}; try another cell, or fewer mines")
    return layout


def _can_open_a_region(level: Level, first_cell: Cell) -> bool:
    """Whether the mines fit outside the first cell and its neighbours."""
    return len(neighbours(level.rows, level.cols, *first_cell)) < level.safe_cells


def _with_a_region(settings: Settings, first_cell: Cell, random: Chance) -> Layout | None:
    level = settings.level
    if not _can_open_a_region(level, first_cell):
        return None
    if level.rows * level.cols <= _TINY:
        cells = {(row, col) for row in range(level.rows) for col in range(level.cols)}
        eligible = sorted(cells.difference(spared_cells(level, "open", first_cell)))
        if comb(len(eligible), level.mines) <= _FEW_LAYOUTS:
            return _try_each(settings, first_cell, eligible, random)
    board = mend_until_clear(settings, first_cell, random)
    return board.layout if board else None


def _try_each(
    settings: Settings, first_cell: Cell, eligible: list[Cell], random: Chance
) -> Layout | None:
    """Try each way to put the mines in these cells, in a random order. A large board gets one."""
    level = settings.level
    choices = list(combinations(eligible, level.mines))
    fisher_yates(choices, random)
    if level.rows * level.cols > _TINY:
        choices = choices[:1]
    for mines in choices:
        board = Bitboard(Layout.of(level.rows, level.cols, mines))
        board.begin(first_cell)
        if _play(board, settings.kind):
            return board.layout
        player = Player(board, first_cell, allow_deep=True)
        if settings.kind == "no-guess" and player.count_stalls(tellable=True):
            return board.layout
    return None


def _play(board: Bitboard, kind: Kind) -> bool:
    """Go on with what a kind of board allows, until stuck. Returns whether the board is cleared."""
    while True:
        board.sweep()
        # On a plain no-guess board, the mine total may clear cells that mines have walled in.
        if board.is_cleared or (kind == "no-guess" and board.all_mines_found):
            return True
        decided = 0 if kind == "single" else next(board.pair_deductions(), 0)
        if not decided:
            return False
        board.undecided ^= decided


def mend_until_clear(settings: Settings, first_cell: Cell, random: Chance) -> Bitboard | None:
    """A board that opens a region and is cleared by proof, or None if the work runs out first."""
    level = settings.level
    if not _can_open_a_region(level, first_cell):
        return None
    cells = level.rows * level.cols
    work_left = min(_WORK_PER_CELL * cells, _MOST_TIME // (cells + _OVERHEAD_IN_CELLS))
    seed = settings.seed
    while work_left > 0:
        board = Bitboard(deal(Settings(level, seed, "open"), first_cell))
        spared = board.spread(board.bits_of([first_cell]))
        for _ in range(_PASSES):
            board.begin(first_cell)
            if _play(board, settings.kind):
                return board
            is_cleared = False
            while not is_cleared:
                if board.work > work_left:
                    return None
                _mend(board, spared, random)
                is_cleared = _play(board, settings.kind)
        work_left -= board.work + cells
        seed = int(random() * SEEDS)
    return None


def _mend(board: Bitboard, spared: int, random: Chance) -> None:
    """Move mines so that a player who is stuck can go on. None goes into the ``spared`` cells."""
    stuck_numbers = board.open & board.spread(board.undecided)
    if not stuck_numbers:
        _open_a_door(board, random)
        return
    for _ in range(1 + stuck_numbers.bit_count() // _NUMBERS_PER_MEND):
        board.work += _MEND_WORK
        patch = board.spread(pick(stuck_numbers, random)) & board.undecided
        _make_alike(board, patch, spared, random)


def _open_a_door(board: Bitboard, random: Chance) -> None:
    """Where mines wall the undecided cells in, swap one of the wall with a safe cell behind it."""
    wall = board.mines & board.spread(board.undecided) & ~board.undecided
    in_sight = wall & board.spread(board.open)
    door = pick(in_sight or wall, random)
    board.mines ^= door | pick(board.undecided & ~board.mines, random)


def _make_alike(board: Bitboard, patch: int, spared: int, random: Chance) -> None:
    """Make the cells of a patch all mines or all safe, by swapping with cells elsewhere."""
    mines = patch & board.mines
    safe = patch & ~board.mines
    # The smaller change leaves the board closer to a uniform one. Chance breaks a tie.
    if safe.bit_count() + random() < mines.bit_count() + 0.5:
        changing, opposites = safe, board.mines & ~patch
    else:
        changing, opposites = mines, ~board.mines & ~patch
    # Swap first with cells that no number sees, and last with those that were already decided.
    seen = board.spread(board.open)
    regions = [
        board.undecided & ~seen,
        board.undecided & seen,
        board.all & ~board.undecided & ~spared,
    ]
    partners = 0
    for region in regions:
        pool = region & opposites
        while pool and partners.bit_count() < changing.bit_count():
            cell = pick(pool, random)
            partners |= cell
            pool ^= cell
    if partners.bit_count() == changing.bit_count():
        board.mines ^= changing | partners
