"""The simplest proof that some cell is safe: by one number, by two, by the mine total, or by cases."""

from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from typing import Literal, NamedTuple

from minesweeper.solver.budget import Budget, OverBudget
from minesweeper.solver.clues.deductions import Clue, Deductions
from minesweeper.solver.clues.knowledge import raw_clues
from minesweeper.solver.clues.spots import Spot, Spots
from minesweeper.solver.proofs.conflicts import count_cases, drop_needless

_STEPS = 300_000
_PAIR_STEPS = 400_000
_CHOICES = 200  # of equally simple proofs, the shortest is picked from this many
_CASE_TARGETS = 8


class Inference(NamedTuple):
    """One step of a proof. Each of the mines that it is ``given`` comes from an earlier step."""

    rule: Literal["number", "pair", "total", "cases", "cases and total"]
    numbers: tuple[Spot, ...]
    given: tuple[Spot, ...] = ()
    mines: tuple[Spot, ...] = ()
    safe: tuple[Spot, ...] = ()
    cases: int | None = None  # how many there are, if they were counted


Proof = list[Inference]


def simplest_proof(spots: Spots, total: int, targets: Collection[Spot]) -> Proof:
    """A proof for one of the ``targets``, which are all known to be safe. Its last step names that cell."""
    prover = _Prover(spots, total, targets)
    return prover.by_numbers() or prover.by_total() or prover.by_cases()


class _Prover:
    def __init__(self, spots: Spots, total: int, targets: Collection[Spot]) -> None:
        self.spots = spots
        self.total = total - spots.text.count(b"@")
        self.targets = set(targets)
        self.clues = raw_clues(spots)
        self.mines: dict[Spot, Inference] = {}  # those proved so far, with the step that did it

    def by_numbers(self) -> Proof | None:
        tight = [number for number, (need, cells) in self.clues.items() if need == len(cells)]
        for number in sorted(tight, key=lambda number: -self.clues[number].need):
            self._note(
                Inference("number", (number,), mines=tuple(sorted(self.clues[number].cells)))
            )
        budget = Budget(_PAIR_STEPS)
        try:
            while not (proof := self._shortest(self._full_numbers())):
                steps = list(self._pairs(budget))
                if (proof := self._shortest(step for step in steps if step.safe)) or not steps:
                    break
                for step in steps:
                    self._note(step)
        except OverBudget:
            return None
        return proof

    def _full_numbers(self) -> Iterator[Inference]:
        for number, (need, cells) in self.clues.items():
            if (safe := cells & self.targets) and len(given := self._proved(cells)) == need:
                yield Inference("number", (number,), given, safe=(min(safe),))

    def _pairs(self, budget: Budget) -> Iterator[Inference]:
        """Where one number must put so many mines in the cells it shares with another as to fill it."""
        live = {number: self.clues[number] for number in self._reduced()}
        budget.spend(len(self.clues))
        touching = Deductions(live).touching
        for pusher, (need, cells) in live.items():
            others = {other for cell in cells for other in touching[cell]} - {pusher}
            budget.spend(len(others))
            for filled in sorted(others):
                other_need, other_cells = live[filled]
                own, beyond = cells - other_cells, other_cells - cells
                given = self._proved(beyond)
                if need - len(own) == other_need - len(given):
                    if safe := beyond & self.targets:
                        yield Inference("pair", (pusher, filled), given, safe=(min(safe),))
                    elif len(self._proved(own)) < len(own):
                        yield Inference("pair", (pusher, filled), given, mines=tuple(sorted(own)))

    def by_total(self) -> Proof | None:
        """The proved mines, and numbers that share no cell, may account for every mine."""
        clues = self._reduced()
        for order in (
            lambda n: (-clues[n].need, len(clues[n].cells)),
            lambda n: (len(clues[n].cells), 0),
        ):
            chosen, covered = [], set[Spot]()
            for number in sorted(clues, key=order):
                if clues[number].need and covered.isdisjoint(clues[number].cells):
                    chosen.append(number)
                    covered |= clues[number].cells
            accounted = len(self.mines) + sum(clues[number].need for number in chosen)
            if accounted == self.total and (safe := self.targets - covered):
                step = Inference(
                    "total", tuple(sorted(chosen)), tuple(sorted(self.mines)), safe=(min(safe),)
                )
                return self._with_lemmas(step)
        return None

    def by_cases(self) -> Proof:
        clues, budget = self._reduced(), Budget(_STEPS)
        frontier = self.targets & {cell for clue in clues.values() for cell in clue.cells}
        steps = []
        try:
            for target in sorted(frontier)[:_CASE_TARGETS]:
                if step := self._cases_for(target, clues, budget):
                    steps.append(step)
        except OverBudget:
            pass
        everything = Inference("cases and total", tuple(self.clues), safe=(min(self.targets),))
        return self._shortest(steps) or [everything]

    def _cases_for(self, target: Spot, clues: dict[Spot, Clue], budget: Budget) -> Inference | None:
        def enough(numbers: list[Spot]) -> bool:
            return not count_cases(clues, numbers, budget, mine=target)

        def distance(number: Spot) -> int:
            return sum(
                (a - b) ** 2 for a, b in zip(*self.spots.cells([number, target]), strict=True)
            )

        budget.spend(len(clues))
        nearest, size = sorted(clues, key=distance), 4
        while not enough(nearest[:size]):
            if size >= len(nearest):
                return None
            size *= 2
        numbers = sorted(drop_needless(nearest[:size], enough))
        given = self._proved({cell for number in numbers for cell in self.clues[number].cells})
        cases = count_cases(clues, numbers, Budget(_STEPS))
        return Inference("cases", tuple(numbers), given, safe=(target,), cases=cases)

    def _reduced(self) -> dict[Spot, Clue]:
        """The clues without the proved mines, where any cell is left."""
        return {
            number: Clue(need - len(cells) + len(left), left)
            for number, (need, cells) in self.clues.items()
            if (left := frozenset(cell for cell in cells if cell not in self.mines))
        }

    def _note(self, step: Inference) -> None:
        for mine in step.mines:
            self.mines.setdefault(mine, step)

    def _proved(self, cells: Iterable[Spot]) -> tuple[Spot, ...]:
        return tuple(sorted(cell for cell in cells if cell in self.mines))

    def _shortest(self, last_steps: Iterable[Inference]) -> Proof | None:
        proofs = map(self._with_lemmas, islice(last_steps, _CHOICES))
        return min(proofs, key=lambda proof: sum(len(step.numbers) for step in proof), default=None)

    def _with_lemmas(self, last: Inference) -> Proof:
        """Put before a step the steps for the mines that it is given, and before those their own."""
        proof: dict[Inference, None] = {}
        stack = [last]
        while stack:
            waiting = [
                step
                for mine in reversed(stack[-1].given)
                if (step := self.mines[mine]) not in proof
            ]
            if waiting:
                stack += waiting
            else:
                proof[stack.pop()] = None
        return list(proof)
