"""Minesweeper, with a solver that explains itself.

>>> game = Game.from_layout("..*\\n...")
>>> len(game.reveal(0, 0))
4
>>> print(game)
.1#
.1#

The names in ``__all__`` are the public interface; every submodule is private.
"""

from typing import TYPE_CHECKING

from minesweeper.engine.board import Board, CellStatus
from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.game import Game, GameStatus
from minesweeper.engine.levels import EASY, HARD, MEDIUM, Level
from minesweeper.engine.position import Position
from minesweeper.engine.shuffle import fisher_yates

if TYPE_CHECKING:
    from minesweeper.solver.analysis import Analysis, analyse
    from minesweeper.solver.hints import Hint, best_move

__version__ = "1.0.0"

__all__ = [
    "EASY",
    "HARD",
    "MEDIUM",
    "Analysis",
    "Board",
    "CellStatus",
    "Game",
    "GameStatus",
    "Hint",
    "Level",
    "MinesweeperError",
    "Position",
    "analyse",
    "best_move",
    "fisher_yates",
]

_SOLVER_MODULES = {"Analysis": "analysis", "analyse": "analysis", "Hint": "hints", "best_move": "hints"}


def __getattr__(name: str) -> object:
    """The solver is imported on first use, so that a game starts without it."""
    if name not in _SOLVER_MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(f"minesweeper.solver.{_SOLVER_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(__all__)
