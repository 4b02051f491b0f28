"""The boards of a run of ``autoplay``, and the first move that is made on each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from minesweeper.engine.cells import Cell, check_cell
from minesweeper.engine.dealing import Deal, seed_after
from minesweeper.engine.game import Game
from minesweeper.engine.settings import Settings
from minesweeper.formats.layout_tables import Found
from minesweeper.referee.advice import advice_for
from minesweeper.referee.equipment import WITHOUT_CLOCK


@dataclass(frozen=True)
class Boards:
    """The boards to play: those of seeds that count up or, with no seed, those of a file."""

    settings: Settings
    from_file: Sequence[Found] = ()
    first_cell: Cell | None = None

    def check_first_cell(self) -> None:
        """Refuse a first cell that is off any of the boards."""
        if self.first_cell is None:
            return
        if self.from_file:
            levels = [board.layout.level for board in self.from_file]
        else:
            levels = [self.settings.level]
        for level in levels:
            check_cell(level.rows, level.cols, *self.first_cell)

    def begin(self, number: int) -> Game:
        """Start the game on the board with this number, from 0, and make its first move.

        That move is on ``first_cell``, or else on the file's start, or else where the solver hints.
        """
        cell = self.first_cell
        if self.settings.seed is None:
            # With no seed, the boards are those of a file.
            board = self.from_file[number]
            settings = replace(self.settings, level=board.layout.level)
            deal = Deal(board.layout, board.start, fixed=True)
            game = Game.from_settings(settings, WITHOUT_CLOCK, deal)
            cell = cell or board.start
        else:
            settings = replace(self.settings, seed=seed_after(self.settings.seed, number))
            game = Game.from_settings(settings, WITHOUT_CLOCK)
        row, col = cell or advice_for(game).hint.cell
        game.reveal(row, col)
        return game
