"""A bot: any program that reads the replies of ``play --json --no-assist`` and writes commands.

Each line of its output is taken for the answer to one reply. So an extra line puts all later
answers one behind, and the proof of it is that a line is left over when its process ends.
"""

import threading

from minesweeper.autoplay.conduct import Conduct, Crash, ExtraOutput, Forfeit, Stall, Timeout
from minesweeper.autoplay.conversation import Conversation
from minesweeper.child import Cancelled, Child, Ended, Ending, TimedOut
from minesweeper.engine.game import Game
from minesweeper.platforms import paths
from minesweeper.storage.files import file_error, os_cause

# In bytes. It is more than the longest command, so that a line that is cut is also refused.
_LONGEST_ANSWER = 2**17
# A bot has as long to exit as it has for a move, but within these bounds, in seconds.
_LEAST_TIME_TO_EXIT = 1
_MOST_TIME_TO_EXIT = 10


class BotProcess:
    """One run of a bot's command. It plays games until it forfeits one, or is stopped."""

    def __init__(self, child: Child, timeout: float, stderr_wait: float) -> None:
        """After each game, stderr is listened to for ``stderr_wait`` seconds more."""
        self.child = child
        self.is_running = True
        # What was found left over when it was stopped.
        self.extra_output: ExtraOutput | None = None
        self._timeout = timeout
        self._stderr_wait = stderr_wait
        self._has_answered = False
        # The first line that opened a game and was no command.
        self._suspect: str | None = None

    def play(self, begun: Game) -> Conversation:
        """Play a copy of a game to its end."""
        talk = Conversation(begun)
        forfeit: Forfeit | None
        try:
            forfeit = self._converse(talk)
        except TimedOut as timed_out:
            forfeit = self._stop_after_timeout(timed_out)
        except Ended:
            forfeit = Crash(self.stop(_LEAST_TIME_TO_EXIT).exit_code)
        # A bot that only fails to take the last reply has still finished its game.
        if not talk.game.over:
            talk.conduct.forfeit = forfeit
            talk.give_up()
        talk.conduct.stderr = self.child.take_stderr(self._stderr_wait)
        return talk

    def extra_output_so_far(self) -> ExtraOutput | None:
        """Between games, any output that is already waiting. None proves nothing."""
        return self._as_extra(self.child.peek())

    def finish(self) -> None:
        """Let the process exit, if it has not, and see whether any output is left over."""
        if self.is_running:
            time_to_exit = min(max(self._timeout, _LEAST_TIME_TO_EXIT), _MOST_TIME_TO_EXIT)
            self.extra_output = self._as_extra(self.stop(time_to_exit).unread_output)

    def stop(self, grace: float) -> Ending:
        """End the process, after ``grace`` seconds in which it may exit by itself."""
        ending = self.child.stop(grace)
        self.is_running = False
        return ending

    def _converse(self, talk: Conversation) -> Stall | None:
        """Exchange lines until the game is over, or the bot has stalled."""
        while not talk.game.over:
            if talk.has_stalled:
                self.finish()
                return Stall(talk.answers, talk.idle_line)
            answer = self.child.ask(talk.reply(), self._timeout)
            self._has_answered = True
            talk.take(answer.removeprefix("\N{BYTE ORDER MARK}"))
            if talk.opened_with_no_command and self._suspect is None:
                self._suspect = talk.first_answer
        self.child.tell(talk.reply(), self._timeout)
        return None

    def _stop_after_timeout(self, timed_out: TimedOut) -> Forfeit:
        """Stop the process at once, and return the forfeit with all that is known about it."""
        ending = self.stop(grace=0)
        if ending.exit_code not in (None, 0):
            # The bot had failed, but something that it started kept its output open.
            return Crash(ending.exit_code)
        has_whole_line = "\n" in ending.unread_output
        # If the whole reply was sent, a line that came just too late is its answer, and no extra.
        if has_whole_line and timed_out.input_is_full:
            self.extra_output = self._as_extra(ending.unread_output)
        return Timeout(
            never_answered=not self._has_answered,
            input_is_full=timed_out.input_is_full,
            unfinished_line="" if has_whole_line else ending.unread_output,
        )

    def _as_extra(self, output: str) -> ExtraOutput | None:
        """Describe output that was not asked for, if there is any."""
        if not output:
            return None
        return ExtraOutput(_last_line(output), self._suspect)


class Bot:
    """A bot's command, with a process that is started afresh whenever one is needed."""

    def __init__(self, command: str, timeout: float, stderr_wait: float) -> None:
        # The first evidence from any of its processes.
        self.extra_output: ExtraOutput | None = None
        self._command = command
        self._timeout = timeout
        self._stderr_wait = stderr_wait
        self._process: BotProcess | None = None
        # Once this is proved, each game gets a new process, so that no more are played twice.
        self._writes_between_games = False
        self._aborted = threading.Event()
        # Held while a process starts, so that ``abort`` cannot miss it.
        self._starting = threading.Lock()

    def play(self, begun: Game) -> tuple[Game, Conduct]:
        """Play a copy of a game to its end."""
        process = self._process
        if process and process.is_running and not self._writes_between_games:
            talk = self._play_on(process, begun)
        else:
            talk = self._play_afresh(begun)
        talk.conduct.extra_output = self.extra_output
        return talk.game, talk.conduct

    def finish(self) -> None:
        """Let the bot exit after its last game, and see whether any output is left over."""
        if self._process:
            self._process.finish()
            self._note(self._process.extra_output)

    def close(self) -> None:
        """End the bot's process at once, if it has one."""
        if self._process and self._process.is_running:
            self._process.stop(grace=0)

    def abort(self) -> None:
        """Kill the bot's process, and start no other. Another thread may call this."""
        with self._starting:
            self._aborted.set()
            if self._process:
                self._process.child.kill()

    def _play_afresh(self, begun: Game) -> Conversation:
        """Play with a new process."""
        self.close()
        with self._starting:
            self._process = BotProcess(self._start_child(), self._timeout, self._stderr_wait)
        talk = self._process.play(begun)
        self._note(self._process.extra_output)
        return talk

    def _play_on(self, process: BotProcess, begun: Game) -> Conversation:
        """Play with the last game's process, and again with a new one if it spoilt the game."""
        # ``finish`` would find this too, but Ctrl-C can end a run before that.
        self._note(process.extra_output_so_far())
        talk = process.play(begun)
        is_doubtful = talk.may_be_spoilt_by_last_game()
        if is_doubtful:
            process.finish()
        self._note(process.extra_output)
        if not is_doubtful:
            return talk
        if process.extra_output:
            self._writes_between_games = True
        elif talk.conduct.forfeit is None:
            # Nothing was left over, so the first line was an answer, though a bad one.
            return talk

        again = self._play_afresh(begun)
        if talk.exited_after_one_line() and again.conduct.forfeit is None:
            # That one line was no answer: the bot wrote it as it left.
            self._note(ExtraOutput(talk.first_answer, suspect=None))
        return again

    def _start_child(self) -> Child:
        if self._aborted.is_set():
            raise Cancelled
        try:
            words = paths.split_command(self._command)
            return Child(words, longest_answer=_LONGEST_ANSWER, cancelled=self._aborted)
        except (OSError, ValueError) as error:
            cause = f"cannot be started ({os_cause(error)}); check the --bot"
            raise file_error(self._command, cause) from None

    def _note(self, extra_output: ExtraOutput | None) -> None:
        """Keep evidence of extra output, if it is the first."""
        self.extra_output = self.extra_output or extra_output


def _last_line(output: str) -> str:
    """The last line that is not blank. An unfinished line counts only if there is no other."""
    if "\n" in output:
        output = output[: output.rindex("\n")]
    return output.rstrip().split("\n")[-1]
