"""Plays each board with every bot, through the same commands and replies as ``play --json --no-assist``."""

import json
import os
import threading
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from minesweeper import platforms
from minesweeper.autoplay.bots import Bot, BotFailed
from minesweeper.autoplay.standings import play_by_solver
from minesweeper.engine.cells import Cell, check_cell
from minesweeper.engine.dealing import Deal, seed_after
from minesweeper.engine.errors import MinesweeperError
from minesweeper.engine.game import Game, GameStatus
from minesweeper.engine.settings import Settings
from minesweeper.referee.advice import hint_for
from minesweeper.referee.equipment import WITHOUT_CLOCK
from minesweeper.referee.match import Match
from minesweeper.referee.review import grade_reveals
from minesweeper.repl.loop import dispatch
from minesweeper.repl.presenters.jsonlines import JsonPresenter
from minesweeper.repl.replies import Noted, Refused, Reply, Started
from minesweeper.repl.session import Session
from minesweeper.storage.files import file_error, os_cause
from minesweeper.storage.layouts import LayoutFile
from minesweeper.storage.saves import write_save

SOLVER = "solver"
_LINES_PER_CELL = 10
_GRACE = 1.0  # seconds that a bot has to exit after its last game
_starting = threading.Lock()  # so that no bot starts just as all are being ended


class Boards(NamedTuple):
    """Those of a file, or else those of a level and seeds that count up."""

    settings: Settings
    from_file: Sequence[LayoutFile] = ()
    first_cell: Cell | None = None

    def begin(self, number: int) -> Match:
        """A match with its first move made."""
        if self.settings.seed is None:
            layout, start, _ = self.from_file[number]
            cell = self.first_cell or start
            settings = replace(self.settings, level=layout.level)
            game = Game.from_settings(settings, WITHOUT_CLOCK, Deal(layout, start, fixed=True))
        else:
            cell = self.first_cell
            settings = replace(self.settings, seed=seed_after(self.settings.seed, number))
            game = Game.from_settings(settings, WITHOUT_CLOCK)
        game.reveal(*(cell or hint_for(game).cell))
        match = Match(game)
        match.assist = False
        return match

    def check(self) -> None:
        for level in [board.layout.level for board in self.from_file] or [self.settings.level]:
            check_cell(level.rows, level.cols, *(self.first_cell or (0, 0)))


class Outcome(NamedTuple):
    bot: str
    seed: int | None
    result: str  # won, lost, timeout, crash or stalled
    safe_left: int
    needless_guesses: int | None  # it takes a review, so it is None unless it was asked for
    last_words: str = ""  # the end of its stderr if it crashed; its first idle line if it stalled


class Tournament:
    """With no commands, the built-in solver plays."""

    def __init__(
        self,
        boards: Boards,
        commands: Sequence[str],
        timeout: float,
        reviews: bool,
        losses: str | None,
    ) -> None:
        self.boards, self.commands, self.timeout = boards, commands, timeout
        self.reviews = reviews
        self.losses = losses  # the folder for the saves of lost games
        self._bots: dict[int, Bot] = {}  # those that are running, by their place among the commands
        self._aborted = False

    def do(self, number: int) -> list[Outcome]:
        begun, outcomes = self.boards.begin(number), []
        for place, name in enumerate(self.commands or [SOLVER]):
            match, forfeit, last_words = self._play(place, begun)
            game = match.game
            if forfeit:
                game.resume()
                game.surrender()  # so that its save can be reviewed
            if self.losses and game.status is not GameStatus.WON:
                board = f"board{number}" if game.seed is None else f"seed{game.seed}"
                write_save(os.path.join(self.losses, f"bot{place + 1}-{board}.txt"), game)
            verdicts = [grade.verdict for grade in grade_reveals(game)] if self.reviews else None
            needless = None if verdicts is None else verdicts.count("needless_guess")
            outcomes.append(
                Outcome(
                    name,
                    game.seed,
                    forfeit or game.status.value,
                    game.safe_left,
                    needless,
                    last_words,
                )
            )
        return outcomes

    def finish(self) -> None:
        for place in list(self._bots):
            self._bots[place].stop(_GRACE)

    def abort(self) -> None:
        with _starting:
            self._aborted = True
            for bot in list(self._bots.values()):
                bot.kill()

    def _play(self, place: int, begun: Match) -> tuple[Match, str, str]:
        """The match as the bot left it, any forfeit, and its last words."""
        match, is_fresh = begun.copy(), place not in self._bots
        if not self.commands:
            play_by_solver(match.game)
            return match, "", ""
        try:
            _play_out(self._running_bot(place), match, is_fresh)
        except BotFailed as failure:
            stderr = self._bots[place].stop()
            del self._bots[place]
            if failure.result == "crash" and not is_fresh and len(match.game.history) == 1:
                return self._play(
                    place, begun
                )  # it had left, or written a line, after its last game
            if not match.game.over:  # else it only failed to take the last reply
                return match, failure.result, stderr if failure.result == "crash" else failure.line
        return match, "", ""

    def _running_bot(self, place: int) -> Bot:
        command = self.commands[place]
        with _starting:
            if self._aborted:
                raise MinesweeperError("game_over", "the tournament was stopped")
            try:
                if place not in self._bots:
                    self._bots[place] = Bot(platforms.split_command(command), self.timeout)
            except (OSError, ValueError) as error:
                raise file_error(
                    command, f"cannot be started ({os_cause(error)}); check the --bot"
                ) from None
        return self._bots[place]


def _play_out(bot: Bot, match: Match, is_fresh: bool) -> None:
    session, game = Session(match), match.game
    presenter = JsonPresenter(session)
    reply: Reply = Started(step=game.history[0])
    line, first_idle = 0, None
    while not game.over:
        if line == _LINES_PER_CELL * game.level.rows * game.level.cols:
            raise BotFailed("stalled", first_idle or "")
        answer, played = (
            bot.tell(presenter.present(reply, line), wants_answer=True),
            len(game.history),
        )
        reply = dispatch(session, answer)
        if isinstance(reply, Noted) and reply.quits:
            game.resume()
            game.surrender()
        elif line == 0 and not is_fresh and isinstance(reply, Refused | Noted):
            raise BotFailed(
                "crash"
            )  # the line may be left over, and would put every answer one behind
        if first_idle is None and len(game.history) == played:
            first_idle = answer
        line += 1
    bot.tell(json.dumps(presenter.data(reply, line) | {"seed": None}) + "\n", wants_answer=False)
