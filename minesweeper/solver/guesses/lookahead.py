"""Scores a guess by what comes after it: for each number that the cell could show, count again.

Say that a cell is a mine in 20% of the layouts. In 50% it shows a 1, which proves two more cells
safe and so is worth 1.07. In 30% it shows a 2, after which the next guess is at best 75% safe. Its
score is 0.5 * 1.07 + 0.3 * 0.75 = 0.76.
"""

from collections.abc import Iterator

from minesweeper.solver.budget import Budget
from minesweeper.solver.clues.knowledge import Knowledge
from minesweeper.solver.clues.spots import Spot
from minesweeper.solver.odds.chances import Chances
from minesweeper.solver.odds.combining import Combined, combine
from minesweeper.solver.odds.counting import Part, plan
from minesweeper.solver.odds.parts import split

# What it is worth to be left with 1, 2, 3, or more safe cells. Any of these spares the next guess,
# which is worth 1; the more there are, the likelier that they lead on to others. The values were
# found by experiment.
PROGRESS = {1: 1.02, 2: 1.07, 3: 1.10, 4: 1.12}
_PLENTY_SAFE = max(PROGRESS)

# A chance that is smaller than this is only a rounding error.
_NO_CHANCE = 1e-9

# The costs of sorting a cell into its new group, and of finding a group's risk.
_STEPS_PER_CELL = 10
_STEPS_PER_GROUP = 10


class Lookahead:
    """Scores the guesses of one position, whose chances must be exact."""

    def __init__(
        self, knowledge: Knowledge, chances: Chances, mute: set[Spot], budget: Budget
    ) -> None:
        """Get ready to score guesses, all within one ``budget``.

        A ``mute`` cell can show only one number, so opening it would tell us nothing new.
        """
        assert chances.layout_count, "the chances must be exact"
        self._layout_count = chances.layout_count
        self._knowledge = knowledge
        self._chances = chances
        self._mute = mute
        self._budget = budget
        self._part_of: dict[Spot, Part] = {}
        for part in chances.parts:
            for group in part.groups:
                self._part_of.update(dict.fromkeys(group.cells, part))

    def score(self, spot: Spot, to_beat: float) -> float:
        """Score a guess: roughly the chance to survive both it and the next one.

        The score is 0 if the cell can show only one number, or as soon as it is clear that the
        score cannot be above ``to_beat``.
        """
        reveal = _Reveal(self._knowledge, self._chances, self._part_of, spot, self._budget)
        score = 0.0
        possible_numbers = 0
        # The chance that the cell is safe, and shows a number that has not been tried yet.
        untried = 1 - self._chances.risk(spot)
        for mines_around in self._likeliest_first(spot):
            if untried < _NO_CHANCE:
                break
            best_possible = score + untried * PROGRESS[_PLENTY_SAFE]
            if best_possible <= to_beat:
                return 0.0
            parts, combined = reveal.count_with(mines_around)
            if combined.layout_count > 0:
                chance = combined.layout_count / self._layout_count
                score += chance * self._worth(parts, combined, reveal.cells_outside)
                untried -= chance
                possible_numbers += 1
        return score if possible_numbers > 1 else 0.0

    def _likeliest_first(self, spot: Spot) -> list[int]:
        """How many mines a cell's undecided neighbours might hold, nearest to the mean first."""
        around = self._knowledge.undecided_around(spot)
        mean = sum(self._chances.risk(cell) for cell in around)
        return sorted(range(len(around) + 1), key=lambda mines: abs(mines - mean))

    def _worth(self, parts: list[Part], combined: Combined, cells_outside: int) -> float:
        """What a counted position is worth to the player.

        That is a little over 1 if it has safe cells, and else the safety of its safest guess.
        """
        safe_cells = 0
        lowest_risk = 1.0
        for cell_count, risk in self._risks(parts, combined, cells_outside):
            lowest_risk = min(lowest_risk, risk)
            if risk == 0:
                safe_cells += cell_count
        if safe_cells > 0:
            return PROGRESS[min(safe_cells, _PLENTY_SAFE)]
        return 1 - lowest_risk

    def _risks(
        self, parts: list[Part], combined: Combined, cells_outside: int
    ) -> Iterator[tuple[int, float]]:
        """For the outside and each group, how many cells are worth revealing, and their risk."""
        # A risk is the mines summed over all layouts, divided by the layouts and by the cells.
        if cells_outside > 0:
            yield cells_outside, combined.mines_outside / (combined.layout_count * cells_outside)
        for part, weights in zip(parts, combined.weights, strict=True):
            self._budget.spend(_STEPS_PER_GROUP * len(part.groups))
            for group, mines in zip(part.groups, part.mines_in_groups(weights), strict=True):
                useful = set(group.cells) - self._mute
                if useful:
                    yield len(useful), mines / (combined.layout_count * len(group.cells))


class _Reveal:
    """The position as it would be with one more cell open, ready to count for any number there.

    Only the parts that hold the cell or its neighbours change, so only those are counted again.
    """

    def __init__(
        self,
        knowledge: Knowledge,
        chances: Chances,
        part_of: dict[Spot, Part],
        spot: Spot,
        budget: Budget,
    ) -> None:
        """Plan the counts for the position with ``spot`` open.

        ``part_of`` gives the part of each cell that touches a number before it opens.
        """
        self._spot = spot
        self._budget = budget
        self._needs = dict(knowledge.needs)
        self._mines_left = knowledge.mines_left

        # The cell and its neighbours each either leave the outside, or change their part.
        around = knowledge.undecided_around(spot)
        changed = []
        # How many cells would still touch no number.
        self.cells_outside = knowledge.count_outside()
        for cell in [spot, *around]:
            if cell not in part_of:
                self.cells_outside -= 1
            elif part_of[cell] not in changed:
                changed.append(part_of[cell])
        self._unchanged = [part for part in chances.parts if part not in changed]

        # The new number may join the changed parts or cut them, so they are split afresh.
        touching = _touching_after_reveal(changed, spot, around)
        budget.spend(_STEPS_PER_CELL * len(touching))
        self._plans = [(groups, plan(groups, budget)) for groups in split(touching)]

    def count_with(self, mines_around: int) -> tuple[list[Part], Combined]:
        """Count each part, and the whole, if the cell's undecided neighbours hold these mines."""
        self._needs[self._spot] = mines_around
        parts = [Part(groups, stages, self._needs, self._budget) for groups, stages in self._plans]
        parts += self._unchanged
        return parts, combine(parts, self.cells_outside, self._mines_left, self._budget)


def _touching_after_reveal(
    parts: list[Part], spot: Spot, around: list[Spot]
) -> dict[Spot, tuple[Spot, ...]]:
    """The numbers that each cell would touch, were ``spot`` open and so a number too.

    The cells are those of the ``parts``, and those ``around`` the spot.
    """
    touching = {}
    for part in parts:
        for group in part.groups:
            for cell in group.cells:
                if cell != spot:
                    touching[cell] = group.numbers
    for cell in around:
        numbers_before = touching.get(cell, ())
        touching[cell] = (*numbers_before, spot)
    return touching
