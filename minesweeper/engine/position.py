"""What the player sees."""

from dataclasses import dataclass

from minesweeper.engine.cells import Cell, check_cell
from minesweeper.engine.layout import bare_rows
from minesweeper.engine.levels import check_range

CLOSED_SYMBOLS = "#F?"
OPENED_MINE = -1
NUMBERS = {".": 0, **{str(number): number for number in range(1, 9)}, "@": OPENED_MINE}
POSITION_SYMBOLS = CLOSED_SYMBOLS + "0" + "".join(NUMBERS)


@dataclass(frozen=True)
class Position:
    """The symbols on a board and its number of mines. It holds no clue to the layout beyond those."""

    lines: tuple[str, ...]
    mines: int

    @classmethod
    def parse(cls, text: str, mines: int) -> "Position":
        """Read bare rows, as ``str(position)`` gives them. ``0`` is read as ``.``."""
        lines = tuple(line.replace("0", ".") for line in bare_rows(text, POSITION_SYMBOLS))
        check_range("mines", mines, 0, len(lines) * len(lines[0]))
        return cls(lines, mines)

    @property
    def rows(self) -> int:
        return len(self.lines)

    @property
    def cols(self) -> int:
        return len(self.lines[0])

    def __getitem__(self, cell: Cell) -> int | None:
        """A cell's number: None if it is not open, and -1 for an opened mine."""
        row, col = cell
        check_cell(self.rows, self.cols, row, col)
        return NUMBERS.get(self.lines[row][col])

    def __str__(self) -> str:
        return "\n".join(self.lines)

    def __repr__(self) -> str:
        return f"Position.parse({str(self)!r}, mines={self.mines})"
