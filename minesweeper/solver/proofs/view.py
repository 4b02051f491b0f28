"""A position as a person reasons about it: what each number still needs, and among which cells."""

from collections.abc import Iterable
from typing import NamedTuple

from minesweeper.engine.cells import Cell, neighbours
from minesweeper.engine.position import Position
from minesweeper.engine.symbols import CLOSED_SYMBOLS, EXPLODED, NUMBERS


class Need(NamedTuple):
    """How many mines a number still needs, and the undecided cells that they must be in."""

    # Where the number is. None stands for the mine total, which is a number on the whole board.
    number_at: Cell | None
    mines: int
    cells: frozenset[Cell]
    # The mines around it that are known already.
    found: tuple[Cell, ...] = ()

    def how_many(self, is_mine: bool) -> int:
        """How many of its cells are mines, or how many are safe."""
        return self.mines if is_mine else len(self.cells) - self.mines


class View:
    """A position, and the closed cells that are decided so far. It knows nothing of flags."""

    def __init__(self, position: Position) -> None:
        self.position = position
        # Whether each decided cell is a mine.
        self.decided: dict[Cell, bool] = {}
        text = "".join(position.lines)
        self.mines_left = position.mines - text.count(EXPLODED)
        self.cells_left = sum(text.count(symbol) for symbol in CLOSED_SYMBOLS)
        # What has been looked up is kept, since a search asks for the same again and again.
        self._numbers: dict[Cell, list[Cell]] = {}
        self._needs: dict[Cell, Need] = {}
        self._total: Need | None = None

    def decide(self, cells: Iterable[Cell], is_mine: bool) -> None:
        """Record that these cells are all mines, or all safe, and forget the needs that change."""
        for cell in cells:
            self.decided[cell] = is_mine
            self.cells_left -= 1
            if is_mine:
                self.mines_left -= 1
            for number in self.around(cell):
                self._needs.pop(number, None)
        self._total = None

    def around(self, cell: Cell) -> list[Cell]:
        """The neighbours of a cell."""
        return neighbours(self.position.rows, self.position.cols, *cell)

    def needs_at(self, cell: Cell) -> list[Need]:
        """The need of each number that touches a cell."""
        if cell not in self._numbers:
            self._numbers[cell] = [other for other in self.around(cell) if self._is_number(other)]
        return [self._need_of(number) for number in self._numbers[cell]]

    def needs_touching(self, cells: Iterable[Cell]) -> list[Need]:
        """The need of each number that touches any of these cells, once each."""
        needs = {need.number_at: need for cell in sorted(cells) for need in self.needs_at(cell)}
        return list(needs.values())

    def total(self) -> Need:
        """The mine total as a need, among all the undecided cells of the board."""
        if self._total is None:
            closed = {
                (row, col)
                for row, line in enumerate(self.position.lines)
                for col, symbol in enumerate(line)
                if symbol in CLOSED_SYMBOLS
            }
            undecided = frozenset(closed - self.decided.keys())
            self._total = Need(None, self.mines_left, undecided)
        return self._total

    def _symbol(self, cell: Cell) -> str:
        row, col = cell
        return self.position.lines[row][col]

    def _is_number(self, cell: Cell) -> bool:
        """Whether a cell is open and safe, and so shows a number."""
        symbol = self._symbol(cell)
        return symbol in NUMBERS and symbol != EXPLODED

    def _need_of(self, number: Cell) -> Need:
        """The need of the number in this cell. It is kept until a neighbour is decided."""
        if number not in self._needs:
            self._needs[number] = self._read_need(number)
        return self._needs[number]

    def _read_need(self, number: Cell) -> Need:
        """Work out the need of the number in this cell, from its neighbours."""
        undecided = []
        mines_found = []
        for cell in self.around(number):
            symbol = self._symbol(cell)
            is_known_mine = symbol == EXPLODED or self.decided.get(cell, False)
            if is_known_mine:
                mines_found.append(cell)
            elif symbol in CLOSED_SYMBOLS and cell not in self.decided:
                undecided.append(cell)
        mines_needed = NUMBERS[self._symbol(number)] - len(mines_found)
        return Need(number, mines_needed, frozenset(undecided), tuple(mines_found))
