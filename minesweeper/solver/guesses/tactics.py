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

SEARCHABLE = 1000  # layouts
SEARCH_STEPS = 100_000
LOOKAHEAD_STEPS = 400_000
NEARLY_AS_SAFE = 0.88  # a cell is looked into if it has this share of the safest cell's safety
OUTSIDE_TRIES = 6


class Guess(NamedTuple):
    spot: Spot
    reason: Literal["safest", "coin", "search", "lookahead"]
    twin: Spot = 0  # the other side of a coin


def choose_guess(knowledge: Knowledge, chances: Chances) -> Guess:
    """The mines that are certain must have been decided in ``knowledge``."""
    if chances.layouts and knowledge.undecided <= FEW_OUTSIDE:
        for tactic in (_endgame, _coin_toss, _sealed_part, _look_ahead):
            with suppress(OverBudget):
                if guess := tactic(knowledge, chances):
                    return guess
    return Guess(
        min([*chances.risks, *_best_outside(knowledge, chances)], key=chances.risk), "safest"
    )


def _endgame(knowledge: Knowledge, chances: Chances) -> Guess | None:
    if not chances.layouts or chances.layouts > SEARCHABLE or knowledge.undecided > 200:
        return None
    outside = list(knowledge.outside())
    layouts = list_layouts(chances.parts, outside, knowledge.mines_left)
    spot = best_play(knowledge, sorted([*chances.risks, *outside]), layouts, Budget(SEARCH_STEPS))
    return None if spot is None else Guess(spot, "search")


def _coin_toss(knowledge: Knowledge, chances: Chances) -> Guess | None:
    """Two cells that no number can ever tell apart, and that hold at most one mine.

    Either both are safe or the coin must be tossed some time, and tossing it now may show something.
    """
    for part in chances.parts:
        for numbers, cells in part.groups:
            if len(cells) == 2 and any(knowledge.needs[number] == 1 for number in numbers):
                one, other = ({cell, *knowledge.undecided_around(cell)} for cell in cells)
                if one ^ other <= set(cells):
                    return Guess(min(cells), "coin", max(cells))
    return None


def _sealed_part(knowledge: Knowledge, chances: Chances) -> Guess | None:
    """A part that nothing outside it can shed light on is an endgame of its own."""
    for part in chances.parts:
        (mines, count), *others = part.counts.items()
        cells = {cell for group in part.groups for cell in group.cells}
        sealed = all(cells.issuperset(knowledge.undecided_around(cell)) for cell in cells)
        if sealed and not others and count <= SEARCHABLE and len(cells) <= 200:
            spot = best_play(
                knowledge, sorted(cells), list(part.layouts(mines)), Budget(SEARCH_STEPS)
            )
            return Guess(min(sorted(cells), key=chances.risk) if spot is None else spot, "search")
    return None


def _look_ahead(knowledge: Knowledge, chances: Chances) -> Guess | None:
    mute = {spot for spot in chances.risks if _is_mute(knowledge, spot)}
    candidates = [*sorted(chances.risks.keys() - mute), *_best_outside(knowledge, chances)]
    lookahead = Lookahead(knowledge, chances, mute, Budget(LOOKAHEAD_STEPS))
    best, best_score, least_safety = None, 0.0, 0.0
    with suppress(OverBudget):
        for spot in sorted(candidates, key=chances.risk):
            safety = 1 - chances.risk(spot)
            if safety < least_safety:
                break
            if (score := lookahead.score(spot, best_score)) > best_score:
                best, best_score = spot, score
                least_safety = least_safety or safety * NEARLY_AS_SAFE
    return None if best is None else Guess(best, "lookahead")


def _is_mute(knowledge: Knowledge, spot: Spot) -> bool:
    """A quick test for a cell whose number is known already: it sees nothing, or just what a clue sees."""
    around = knowledge.undecided_around(spot)
    sees = {spot, *around}
    numbers = knowledge.touching.get(around[0], ()) if around else ()
    return not around or any(knowledge.cells[number] | {spot} == sees for number in numbers)


def _best_outside(knowledge: Knowledge, chances: Chances) -> Iterator[Spot]:
    """Cells that touch no number are equally risky: prefer those likeliest to open a region, as corners."""
    kinds: dict[tuple[int, ...], tuple[float, Spot]] = {}
    for spot in islice(knowledge.outside(), FEW_OUTSIDE):
        around = knowledge.undecided_around(spot)
        kind = (len(around), *[cell for cell in around if cell in chances.risks])
        if kind not in kinds:
            kinds[kind] = (
                -prod([1 - chances.risk(cell) for cell in around]) if around else 0.0,
                spot,
            )
    return (spot for _, spot in sorted(kinds.values())[:OUTSIDE_TRIES])
