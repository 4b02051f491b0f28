"""Minesweeper, with a solver that explains itself.

>>> game = Game.from_layout("..*\\n...")
>>> len(game.reveal(0, 0))
4
>>> print(game)
.1#
.1#

The names in ``__all__`` are the public interface; every submodule is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from minesweeper.engine.board import Board, CellStatus
from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.game import Game, GameStatus
from minesweeper.engine.levels import EASY, HARD, MEDIUM, Level
from minesweeper.engine.position import Position
from minesweeper.engine.shuffle import fisher_yates

if TYPE_CHECKING:
    from minesweeper.api import dumps, loads, no_guess_game, read_board, review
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
    "dumps",
    "fisher_yates",
    "loads",
    "no_guess_game",
    "read_board",
    "review",
]

_MODULES = {
    **dict.fromkeys(("Analysis", "analyse"), "solver.analysis"),
    **dict.fromkeys(("Hint", "best_move"), "solver.hints"),
    **dict.fromkeys(("dumps", "loads", "no_guess_game", "read_board", "review"), "api"),
}


def __getattr__(name: str) -> object:
    """All but the engine is imported on first use, so that a game starts without it."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"minesweeper.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(__all__)
