"""All that is known about a position, kept up to date as more cells open."""

from collections.abc import Iterable, Iterator, Mapping

from minesweeper.engine.cells import Cell
from minesweeper.engine.position import Position
from minesweeper.engine.symbols import EXPLODED
from minesweeper.solver.clues.bulk import (
    NOT_CLOSED,
    PROVED_MINE,
    PROVED_SAFE,
    UNDECIDED,
    settle_in_bulk,
)
from minesweeper.solver.clues.deductions import Clue, Deductions
from minesweeper.solver.clues.spots import Spot, Spots, find_all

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


def raw_clues(spots: Spots) -> dict[Spot, Clue]:
    """The clue of each number that has a closed neighbour, before anything is deduced."""
    start = settle_in_bulk(spots, rounds=0)
    states = start.states
    clues = {}
    for number in find_all(start.is_clue, 1):
        closed = [number + step for step in spots.around if states[number + step] == UNDECIDED]
        clues[number] = Clue(start.needs[number], frozenset(closed))
    return clues
