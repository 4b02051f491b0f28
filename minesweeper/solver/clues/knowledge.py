"""The store of clues: what one or two of them decide, and all that is known about a position."""

from collections.abc import Iterable, Iterator, Mapping

from minesweeper.engine.cells import Cell
from minesweeper.engine.position import Position
from minesweeper.engine.symbols import EXPLODED
from minesweeper.solver.clues.bulk import (
    NOT_CLOSED,
    PROVED_MINE,
    PROVED_SAFE,
    UNDECIDED,
    Contradiction,
    settle_in_bulk,
)
from minesweeper.solver.clues.spots import Spot, Spots, find_all


class Deductions:
    """Clues that shrink as their cells are decided. A clue is known by the spot of its number."""

    def __init__(self) -> None:
        # For each number, the mines that it still needs and its undecided cells.
        self.needs: dict[Spot, int] = {}
        self.cells: dict[Spot, set[Spot]] = {}
        # For each of those cells, the numbers that it touches.
        self.touching: dict[Spot, list[Spot]] = {}
        # The numbers that have changed since ``settle``, and since ``compare``, last saw them.
        self._unsettled: list[Spot] = []
        self._uncompared: set[Spot] = set()

    def add(self, number: Spot, need: int, cells: Iterable[Spot]) -> None:
        """Add a clue: the number at the spot ``number`` needs ``need`` mines among ``cells``."""
        self.needs[number] = need
        self.cells[number] = set(cells)
        for cell in self.cells[number]:
            self.touching.setdefault(cell, []).append(number)
        self._unsettled.append(number)

    def decide(self, cell: Spot, is_mine: bool) -> None:
        """Take a cell, now known to be a mine or safe, out of every clue that it is in."""
        for number in self.touching.pop(cell, ()):
            self.cells[number].remove(cell)
            if is_mine:
                self.needs[number] -= 1
            self._unsettled.append(number)

    def settle(self) -> None:
        """Decide every cell that a single clue decides, and drop the clues that are used up."""
        while self._unsettled:
            number = self._unsettled.pop()
            # A clue can be listed twice, and so be used up already.
            if number not in self.cells:
                continue
            need = self.needs[number]
            room = len(self.cells[number])
            if 0 < need < room:
                self._uncompared.add(number)
            elif need == 0:
                self._use_up(number, all_mines=False)
            elif need == room:
                self._use_up(number, all_mines=True)
            else:
                raise Contradiction

    def _use_up(self, number: Spot, all_mines: bool) -> None:
        """Decide that a clue's cells are all mines, or all safe, and drop the clue."""
        for cell in sorted(self.cells[number]):
            self.decide(cell, all_mines)
        del self.cells[number]
        del self.needs[number]

    def compare(self) -> None:
        """Decide every cell that a single clue or a pair of clues decides."""
        self.settle()
        while self._uncompared:
            number = self._uncompared.pop()
            for other in self._overlapping(number):
                if self._decide_by_pair(number, other):
                    # The clues have changed, so this number is compared afresh.
                    self._uncompared.add(number)
                    self.settle()
                    break

    def _overlapping(self, number: Spot) -> set[Spot]:
        """The other numbers that share an undecided cell with this one."""
        cells = self.cells.get(number, ())
        numbers_around = {other for cell in cells for other in self.touching[cell]}
        return numbers_around - {number}

    def _decide_by_pair(self, one: Spot, other: Spot) -> bool:
        """Decide the cells that two overlapping clues decide. Returns whether there were any.

        Say that a, b and c hold 2 mines, and b, c and d hold 1. The first clue needs one more mine
        than the second, and has just one cell of its own to put it in. So a is a mine. The shared
        cells then hold all that the second needs, so d is safe.
        """
        extra_need = self.needs[one] - self.needs[other]
        first, second = self.cells[one], self.cells[other]
        # The clue that needs more must be first. In a tie that is the smaller clue, since only it
        # can lie wholly inside the other.
        if extra_need < 0 or (extra_need == 0 and len(second) < len(first)):
            first, second = second, first

        mines = first - second
        if len(mines) != abs(extra_need):
            return False
        safe = second - first
        for cell in mines | safe:
            self.decide(cell, is_mine=cell in mines)
        return bool(mines or safe)


# A round in bulk costs the whole board, so a long chain of deductions is left to go clue by clue.
_BULK_ROUNDS = 6


class Knowledge(Deductions):
    """A position's clues, with the state of every cell and the mines that are left to find."""

    def __init__(self, position: Position, safe: Iterable[Cell] = ()) -> None:
        """Read a position, and decide what single numbers decide.

        ``safe`` are closed cells that the player has been told are safe.
        """
        super().__init__()
        self.spots = Spots(position)
        settled = settle_in_bulk(self.spots, _BULK_ROUNDS)

        self.states = bytearray(settled.states)
        # How many cells are undecided, and how many mines are among them.
        self.undecided = self.states.count(UNDECIDED)
        opened_mines = self.spots.text.count(ord(EXPLODED))
        self.mines_left = position.mines - opened_mines - self.states.count(PROVED_MINE)
        # The closed cells that are proved safe. A dict serves as a set that keeps its order.
        self.safe = dict.fromkeys(find_all(self.states, PROVED_SAFE))

        # What the rounds in bulk have left is settled clue by clue.
        for number in find_all(settled.is_clue, 1):
            self.add(number, settled.needs[number], self.undecided_around(number))
        for cell in safe:
            spot = self.spots.spot(cell)
            if self.states[spot] == UNDECIDED:
                self.decide(spot, is_mine=False)
        self.settle()

    def decide(self, cell: Spot, is_mine: bool) -> None:
        """Record that an undecided cell is a mine, or is safe."""
        super().decide(cell, is_mine)
        self.undecided -= 1
        if is_mine:
            self.states[cell] = PROVED_MINE
            self.mines_left -= 1
        else:
            self.states[cell] = PROVED_SAFE
            self.safe[cell] = None

    def accept(self, certain: Mapping[Spot, bool]) -> None:
        """Record the cells that counting has decided, given whether each is a mine."""
        for spot, is_mine in certain.items():
            self.decide(spot, is_mine)

    def learn(self, spot: Spot, shown: int) -> None:
        """Record that a safe cell has opened. ``shown`` is the number on it."""
        if self.states[spot] == UNDECIDED:
            self.decide(spot, is_mine=False)
        self.safe.pop(spot, None)
        self.states[spot] = NOT_CLOSED
        cells = self.undecided_around(spot)
        if cells:
            need = shown - self.mines_around(spot)
            self.add(spot, need, cells)

    def undecided_around(self, spot: Spot) -> list[Spot]:
        """The undecided neighbours of a spot."""
        return [spot + step for step in self.spots.around if self.states[spot + step] == UNDECIDED]

    def mines_around(self, spot: Spot) -> int:
        """How many neighbours of a spot are proved mines."""
        states_around = [self.states[spot + step] for step in self.spots.around]
        return states_around.count(PROVED_MINE)

    def outside(self) -> Iterator[Spot]:
        """The undecided cells that touch no number."""
        return (spot for spot in find_all(self.states, UNDECIDED) if spot not in self.touching)

    def count_outside(self) -> int:
        """How many undecided cells touch no number."""
        return self.undecided - len(self.touching)
