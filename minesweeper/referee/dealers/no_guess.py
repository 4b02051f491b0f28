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
from minesweeper.engine.dealing import deal, fisher_yates, spared_cells
from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.layout import Layout
from minesweeper.engine.settings import SEEDS, Kind, Level, Settings
from minesweeper.referee.dealers.bitboard import Bitboard, Chance, pick
from minesweeper.referee.dealers.stalls import Player

# Work is counted in operations on whole boards, and a board is allowed some for each of its cells.
# An operation takes a time in proportion to the cells plus an overhead, and that time has a limit.
_WORK_PER_CELL = 12_000
_MOST_TIME = 600_000_000_000
_OVERHEAD_IN_CELLS = 20_000
_MEND_WORK = 100

# After this many passes, mending is going round in circles, and a fresh deal is the better bet.
_PASSES = 40
# Each time this many more numbers are stuck, one more place is mended.
_NUMBERS_PER_MEND = 100

# A board with no more cells and layouts than these is not mended: each layout is tried.
_TINY = 100
_FEW_LAYOUTS = 500


def deal_no_guess(settings: Settings, first_cell: Cell) -> Layout:
    """Deal a no-guess or a single board, or refuse if none is found.

    The first reveal opens a region. Only if no such board is found may it show a number instead.
    """
    assert settings.seed is not None
    level = settings.level
    # With one safe cell, the first reveal wins.
    if level.safe_cells == 1:
        return deal(replace(settings, first="safe"), first_cell)

    # This stream of chance must differ from that of the ordinary deal.
    random = Random(settings.seed + SEEDS).random
    layout = _with_a_region(settings, first_cell, random)
    must_open_a_region = settings.first == "open" and _can_open_a_region(level, first_cell)
    if layout is None and not must_open_a_region:
        # Let the first cell show a number. That proves a cell safe only if the number is the mine
        # total, so every mine must be next to it.
        around = neighbours(level.rows, level.cols, *first_cell)
        layout = _try_each(settings, first_cell, around, random)
    if layout is None:
        how = "one number at a time" if settings.kind == "single" else "without a guess"
        cause = f"found no board of {level} that can be cleared from {first_cell} {how}"
        raise MinesweeperError("no_board", f"{cause}; try another cell, or fewer mines")
    return layout


def _can_open_a_region(level: Level, first_cell: Cell) -> bool:
    """Whether the mines fit outside the first cell and its neighbours."""
    safe_cells_needed = 1 + len(neighbours(level.rows, level.cols, *first_cell))
    return safe_cells_needed <= level.safe_cells


def _with_a_region(settings: Settings, first_cell: Cell, random: Chance) -> Layout | None:
    """A layout that needs no guess and whose first reveal opens a region; None if none is found."""
    level = settings.level
    if not _can_open_a_region(level, first_cell):
        return None
    # If there are few layouts, each is tried. Otherwise a random one is mended.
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
    """The first layout that needs no guess, of those with all their mines in the eligible cells.

    The layouts are tried in a random order. Returns None if each one that is tried needs a guess.
    """
    level = settings.level
    choices = list(combinations(eligible, level.mines))
    fisher_yates(choices, random)
    # A large board is slow to play, so it gets only one try.
    if level.rows * level.cols > _TINY:
        choices = choices[:1]
    for mines in choices:
        board = Bitboard(Layout.of(level.rows, level.cols, mines))
        if _needs_no_guess(board, first_cell, settings.kind):
            return board.layout
    return None


def _needs_no_guess(board: Bitboard, first_cell: Cell, kind: Kind) -> bool:
    """Whether a board can be cleared from its first cell, by the reasoning that its kind allows."""
    # A plain no-guess board may also take deep steps, if hints can tell them.
    player = Player(board, first_cell, "deep" if kind == "no-guess" else kind)
    return player.count_stalls(tellable=True) is not None


def mend_until_clear(settings: Settings, first_cell: Cell, random: Chance) -> Bitboard | None:
    """Deal a board that opens a region, and move its mines until proof alone clears it.

    Returns None if the mines leave no room for a region, or if the work runs out first.
    """
    level = settings.level
    if not _can_open_a_region(level, first_cell):
        return None
    cell_count = level.rows * level.cols
    # A larger board is allowed more work, up to a limit on the time that the work would take.
    work_left = min(_WORK_PER_CELL * cell_count, _MOST_TIME // (cell_count + _OVERHEAD_IN_CELLS))

    seed = settings.seed
    while work_left > 0:
        board = Bitboard(deal(Settings(level, seed, "open"), first_cell))
        player = Player(board, first_cell, settings.kind)
        # Mending may spoil an earlier proof, so each pass plays the board again from its start.
        for _ in range(_PASSES):
            if player.count_stalls() is not None:
                return board
            if not _mend_to_the_end(board, first_cell, player, work_left, random):
                return None
        # Give up on this board, and deal another. A deal is charged 1 for each cell.
        work_left -= board.work + cell_count
        seed = int(random() * SEEDS)
    return None


def _mend_to_the_end(
    board: Bitboard, first_cell: Cell, player: Player, most_work: int, random: Chance
) -> bool:
    """Mend a stuck board and play on, again and again, until it is cleared.

    Returns True then, or False if the board's work passes ``most_work`` first.
    """
    spared = board.spread(board.bits_of([first_cell]))
    while board.work <= most_work:
        _mend(board, spared, random)
        if player.play_on() is not None:
            return True
    return False


def _mend(board: Bitboard, spared: int, random: Chance) -> None:
    """Move mines so that a player who is stuck can go on. None goes into the ``spared`` cells."""
    stuck_numbers = board.unfinished_numbers
    if not stuck_numbers:
        _open_a_door(board, random)
        return
    # A long frontier is mended in several places at once.
    mends = 1 + stuck_numbers.bit_count() // _NUMBERS_PER_MEND
    for _ in range(mends):
        board.work += _MEND_WORK
        # A number decides its undecided neighbours once they are all mines, or all safe.
        number = pick(stuck_numbers, random)
        patch = board.spread(number) & board.undecided
        _make_alike(board, patch, spared, random)


def _open_a_door(board: Bitboard, random: Chance) -> None:
    """Where mines wall the undecided cells in, swap one of the wall with a safe cell behind it."""
    wall = board.mines & board.spread(board.undecided) & ~board.undecided
    # A door helps most where an open number will show that it is safe.
    in_sight = wall & board.spread(board.open)
    door = pick(in_sight or wall, random)
    safe_cell_behind = pick(board.undecided & ~board.mines, random)
    board.mines ^= door | safe_cell_behind


def _make_alike(board: Bitboard, patch: int, spared: int, random: Chance) -> None:
    """Make the cells of a patch all mines or all safe, by swapping with cells elsewhere.

    The ``spared`` cells are left alone. If there are too few cells to swap with, nothing changes.
    """
    mines = patch & board.mines
    safe = patch & ~board.mines
    # The smaller change leaves the board closer to a uniform one. A coin breaks a tie.
    # It is tossed even with no tie: each seed's board depends on the draws made.
    heads = random() < 0.5
    is_tie = safe.bit_count() == mines.bit_count()
    make_all_mines = heads if is_tie else safe.bit_count() < mines.bit_count()
    if make_all_mines:
        changing = safe
        candidates = board.mines & ~patch
    else:
        changing = mines
        candidates = ~board.mines & ~patch

    partners = _pick_partners(board, candidates, changing.bit_count(), spared, random)
    if partners.bit_count() == changing.bit_count():
        board.mines ^= changing | partners


def _pick_partners(
    board: Bitboard, candidates: int, how_many: int, spared: int, random: Chance
) -> int:
    """A set of ``how_many`` of the candidates to swap with, or of fewer if there are no more.

    Those that would spoil the fewest proofs are taken first. The ``spared`` cells are left alone.
    """
    seen = board.spread(board.open)
    unseen_by_numbers = board.undecided & ~seen
    next_to_numbers = board.undecided & seen
    decided = board.all & ~board.undecided & ~spared

    partners = 0
    for region in (unseen_by_numbers, next_to_numbers, decided):
        pool = region & candidates
        while pool and partners.bit_count() < how_many:
            cell = pick(pool, random)
            partners |= cell
            pool ^= cell
    return partners
