"""Plays the games of ``autoplay`` in one process, by bots or the solver, and saves the losses."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from glob import glob

from minesweeper.autoplay.boards import Boards
from minesweeper.autoplay.bot_record import BotRecord, ExtraOutput
from minesweeper.autoplay.bots import Bot
from minesweeper.engine.cells import Cell
from minesweeper.engine.game import Game, GameStatus
from minesweeper.referee.advice import advice_for, play_provable
from minesweeper.referee.review import grade_reveals
from minesweeper.storage.saves import write_save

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
