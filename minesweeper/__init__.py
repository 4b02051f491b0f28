"""Minesweeper, with a solver that explains itself.

>>> game = Game.from_layout("..*\\n...")
>>> len(game.reveal(0, 0))
4
>>> print(game)
.1#
.1#

The names in ``__all__`` are the public interface; every submodule is private.
"""

from minesweeper.engine.board import Board, CellStatus
from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.game import Game, GameStatus
from minesweeper.engine.levels import EASY, HARD, MEDIUM, Level
from minesweeper.engine.position import Position
from minesweeper.engine.shuffle import fisher_yates

__version__ = "1.0.0"

__all__ = [
    "EASY",
    "HARD",
    "MEDIUM",
    "Board",
    "CellStatus",
    "Game",
    "GameStatus",
    "Level",
    "MinesweeperError",
    "Position",
    "fisher_yates",
]
