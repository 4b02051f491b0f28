"""One game between a bot and the REPL, and the record of how the bot behaved in it."""

import json
from dataclasses import dataclass
from typing import ClassVar

from minesweeper.engine.game import Game
from minesweeper.referee.match import Match
from minesweeper.repl.loop import dispatch
from minesweeper.repl.presenters.jsonlines import JsonPresenter
from minesweeper.repl.replies import Noted, Refused, Reply, Started
from minesweeper.repl.session import Session


@dataclass(frozen=True)
class Timeout:
    """The bot took too long over one answer."""

    result: ClassVar[str] = "timeout"
    # Whether this would have been the first answer since it was started.
    never_answered: bool
    # Whether it had left so many replies unread that no more could be sent.
    input_is_full: bool
    # What it had written of its answer.
    unfinished_line: str


@dataclass(frozen=True)
class Crash:
    """The bot exited, or closed its output, during a game."""

    result: ClassVar[str] = "crash"
    # None if it was still running. On Unix, -N means that signal N ended it.
    exit_code: int | None


@dataclass(frozen=True)
class Stall:
    """The bot wrote as many lines as a game allows, and the game was not over."""

    result: ClassVar[str] = "stalled"
    lines: int
    # Its first line that was not refused, but made no move.
    idle_line: str | None


Forfeit = Timeout | Crash | Stall
FORFEITS = (Timeout.result, Crash.result, Stall.result)


@dataclass(frozen=True)
class Refusal:
    """A line of the bot's, and why the game refused it."""

    line: str
    message: str


@dataclass(frozen=True)
class ExtraOutput:
    """The evidence that a bot wrote more lines than it was asked for."""

    # A line that was left over. If the bot was answering one behind, it is only a late move.
    left_over: str
    # A line that came first in a game and was no command, and so may be the real cause.
    suspect: str | None


@dataclass
class BotRecord:
    """How a bot behaved in one game."""

    # False if the first move, which is made for the bot, ended the game.
    had_a_turn: bool = True
    forfeit: Forfeit | None = None
    refused: int = 0
    first_refusal: Refusal | None = None
    # From this game or an earlier one.
    extra_output: ExtraOutput | None = None
    stderr: str = ""


# A bot has stalled when it has written this many lines for each cell, and the game is not over.
_LINES_PER_CELL = 10


class Conversation:
    """One game, as replies for a bot and its answers to them."""

    def __init__(self, begun: Game) -> None:
        """Play on a copy of ``begun``, a game whose first move has been made."""
        self.game = begun.copy()
        self.record = BotRecord(had_a_turn=not begun.over)
        self.answer_count = 0
        self.first_answer = ""
        self.began_with_no_command = False
        # The first answer that was not refused, but made no move.
        self.idle_line: str | None = None

        # The REPL that the bot talks to, with no hints or other help.
        match = Match(self.game)
        match.assist = False
        self._session = Session(match)
        self._presenter = JsonPresenter(self._session)
        self._reply: Reply = Started(step=self.game.history[0])

    @property
    def has_stalled(self) -> bool:
        """Whether the bot has written as many lines as a board of this size allows."""
        level = self.game.level
        return self.answer_count >= _LINES_PER_CELL * level.rows * level.cols

    def reply(self) -> str:
        """The line that the bot is to read next."""
        data = self._presenter.data(self._reply, self.answer_count)
        if self.game.over:
            # Seeds count up, so this one would give the next game away.
            data["seed"] = None
        return json.dumps(data)

    def take(self, answer: str) -> None:
        """Carry out the bot's answer to the last reply, and note what was wrong with it."""
        steps_before = len(self.game.history)
        reply = dispatch(self._session, answer)
        made_a_move = len(self.game.history) != steps_before
        quits = isinstance(reply, Noted) and reply.quits

        if self.answer_count == 0:
            self.first_answer = answer
            # Such as a greeting, which is refused, or a blank line, which is only noted.
            self.began_with_no_command = isinstance(reply, Refused | Noted) and not quits

        if quits:
            self.give_up()
        elif isinstance(reply, Refused):
            self._note_refusal(Refusal(answer, reply.error.message))
        elif not made_a_move and self.idle_line is None:
            self.idle_line = answer
        self._reply = reply
        self.answer_count += 1

    def _note_refusal(self, refusal: Refusal) -> None:
        """Count a line that the game refused, and keep it if it is the first."""
        self.record.refused += 1
        if self.record.first_refusal is None:
            self.record.first_refusal = refusal

    def give_up(self) -> None:
        """End the game in a surrender, so that its save can be reviewed."""
        # The bot may have paused the game.
        self.game.resume()
        self.game.surrender()

    def began_badly(self) -> bool:
        """Whether this game began as if the bot had written a line, or exited, after its last one.

        The signs are a first line that is no command, and an exit just before or after that line.
        """
        exited_at_once = self.answer_count == 0 and isinstance(self.record.forfeit, Crash)
        return self.began_with_no_command or exited_at_once or self.exited_after_one_line()

    def exited_after_one_line(self) -> bool:
        """Whether the bot wrote just one line in this game, and then exited without an error."""
        return self.answer_count == 1 and self.record.forfeit == Crash(exit_code=0)
