"""Slow, obvious checkers. They share no code with the solver or the no-guess dealer."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations
from random import Random

from hypothesis import strategies as st

from minesweeper import Game, Position, analyse
from tests.support import around, cells_of, layouts


def clue(lines, cell):
    """The closed cells around a number, and how many of them are mines."""
    near = around(lines, cell)
    need = int(lines[cell[0]][cell[1]].replace(".", "0")) - sum(lines[r][c] == "@" for r, c in near)
    return frozenset((r, c) for r, c in near if lines[r][c] in "#F?"), need


def all_clues(lines):
    return [clue(lines, cell) for cell in cells_of(lines, ".12345678")]


def all_layouts(position):
    lines, clues = position.lines, all_clues(position.lines)
    left = position.mines - len(cells_of(lines, "@"))
    tries = map(frozenset, combinations(cells_of(lines, "#F?"), left)) if left >= 0 else []
    return [mines for mines in tries if all(len(mines & cells) == need for cells, need in clues)]


def listed_odds(position):
    fits = all_layouts(position)
    hits = Counter(cell for mines in fits for cell in mines)
    return {cell: Fraction(hits[cell], len(fits)) for cell in cells_of(position.lines, "#F?")}


def cases(clues, chosen=frozenset()):
    """Every way to meet some clues, as its set of mines."""
    if not clues:
        yield chosen
        return
    cells, need = min(clues, key=lambda each: (0 < each[1] < len(each[0]), len(each[0])))
    for mines in map(frozenset, combinations(cells, need)) if need >= 0 else []:
        rest = [(other - cells, more - len(other & mines)) for other, more in clues]
        yield from cases([each for each in rest if each[0] or each[1]], chosen | mines)


def forced(clues, cell, is_mine):
    """Whether the clues rule out the opposite."""
    return next(cases([*clues, (frozenset([cell]), int(not is_mine))]), None) is None


def best_wins(position):
    """For each closed cell, how many layouts perfect play wins after revealing it."""
    closed = cells_of(position.lines, "#F?")

    def after(fits, cell):
        by_number = {}
        for mines in fits:
            if cell not in mines:
                by_number.setdefault(
                    len(mines.intersection(around(position.lines, cell))), []
                ).append(mines)
        return [frozenset(same) for same in by_number.values()]

    @cache
    def wins(fits):
        splits = (after(fits, cell) for cell in closed)
        return max([1, *(sum(map(wins, split)) for split in splits if fits not in split)])

    fits = frozenset(all_layouts(position))
    return {cell: sum(map(wins, after(fits, cell))) for cell in closed}


def clears_without_a_guess(lines, start):
    """Open only what follows from one number, two numbers, or the mine total."""
    mines, total = set(cells_of(lines, "*")), "".join(lines).count("*")
    unknown, found, numbers, safe = set(cells_of(lines)), set(), {}, {start}
    while True:
        if safe & mines:
            return False
        unknown -= safe
        numbers |= {cell: len(mines.intersection(around(lines, cell))) for cell in safe}
        if len(found) == total or len(unknown) == total - len(found):
            return True
        clues = []
        for cell, number in list(numbers.items()):
            near = set(around(lines, cell))
            if near & unknown:
                clues.append((frozenset(near & unknown), number - len(near & found)))
            else:
                del numbers[cell]
        safe = {cell for cells, need in clues if not need for cell in cells}
        new = {cell for cells, need in clues if need == len(cells) for cell in cells}
        if not safe and not new:
            clues.append((frozenset(unknown), total - len(found)))
            for (one, need), (other, other_need) in (
                (a, b) for a in clues for b in clues if a[0] & b[0]
            ):
                if need - other_need == len(one - other):
                    new, safe = new | one - other, safe | other - one
        if not safe and not new and len(unknown) <= 16:
            safe = {cell for cell in unknown if forced(clues, cell, False)}
        if not safe and not new:
            return False
        found, unknown = found | new, unknown - new


@st.composite
def small_positions(draw, most_closed=12):
    """Any cells may be open, as in no real game, and flags are put down at random."""
    lines = draw(layouts(max_side=5))
    cells = draw(st.permutations(cells_of(lines)))
    closed = set(cells[: draw(st.integers(1, most_closed))])
    flags = draw(st.sets(st.sampled_from(cells), max_size=2))

    def symbol(cell):
        if cell in closed:
            return "F" if cell in flags else "#"
        return (
            "@"
            if lines[cell[0]][cell[1]] == "*"
            else str(sum(lines[r][c] == "*" for r, c in around(lines, cell)))
        )

    text = "\n".join(
        "".join(symbol((r, c)) for c in range(len(lines[0]))) for r in range(len(lines))
    )
    return Position.parse(text, "".join(lines).count("*"))


def played_positions(level, seeds, one_by_one=0):
    """(position, mines) through whole games. Where there is no safe cell, a lucky guess is made."""
    for seed in seeds:
        game, random = Game(level, seed, win="clear"), Random(seed)
        game.reveal(*level.centre)
        mines = set(cells_of(game.layout.lines, "*"))
        while not game.over:
            position = game.position
            yield position, mines
            safe = sorted(analyse(position).safe) or [
                random.choice(sorted(set(cells_of(position.lines, "#")) - mines))
            ]
            for cell in random.sample(safe, min(one_by_one or len(safe), len(safe))):
                game.reveal(*cell)


def scattered(rows, cols, mines, keep, seed=0):
    """A position with lone numbers all over it, which is the hardest kind to count; and its mines."""
    random = Random(seed)
    blank = ["#" * cols] * rows
    placed = set(random.sample(cells_of(blank), mines))

    def symbol(cell):
        if cell in placed or not keep(*cell, random):
            return "#"
        return str(len(placed.intersection(around(blank, cell))))

    return Position.parse(
        "\n".join("".join(symbol((r, c)) for c in range(cols)) for r in range(rows)), mines
    ), placed
