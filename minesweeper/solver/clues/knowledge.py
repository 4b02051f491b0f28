"""All that is known about a position, kept up to date as more cells open."""

from collections.abc import Iterable, Iterator, Mapping

from minesweeper.engine.cells import Cell
from minesweeper.engine.position import Position
from minesweeper.solver.clues.bulk import OTHER, PROVED_MINE, PROVED_SAFE, UNDECIDED, settle_in_bulk
from minesweeper.solver.clues.deductions import Clue, Deductions
from minesweeper.solver.clues.spots import Spot, Spots, find_all

_BULK_ROUNDS = (
    6  # each costs the whole board, so a long chain of deductions is better followed clue by clue
)


class Knowledge(Deductions):
    def __init__(self, position: Position, safe: Iterable[Cell] = ()) -> None:
        """``safe`` are closed cells that the player has been told are safe."""
        super().__init__()
        self.spots = Spots(position)
        settled = settle_in_bulk(self.spots, _BULK_ROUNDS)
        self.states = bytearray(settled.states)
        self.undecided = self.states.count(UNDECIDED)
        self.mines_left = (
            position.mines - self.states.count(PROVED_MINE) - self.spots.text.count(b"@")
        )
        self.safe = dict.fromkeys(
            find_all(self.states, PROVED_SAFE)
        )  # still closed; a set that keeps order
        for number in find_all(settled.is_clue, 1):
            self.add(number, settled.needs[number], self.undecided_around(number))
        for spot in map(self.spots.spot, safe):
            if self.states[spot] == UNDECIDED:
                self.decide(spot, False)
        self.settle()

    def decide(self, cell: Spot, is_mine: bool) -> None:
        super().decide(cell, is_mine)
        self.undecided -= 1
        self.mines_left -= is_mine
        self.states[cell] = PROVED_MINE if is_mine else PROVED_SAFE
        if not is_mine:
            self.safe[cell] = None

    def accept(self, certain: Mapping[Spot, bool]) -> None:
        """Take in cells that counting has decided."""
        for spot, is_mine in certain.items():
            self.decide(spot, is_mine)

    def learn(self, spot: Spot, number: int) -> None:
        """Take in a safe cell that has opened."""
        states = self.states
        if states[spot] == UNDECIDED:
            self.decide(spot, False)
        self.safe.pop(spot, None)
        states[spot] = OTHER
        if cells := self.undecided_around(spot):
            self.add(spot, number - self.mines_around(spot), cells)

    def undecided_around(self, spot: Spot) -> list[Spot]:
        states = self.states
        return [spot + step for step in self.spots.around if states[spot + step] == UNDECIDED]

    def mines_around(self, spot: Spot) -> int:
        return [self.states[spot + step] for step in self.spots.around].count(PROVED_MINE)

    def outside(self) -> Iterator[Spot]:
        """The undecided cells that touch no number."""
        return (spot for spot in find_all(self.states, UNDECIDED) if spot not in self.touching)


def raw_clues(spots: Spots) -> dict[Spot, Clue]:
    """The clues before any deduction, of the numbers that have a closed neighbour."""
    states, is_clue, needs = settle_in_bulk(spots, rounds=0)
    return {
        number: Clue(
            needs[number], frozenset([number + way for way in spots.around if states[number + way]])
        )
        for number in find_all(is_clue, 1)
    }
