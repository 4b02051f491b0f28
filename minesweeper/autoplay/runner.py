"""Deals and plays the games of ``autoplay`` in one process, and saves the losses."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from glob import glob

from minesweeper.autoplay.bots import Bot
from minesweeper.autoplay.conversation import BotRecord, ExtraOutput
from minesweeper.engine.cells import Cell, check_cell
from minesweeper.engine.dealing import Deal, seed_after
from minesweeper.engine.game import Game, GameStatus
from minesweeper.engine.settings import Settings
from minesweeper.referee.advice import advice_for, play_provable
from minesweeper.referee.equipment import WITHOUT_CLOCK
from minesweeper.referee.review import grade_reveals
from minesweeper.storage.saves import write_save


@dataclass(frozen=True)
class Boards:
    """The boards to play: those of seeds that count up or, with no seed, those of a file."""

    settings: Settings
    from_file: Sequence[Deal] = ()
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
            game = Game.from_settings(settings, WITHOUT_CLOCK, board)
            cell = cell or board.start
        else:
            settings = replace(self.settings, seed=seed_after(self.settings.seed, number))
            game = Game.from_settings(settings, WITHOUT_CLOCK)
        row, col = cell or advice_for(game).hint.cell
        game.reveal(row, col)
        return game


# The command that stands for the built-in player.
SOLVER = "solver"
# Seconds for which a log waits for what a bot writes to stderr about a game's last reply.
STDERR_WAIT = 0.005


@dataclass(frozen=True)
class Plan:
    """All that a process needs to know to play its share of the games."""

    boards: Boards
    # A command for each player.
    commands: Sequence[str]
    timeout: float
    # Whether the games go to a log. Only a log needs a review and stderr, which take time.
    is_logged: bool
    losses_folder: str | None


@dataclass(frozen=True)
class Outcome:
    """How one game went for one player."""

    # The game's number, from 0.
    number: int
    seed: int | None
    first_cell: Cell
    # "won", "lost", or the forfeit.
    result: str
    safe_left: int
    needless_guesses: int | None
    record: BotRecord


@dataclass(frozen=True)
class Round:
    """Some games, by number, and the players who take part in them, by their places from 0."""

    numbers: range
    players: Sequence[int]


class Runner:
    """Plays games in this process, with its own copy of every bot."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        stderr_wait = STDERR_WAIT if plan.is_logged else 0
        self._bots = {
            player: Bot(command, plan.timeout, stderr_wait)
            for player, command in enumerate(plan.commands)
            if command != SOLVER
        }

    def play(self, games: Round) -> Iterator[dict[int, Outcome]]:
        """Play each board of a round, and yield the outcome on it for each player."""
        for number in games.numbers:
            begun = self._plan.boards.begin(number)
            yield {player: self._play_one(number, player, begun) for player in games.players}

    def finish(self) -> dict[int, ExtraOutput]:
        """Let the bots exit, and return the extra output of each player that had any."""
        extra_outputs = {}
        for player, bot in self._bots.items():
            bot.finish()
            if bot.extra_output:
                extra_outputs[player] = bot.extra_output
        return extra_outputs

    def close(self) -> None:
        """End at once any bot that is still running."""
        for bot in self._bots.values():
            bot.close()

    def abort(self) -> None:
        """Kill the bots from another thread, and let no more be started."""
        for bot in self._bots.values():
            bot.abort()

    def _play_one(self, number: int, player: int, begun: Game) -> Outcome:
        """Have one player finish the begun game on board ``number``, and save it if it is lost."""
        if player in self._bots:
            game, record = self._bots[player].play(begun)
        else:
            game, record = begun.copy(), BotRecord()
            play_by_solver(game)

        if self._plan.losses_folder and game.status is not GameStatus.WON:
            _save_loss(self._plan.losses_folder, number, player, game)
        return Outcome(
            number=number,
            seed=game.seed,
            first_cell=game.history[0].moves[0].cell,
            result=record.forfeit.result if record.forfeit else game.status.value,
            safe_left=game.safe_left,
            needless_guesses=_count_needless_guesses(game) if self._plan.is_logged else None,
            record=record,
        )


def _count_needless_guesses(game: Game) -> int:
    """How many reveals were guesses, made while some cell was provably safe."""
    verdicts = [grade.verdict for grade in grade_reveals(game)]
    return verdicts.count("needless_guess")


def _save_loss(folder: str, number: int, player: int, game: Game) -> None:
    """Save a game as ``bot1-seed42.txt`` or, if it has no seed, as ``bot1-board0.txt``."""
    board = f"board{number}" if game.seed is None else f"seed{game.seed}"
    write_save(os.path.join(folder, f"bot{player + 1}-{board}.txt"), game)


def count_saved_losses(folder: str) -> int:
    """Count the saves of lost games in a folder: the files named like ``bot1-seed42.txt``."""
    return len(glob("bot[0-9]*-*[0-9].txt", root_dir=folder))


def play_by_solver(game: Game) -> None:
    """Play a game to its end as ``auto`` and ``hint`` would."""
    while not game.over:
        play_provable(game)
        if not game.over:
            game.reveal(*advice_for(game).hint.cell)
