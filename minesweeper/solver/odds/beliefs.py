"""Belief propagation: rough risks for cells that are too tangled to count.

*Odds* in this file are a ratio, mine to safe: a risk of 20% is odds of 0.25.

Each clue sends each of its cells a *message*: how many times likelier it makes a mine there, given
the odds of its other cells. Say that a 1 has the cells a, b and c, and that b and c each have odds
of 0.25. One mine in b or c is then half as likely as none, so a is twice as likely to be the mine
as it was, and its message is 2.

A cell's *evidence* is the product of its messages. Its odds are its evidence times the *prior*, the
odds of a cell that touches no number. Round after round the clues send new messages, and the prior
is moved until the risks add up to the mines that are left.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import exp, log

from minesweeper.solver.clues.knowledge import Knowledge
from minesweeper.solver.odds.counting import Part
from minesweeper.solver.odds.parts import Group

# The bounds on an estimated risk.
_LOWEST_RISK = 0.001
_HIGHEST_RISK = 0.999

# The bounds on a message, and on the prior.
_HIGHEST_ODDS = 1e4
_LOWEST_ODDS = 1 / _HIGHEST_ODDS

# One tuning changes the logarithm of the prior by at most this.
_LONGEST_STEP = 1

# This stands in for a variance of zero, which could not be divided by.
_LEAST_VARIANCE = 1e-9


def uncertain(risk: float) -> float:
    """Keep an estimated risk away from 0 and 1, so that it never reads as a certainty."""
    return _clamp(risk, _LOWEST_RISK, _HIGHEST_RISK)


def risk_from_odds(odds: float) -> float:
    """Turn odds into a risk: odds of 0.25 are a risk of 0.2."""
    return odds / (1 + odds)


def odds_from_risk(risk: float) -> float:
    """Turn a risk into odds: a risk of 0.2 is odds of 0.25."""
    return risk / (1 - risk)


class Beliefs:
    """The prior, and the messages and evidence of the groups that could not be counted."""

    def __init__(
        self, knowledge: Knowledge, counted: Sequence[Part], uncounted: Sequence[Group]
    ) -> None:
        """Start with no evidence, and with the board's density of mines for the prior."""
        self.knowledge = knowledge
        self._counted = counted
        density = uncertain(knowledge.mines_left / knowledge.undecided)
        self.prior = odds_from_risk(density)
        # messages[number][cell] is the latest from that number to that cell. 1 says nothing.
        numbers = sorted({number for group in uncounted for number in group.numbers})
        self.messages = {number: dict.fromkeys(knowledge.cells[number], 1.0) for number in numbers}
        self.evidence = {cell: 1.0 for group in uncounted for cell in group.cells}

    def propagate(self) -> None:
        """Let each clue in turn send new messages to its cells."""
        for number, sent in self.messages.items():
            # A clue must not hear its own messages back, so they are divided out.
            other_evidence = [self.evidence[cell] / sent[cell] for cell in sent]
            odds = [self.prior * evidence for evidence in other_evidence]
            messages = _messages(odds, self.knowledge.needs[number])
            for cell, evidence, message in zip(sent, other_evidence, messages, strict=True):
                sent[cell] = message
                self.evidence[cell] = evidence * message

    def tune_prior(self) -> None:
        """Move the prior toward the value at which as many mines are expected as are left.

        This is a step of Newton's method. The expected number of mines grows with the logarithm of
        the prior, and the slope is the variance.
        """
        expected, variance = self._mines_on_board()
        step = (self.knowledge.mines_left - expected) / max(variance, _LEAST_VARIANCE)
        step = _clamp(step, -_LONGEST_STEP, _LONGEST_STEP)
        self.prior = _bounded(self.prior * exp(step))

    def _mines_on_board(self) -> tuple[float, float]:
        """The mean and variance of the mines in all the undecided cells, by the present beliefs."""
        # Sum over the cells of the uncounted parts, then the outside, then the counted parts.
        risks = [risk_from_odds(self.prior * evidence) for evidence in self.evidence.values()]
        mean = sum(risks)
        variance = sum([risk * (1 - risk) for risk in risks])

        cells_outside = self.knowledge.count_outside()
        outside_risk = risk_from_odds(self.prior)
        mean += cells_outside * outside_risk
        variance += cells_outside * outside_risk * (1 - outside_risk)

        for part in self._counted:
            part_mean, part_variance = _mines_in_part(part, self.prior)
            mean += part_mean
            variance += part_variance
        return mean, variance


def _mines_in_part(part: Part, prior: float) -> tuple[float, float]:
    """The mean and variance of the mines in a counted part, if every cell has these prior odds."""
    # The weight of m mines is count * prior ** m. That can be too large for a float, so it is
    # worked out in logarithms and scaled to make the largest weight 1.
    logs = {mines: log(count) + mines * log(prior) for mines, count in part.counts.items()}
    largest = max(logs.values())
    weights = {mines: exp(logs[mines] - largest) for mines in logs}

    total = sum(weights.values())
    mean = sum([mines * weight for mines, weight in weights.items()]) / total
    mean_square = sum([mines**2 * weight for mines, weight in weights.items()]) / total
    return mean, mean_square - mean**2


def _messages(odds: list[float], need: int) -> list[float]:
    """The messages of a clue that needs ``need`` mines, to cells that have these odds.

    A cell is a mine just when the other cells are one mine short. So its message is how much
    likelier they are to hold ``need - 1`` mines than ``need``.
    """
    if need == 1:
        return _messages_of_a_one(odds)
    # For each cell, find the weights of the cells before it, and of the cells after it. The last
    # cell comes before none, and the first comes after none.
    weights_before = running_weights(odds[:-1], need)
    weights_after = running_weights(list(reversed(odds[1:])), need)
    weights_after.reverse()

    messages = []
    for before, after in zip(weights_before, weights_after, strict=True):
        one_short = _joint_weight(before, after, need - 1)
        complete = _joint_weight(before, after, need)
        messages.append(_bounded(one_short / complete))
    return messages


def _messages_of_a_one(odds: list[float]) -> list[float]:
    """The messages of a clue that needs one mine, to cells that have these odds.

    No mine in the other cells has a weight of 1, and one mine has the sum of their odds.
    """
    messages = []
    for place in range(len(odds)):
        odds_of_others = sum(odds[:place]) + sum(odds[place + 1 :])
        messages.append(_bounded(1 / odds_of_others))
    return messages


def running_weights(odds: list[float], most_mines: int) -> list[list[float]]:
    """A table whose entry [n][m] is the weight of m mines in the first n cells, given their odds.

    The weight of a layout is the product of the odds of its mines. The weight of m mines is the sum
    of that over all the layouts that have m.
    """
    weights = [1.0] + [0.0] * most_mines
    table = [weights]
    for cell_odds in odds:
        # With one more cell, m mines are m in the earlier cells, or one fewer and this cell.
        weights = [1.0] + [same + cell_odds * fewer for fewer, same in pairwise(weights)]
        table.append(weights)
    return table


def _joint_weight(first: list[float], second: list[float], mines: int) -> float:
    """The weight of a total of ``mines`` in two sets of cells, shared between them in any way.

    ``first[m]`` is the weight of m mines in the first set, and ``second[m]`` in the second.
    """
    return sum([first[some] * second[mines - some] for some in range(mines + 1)])


def _bounded(odds: float) -> float:
    """Keep odds away from zero and infinity, from which no later round could bring them back."""
    return _clamp(odds, _LOWEST_ODDS, _HIGHEST_ODDS)


def _clamp(value: float, lowest: float, highest: float) -> float:
    """The value, or the nearer bound if it lies outside them."""
    if value > highest:
        return highest
    if value > lowest:
        return value
    return lowest
