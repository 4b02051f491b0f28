"""What the command line does with whole games, as functions. The package exports them."""

import os
from typing import SupportsIndex

from minesweeper.engine.errors import MinesweeperError, check_choice, check_range, check_type
from minesweeper.engine.game import Game
from minesweeper.engine.settings import LOGICS, SEEDS, Level, Logic, Settings, check_seed
from minesweeper.formats.layouts import pick, read_layouts
from minesweeper.referee.equipment import WITH_CLOCK
from minesweeper.referee.review import Grade, grade_reveals
from minesweeper.storage.saves import format_save, parse_save
from minesweeper.text import decode


def no_guess_game(
    level: Level, seed: SupportsIndex | None = None, logic: Logic | None = None
) -> Game:
    """A game that can be cleared by proof alone from whichever cell is revealed first.

    ``logic`` is the reasoning that it then needs: "single", "pairs" or "deep".
    """
    if logic is not None:
        check_choice("logic", logic, LOGICS)
    settings = Settings(level, check_seed(seed), kind=logic or "no-guess")
    return Game.from_settings(settings, WITH_CLOCK)


def read_board(
    path: str | os.PathLike[str], index: SupportsIndex = 0, mine_symbol: str | None = None
) -> Game:
    """A game on a board of a file, in any form that ``--board`` reads.

    ``index`` says which board of the file, from 0. ``mine_symbol`` is what a mine is in it.
    """
    check_type("a path", path, str, os.PathLike)
    # SEEDS serves only as a huge limit. The reader refuses an index past the file's last board.
    index = check_range("index", index, 0, SEEDS)
    is_one_character = isinstance(mine_symbol, str) and len(mine_symbol) == 1
    if mine_symbol is not None and not is_one_character:
        cause = f"mine_symbol must be one character, not {mine_symbol!a}"
        raise MinesweeperError("bad_arguments", cause)

    name = os.fspath(path)
    deal = pick(read_layouts(name, mine_symbol), index, name)
    return Game.from_settings(Settings(deal.layout.level), WITH_CLOCK, deal)


def dumps(game: Game) -> str:
    """The text that ``save`` would write."""
    check_type("a game", game, Game)
    return format_save(game)


def loads(text: str) -> Game:
    """The game in the text of a save, with its clock, undo and redo."""
    check_type("a save", text, str)
    # A trip through bytes, as for a file, drops a byte order mark and mends line endings.
    clean_text = decode(text.encode(errors="replace"))
    return parse_save(clean_text, "the text", WITH_CLOCK)


def review(game: Game) -> list[Grade]:
    """A grade for each cell that the player chose to open. The game must be over."""
    check_type("a game", game, Game)
    if not game.over:
        cause = "a review is for a game that is over; finish it, or surrender"
        raise MinesweeperError("not_allowed", cause)
    return grade_reveals(game)
