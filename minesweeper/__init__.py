"""Minesweeper, with a solver that explains itself.

>>> from minesweeper import Game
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

if TYPE_CHECKING:
    from minesweeper.api import dumps, loads, no_guess_game, read_board, review
    from minesweeper.engine.board import Board, CellStatus
    from minesweeper.engine.dealing import fisher_yates
    from minesweeper.engine.errors import MinesweeperError
    from minesweeper.engine.game import Game, GameStatus
    from minesweeper.engine.position import Position
    from minesweeper.engine.settings import EASY, HARD, MEDIUM, Level
    from minesweeper.solver.findings import Analysis, analyse
    from minesweeper.solver.hints import Hint, best_move

__version__ = "2.0.0"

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

# Each is imported on first use, so that a command starts with only what it needs.
_EXPORTS_BY_MODULE = {
    "minesweeper.api": ["dumps", "loads", "no_guess_game", "read_board", "review"],
    "minesweeper.engine.board": ["Board", "CellStatus"],
    "minesweeper.engine.errors": ["MinesweeperError"],
    "minesweeper.engine.game": ["Game", "GameStatus"],
    "minesweeper.engine.settings": ["EASY", "HARD", "MEDIUM", "Level"],
    "minesweeper.engine.position": ["Position"],
    "minesweeper.engine.dealing": ["fisher_yates"],
    "minesweeper.solver.findings": ["Analysis", "analyse"],
    "minesweeper.solver.hints": ["Hint", "best_move"],
}


def __getattr__(name: str) -> object:
    """Import an exported name when it is asked for. Python calls this for any missing name."""
    for module, names in _EXPORTS_BY_MODULE.items():
        if name in names:
            return getattr(import_module(module), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted(__all__)
