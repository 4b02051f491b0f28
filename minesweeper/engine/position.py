"""What the player sees."""

from collections.abc import Iterable
from dataclasses import dataclass

from minesweeper.engine.cells import Cell, check_pair
from minesweeper.engine.errors import check_range, check_type
from minesweeper.engine.layout import bare_rows
from minesweeper.engine.symbols import NUMBERS, OPENED_MINE, POSITION_SYMBOLS


@dataclass(frozen=True)
class Position:
    """The symbols on a board and its number of mines. It holds no clue to the layout beyond those."""

    lines: tuple[str, ...]
    mines: int

    @classmethod
    def parse(cls, text: str | Iterable[str | Iterable[int | None]], mines: int) -> "Position":
        """Read ``str(position)``, or a list of rows, each a string or as in ``numbers``."""
        check_type("the rows", text, str, Iterable)
        rows = text if isinstance(text, str) else "\n".join(map(_symbols_of, text))
        lines = tuple(line.replace("0", ".") for line in bare_rows(rows, POSITION_SYMBOLS))
        return cls(lines, check_range("mines", mines, 0, len(lines) * len(lines[0])))

    @property
    def numbers(self) -> list[list[int | None]]:
        """What ``position[row, col]`` gives, for every cell."""
        return [list(map(NUMBERS.get, line)) for line in self.lines]

    @property
    def rows(self) -> int:
        return len(self.lines)

    @property
    def cols(self) -> int:
        return len(self.lines[0])

    def __getitem__(self, cell: Cell) -> int | None:
        """A cell's number: None if it is not open, and -1 for an opened mine."""
        row, col = check_pair(self.rows, self.cols, cell)
        return NUMBERS.get(self.lines[row][col])

    def __str__(self) -> str:
        return "\n".join(self.lines)

    def __repr__(self) -> str:
        return f"Position.parse({str(self)!r}, mines={self.mines})"


def _symbols_of(row: str | Iterable[int | None]) -> str:
    check_type("a row", row, str, Iterable)
    if isinstance(row, str):
        return row
    return "".join(
        "#" if cell is None else "@012345678"[check_range("a cell", cell, OPENED_MINE, 8) + 1]
        for cell in row
    )
