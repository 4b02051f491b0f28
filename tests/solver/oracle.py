"""Slow, obvious checkers, and positions to check with them.

The checkers share no code with the solver or the no-guess dealer. Here a clue is a pair: a set of
closed cells, and how many of them are mines. A layout is the set of closed cells that are mines.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from random import Random

from hypothesis import strategies as st

from minesweeper import Game, Position, analyse
from minesweeper.engine.symbols import BLANK, CLOSED, CLOSED_SYMBOLS, EXPLODED, FLAG, MINE, NUMBERS
from tests.support import around, cells_of, layouts

NUMBER_SYMBOLS = BLANK + "12345678"

# With at most this many cells unknown, a player is taken to be able to try every case.
FEW_UNKNOWN = 16


def mines_around(lines, cell, mines):
    """How many of a cell's neighbours are in this set of mines."""
    return len(mines.intersection(around(lines, cell)))


def clue(lines, cell):
    """The closed cells around a number, and how many of them are mines."""
    row, col = cell
    need = NUMBERS[lines[row][col]]
    closed = set()
    for r, c in around(lines, cell):
        if lines[r][c] in CLOSED_SYMBOLS:
            closed.add((r, c))
        elif lines[r][c] == EXPLODED:
            need -= 1
    return frozenset(closed), need


def all_clues(lines):
    """The clue of every open number."""
    return [clue(lines, cell) for cell in cells_of(lines, NUMBER_SYMBOLS)]


def choices(cells, mines):
    """Every way to choose so many mines among these cells."""
    if mines < 0:
        return []
    return map(frozenset, combinations(cells, mines))


def all_layouts(position):
    """Every layout that fits a position, found by trying them all."""
    clues = all_clues(position.lines)
    closed = cells_of(position.lines, CLOSED_SYMBOLS)
    mines_left = position.mines - len(cells_of(position.lines, EXPLODED))

    def fits(layout):
        return all(len(layout & cells) == need for cells, need in clues)

    return [layout for layout in choices(closed, mines_left) if fits(layout)]


def listed_odds(position):
    """For each closed cell, the share of the layouts that have a mine there."""
    fitting = all_layouts(position)
    times_mined = Counter(cell for layout in fitting for cell in layout)
    closed = cells_of(position.lines, CLOSED_SYMBOLS)
    return {cell: Fraction(times_mined[cell], len(fitting)) for cell in closed}


def cases(clues, chosen=frozenset()):
    """Every way to meet some clues, as its set of mines. Each includes those already ``chosen``."""
    if not clues:
        yield chosen
        return
    cells, need = min(clues, key=_difficulty)
    for mines in choices(cells, need):
        clues_left = []
        for other_cells, other_need in clues:
            cells_left = other_cells - cells
            need_left = other_need - len(other_cells & mines)
            if cells_left or need_left != 0:
                clues_left.append((cells_left, need_left))
        yield from cases(clues_left, chosen | mines)


def _difficulty(clue):
    """A key that puts first the clues that leave no choice, and then those with fewest cells."""
    cells, need = clue
    leaves_a_choice = 0 < need < len(cells)
    return leaves_a_choice, len(cells)


def forced(clues, cell, is_mine):
    """Whether the clues prove a cell to be a mine or, if ``is_mine`` is False, to be safe."""
    opposite = (frozenset([cell]), 0 if is_mine else 1)
    counterexample = next(cases([*clues, opposite]), None)
    return counterexample is None


def best_wins(position):
    """For each closed cell, how many layouts perfect play wins after revealing it."""
    closed = cells_of(position.lines, CLOSED_SYMBOLS)
    neighbours = {cell: set(around(position.lines, cell)) for cell in closed}

    def outcomes(possible, cell):
        """The possible layouts in which a cell is safe, split by the number that it shows."""
        by_number = {}
        for layout in possible:
            if cell not in layout:
                number = len(layout & neighbours[cell])
                by_number.setdefault(number, []).append(layout)
        return [frozenset(alike) for alike in by_number.values()]

    @cache
    def wins(possible):
        """How many of the possible layouts perfect play wins. A blind bet always wins one."""
        most = 1
        for cell in closed:
            after = outcomes(possible, cell)
            changes_nothing = after == [possible]
            if not changes_nothing:
                most = max(most, sum(map(wins, after)))
        return most

    fitting = all_layouts(position)
    return {cell: sum(map(wins, outcomes(fitting, cell))) for cell in closed}


def clears_without_a_guess(lines, start):
    """Whether a layout is cleared from ``start`` by opening only what a player could deduce."""
    mines = set(cells_of(lines, MINE))
    unknown = set(cells_of(lines))
    found = set()
    # For each open cell that may still have an unknown neighbour, all its neighbours.
    frontier = {}

    safe, new_mines = {start}, set()
    while safe or new_mines:
        if safe & mines:
            return False
        found |= new_mines
        unknown -= safe | new_mines
        mines_left = len(mines) - len(found)
        if mines_left in (0, len(unknown)):
            return True

        frontier |= {cell: frozenset(around(lines, cell)) for cell in safe}
        frontier = {cell: near for cell, near in frontier.items() if near & unknown}
        clues = []
        for near in frontier.values():
            need = len(near & mines) - len(near & found)
            clues.append((near & unknown, need))
        safe, new_mines = _deduce(clues, frozenset(unknown), mines_left)
    return False


def _deduce(clues, unknown, mines_left):
    """Some safe cells and some mines: by one clue, else by two, else by trying every case.

    After the first of those, the mine total counts as a clue.
    """
    safe, mines = set(), set()
    for cells, need in clues:
        if need == 0:
            safe |= cells
        elif need == len(cells):
            mines |= cells
    if safe or mines:
        return safe, mines

    clues = [*clues, (unknown, mines_left)]
    for (cells, need), (other_cells, other_need) in product(clues, repeat=2):
        if cells & other_cells and need - other_need == len(cells - other_cells):
            mines |= cells - other_cells
            safe |= other_cells - cells
    if safe or mines:
        return safe, mines

    if len(unknown) <= FEW_UNKNOWN:
        safe = {cell for cell in unknown if forced(clues, cell, is_mine=False)}
    return safe, mines


def _draw_position(rows, cols, symbol_at, mines):
    """The position that shows ``symbol_at(cell)`` in each cell."""
    lines = ["".join(symbol_at((row, col)) for col in range(cols)) for row in range(rows)]
    return Position.parse("\n".join(lines), mines)


@st.composite
def small_positions(draw, most_closed=12):
    """Positions in which any cells may be open, as in no real game, and flags lie at random."""
    lines = draw(layouts(max_side=5))
    mines = set(cells_of(lines, MINE))
    cells = draw(st.permutations(cells_of(lines)))
    closed_count = draw(st.integers(1, most_closed))
    closed = set(cells[:closed_count])
    flags = draw(st.sets(st.sampled_from(cells), max_size=2))

    def symbol_at(cell):
        if cell in closed:
            return FLAG if cell in flags else CLOSED
        if cell in mines:
            return EXPLODED
        return str(mines_around(lines, cell, mines))

    return _draw_position(len(lines), len(lines[0]), symbol_at, len(mines))


def played_positions(level, seeds, one_by_one=0):
    """Each position of whole games, with its mines. Where no cell is safe, the guess is lucky.

    Between two positions every safe cell is revealed, or at most ``one_by_one`` if that is given.
    """
    for seed in seeds:
        random = Random(seed)
        game = Game(level, seed, win="clear")
        game.reveal(*level.centre)
        mines = set(cells_of(game.layout, MINE))
        while not game.over:
            position = game.position
            yield position, mines
            safe = sorted(analyse(position).safe)
            if not safe:
                lucky = sorted(set(cells_of(position.lines, CLOSED)) - mines)
                safe = [random.choice(lucky)]
            reveals = min(one_by_one, len(safe)) if one_by_one else len(safe)
            for cell in random.sample(safe, reveals):
                game.reveal(*cell)


def scattered(rows, cols, mines, keep, seed=0):
    """A position with lone numbers all over it, which is the hardest kind to count, and its mines.

    A safe cell is open if ``keep(row, col, random)`` says so.
    """
    random = Random(seed)
    lines = [CLOSED * cols] * rows
    placed = set(random.sample(cells_of(lines), mines))

    def symbol_at(cell):
        if cell in placed or not keep(*cell, random):
            return CLOSED
        return str(mines_around(lines, cell, placed))

    return _draw_position(rows, cols, symbol_at, mines), placed


def at_random(share):
    """A ``keep`` for ``scattered``, which opens about this share of the safe cells."""
    return lambda row, col, random: random.random() < share


def on_a_lattice(row, col, random):
    """A ``keep`` for ``scattered``, which opens every other cell of every other row."""
    return row % 2 == 1 and col % 2 == 1
