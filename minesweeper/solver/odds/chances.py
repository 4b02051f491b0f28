"""The chance of a mine in each undecided cell: exact if the budget allows, else estimated."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from minesweeper.solver.budget import Budget, OverBudget
from minesweeper.solver.clues.bulk import Contradiction
from minesweeper.solver.clues.knowledge import Knowledge
from minesweeper.solver.clues.spots import Spot
from minesweeper.solver.odds.beliefs import uncertain
from minesweeper.solver.odds.combining import combine
from minesweeper.solver.odds.counting import Part, count_part
from minesweeper.solver.odds.estimates import estimate
from minesweeper.solver.odds.parts import Group, split

# The usual budget. It grows with the clues, so that a large but easy board is still counted.
STEPS = 2_000_000
STEPS_PER_CLUE = 30

# The cost of following the clues to one more cell of a part.
_STEPS_PER_CELL = 10

_MANY_CLUES = 60

# A density of mines is rounded to a whole number of mines in this many cells.
_DENSITY_SCALE = 256


@dataclass
class Chances:
    """The risks of the undecided cells, and which of those cells counting has made certain."""

    # The parts that were counted.
    parts: list[Part]
    # The risk of each cell that touches a number, and the one risk that all the others share.
    risks: dict[Spot, float] = field(default_factory=dict)
    outside_risk: float = 0.0
    # The cells that are certain, with whether each is a mine.
    certain: dict[Spot, bool] = field(default_factory=dict)
    # How many layouts fit, or None if the risks are estimates.
    layout_count: int | None = None
    # Whether ``certain`` has every cell that could be proved.
    complete: bool = False

    @property
    def exact(self) -> bool:
        """Whether the risks were counted, and not estimated."""
        return self.layout_count is not None

    def risk(self, spot: Spot) -> float:
        """The chance that an undecided cell is a mine."""
        return self.risks.get(spot, self.outside_risk)

    def add_part(self, part: Part, weights: Mapping[int, int], layouts: int) -> None:
        """Record the risks of a part's cells.

        ``layouts`` is how many layouts the whole board has. A layout of the part that has m mines
        stands for ``weights[m]`` of them.
        """
        for group, mines in zip(part.groups, part.mines_in_groups(weights), strict=True):
            # A case is one cell in one layout, and ``mines`` is how many cases have a mine.
            cases = layouts * len(group.cells)
            self._note_if_certain(group.cells, mines, cases)
            risk = mines / cases
            for cell in group.cells:
                self.risks[cell] = risk

    def add_part_by_density(self, part: Part, density: float) -> None:
        """Record the risks of a part's cells, by a density of mines in place of the mine total."""
        weights = _weights_by_density(part, density)
        layouts = sum(count * weights[mines] for mines, count in part.counts.items())
        self.add_part(part, weights, layouts)

    def add_outside(self, knowledge: Knowledge, mines: int, layouts: int) -> None:
        """Record the risk of the outside cells, given their ``mines`` summed over all layouts."""
        cases = layouts * knowledge.count_outside()
        self._note_if_certain(knowledge.outside(), mines, cases)
        self.outside_risk = mines / cases

    def _note_if_certain(self, cells: Iterable[Spot], mines: int, cases: int) -> None:
        """Record cells as certain if they are mines in none of the cases, or in all of them.

        This is judged on whole numbers, since a division could round a risk to 0 or 1.
        """
        if mines == 0:
            self.certain.update(dict.fromkeys(cells, False))
        elif mines == cases:
            self.certain.update(dict.fromkeys(cells, True))


def compute_chances(knowledge: Knowledge, budget: Budget | None = None) -> Chances:
    """Find the risk of every undecided cell: by counting if the budget allows, else by estimate.

    Raises ``Contradiction`` on finding that no layout fits.
    """
    if budget is None:
        budget = Budget(STEPS + STEPS_PER_CLUE * len(knowledge.needs))
    knowledge.settle()
    # With many clues, comparing them in pairs first saves more counting than it costs.
    if len(knowledge.needs) >= _MANY_CLUES:
        knowledge.compare()

    counted, uncounted = _count_parts(knowledge, budget)
    if not uncounted:
        # Joining the parts has a cost too, and can be what exhausts the budget.
        with suppress(OverBudget):
            return _exact_chances(knowledge, counted, budget)
    return _estimated_chances(knowledge, counted, uncounted)


def _count_parts(knowledge: Knowledge, budget: Budget) -> tuple[list[Part], list[list[Group]]]:
    """Count the parts, smallest first. Returns those counted, and those past the budget."""
    counted = []
    uncounted = []
    for groups in sorted(split(knowledge.touching), key=len):
        try:
            counted.append(count_part(groups, knowledge.needs, budget))
        except OverBudget:
            uncounted.append(groups)
    # A part with no counts has no layout that meets its clues.
    if any(not part.counts for part in counted):
        raise Contradiction
    return counted, uncounted


def _exact_chances(knowledge: Knowledge, parts: list[Part], budget: Budget) -> Chances:
    """Find the exact risks, once every part has been counted."""
    cells_outside = knowledge.count_outside()
    combined = combine(parts, cells_outside, knowledge.mines_left, budget)
    if combined.layout_count == 0:
        raise Contradiction
    chances = Chances(parts, layout_count=combined.layout_count, complete=True)
    for part, weights in zip(parts, combined.weights, strict=True):
        chances.add_part(part, weights, combined.layout_count)
    if cells_outside > 0:
        chances.add_outside(knowledge, combined.mines_outside, combined.layout_count)
    return chances


def _estimated_chances(
    knowledge: Knowledge, counted: list[Part], uncounted: list[list[Group]]
) -> Chances:
    """Estimate the risks, taking the parts as independent, with one density for the mine total.

    A cell that is certain in a counted part is certain at any density. No other is called certain.
    """
    # The mines that the parts do not take must fit outside.
    cells_outside = knowledge.count_outside()
    fewest_in_parts, most_in_parts = _bounds_on_mines(knowledge, counted, uncounted)
    fewest_outside = knowledge.mines_left - most_in_parts
    most_outside = knowledge.mines_left - fewest_in_parts
    if most_outside < 0 or fewest_outside > cells_outside:
        raise Contradiction

    # The uncounted parts get estimates, and the counted ones are weighed by the density found.
    uncounted_groups = [group for groups in uncounted for group in groups]
    density, risks = estimate(knowledge, counted, uncounted_groups)
    chances = Chances(counted, risks, outside_risk=density)
    for part in counted:
        chances.add_part_by_density(part, density)

    # No certain cell was missed if every part was counted, and the mine total could add nothing.
    # The total adds nothing if the outside is neither empty nor full, whatever the parts hold.
    total_proves_nothing = fewest_outside > 0 and most_outside < cells_outside
    chances.complete = total_proves_nothing and not uncounted
    return chances


def _bounds_on_mines(
    knowledge: Knowledge, counted: list[Part], uncounted: list[list[Group]]
) -> tuple[int, int]:
    """A lower and an upper bound on the mines in all the parts together."""
    fewest = sum(min(part.counts) for part in counted)
    most = sum(max(part.counts) for part in counted)
    for groups in uncounted:
        # Such a part holds at least what its neediest clue needs, and at most a mine in each cell.
        fewest += max(knowledge.needs[number] for group in groups for number in group.numbers)
        most += sum(len(group.cells) for group in groups)
    return fewest, most


def _weights_by_density(part: Part, density: float) -> dict[int, int]:
    """For each number of mines in a part, how likely such a layout is at this density of mines.

    The weights are whole numbers above zero, so that no rounding can make a cell look certain.
    """
    mine_weight = round(density * _DENSITY_SCALE)
    mine_weight = min(max(mine_weight, 1), _DENSITY_SCALE - 1)
    safe_weight = _DENSITY_SCALE - mine_weight

    # Only ratios matter, so the mines and safe cells that every layout has are left out.
    fewest, most = min(part.counts), max(part.counts)
    return {
        mines: mine_weight ** (mines - fewest) * safe_weight ** (most - mines)
        for mines in part.counts
    }


def chances_near(knowledge: Knowledge, spot: Spot, budget: Budget) -> Chances:
    """Estimate the risks in just the part that a cell is in, which is cheap on a large board.

    Every other cell gets the board's density of mines, as does that part if it is past the budget.
    """
    density = uncertain(knowledge.mines_left / max(knowledge.undecided, 1))
    chances = Chances([], outside_risk=density)
    with suppress(OverBudget):
        for groups in split(_cells_tied_to(knowledge, spot, budget)):
            part = count_part(groups, knowledge.needs, budget)
            chances.add_part_by_density(part, density)
    return chances


def _cells_tied_to(knowledge: Knowledge, spot: Spot, budget: Budget) -> dict[Spot, list[Spot]]:
    """The cells of the part that a spot is in, if any, each with the numbers that it touches."""
    touching = {}
    waiting = [spot]
    while waiting:
        cell = waiting.pop()
        if cell in knowledge.touching and cell not in touching:
            budget.spend(_STEPS_PER_CELL)
            touching[cell] = knowledge.touching[cell]
            for number in touching[cell]:
                waiting.extend(knowledge.cells[number])
    return touching
