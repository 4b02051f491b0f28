"""One game between a bot and the REPL, as ``play --json --no-assist`` would have it."""

import json

from minesweeper.autoplay.conduct import Conduct, Crash, Refusal
from minesweeper.engine.game import Game
from minesweeper.referee.match import Match
from minesweeper.repl.loop import dispatch
from minesweeper.repl.presenters.jsonlines import JsonPresenter
from minesweeper.repl.replies import Noted, Refused, Reply, Started
from minesweeper.repl.session import Session

# A bot has stalled when it has written this many lines for each cell, and the game is not over.
_LINES_PER_CELL = 10


class Conversation:
    """One game, as replies for a bot and its answers to them."""

    def __init__(self, begun: Game) -> None:
        """Play on a copy of ``begun``, a game whose first move has been made."""
        self.game = begun.copy()
        self.conduct = Conduct(had_a_turn=not begun.over)
        self.answers = 0
        self.first_answer = ""
        self.opened_with_no_command = False
        # The first answer that was not refused, but made no move.
        self.idle_line: str | None = None
        match = Match(self.game)
        match.assist = False
        self._session = Session(match)
        self._presenter = JsonPresenter(self._session)
        self._reply: Reply = Started(step=self.game.history[0])

    @property
    def has_stalled(self) -> bool:
        level = self.game.level
        return self.answers >= _LINES_PER_CELL * level.rows * level.cols

    def reply(self) -> str:
        """The line that the bot is to read next."""
        data = self._presenter.data(self._reply, self.answers)
        if self.game.over:
            # Seeds count up, so this one would give the next game away.
            data["seed"] = None
        return json.dumps(data)

    def take(self, answer: str) -> None:
        """Carry out the bot's answer to the last reply."""
        steps_before = len(self.game.history)
        reply = dispatch(self._session, answer)
        quits = isinstance(reply, Noted) and reply.quits
        if self.answers == 0:
            self.first_answer = answer
            self.opened_with_no_command = isinstance(reply, Refused | Noted) and not quits
        if quits:
            self.give_up()
        elif isinstance(reply, Refused):
            self.conduct.refused += 1
            if self.conduct.first_refusal is None:
                self.conduct.first_refusal = Refusal(answer, reply.error.message)
        elif self.idle_line is None and len(self.game.history) == steps_before:
            self.idle_line = answer
        self._reply = reply
        self.answers += 1

    def give_up(self) -> None:
        """End the game in a surrender, so that its save can be reviewed."""
        self.game.resume()
        self.game.surrender()

    def may_be_spoilt_by_last_game(self) -> bool:
        """Whether this looks as if the bot had written a line, or exited, after its last game."""
        if self.opened_with_no_command:
            return True
        if self.answers == 0:
            return isinstance(self.conduct.forfeit, Crash)
        return self.exited_after_one_line()

    def exited_after_one_line(self) -> bool:
        """Whether the bot wrote just one line in this game, and then exited without an error."""
        return self.answers == 1 and self.conduct.forfeit == Crash(exit_code=0)
