"""Scores a guess by what comes after it: for each number that the cell could show, count again."""

from minesweeper.solver.budget import Budget
from minesweeper.solver.clues.knowledge import Knowledge
from minesweeper.solver.clues.spots import Spot
from minesweeper.solver.odds.chances import Chances
from minesweeper.solver.odds.combining import Combined, combine
from minesweeper.solver.odds.counting import Part, plan
from minesweeper.solver.odds.parts import split

# What it is worth to be left with 1, 2, 3, or more safe cells. Each spares the next guess, which is worth 1;
# the more there are, the likelier that they lead on to others. The values are empirical.
PROGRESS = (1.02, 1.07, 1.10, 1.12)


class Lookahead:
    def __init__(
        self, knowledge: Knowledge, chances: Chances, mute: set[Spot], budget: Budget
    ) -> None:
        """``mute`` cells are those whose number would tell nothing, so they are no way forward."""
        self._knowledge = knowledge
        self._chances = chances
        self._mute = mute
        self._budget = budget
        self._outside = knowledge.undecided - len(knowledge.touching)
        self._part_of = {
            cell: part for part in chances.parts for _, cells in part.groups for cell in cells
        }

    def score(self, spot: Spot, to_beat: float) -> float:
        """About the chance to survive this guess and the next; 0 if it is mute or below ``to_beat``."""
        knowledge, chances, budget = self._knowledge, self._chances, self._budget
        assert chances.layouts
        around = knowledge.undecided_around(spot)
        reached = [cell for cell in (spot, *around) if cell in self._part_of]
        changed = dict.fromkeys(self._part_of[cell] for cell in reached)
        touching = {
            cell: group.numbers for part in changed for group in part.groups for cell in group.cells
        }
        touching.pop(spot, ())
        for cell in around:
            touching[cell] = (*touching.get(cell, ()), spot)
        budget.spend(10 * len(touching))
        plans = [(groups, plan(groups, budget)) for groups in split(touching)]
        unchanged = [part for part in chances.parts if part not in changed]
        outside = self._outside - (1 + len(around) - len(reached))
        needs = dict(knowledge.needs)

        score, unseen, outcomes = 0.0, 1 - chances.risk(spot), 0
        expected = sum(map(chances.risk, around))
        for number in sorted(range(len(around) + 1), key=lambda number: abs(number - expected)):
            if unseen < 1e-9:
                break
            if score + unseen * PROGRESS[-1] <= to_beat:
                return 0.0
            needs[spot] = number
            parts = [Part(groups, stages, needs, budget) for groups, stages in plans] + unchanged
            combined = combine(parts, outside, knowledge.mines_left, budget)
            if combined.layouts:
                share = combined.layouts / chances.layouts
                score += share * self._next_step(parts, combined, outside)
                unseen -= share
                outcomes += 1
        return score if outcomes > 1 else 0.0

    def _next_step(self, parts: list[Part], combined: Combined, outside: int) -> float:
        """The worth of the safe cells that there would be, or else the safety of the safest guess."""
        shares = (
            [(outside, combined.mines_outside / (combined.layouts * outside))] if outside else []
        )
        for part, weights in zip(parts, combined.weights, strict=True):
            self._budget.spend(10 * len(part.groups))
            for (_, cells), mines in zip(part.groups, part.mines_in_groups(weights), strict=True):
                if useful := len(set(cells) - self._mute):
                    shares.append((useful, mines / (combined.layouts * len(cells))))
        if safe := sum(cells for cells, risk in shares if not risk):
            return PROGRESS[min(safe, len(PROGRESS)) - 1]
        return 1 - min((risk for _, risk in shares), default=1.0)
