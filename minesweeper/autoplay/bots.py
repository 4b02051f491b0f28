"""A bot: any program that reads the replies of ``play --json --no-assist`` and writes commands.

Each line of its output is taken for the answer to one reply. So an extra line puts all later
answers one behind, and the proof of it is that a line is left over when its process ends.
"""

import threading

from minesweeper.autoplay.conduct import Conduct, Crash, ExtraOutput, Forfeit, Stall, Timeout
from minesweeper.autoplay.conversation import Conversation
from minesweeper.child import Cancelled, Child, Ended, Ending, TimedOut
from minesweeper.engine.game import Game
from minesweeper.files import file_error, os_cause
from minesweeper.platforms import paths

# In bytes. It is more than the longest command, so that a line that is cut is also refused.
_LONGEST_ANSWER = 2**17
# A bot has as long to exit as it has for a move, but within these bounds, in seconds.
_LEAST_TIME_TO_EXIT = 1
_MOST_TIME_TO_EXIT = 10


class BotProcess:
    """One run of a bot's command. It plays games until it forfeits one, or is stopped."""

    def __init__(self, child: Child, timeout: float, stderr_wait: float) -> None:
        """Take charge of a started bot, which has ``timeout`` seconds for each answer.

        After each game, its stderr is listened to for ``stderr_wait`` seconds more.
        """
        self.child = child
        self.is_running = True
        # What was found left over when it was stopped.
        self.extra_output: ExtraOutput | None = None
        self._timeout = timeout
        self._stderr_wait = stderr_wait
        self._has_answered = False
        # The first line that began a game and was no command.
        self._suspect_line: str | None = None

    def play(self, begun: Game) -> Conversation:
        """Play a copy of a game to its end. If the bot forfeits, the game is surrendered."""
        talk = Conversation(begun)
        forfeit: Forfeit | None
        try:
            forfeit = self._converse(talk)
        except TimedOut as timed_out:
            forfeit = self._stop_after_timeout(timed_out)
        except Ended:
            ending = self.stop(grace=_LEAST_TIME_TO_EXIT)
            forfeit = Crash(ending.exit_code)
        # A failure after the game is over, such as not reading the last reply, is no forfeit.
        if not talk.game.over:
            talk.conduct.forfeit = forfeit
            talk.give_up()
        talk.conduct.stderr = self.child.take_stderr(self._stderr_wait)
        # A stalled bot is still running. End it last, so that errors from its exit are left out.
        if isinstance(forfeit, Stall):
            self.finish()
        return talk

    def extra_output_so_far(self) -> ExtraOutput | None:
        """Output that is waiting between games, when the bot should have written nothing.

        None means only that none has arrived yet.
        """
        return self._as_extra(self.child.peek())

    def finish(self) -> None:
        """Let the process exit, if it has not, and see whether any output is left over."""
        if self.is_running:
            time_to_exit = min(max(self._timeout, _LEAST_TIME_TO_EXIT), _MOST_TIME_TO_EXIT)
            ending = self.stop(grace=time_to_exit)
            self.extra_output = self._as_extra(ending.unread_output)

    def stop(self, grace: float) -> Ending:
        """End the process, after ``grace`` seconds in which it may exit by itself."""
        ending = self.child.stop(grace)
        self.is_running = False
        return ending

    def _converse(self, talk: Conversation) -> Stall | None:
        """Exchange lines until the game is over. If the bot stalls first, return the stall."""
        while not talk.game.over:
            if talk.has_stalled:
                return Stall(talk.answer_count, talk.idle_line)
            answer = self.child.ask(talk.reply(), self._timeout)
            self._has_answered = True
            # Some programs put this invisible mark at the start of their output.
            talk.take(answer.removeprefix("\N{BYTE ORDER MARK}"))
            if talk.began_with_no_command and self._suspect_line is None:
                # It may be a greeting. Blame it if the bot turns out to write too many lines.
                self._suspect_line = talk.first_answer
        # The last reply says how the game ended, and gets no answer.
        self.child.tell(talk.reply(), self._timeout)
        return None

    def _stop_after_timeout(self, timed_out: TimedOut) -> Forfeit:
        """Stop the process at once, and return the forfeit with all that is known about it."""
        ending = self.stop(grace=0)
        had_failed = ending.exit_code is not None and ending.exit_code != 0
        if had_failed:
            # It only looked slow because something that it started kept its output open.
            return Crash(ending.exit_code)

        has_whole_line = "\n" in ending.unread_output
        # If our line never reached the bot, then what it wrote is no answer, not even a late one.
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
        return ExtraOutput(_last_line(output), self._suspect_line)


class Bot:
    """A bot's command, with a process that is started afresh whenever one is needed."""

    def __init__(self, command: str, timeout: float, stderr_wait: float) -> None:
        # The first output that any of this bot's processes wrote without being asked.
        self.extra_output: ExtraOutput | None = None
        self._command = command
        self._timeout = timeout
        self._stderr_wait = stderr_wait
        self._process: BotProcess | None = None
        # A bot that writes between games spoils the next one, so it gets a new process for each.
        self._writes_between_games = False
        self._aborted = threading.Event()
        # Held while a process starts, so that ``abort`` cannot miss it.
        self._starting = threading.Lock()

    def play(self, begun: Game) -> tuple[Game, Conduct]:
        """Play a copy of a game to its end. Return the copy, and how the bot behaved in it."""
        process = self._process
        may_reuse_process = not self._writes_between_games
        if process and process.is_running and may_reuse_process:
            talk = self._play_on(process, begun)
        else:
            talk = self._play_afresh(begun)
        talk.conduct.extra_output = self.extra_output
        return talk.game, talk.conduct

    def finish(self) -> None:
        """Let the bot exit after its last game, and see whether any output is left over."""
        if self._process:
            self._process.finish()
            self._keep_evidence(self._process.extra_output)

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
        self._keep_evidence(self._process.extra_output)
        return talk

    def _play_on(self, process: BotProcess, begun: Game) -> Conversation:
        """Play with the process that played the last game.

        If the bot wrote an extra line or exited after the last game, that spoils this game, which
        is then played again with a new process.
        """
        # Look for extra output before each game, since Ctrl-C may prevent the check at the end.
        self._keep_evidence(process.extra_output_so_far())
        talk = process.play(begun)
        if not talk.may_be_spoilt_by_last_game():
            self._keep_evidence(process.extra_output)
            return talk

        # To be sure, end the process and see whether a line is left over.
        process.finish()
        self._keep_evidence(process.extra_output)
        if process.extra_output:
            self._writes_between_games = True
        was_spoilt = process.extra_output is not None or talk.conduct.forfeit is not None
        return self._replay(begun, spoilt=talk) if was_spoilt else talk

    def _replay(self, begun: Game, spoilt: Conversation) -> Conversation:
        """Play a game again with a new process, since the last process spoilt it."""
        replayed = self._play_afresh(begun)
        if spoilt.exited_after_one_line() and replayed.conduct.forfeit is None:
            # The bot can play this game, so that line was no answer: it was written on exit.
            self._keep_evidence(ExtraOutput(spoilt.first_answer, suspect=None))
        return replayed

    def _start_child(self) -> Child:
        """Start the bot's command. Raises ``Cancelled`` if ``abort`` has been called."""
        if self._aborted.is_set():
            raise Cancelled
        try:
            words = paths.split_command(self._command)
            return Child(words, longest_answer=_LONGEST_ANSWER, cancelled=self._aborted)
        except (OSError, ValueError) as error:
            cause = f"cannot be started ({os_cause(error)}); check the --bot"
            raise file_error(self._command, cause) from None

    def _keep_evidence(self, extra_output: ExtraOutput | None) -> None:
        """Keep a finding of extra output, unless there is an earlier one. None changes nothing."""
        self.extra_output = self.extra_output or extra_output


def _last_line(output: str) -> str:
    """The last line that is not blank. An unfinished line counts only if there is no other."""
    finished_lines, line_ending, unfinished_line = output.rpartition("\n")
    text = finished_lines if line_ending else unfinished_line
    return text.rstrip().split("\n")[-1]
