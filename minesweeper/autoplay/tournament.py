"""The games of a run of ``autoplay``: which boards, who plays them, and how each game ends."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace

from minesweeper.autoplay.bots import Bot, Conduct
from minesweeper.autoplay.standings import play_by_solver
from minesweeper.engine.cells import Cell, check_cell
from minesweeper.engine.dealing import Deal, seed_after
from minesweeper.engine.game import Game, GameStatus
from minesweeper.engine.settings import Settings
from minesweeper.referee.advice import hint_for
from minesweeper.referee.equipment import WITHOUT_CLOCK
from minesweeper.referee.review import grade_reveals
from minesweeper.storage.layouts import LayoutFile
from minesweeper.storage.saves import write_save


@dataclass(frozen=True)
class Boards:
    """The boards to play: those of seeds that count up or, with no seed, those of a file."""

    settings: Settings
    from_file: Sequence[LayoutFile] = ()
    first_cell: Cell | None = None

    def check_first_cell(self) -> None:
        """Refuse a first cell that is off any of the boards."""
        if self.first_cell is None:
            return
        levels = [board.layout.level for board in self.from_file]
        for level in levels or [self.settings.level]:
            check_cell(level.rows, level.cols, *self.first_cell)

    def begin(self, number: int) -> Game:
        """Start the game on one board, and make its first move."""
        cell = self.first_cell
        if self.settings.seed is None:
            board = self.from_file[number]
            settings = replace(self.settings, level=board.layout.level)
            deal = Deal(board.layout, board.start, fixed=True)
            game = Game.from_settings(settings, WITHOUT_CLOCK, deal)
            cell = cell or board.start
        else:
            settings = replace(self.settings, seed=seed_after(self.settings.seed, number))
            game = Game.from_settings(settings, WITHOUT_CLOCK)
        row, col = cell or hint_for(game).cell
        game.reveal(row, col)
        return game


@dataclass(frozen=True)
class Plan:
    """All that a process needs to know to play its share of the games."""

    boards: Boards
    # With no commands, the built-in solver plays.
    commands: Sequence[str]
    timeout: float
    # Whether the games go to a log. Only that needs a review of each, which takes time.
    is_logged: bool
    losses_folder: str | None


@dataclass(frozen=True)
class Outcome:
    """How one game went for one player."""

    seed: int | None
    # "won", "lost", or the forfeit.
    result: str
    safe_left: int
    needless_guesses: int | None
    conduct: Conduct


class Tournament:
    """Plays each board that it is given with every bot."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._bots = [Bot(command, plan.timeout) for command in plan.commands]

    def do(self, number: int) -> list[Outcome]:
        """Play one board, and return each player's outcome."""
        begun = self._plan.boards.begin(number)
        if not self._bots:
            play_by_solver(begun)
            return [self._record(number, 1, begun, Conduct())]
        outcomes = []
        for player, bot in enumerate(self._bots, 1):
            game, conduct = bot.play(begun)
            outcomes.append(self._record(number, player, game, conduct))
        return outcomes

    def finish(self) -> None:
        for bot in self._bots:
            bot.stop()

    def abort(self) -> None:
        for bot in self._bots:
            bot.abort()

    def _record(self, number: int, player: int, game: Game, conduct: Conduct) -> Outcome:
        """Sum up a finished game, and save it if it was not won and losses are kept."""
        if self._plan.losses_folder and game.status is not GameStatus.WON:
            board = f"board{number}" if game.seed is None else f"seed{game.seed}"
            write_save(os.path.join(self._plan.losses_folder, f"bot{player}-{board}.txt"), game)
        needless_guesses = None
        if self._plan.is_logged:
            verdicts = [grade.verdict for grade in grade_reveals(game)]
            needless_guesses = verdicts.count("needless_guess")
        result = conduct.forfeit or game.status.value
        return Outcome(game.seed, result, game.safe_left, needless_guesses, conduct)
