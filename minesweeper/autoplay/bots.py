"""A bot: any program that reads the replies of ``play --json --no-assist`` and writes commands."""

import json
import threading
from dataclasses import dataclass

from minesweeper import platforms
from minesweeper.child import Cancelled, Child, Ended, TimedOut
from minesweeper.engine.game import Game
from minesweeper.referee.match import Match
from minesweeper.repl.loop import dispatch
from minesweeper.repl.presenters.jsonlines import JsonPresenter
from minesweeper.repl.replies import Noted, Refused, Reply, Started
from minesweeper.repl.session import Session
from minesweeper.storage.files import file_error, os_cause

# A bot has stalled when it has written this many lines for each cell, and the game is not over.
_LINES_PER_CELL = 10
# In bytes. It is more than the longest command, so that a line that is cut is also refused.
_LONGEST_ANSWER = 2**17
# Seconds that a bot has to exit after its last game.
_TIME_TO_EXIT = 1.0


@dataclass
class Conduct:
    """How a bot behaved in one game."""

    # "timeout", "crash" or "stalled", if it forfeited.
    forfeit: str | None = None
    # Its first line that made no move.
    idle_line: str | None = None
    stderr: str = ""


class Conversation:
    """One game, as replies for a bot and its answers to them."""

    def __init__(self, begun: Game) -> None:
        """Play on a copy of ``begun``, a game whose first move has been made."""
        self.game = begun.copy()
        self.conduct = Conduct()
        self.answers = 0
        self.opened_with_no_command = False
        match = Match(self.game)
        match.assist = False
        self._session = Session(match)
        self._presenter = JsonPresenter(self._session)
        self._reply: Reply = Started(step=self.game.history[0])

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
        if isinstance(reply, Noted) and reply.quits:
            self.give_up()
        elif self.answers == 0 and isinstance(reply, Refused | Noted):
            self.opened_with_no_command = True
        if self.conduct.idle_line is None and len(self.game.history) == steps_before:
            self.conduct.idle_line = answer
        self._reply = reply
        self.answers += 1

    def give_up(self) -> None:
        """End the game in a surrender, so that its save can be reviewed."""
        self.game.resume()
        self.game.surrender()


class Bot:
    """A bot's command, and the process that runs it. That is started whenever one is needed."""

    def __init__(self, command: str, timeout: float) -> None:
        self._command = command
        self._timeout = timeout
        self._child: Child | None = None
        self._aborted = threading.Event()
        # Held while a process starts, so that ``abort`` cannot miss it.
        self._starting = threading.Lock()

    def play(self, begun: Game) -> tuple[Game, Conduct]:
        """Play a copy of a game to its end."""
        is_fresh = self._child is None
        child = self._child or self._start()
        talk = Conversation(begun)
        forfeit = self._converse(child, talk, is_fresh)
        if forfeit is None:
            return talk.game, talk.conduct
        self.stop(grace=0)
        if forfeit == "crash" and not is_fresh and len(talk.game.history) == 1:
            # The bot had exited, or had written a line, after its last game.
            return self.play(begun)
        # A bot that only fails to take the last reply has still finished its game.
        if not talk.game.over:
            talk.conduct.forfeit = forfeit
            talk.conduct.stderr = child.take_stderr()
            talk.give_up()
        return talk.game, talk.conduct

    def stop(self, grace: float = _TIME_TO_EXIT) -> None:
        """End the bot's process, if it has one."""
        if self._child:
            self._child.stop(grace)
            self._child = None

    def abort(self) -> None:
        """Kill the bot's process, and start no other. Another thread may call this."""
        with self._starting:
            self._aborted.set()
            child = self._child
            if child:
                child.kill()

    def _start(self) -> Child:
        with self._starting:
            if self._aborted.is_set():
                raise Cancelled
            try:
                words = platforms.split_command(self._command)
                self._child = Child(words, longest_answer=_LONGEST_ANSWER, cancelled=self._aborted)
            except (OSError, ValueError) as error:
                cause = f"cannot be started ({os_cause(error)}); check the --bot"
                raise file_error(self._command, cause) from None
            return self._child

    def _converse(self, child: Child, talk: Conversation, is_fresh: bool) -> str | None:
        """Exchange lines until the game is over. Returns the forfeit, if there is one."""
        level = talk.game.level
        most_answers = _LINES_PER_CELL * level.rows * level.cols
        try:
            while not talk.game.over:
                if talk.answers == most_answers:
                    return "stalled"
                answer = child.ask(talk.reply(), self._timeout)
                talk.take(answer.removeprefix("\N{BYTE ORDER MARK}"))
                if talk.opened_with_no_command and not is_fresh:
                    # The line may be left over, and would put every answer one behind.
                    return "crash"
            child.tell(talk.reply(), self._timeout)
        except TimedOut:
            return "timeout"
        except Ended:
            return "crash"
        return None
