"""Deals boards that can be cleared by proof alone.

Dealing again until a board happens to need no guess never ends on a dense one. So, as in Simon Tatham's
Mines, a board is mended: play it by proof, and where that gets stuck move mines so that it can go on. Moving
a mine may spoil an earlier proof, so a board is dealt only once it is cleared from the start with no change.
"""

from collections.abc import Callable, Iterator
from itertools import combinations
from math import comb
from random import Random

from minesweeper.engine.cells import Cell, neighbours
from minesweeper.engine.dealing import deal, spared_cells
from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.game import Game
from minesweeper.engine.layout import Layout
from minesweeper.engine.levels import Level
from minesweeper.engine.settings import SEEDS, Settings
from minesweeper.engine.shuffle import fisher_yates
from minesweeper.referee.advice import play_provable
from minesweeper.referee.bitboard import Bitboard, pick

_WORK_PER_CELL = 12_000  # in operations on whole boards
_MOST_WORK = 600_000_000_000  # the same, times their length in bits
_PASSES = (
    40  # after this many, mending is going round in circles, and a fresh deal is the better bet
)
_TINY = 100  # cells
_FEW_LAYOUTS = 500
_NUMBERS_PER_MEND = 100  # a long frontier is mended in several places at once

Chance = Callable[[], float]


def deal_no_guess(settings: Settings, cell: Cell) -> Layout:
    """The first reveal opens a region whatever ``first`` says, unless only another start can work."""
    level, seed, first = settings.level, settings.seed, settings.first
    assert seed is not None
    random = Random(seed + SEEDS).random  # not the stream that deals
    cells = level.rows * level.cols
    around = neighbours(level.rows, level.cols, *cell)
    spared = spared_cells(level, "open", cell)
    can_open = len(spared) > len(around)
    layout = None
    if level.mines == cells - 1:
        layout = deal(Settings(level, seed, "safe"), cell)
    elif can_open and cells <= _TINY and comb(cells - len(spared), level.mines) <= _FEW_LAYOUTS:
        others = [
            (r, c) for r in range(level.rows) for c in range(level.cols) if (r, c) not in spared
        ]
        layout = _try_each(level, cell, others, random)
    elif can_open:
        layout = _mend_until_clear(level, seed, cell, random)
    if layout is None and (first != "open" or not can_open):
        # A first number that is not 0 proves something only if it accounts for every mine.
        layout = _try_each(level, cell, around, random)
    if layout is None:
        cause = f"no board of {level} that needs no guess was found from {cell}"
        raise MinesweeperError("no_board", f"{cause}; try another cell, or fewer mines")
    return layout


def _try_each(level: Level, cell: Cell, eligible: list[Cell], random: Chance) -> Layout | None:
    """On a tiny board, put every layout to the full solver, in a random order."""
    choices = list(combinations(eligible, level.mines))
    fisher_yates(choices, random)
    for mines in choices if level.rows * level.cols <= _TINY else choices[:1]:
        game = Game.from_layout(Layout.of(level.rows, level.cols, mines).lines, win="clear")
        game.reveal(*cell)
        play_provable(game)
        if game.over:
            return game.layout
    return None


def _mend_until_clear(level: Level, seed: int, cell: Cell, random: Chance) -> Layout | None:
    cells = level.rows * level.cols
    budget = min(_WORK_PER_CELL * cells, _MOST_WORK // (cells + 20_000))
    while budget > 0:
        board = Bitboard(deal(Settings(level, seed), cell))
        start = board.bits_of([cell])
        for _ in range(_PASSES):
            board.undecided = board.all ^ start
            mended = False
            while not board.prove():
                if board.work > budget:
                    return None
                _mend(board, board.spread(start), random)
                mended = True
            if not mended:
                return board.layout
        budget -= board.work + cells
        seed = int(random() * SEEDS)
    return None


def _mend(board: Bitboard, spared: int, random: Chance) -> None:
    """Make the undecided cells around some stuck number all safe, or all mines."""
    stuck = board.open & board.spread(board.undecided)
    if (
        not stuck
    ):  # mines wall the undecided cells in: one of the wall trades places with a cell behind it
        wall = board.mines & board.spread(board.undecided) & board.spread(board.open)
        door = pick(
            wall or (board.mines & board.spread(board.undecided) & ~board.undecided), random
        )
        board.mines ^= door | pick(board.undecided & ~board.mines, random)
        return
    for _ in range(1 + stuck.bit_count() // _NUMBERS_PER_MEND):
        patch = board.spread(pick(stuck, random)) & board.undecided
        mines, safe = patch & board.mines, patch & ~board.mines
        # Of the two, the smaller change leaves the board closer to a uniform one.
        fill = safe.bit_count() + random() < mines.bit_count() + 0.5
        changing = safe if fill else mines
        pools = (
            pool & (board.mines if fill else ~board.mines) & ~patch
            for pool in _pools(board, spared)
        )
        partners = _draw(pools, changing.bit_count(), random)
        if partners.bit_count() == changing.bit_count():
            board.mines ^= changing | partners
        board.work += 100


def _pools(board: Bitboard, spared: int) -> Iterator[int]:
    """Where mines may come from or go: first where no number sees them, last where all was settled."""
    seen = board.spread(board.open)
    yield board.undecided & ~seen
    yield board.undecided & seen
    yield board.all & ~board.undecided & ~spared


def _draw(pools: Iterator[int], wanted: int, random: Chance) -> int:
    drawn = 0
    for pool in pools:
        while pool and drawn.bit_count() < wanted:
            cell = pick(pool, random)
            drawn, pool = drawn | cell, pool ^ cell
        if drawn.bit_count() == wanted:
            break
    return drawn
