"""Which cell to try when none is certain. The safest is often not the one that wins most."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from math import prod
from typing import Literal, NamedTuple

from minesweeper.solver.budget import Budget, OverBudget
from minesweeper.solver.clues.knowledge import Knowledge
from minesweeper.solver.clues.spots import Spot
from minesweeper.solver.guesses.endgame import best_play, list_layouts
from minesweeper.solver.guesses.lookahead import Lookahead
from minesweeper.solver.odds.chances import Chances
from minesweeper.solver.odds.combining import FEW_OUTSIDE

# Every line of play is searched only where there are at most this many layouts and cells.
SEARCHABLE_LAYOUTS = 1000
SEARCHABLE_CELLS = 200

SEARCH_STEPS = 100_000
LOOKAHEAD_STEPS = 400_000

# The look ahead tries the cells that have at least this share of the safest useful cell's safety.
# Looking wider costs time, and wins hardly more.
NEARLY_AS_SAFE = 0.88

# How many of the cells that touch no number are considered.
OUTSIDE_TRIES = 6


class Guess(NamedTuple):
    """A cell to try, and the tactic that chose it."""

    spot: Spot
    reason: Literal["safest", "coin", "search", "sealed", "lookahead"]
    # For a coin toss, the other cell of the two.
    twin: Spot = 0


def choose_guess(knowledge: Knowledge, chances: Chances) -> Guess:
    """Choose by the first tactic that applies within its budget, or else take the safest cell.

    The mines that are certain must already be decided in ``knowledge``.
    """
    # The tactics need true counts of layouts, and those are scaled where many cells are outside.
    if chances.exact and knowledge.undecided <= FEW_OUTSIDE:
        for tactic in (_endgame, _coin_toss, _sealed_part, _look_ahead):
            with suppress(OverBudget):
                guess = tactic(knowledge, chances)
                if guess is not None:
                    return guess
    candidates = [*chances.risks, *_best_outside(knowledge, chances)]
    return Guess(min(candidates, key=chances.risk), "safest")


def _endgame(knowledge: Knowledge, chances: Chances) -> Guess | None:
    """Search every line of play on the whole board, if few enough layouts are left."""
    layout_count = chances.layout_count
    if layout_count is None or not _is_searchable(layout_count, knowledge.undecided):
        return None
    outside = list(knowledge.outside())
    cells = sorted([*chances.risks, *outside])
    layouts = list_layouts(chances.parts, outside, knowledge.mines_left)
    spot = best_play(knowledge, cells, layouts, Budget(SEARCH_STEPS))
    if spot is None:
        return None
    return Guess(spot, "search")


def _is_searchable(layout_count: int, cell_count: int) -> bool:
    """Whether a number of layouts, and the number of their cells, are small enough to search."""
    return layout_count <= SEARCHABLE_LAYOUTS and cell_count <= SEARCHABLE_CELLS


def _coin_toss(knowledge: Knowledge, chances: Chances) -> Guess | None:
    """Guess between two cells that nothing can ever tell apart, if there are two such.

    That guess has to be made some time, and making it now may show something useful.
    """
    coin = next(coins(knowledge, chances), None)
    if coin is None:
        return None
    one, other = coin
    return Guess(one, "coin", twin=other)


def coins(knowledge: Knowledge, chances: Chances) -> Iterator[tuple[Spot, Spot]]:
    """Yield the pairs of cells that hold at most one mine, and that no number can tell apart."""
    for part in chances.parts:
        for group in part.groups:
            if len(group.cells) != 2:
                continue
            one, other = sorted(group.cells)
            at_most_one_mine = any(knowledge.needs[number] == 1 for number in group.numbers)
            if at_most_one_mine and _are_twins(knowledge, one, other):
                yield one, other


def _are_twins(knowledge: Knowledge, one: Spot, other: Spot) -> bool:
    """Whether every undecided cell that touches one of two cells touches both."""
    around_one = set(knowledge.undecided_around(one)) - {other}
    around_other = set(knowledge.undecided_around(other)) - {one}
    return around_one == around_other


def _sealed_part(knowledge: Knowledge, chances: Chances) -> Guess | None:
    """Search a part as an endgame of its own, if nothing outside it can shed light on it."""
    for part in chances.parts:
        # If a part's number of mines can vary, the mine total ties it to the rest of the board.
        if len(part.counts) > 1:
            continue
        (mines,) = part.counts
        cells = sorted(cell for group in part.groups for cell in group.cells)
        if _is_searchable(part.counts[mines], len(cells)) and _is_sealed(knowledge, set(cells)):
            spot = best_play(knowledge, cells, list(part.layouts(mines)), Budget(SEARCH_STEPS))
            if spot is None:
                # No cell tells the part's layouts apart, so the safest cell is taken.
                spot = min(cells, key=chances.risk)
            return Guess(spot, "sealed")
    return None


def _is_sealed(knowledge: Knowledge, cells: set[Spot]) -> bool:
    """Whether these cells touch no undecided cell but each other."""
    return all(cells.issuperset(knowledge.undecided_around(cell)) for cell in cells)


def _look_ahead(knowledge: Knowledge, chances: Chances) -> Guess | None:
    """Of the cells that are nearly the safest, take the one with the best chance to go on.

    If the budget runs out, the best so far is taken.
    """
    # A mute cell can show only one number, so revealing it would tell nothing.
    mute = {spot for spot in chances.risks if _is_mute(knowledge, spot)}
    candidates = sorted(chances.risks.keys() - mute) + _best_outside(knowledge, chances)
    lookahead = Lookahead(knowledge, chances, mute, Budget(LOOKAHEAD_STEPS))

    best = None
    best_score = 0.0
    # How safe a cell must be to be worth scoring.
    least_safety = 0.0
    with suppress(OverBudget):
        for spot in sorted(candidates, key=chances.risk):
            safety = 1 - chances.risk(spot)
            if safety < least_safety:
                break
            score = lookahead.score(spot, to_beat=best_score)
            if score > best_score:
                # The first cell to score is the safest useful one, and sets the bar for the rest.
                if best is None:
                    least_safety = safety * NEARLY_AS_SAFE
                best = Guess(spot, "lookahead")
                best_score = score
    return best


def _is_mute(knowledge: Knowledge, spot: Spot) -> bool:
    """Whether it is plain, without counting, that a cell can show only one number.

    That is so if it has no undecided neighbours. It is also so if they are exactly the other cells
    of some clue, for that clue says how many mines they hold.
    """
    around = set(knowledge.undecided_around(spot))
    if not around:
        return True
    # Such a clue would touch every one of the neighbours, so any one of them leads to it.
    numbers = knowledge.touching.get(min(around), ())
    return any(knowledge.cells[number] - {spot} == around for number in numbers)


def _best_outside(knowledge: Knowledge, chances: Chances) -> list[Spot]:
    """A few of the cells that touch no number: those likeliest to open a region, such as corners.

    All such cells are equally risky, so they are ranked by the chance that they show a 0.
    """

    def chance_to_open_a_region(spot: Spot) -> float:
        around = knowledge.undecided_around(spot)
        if not around:
            return 0.0
        return prod(1 - chances.risk(cell) for cell in around)

    candidates = _distinct_outside(knowledge, chances)
    ranked = sorted(candidates, key=chance_to_open_a_region, reverse=True)
    return ranked[:OUTSIDE_TRIES]


def _distinct_outside(knowledge: Knowledge, chances: Chances) -> list[Spot]:
    """One of each kind of the cells that touch no number, so that no two alike are tried.

    Two are alike if they have as many undecided neighbours, and the same ones next to a number.
    """
    first_of_kind: dict[tuple[int, tuple[Spot, ...]], Spot] = {}
    for spot in islice(knowledge.outside(), FEW_OUTSIDE):
        around = knowledge.undecided_around(spot)
        next_to_numbers = [cell for cell in around if cell in chances.risks]
        kind = (len(around), tuple(next_to_numbers))
        first_of_kind.setdefault(kind, spot)
    return list(first_of_kind.values())
