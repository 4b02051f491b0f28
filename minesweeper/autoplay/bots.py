"""A bot: any program that reads the replies of ``play --json --no-assist`` and writes commands."""

import json
import threading

from minesweeper import platforms
from minesweeper.autoplay.conduct import (
    Conduct,
    Crash,
    ExtraOutput,
    Forfeit,
    Refusal,
    Stall,
    Timeout,
)
from minesweeper.child import Cancelled, Child, Ended, Ending, TimedOut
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
# A bot has as long to exit as it has for a move, but within these bounds, in seconds.
_LEAST_TIME_TO_EXIT = 1
_MOST_TIME_TO_EXIT = 10


class Conversation:
    """One game, as replies for a bot and its answers to them."""

    def __init__(self, begun: Game) -> None:
        """Play on a copy of ``begun``, a game whose first move has been made."""
        self.game = begun.copy()
        self.conduct = Conduct(had_a_turn=not begun.over)
        self.answers = 0
        self.first_answer: str | None = None
        self.opened_with_no_command = False
        # The first answer that was not refused, but made no move.
        self.idle_line: str | None = None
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
        return self.answers == 1 and self.conduct.forfeit == Crash(exit_code=0)


class Bot:
    """A bot's command, and the process that runs it, which is started whenever one is needed.

    Each line of its output is taken for the answer to one reply. So an extra line puts all later
    answers one behind, and the proof of it is that a line is left over when the process ends.
    """

    def __init__(self, command: str, timeout: float, stderr_wait: float) -> None:
        """After each game, stderr is listened to for ``stderr_wait`` seconds more."""
        self.extra_output: ExtraOutput | None = None
        self._command = command
        self._timeout = timeout
        self._stderr_wait = stderr_wait
        self._aborted = threading.Event()
        # Held while a process starts, so that ``abort`` cannot miss it.
        self._starting = threading.Lock()
        # The running process, whether it has answered yet, and its ``ExtraOutput.suspect``.
        self._child: Child | None = None
        self._has_answered = False
        self._suspect: str | None = None

    def play(self, begun: Game) -> tuple[Game, Conduct]:
        """Play a copy of a game to its end."""
        if self._child is None:
            talk = self._play_with(self._start(), begun)
        else:
            talk = self._play_next_game(self._child, begun)
        talk.conduct.extra_output = self.extra_output
        return talk.game, talk.conduct

    def finish(self) -> bool:
        """Let the bot's process exit, if it has one. Returns whether any output was left over."""
        if self._child is None:
            return False
        time_to_exit = min(max(self._timeout, _LEAST_TIME_TO_EXIT), _MOST_TIME_TO_EXIT)
        left_over = self._stop(time_to_exit).unread_output
        self._note_extra(left_over)
        return bool(left_over)

    def close(self) -> None:
        """End the bot's process at once, if it has one."""
        if self._child:
            self._stop(grace=0)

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
            self._has_answered = False
            self._suspect = None
            return self._child

    def _stop(self, grace: float) -> Ending:
        assert self._child
        ending = self._child.stop(grace)
        self._child = None
        return ending

    def _play_next_game(self, child: Child, begun: Game) -> Conversation:
        """Play with the last game's process, and again with a new one if it spoilt the game."""
        # ``finish`` would find this too, but Ctrl-C can end a run before that.
        self._note_extra(child.peek())
        talk = self._play_with(child, begun)
        if not talk.may_be_spoilt_by_last_game():
            return talk
        had_left_over = self.finish()
        if not had_left_over and talk.conduct.forfeit is None:
            # The first line was a bad answer, but it was an answer.
            return talk
        again = self._play_with(self._start(), begun)
        if talk.exited_after_one_line() and again.conduct.forfeit is None:
            # That line was no answer: the bot wrote it as it left.
            self._note_extra(f"{talk.first_answer}\n")
        return again

    def _play_with(self, child: Child, begun: Game) -> Conversation:
        """Play a game once. After a forfeit, the process has been stopped."""
        talk = Conversation(begun)
        forfeit: Forfeit | None
        try:
            forfeit = self._converse(child, talk)
        except TimedOut as timed_out:
            forfeit = self._stop_after_timeout(timed_out)
        except Ended:
            forfeit = Crash(self._stop(_LEAST_TIME_TO_EXIT).exit_code)
        # A bot that only fails to take the last reply has still finished its game.
        if not talk.game.over:
            talk.conduct.forfeit = forfeit
            talk.give_up()
        talk.conduct.stderr = child.take_stderr(self._stderr_wait)
        return talk

    def _converse(self, child: Child, talk: Conversation) -> Stall | None:
        """Exchange lines until the game is over, or the bot has stalled."""
        level = talk.game.level
        most_answers = _LINES_PER_CELL * level.rows * level.cols
        while not talk.game.over:
            if talk.answers == most_answers:
                self.finish()
                return Stall(most_answers, talk.idle_line)
            answer = child.ask(talk.reply(), self._timeout)
            self._has_answered = True
            talk.take(answer.removeprefix("\N{BYTE ORDER MARK}"))
            if talk.opened_with_no_command and self._suspect is None:
                self._suspect = talk.first_answer
        child.tell(talk.reply(), self._timeout)
        return None

    def _stop_after_timeout(self, timed_out: TimedOut) -> Forfeit:
        ending = self._stop(grace=0)
        if ending.exit_code:
            # The bot had failed, but something that it started kept its output open.
            return Crash(ending.exit_code)
        has_whole_line = "\n" in ending.unread_output
        # If the whole reply was sent, a line that came just too late is its answer, and no extra.
        if has_whole_line and timed_out.input_is_full:
            self._note_extra(ending.unread_output)
        return Timeout(
            never_answered=not self._has_answered,
            input_is_full=timed_out.input_is_full,
            unfinished_line="" if has_whole_line else ending.unread_output,
        )

    def _note_extra(self, output: str) -> None:
        """Keep the first evidence of output that was not asked for. Empty output is none."""
        if output and self.extra_output is None:
            self.extra_output = ExtraOutput(_last_line(output), self._suspect)


def _last_line(output: str) -> str:
    """The last line that is not blank. An unfinished line counts only if there is no other."""
    if "\n" in output:
        output = output[: output.rindex("\n")]
    return output.rstrip().split("\n")[-1]
