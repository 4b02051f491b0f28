"""Risks for a position that is too tangled to count: belief propagation, corrected tile by tile.

Belief propagation (``beliefs.py``) counts evidence twice where clues form short loops. So each
square tile of the board is then counted exactly, with the clues near it. The clues that are farther
off take part only through the messages that they have sent.
"""

from collections.abc import Iterable, Sequence
from math import prod

from minesweeper.solver.budget import Budget, OverBudget
from minesweeper.solver.clues.bulk import Contradiction
from minesweeper.solver.clues.knowledge import Knowledge
from minesweeper.solver.clues.spots import Spot
from minesweeper.solver.odds.beliefs import (
    Beliefs,
    odds_from_risk,
    risk_from_odds,
    running_weights,
    uncertain,
)
from minesweeper.solver.odds.counting import Part, plan
from minesweeper.solver.odds.parts import Group, split

# Propagation has this many rounds, or fewer if the clues would take more turns than this in all.
_ROUNDS = 6
_MOST_TURNS = 50_000

# A tile is counted with the clues that touch it, and up to this many rings of clues around those.
_TILE_SIDE = 8
_MOST_RINGS = 2

# The budgets for one try at a tile and for all the tiles, and the cost of gathering a clue.
_TILE_STEPS = 150_000
_ALL_TILES_STEPS = 600_000
_STEPS_PER_CLUE = 20


def estimate(
    knowledge: Knowledge, counted: Sequence[Part], uncounted: Sequence[Group]
) -> tuple[float, dict[Spot, float]]:
    """Estimate the risk of an outside cell, and the risk of each cell in the uncounted groups."""
    beliefs = Beliefs(knowledge, counted, uncounted)
    clue_count = len(knowledge.needs)
    for _ in range(_rounds_for(clue_count)):
        beliefs.propagate()
        beliefs.tune_prior()

    # If the clues are few enough, counting corrects the evidence, and the prior is tuned to that.
    if clue_count <= _MOST_TURNS:
        _correct_tiles(beliefs)
        for _ in range(_ROUNDS):
            beliefs.tune_prior()

    outside_risk = uncertain(risk_from_odds(beliefs.prior))
    risks = {
        cell: uncertain(risk_from_odds(beliefs.prior * evidence))
        for cell, evidence in beliefs.evidence.items()
    }
    return outside_risk, risks


def _rounds_for(clue_count: int) -> int:
    """How many rounds of propagation to run: fewer if the clues are many, but at least one."""
    if clue_count * _ROUNDS <= _MOST_TURNS:
        return _ROUNDS
    return max(_MOST_TURNS // clue_count, 1)


def _correct_tiles(beliefs: Beliefs) -> None:
    """Replace the evidence of each tile's cells by what counting the clues near them gives.

    A count that fails uses up its whole budget, and is tried again with a ring of clues fewer. If
    every try fails, the tile stays as propagation left it.
    """
    steps_left = _ALL_TILES_STEPS
    for tile in _tiles(beliefs):
        for rings in range(_MOST_RINGS, 0, -1):
            allowed = min(steps_left, _TILE_STEPS)
            budget = Budget(allowed)
            try:
                numbers = _numbers_near(beliefs, tile, rings, budget)
                risks = _count_risks(beliefs, numbers, budget)
            except (OverBudget, Contradiction):
                steps_left -= allowed
                continue
            steps_left -= allowed - budget.steps
            # A cell's odds are its evidence times the prior.
            for cell in tile:
                beliefs.evidence[cell] = odds_from_risk(risks[cell]) / beliefs.prior
            break


def _tiles(beliefs: Beliefs) -> list[set[Spot]]:
    """The uncounted cells, sorted into square tiles of the board."""
    tiles: dict[tuple[int, int], set[Spot]] = {}
    for spot in beliefs.evidence:
        row, col = beliefs.knowledge.spots.cell(spot)
        tile = (row // _TILE_SIDE, col // _TILE_SIDE)
        tiles.setdefault(tile, set()).add(spot)
    return list(tiles.values())


def _numbers_near(beliefs: Beliefs, cells: Iterable[Spot], rings: int, budget: Budget) -> set[Spot]:
    """The numbers that touch these cells, and ``rings`` more rings of numbers around those.

    Each ring adds the numbers that share a cell with one that is already in.
    """
    knowledge = beliefs.knowledge
    for _ in range(rings + 1):
        numbers = {number for cell in cells for number in knowledge.touching[cell]}
        budget.spend(_STEPS_PER_CLUE * len(numbers))
        cells = {cell for number in numbers for cell in knowledge.cells[number]}
    return numbers


def _count_risks(beliefs: Beliefs, numbers: set[Spot], budget: Budget) -> dict[Spot, float]:
    """The risk of each cell of these numbers, from a count of the ways to meet them all.

    Each mine is weighed by its odds, in place of the mine total. The count then keeps no tally of
    mines, and so has far fewer states. Raises ``Contradiction`` if the numbers cannot all be met.
    """
    touching: dict[Spot, list[Spot]] = {}
    for number in sorted(numbers):
        for cell in beliefs.messages[number]:
            touching.setdefault(cell, []).append(number)

    risks: dict[Spot, float] = {}
    for groups in split(touching):
        part = _count_weighted(beliefs, groups, numbers, budget)
        total_weight = sum(part.counts.values())
        if total_weight == 0:
            raise Contradiction
        # With no tally of mines, every layout ends in the state 0.
        for group, mines in zip(groups, part.mines_in_groups({0: 1}), strict=True):
            risk = uncertain(mines / total_weight / len(group.cells))
            risks.update(dict.fromkeys(group.cells, risk))
    return risks


def _count_weighted(
    beliefs: Beliefs, groups: list[Group], numbers: set[Spot], budget: Budget
) -> Part:
    """Count the ways to meet these numbers in a part, each way weighed by how likely it is."""
    stages = []
    for group, stage in zip(groups, plan(groups, budget), strict=True):
        # The count itself takes these numbers into account, so their messages must not.
        weights = _chances_by_mines(beliefs, group, ignored=numbers)
        stages.append(stage.weighted(weights))
    return Part(groups, stages, beliefs.knowledge.needs, budget)


def _chances_by_mines(beliefs: Beliefs, group: Group, ignored: set[Spot]) -> list[float]:
    """The chances of 0, 1, 2 ... mines in a group, without the messages of the ignored numbers."""
    odds = []
    for cell in group.cells:
        numbers = beliefs.knowledge.touching[cell]
        messages = [beliefs.messages[number][cell] for number in numbers if number not in ignored]
        odds.append(beliefs.prior * prod(messages))
    # The last row of the table is that of all the group's cells.
    weights = running_weights(odds, most_mines=len(odds))[-1]
    total = sum(weights)
    return [weight / total for weight in weights]
