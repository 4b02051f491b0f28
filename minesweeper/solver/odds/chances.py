"""The chance of a mine in each undecided cell: exact if the budget allows, else estimated."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from minesweeper.solver.budget import Budget, OverBudget
from minesweeper.solver.clues.deductions import Contradiction
from minesweeper.solver.clues.knowledge import Knowledge
from minesweeper.solver.clues.spots import Spot
from minesweeper.solver.odds.combining import combine
from minesweeper.solver.odds.counting import Part, count_part
from minesweeper.solver.odds.estimates import estimate, uncertain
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
    complete: bool = False  # whether ``certain`` has every cell that could be proved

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

    def add_part_at(self, part: Part, density: float) -> None:
        """Weigh its layouts by a density of mines, in whole numbers, so rounding makes nothing certain."""
        low, high, for_mine = (
            min(part.counts),
            max(part.counts),
            min(max(round(density * 256), 1), 255),
        )
        weights = {m: for_mine ** (m - low) * (256 - for_mine) ** (high - m) for m in part.counts}
        self.add_part(part, weights, sum(weights[m] * count for m, count in part.counts.items()))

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
        return _estimate(knowledge, counted, uncounted)
    if not layouts:
        raise Contradiction
    chances = Chances(counted, layouts=layouts, complete=True)
    for part, weight in zip(counted, weights, strict=True):
        chances.add_part(part, weight, layouts)
    if outside:
        chances.outside_risk = chances.share(knowledge.outside(), mines_outside, layouts * outside)
    return chances


def _estimate(knowledge: Knowledge, counted: list[Part], uncounted: list[list[Group]]) -> Chances:
    """Take the parts as independent, with one density in place of the mine total.

    A cell that is certain in a counted part is so whatever the weights. No other is called certain.
    """
    fewest = sum(min(part.counts) for part in counted) + sum(
        max(knowledge.needs[number] for group in groups for number in group.numbers)
        for groups in uncounted
    )
    most = knowledge.undecided - sum(
        sum(len(g.cells) for g in part.groups) - max(part.counts) for part in counted
    )
    if not fewest <= knowledge.mines_left <= most:
        raise Contradiction
    density, risks = estimate(
        knowledge, counted, [group for groups in uncounted for group in groups]
    )
    chances = Chances(counted, risks, density)
    for part in counted:
        chances.add_part_at(part, density)
    # If the cells outside can take up the rest, whatever the parts hold, then the total proves nothing.
    outside = knowledge.undecided - len(knowledge.touching)
    chances.complete = not uncounted and most - outside < knowledge.mines_left < fewest + outside
    return chances


def chances_near(knowledge: Knowledge, spot: Spot, budget: Budget) -> Chances:
    """Estimates for just the part that a cell is in. On a large board that is far cheaper than all."""
    chances = Chances(
        [], outside_risk=uncertain(knowledge.mines_left / max(knowledge.undecided, 1))
    )
    touching, waiting = {}, [spot]
    with suppress(OverBudget):
        while waiting:
            if (cell := waiting.pop()) not in touching and cell in knowledge.touching:
                budget.spend(10)
                touching[cell] = knowledge.touching[cell]
                waiting += [other for number in touching[cell] for other in knowledge.cells[number]]
        for groups in split(touching):
            chances.add_part_at(count_part(groups, knowledge.needs, budget), chances.outside_risk)
    return chances
