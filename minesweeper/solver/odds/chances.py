"""The chance of a mine in each undecided cell: exact if the budget allows, else estimated."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from minesweeper.solver.budget import Budget, OverBudget
from minesweeper.solver.clues.deductions import Contradiction
from minesweeper.solver.clues.knowledge import Knowledge
from minesweeper.solver.clues.spots import Spot
from minesweeper.solver.odds.combining import combine
from minesweeper.solver.odds.counting import Part, count_part
from minesweeper.solver.odds.estimates import estimate_part, uncertain
from minesweeper.solver.odds.parts import Group, split

STEPS = 2_000_000
STEPS_PER_CLUE = 30  # so that a large board that is easy everywhere is still counted
_MANY_CLUES = 60  # from here on, comparing pairs first saves more counting than it costs


@dataclass
class Chances:
    parts: list[Part]  # those that were counted
    risks: dict[Spot, float] = field(default_factory=dict)  # of the cells that touch a number
    outside_risk: float = 0.0
    certain: dict[Spot, bool] = field(default_factory=dict)  # whether each is a mine
    layouts: int | None = None  # None if the odds are estimates

    @property
    def exact(self) -> bool:
        return self.layouts is not None

    def risk(self, spot: Spot) -> float:
        return self.risks.get(spot, self.outside_risk)

    def add_part(self, part: Part, weights: dict[int, int], layouts: int) -> None:
        for (_, cells), mines in zip(part.groups, part.mines_in_groups(weights), strict=True):
            risk = self.share(cells, mines, layouts * len(cells))
            for cell in cells:
                self.risks[cell] = risk

    def share(self, cells: Iterable[Spot], mines: int, cases: int) -> float:
        """The risk of cells that are mines in so many of the cases. Certainty is decided before dividing."""
        if mines in (0, cases):
            self.certain.update(dict.fromkeys(cells, mines > 0))
        return mines / cases


def compute_chances(knowledge: Knowledge, budget: Budget | None = None) -> Chances:
    budget = budget or Budget(STEPS + STEPS_PER_CLUE * len(knowledge.needs))
    knowledge.settle()
    if len(knowledge.needs) >= _MANY_CLUES:
        knowledge.compare()
    outside = knowledge.undecided - len(knowledge.touching)
    counted, uncounted = [], []
    for groups in sorted(split(knowledge.touching), key=len):
        try:
            counted.append(count_part(groups, knowledge.needs, budget))
        except OverBudget:
            uncounted.append(groups)
    if not all(part.counts for part in counted):
        raise Contradiction
    try:
        if uncounted:
            raise OverBudget
        layouts, weights, mines_outside = combine(counted, outside, knowledge.mines_left, budget)
    except OverBudget:
        return _estimate(knowledge, counted, uncounted, outside)
    if not layouts:
        raise Contradiction
    chances = Chances(counted, layouts=layouts)
    for part, weight in zip(counted, weights, strict=True):
        chances.add_part(part, weight, layouts)
    if outside:
        chances.outside_risk = chances.share(knowledge.outside(), mines_outside, layouts * outside)
    return chances


def _estimate(
    knowledge: Knowledge, counted: list[Part], uncounted: list[list[Group]], outside: int
) -> Chances:
    """Take the parts as independent, with the board's density in place of its total.

    A cell that is certain in a counted part is so whatever the weights. No other is called certain.
    """
    fewest = sum(min(part.counts) for part in counted) + sum(
        max(knowledge.needs[number] for group in groups for number in group.numbers) for groups in uncounted
    )
    most = knowledge.undecided - sum(
        sum(len(g.cells) for g in part.groups) - max(part.counts) for part in counted
    )
    if not fewest <= knowledge.mines_left <= most:
        raise Contradiction
    density = uncertain(knowledge.mines_left / knowledge.undecided)
    for_mine = min(max(round(density * 256), 1), 255)
    chances = Chances(counted)
    for part in counted:
        low, high = min(part.counts), max(part.counts)
        weights = {m: for_mine ** (m - low) * (256 - for_mine) ** (high - m) for m in part.counts}
        chances.add_part(part, weights, sum(weights[m] * count for m, count in part.counts.items()))
    for groups in uncounted:
        chances.risks.update(estimate_part(groups, knowledge, density))
    if outside:
        chances.outside_risk = uncertain((knowledge.mines_left - sum(chances.risks.values())) / outside)
    return chances
