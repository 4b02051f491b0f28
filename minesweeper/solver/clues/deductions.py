"""What follows from one clue, or from two that overlap."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from minesweeper.solver.clues.spots import Spot


class Contradiction(Exception):
    """No layout fits."""


class Clue(NamedTuple):
    need: int
    cells: frozenset[Spot]


Clues = Mapping[Spot, Clue]  # by the spot of the number


class Deductions:
    """Clues that shrink as their cells are decided."""

    def __init__(self, clues: Clues | None = None) -> None:
        self.needs: dict[Spot, int] = {}
        self.cells: dict[Spot, set[Spot]] = {}  # for each number, its undecided cells
        self.touching: dict[Spot, list[Spot]] = {}  # for each of those cells, its numbers
        self._unsettled: list[Spot] = []
        self._uncompared: set[Spot] = set()
        for number, (need, cells) in (clues or {}).items():
            self.add(number, need, cells)

    def add(self, number: Spot, need: int, cells: Iterable[Spot]) -> None:
        self.needs[number] = need
        self.cells[number] = own = set(cells)
        for cell in own:
            self.touching.setdefault(cell, []).append(number)
        self._unsettled.append(number)

    def decide(self, cell: Spot, is_mine: bool) -> None:
        for number in self.touching.pop(cell, ()):
            self.cells[number].remove(cell)
            self.needs[number] -= is_mine
            self._unsettled.append(number)

    def settle(self) -> None:
        """Decide all that single clues decide, and drop the clues that are spent."""
        while self._unsettled:
            number = self._unsettled.pop()
            cells = self.cells.get(number)
            if cells is None:
                continue
            need = self.needs[number]
            if 0 < need < len(cells):
                self._uncompared.add(number)
            elif need in (0, len(cells)):
                for cell in sorted(cells):
                    self.decide(cell, need > 0)
                del self.cells[number], self.needs[number]
            else:
                raise Contradiction

    def compare(self) -> None:
        """Decide all that single clues and pairs of clues decide."""
        self.settle()
        while self._uncompared:
            number = self._uncompared.pop()
            others = {other for cell in self.cells.get(number, ()) for other in self.touching[cell]}
            if any(self._decides_with(number, other) for other in others - {number}):
                self._uncompared.add(number)
                self.settle()

    def _decides_with(self, one: Spot, other: Spot) -> bool:
        """If one needs as many more mines as it has cells of its own, those are mines, the other's safe."""
        lead = self.needs[one] - self.needs[other]
        more, fewer = self.cells[one], self.cells[other]
        if (lead, len(fewer)) < (0, len(more)):  # if they need as many, it takes the smaller
            more, fewer = fewer, more
        mines = more - fewer
        if abs(lead) != len(mines):
            return False
        safe = fewer - more
        for cell in mines | safe:
            self.decide(cell, cell in mines)
        return bool(mines or safe)
