"""A position as a person reasons about it: what each number still needs, and among which cells."""

from collections.abc import Iterable
from typing import NamedTuple

from minesweeper.engine.cells import Cell
from minesweeper.engine.symbols import CLOSED_SYMBOLS, EXPLODED, SAFE_NUMBERS
from minesweeper.solver.clues.bulk import closed_beside_numbers
from minesweeper.solver.clues.spots import Spot, Spots, find_all

_CLOSED = CLOSED_SYMBOLS.encode()
_NUMBER_SHOWN = {ord(symbol): number for symbol, number in SAFE_NUMBERS.items()}


class Need(NamedTuple):
    """How many mines a number still needs, and the undecided cells that they must be in."""

    # Where the number is. None stands for the mine total, which is a number on the whole board.
    number_at: Cell | None
    mines: int
    cells: frozenset[Cell]
    # The mines around it that are known already.
    found: tuple[Cell, ...]

    @property
    def shown(self) -> int:
        """The number itself, as the player sees it."""
        return self.mines + len(self.found)


class Worksheet:
    """A position, and the closed cells that a proof has decided so far. It knows nothing of flags.

    Unlike ``Knowledge``, it decides only what it is told to. A search asks about the same few
    numbers again and again, so each is read only when it is first asked about. Reading them all
    into ``Deductions`` would make a hint a fifth slower.
    """

    def __init__(self, spots: Spots, mines: int) -> None:
        self.spots = spots
        self.decided: set[Spot] = set()
        self._mines = mines
        self._mines_found = set(find_all(spots.text, ord(EXPLODED)))
        self._closed_count = sum(spots.text.count(symbol) for symbol in _CLOSED)
        self._is_frontier = closed_beside_numbers(spots)
        self._numbers_at: dict[Spot, list[Spot]] = {}
        self._cells_of: dict[Spot, set[Spot]] = {}

    @property
    def cells_left(self) -> int:
        """How many cells are undecided."""
        return self._closed_count - len(self.decided)

    def decide(self, cell: Spot, is_mine: bool) -> None:
        """Record that an undecided cell is a mine, or is safe."""
        self.decided.add(cell)
        if is_mine:
            self._mines_found.add(cell)
        for step in self.spots.around:
            if cell + step in self._cells_of:
                self._cells_of[cell + step].remove(cell)

    def numbers_at(self, cell: Spot) -> list[Spot]:
        """The numbers that touch a cell."""
        if cell not in self._numbers_at:
            text, around = self.spots.text, self.spots.around
            numbers = [cell + step for step in around if text[cell + step] in _NUMBER_SHOWN]
            self._numbers_at[cell] = numbers
        return self._numbers_at[cell]

    def cells_of(self, number: Spot) -> set[Spot]:
        """The undecided cells that a number touches."""
        if number not in self._cells_of:
            text, around = self.spots.text, self.spots.around
            closed = {number + step for step in around if text[number + step] in _CLOSED}
            self._cells_of[number] = closed - self.decided
        return self._cells_of[number]

    def frontier(self) -> list[Spot]:
        """The undecided cells that touch a number."""
        return [spot for spot in find_all(self._is_frontier, 1) if spot not in self.decided]

    def outside(self) -> list[Spot]:
        """The undecided cells that touch no number."""
        return [spot for spot in self._undecided() if not self._is_frontier[spot]]

    def _undecided(self) -> list[Spot]:
        """Every undecided cell, whether it touches a number or not."""
        closed = [spot for symbol in _CLOSED for spot in find_all(self.spots.text, symbol)]
        return [spot for spot in closed if spot not in self.decided]

    def mines_needed(self, number: Spot) -> int:
        """How many more mines a number needs, as things stand."""
        return _NUMBER_SHOWN[self.spots.text[number]] - len(self._found_around(number))

    def _found_around(self, number: Spot) -> list[Spot]:
        return [number + step for step in self.spots.around if number + step in self._mines_found]

    def need_of(self, number: Spot) -> Need:
        """What a number needs, and among which cells."""
        spots = self.spots
        cells = frozenset(spots.cells(self.cells_of(number)))
        found = tuple(spots.cells(self._found_around(number)))
        mines = _NUMBER_SHOWN[spots.text[number]] - len(found)
        return Need(spots.cell(number), mines, cells, found)

    def needs_touching(self, cells: Iterable[Cell]) -> list[Need]:
        """The need of each number that touches any of these cells, once each."""
        numbers = []
        for cell in sorted(cells):
            numbers += self.numbers_at(self.spots.spot(cell))
        return [self.need_of(number) for number in dict.fromkeys(numbers)]

    def total(self) -> Need:
        """The mine total as a need, among all the undecided cells of the board."""
        mines_left = self._mines - len(self._mines_found)
        cells = frozenset(self.spots.cells(self._undecided()))
        return Need(None, mines_left, cells, tuple(self.spots.cells(sorted(self._mines_found))))
