"""Odds for a position that is too tangled to count: belief propagation, then small counts to correct it.

Each clue tells each of its cells how much likelier it makes a mine there, given what the other clues have
told its other cells. A cell's odds are the product of all that it is told, and of one *prior* that all cells
share. Round after round the clues speak again, and the prior is moved until the risks add up to the mines
that are left.

That counts evidence twice where clues form short loops. So each tile of the board is then counted exactly,
with the clues near it; the clues farther off are heard only through what they have told its cells.

*Odds* here are a ratio, mine to safe: a risk of 20% is odds of 0.25.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from math import exp, log, prod
from operator import mul
from typing import Any

from minesweeper.solver.budget import Budget, OverBudget
from minesweeper.solver.clues.knowledge import Knowledge
from minesweeper.solver.clues.spots import Spot
from minesweeper.solver.odds.counting import Part, plan
from minesweeper.solver.odds.parts import Group, split

_ROUNDS = 6
_UPDATES = 50_000  # of clues, in all the rounds together; but every clue has its one turn
_TILE = 8  # cells a side
_RINGS = 2  # of further clues, around those that touch a tile
_TILE_STEPS, _ALL_TILES_STEPS = 150_000, 600_000
_STRONGEST = 1e4  # no clue makes a mine more times likelier than this, or less likely


def uncertain(risk: float) -> float:
    """An estimate must never read as a certainty."""
    return 0.999 if risk > 0.999 else risk if risk > 0.001 else 0.001


def estimate(
    knowledge: Knowledge, counted: Sequence[Part], groups: Sequence[Group]
) -> tuple[float, dict[Spot, float]]:
    """The risk of a cell that touches no number, and that of each cell of the uncounted groups."""
    beliefs = _Beliefs(knowledge, counted, groups)
    for _ in range(max(1, min(_ROUNDS, _UPDATES // len(knowledge.needs or [0])))):
        beliefs.propagate()
        beliefs.tune_prior()
    if len(knowledge.needs) <= _UPDATES:
        beliefs.count_tiles()
        for _ in range(_ROUNDS):
            beliefs.tune_prior()
    prior = beliefs.prior
    return uncertain(_risk(prior)), {
        cell: uncertain(_risk(prior * each)) for cell, each in beliefs.evidence.items()
    }


class _Beliefs:
    def __init__(
        self, knowledge: Knowledge, counted: Sequence[Part], groups: Sequence[Group]
    ) -> None:
        density = uncertain(knowledge.mines_left / knowledge.undecided)
        numbers = sorted({number for group in groups for number in group.numbers})
        self.knowledge, self.counted = knowledge, counted
        self.prior = density / (1 - density)
        self.told = {number: dict.fromkeys(knowledge.cells[number], 1.0) for number in numbers}
        self.evidence = {
            cell: 1.0 for group in groups for cell in group.cells
        }  # the product of what it is told

    def propagate(self) -> None:
        evidence = self.evidence
        for number, told in self.told.items():
            from_others = [evidence[cell] / told[cell] for cell in told]
            news = _messages(
                [self.prior * each for each in from_others], self.knowledge.needs[number]
            )
            for cell, others, new in zip(told, from_others, news, strict=True):
                told[cell], evidence[cell] = new, others * new

    def tune_prior(self) -> None:
        """A step of Newton's method toward the prior at which as many mines are expected as are left."""
        outside, risk = self.knowledge.undecided - len(self.knowledge.touching), _risk(self.prior)
        risks = [_risk(self.prior * each) for each in self.evidence.values()]
        expected = sum(risks) + outside * risk
        variance = sum([each * (1 - each) for each in risks]) + outside * risk * (1 - risk)
        for part in self.counted:
            mean, spread = _mean_and_variance(part, self.prior)
            expected, variance = expected + mean, variance + spread
        step = (self.knowledge.mines_left - expected) / max(variance, 1e-9)
        self.prior = _bounded(self.prior * exp(min(max(step, -1), 1)))

    def count_tiles(self) -> None:
        """A tile that is past its budget stays as propagation left it."""
        tiles: dict[tuple[int, int], set[Spot]] = {}
        for spot in self.evidence:
            row, col = self.knowledge.spots.cell(spot)
            tiles.setdefault((row // _TILE, col // _TILE), set()).add(spot)
        steps = _ALL_TILES_STEPS
        for cells in tiles.values():
            for rings in range(_RINGS, 0, -1):
                budget = Budget(min(steps, _TILE_STEPS))
                steps -= budget.steps
                with suppress(
                    OverBudget, ZeroDivisionError
                ):  # the second: its clues cannot all be met
                    risks = dict(self._count(self._clues_near(cells, rings, budget), budget))
                    self.evidence |= {
                        cell: risks[cell] / (1 - risks[cell]) / self.prior for cell in cells
                    }
                    steps += budget.steps
                    break

    def _clues_near(self, cells: Iterable[Spot], rings: int, budget: Budget) -> set[Spot]:
        for _ in range(rings + 1):
            numbers = {number for cell in cells for number in self.knowledge.touching[cell]}
            budget.spend(20 * len(numbers))
            cells = {cell for number in numbers for cell in self.told[number]}
        return numbers

    def _count(self, numbers: set[Spot], budget: Budget) -> Iterator[tuple[Spot, float]]:
        """Count with each mine weighed by its odds. A state then needs no total, so there are far fewer."""
        touching: dict[Spot, list[Spot]] = {}
        for number in sorted(numbers):
            for cell in self.told[number]:
                touching.setdefault(cell, []).append(number)
        for groups in split(touching):
            stages = [
                stage._replace(per_mine=stage.per_mine - 1, ways=self._ways(group.cells, numbers))
                for group, stage in zip(groups, plan(groups, budget), strict=True)
            ]
            part = Part(groups, stages, self.knowledge.needs, budget)
            for (_, cells), mines in zip(groups, part.mines_in_groups({0: 1}), strict=True):
                yield from dict.fromkeys(
                    cells, uncertain(mines / part.counts.get(0, 0) / len(cells))
                ).items()

    def _ways(self, cells: list[Spot], numbers: set[Spot]) -> list[Any]:
        """The chances of 0, 1, 2 ... mines in some cells, by the prior and the clues that are not these."""
        heard = (
            [self.told[n][cell] for n in self.knowledge.touching[cell] if n not in numbers]
            for cell in cells
        )
        ways = _weights([self.prior * prod(each) for each in heard], len(cells))[-1]
        return [way / sum(ways) for way in ways]


def _messages(odds: list[float], need: int) -> list[float]:
    """For each cell of a clue: how much likelier the others are to be one mine short than complete."""
    if need == 1:  # the commonest clue, in closed form
        return [
            _bounded(1 / (sum(odds[:place]) + sum(odds[place + 1 :]))) for place in range(len(odds))
        ]
    before, after = _weights(odds[:-1], need), _weights(odds[:0:-1], need)
    return [
        _bounded(sum(map(mul, left, right[-2::-1])) / sum(map(mul, left, reversed(right))))
        for left, right in zip(before, reversed(after), strict=True)
    ]


def _weights(odds: list[float], most: int) -> list[list[float]]:
    """For none of some cells, the first, the first two and so on: the weight of 0, 1, 2 ... mines in them."""
    weights = [[1.0] + [0.0] * most]
    for each in odds:
        weights.append([1.0, *[same + each * fewer for fewer, same in pairwise(weights[-1])]])
    return weights


def _mean_and_variance(part: Part, prior: float) -> tuple[float, float]:
    """Of the mines in a counted part. It takes logarithms, since a count can be too large for a float."""
    if len(part.counts) == 1:
        return next(iter(part.counts)), 0
    logs = {mines: log(count) + mines * log(prior) for mines, count in part.counts.items()}
    top = max(logs.values())
    weights = {mines: exp(each - top) for mines, each in logs.items()}
    total, first, second = (
        sum([mines**power * weights[mines] for mines in weights]) for power in range(3)
    )
    return first / total, second / total - (first / total) ** 2


def _bounded(odds: float) -> float:
    return _STRONGEST if odds > _STRONGEST else odds if odds > 1 / _STRONGEST else 1 / _STRONGEST


def _risk(odds: float) -> float:
    return odds / (1 + odds)
