"""What the command line does with whole games, as functions. They are exported by the package."""

import os
import time
import warnings

from minesweeper.engine.errors import MinesweeperError, check_range, check_type
from minesweeper.engine.game import Game
from minesweeper.engine.levels import Level
from minesweeper.engine.settings import SEEDS
from minesweeper.referee.match import Equipment, Match, dealer_for
from minesweeper.referee.review import Grade, grade_reveals
from minesweeper.storage.layouts import read_layout
from minesweeper.storage.saves import format_save, parse_save
from minesweeper.text import decode


def no_guess_game(level: Level, seed: int | None = None) -> Game:
    """A game that can be cleared by proof alone from whichever cell is revealed first."""
    return Game(level, seed, dealer=dealer_for(no_guess=True))


def read_board(
    path: str | os.PathLike[str], index: int = 0, mine_symbol: str | None = None
) -> Game:
    """A game on a board of a file, in any form that ``--board`` reads. A notice becomes a warning."""
    check_type("a path", path, str, os.PathLike)
    if mine_symbol is not None and not (isinstance(mine_symbol, str) and len(mine_symbol) == 1):
        raise MinesweeperError(
            "bad_arguments", f"mine_symbol must be one character, not {mine_symbol!a}"
        )
    layout, start, notices = read_layout(
        os.fspath(path), check_range("index", index, 0, SEEDS), mine_symbol
    )
    for notice in notices:
        warnings.warn(notice, stacklevel=2)
    return Game(layout.level, layout=layout, start=start)


def dumps(game: Game) -> str:
    """The text that ``save`` would write."""
    check_type("a game", game, Game)
    return format_save(Match.of(game))


def loads(text: str) -> Game:
    """The game in the text of a save, with its clock, undo and redo."""
    check_type("a save", text, str)
    return parse_save(
        decode(text.encode(errors="replace")), "the text", Equipment(time.monotonic)
    ).game


def review(game: Game) -> list[Grade]:
    """A grade for each cell that was chosen in a game that is over."""
    check_type("a game", game, Game)
    if not game.over:
        raise MinesweeperError(
            "not_allowed", "a review is for a game that is over; finish it, or surrender"
        )
    return grade_reveals(Match.of(game))
