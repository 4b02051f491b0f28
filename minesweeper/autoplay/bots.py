"""A bot: any program that reads the replies of ``play --json --no-assist`` and writes commands.

Each line of its output is taken for the answer to one reply. So an extra line puts all later
answers one behind, and the proof of it is that a line is left over when its process ends.
"""

import threading

from minesweeper.autoplay.conversation import (
    BotRecord,
    Conversation,
    Crash,
    ExtraOutput,
    Forfeit,
    Stall,
    Timeout,
)
from minesweeper.child import Cancelled, Child, Ended, Ending, TimedOut
from minesweeper.engine.game import Game
from minesweeper.files import file_error, os_cause
from minesweeper.platforms import paths

# In bytes. It is more than the longest command, so that a line that is cut is also refused.
_LONGEST_ANSWER = 2**17
# A bot has as long to exit as it has for a move, but within these bounds, in seconds.
_LEAST_TIME_TO_EXIT = 1
_MOST_TIME_TO_EXIT = 10


class Bot:
    """A bot's command, and its process, which is started afresh whenever one is needed."""

    def __init__(self, command: str, timeout: float, stderr_wait: float) -> None:
        """The bot has ``timeout`` seconds for each answer.

        After each game, its stderr is listened to for ``stderr_wait`` seconds more.
        """
        # The first output that any of this bot's processes wrote without being asked.
        self.extra_output: ExtraOutput | None = None
        self._command = command
        self._timeout = timeout
        self._stderr_wait = stderr_wait
        # A bot that writes between games spoils the next one, so it gets a new process for each.
        self._writes_between_games = False
        self._aborted = threading.Event()
        # Held while a process starts, so that ``abort`` cannot miss it.
        self._starting = threading.Lock()

        # The process, while it runs, and what is known of the latest one.
        self._child: Child | None = None
        self._has_answered = False
        self._left_output_over = False
        # Its first line that began a game and was no command.
        self._suspect_line: str | None = None

    def play(self, begun: Game) -> tuple[Game, BotRecord]:
        """Play a copy of a game to its end. Return the copy, and how the bot behaved in it.

        The process of the last game plays on. If it spoils this game, a new one plays it again.
        """
        if self._child is None or self._writes_between_games:
            talk = self._play_with(self._start(), begun)
        else:
            # Look before each game, since Ctrl-C may prevent the check at the end.
            self._note_extra(self._child.peek())
            talk = self._play_with(self._child, begun)
            if self._was_spoilt(talk):
                spoilt, talk = talk, self._play_with(self._start(), begun)
                if spoilt.exited_after_one_line() and talk.record.forfeit is None:
                    # The bot can play this game, so that line was no answer, but a last word.
                    self.extra_output = self.extra_output or ExtraOutput(spoilt.first_answer, None)
        talk.record.extra_output = self.extra_output
        return talk.game, talk.record

    def finish(self) -> None:
        """Let the process exit, if it has not, and see whether any output is left over."""
        if self._child:
            time_to_exit = min(max(self._timeout, _LEAST_TIME_TO_EXIT), _MOST_TIME_TO_EXIT)
            self._note_left_over(self._stop(self._child, time_to_exit).unread_output)

    def close(self) -> None:
        """End the process at once, if there is one."""
        if self._child:
            self._stop(self._child, grace=0)

    def abort(self) -> None:
        """Kill the process, and start no other. Another thread may call this."""
        with self._starting:
            self._aborted.set()
            if child := self._child:
                child.kill()

    def _was_spoilt(self, talk: Conversation) -> bool:
        """Whether the process spoilt a game, by writing a line or exiting after the one before.

        The sign is that the game began badly. The proof is a forfeit, or a line that is left over
        once the process has been ended.
        """
        if not talk.began_badly():
            return False
        self.finish()
        self._writes_between_games = self._left_output_over
        return self._left_output_over or talk.record.forfeit is not None

    # One game

    def _play_with(self, child: Child, begun: Game) -> Conversation:
        """Play a copy of a game to its end. If the bot forfeits, the game is surrendered."""
        talk = Conversation(begun)
        forfeit: Forfeit | None
        try:
            forfeit = self._converse(child, talk)
        except TimedOut as timed_out:
            forfeit = self._forfeit_for(timed_out, self._stop(child, grace=0))
        except Ended:
            forfeit = Crash(self._stop(child, _LEAST_TIME_TO_EXIT).exit_code)
        # A failure after the game is over, such as not reading the last reply, is no forfeit.
        if not talk.game.over:
            talk.record.forfeit = forfeit
            talk.give_up()
        talk.record.stderr = child.take_stderr(self._stderr_wait)
        # A stalled bot is still running. End it last, so that errors from its exit are left out.
        if isinstance(forfeit, Stall):
            self.finish()
        return talk

    def _converse(self, child: Child, talk: Conversation) -> Stall | None:
        """Exchange lines until the game is over. If the bot stalls first, return the stall."""
        while not talk.game.over:
            if talk.has_stalled:
                return Stall(talk.answer_count, talk.idle_line)
            answer = child.ask(talk.reply(), self._timeout)
            self._has_answered = True
            # Some programs put this invisible mark at the start of their output.
            talk.take(answer.removeprefix("\N{BYTE ORDER MARK}"))
            if talk.began_with_no_command and self._suspect_line is None:
                # It may be a greeting. Blame it if the bot turns out to write too many lines.
                self._suspect_line = talk.first_answer
        # The last reply says how the game ended, and gets no answer.
        child.tell(talk.reply(), self._timeout)
        return None

    def _forfeit_for(self, timed_out: TimedOut, ending: Ending) -> Forfeit:
        """The forfeit of a process that was stopped for its time, with all that is known of it."""
        had_failed = ending.exit_code is not None and ending.exit_code != 0
        if had_failed:
            # It only looked slow because something that it started kept its output open.
            return Crash(ending.exit_code)

        has_whole_line = "\n" in ending.unread_output
        # If our line never reached the bot, then what it wrote is no answer, not even a late one.
        if has_whole_line and timed_out.input_is_full:
            self._note_left_over(ending.unread_output)
        return Timeout(
            never_answered=not self._has_answered,
            input_is_full=timed_out.input_is_full,
            unfinished_line="" if has_whole_line else ending.unread_output,
        )

    # The process

    def _start(self) -> Child:
        """Start a new process in place of any other. Raises ``Cancelled`` after ``abort``."""
        self.close()
        self._has_answered = self._left_output_over = False
        self._suspect_line = None
        with self._starting:
            if self._aborted.is_set():
                raise Cancelled
            try:
                words = paths.split_command(self._command)
                self._child = Child(words, longest_answer=_LONGEST_ANSWER, cancelled=self._aborted)
            except (OSError, ValueError) as error:
                cause = f"cannot be started ({os_cause(error)}); check the --bot"
                raise file_error(self._command, cause) from None
            return self._child

    def _stop(self, child: Child, grace: float) -> Ending:
        """End the process, after ``grace`` seconds in which it may exit by itself."""
        ending = child.stop(grace)
        self._child = None
        return ending

    def _note_left_over(self, output: str) -> None:
        """Take note of the output, if any, that was unread when the process ended."""
        self._left_output_over = bool(output)
        self._note_extra(output)

    def _note_extra(self, output: str) -> None:
        """Keep output that was not asked for, if there is any and it is the first."""
        if output and self.extra_output is None:
            self.extra_output = ExtraOutput(_last_line(output), self._suspect_line)


def _last_line(output: str) -> str:
    """The last line that is not blank. An unfinished line counts only if there is no other."""
    finished_lines, line_ending, unfinished_line = output.rpartition("\n")
    text = finished_lines if line_ending else unfinished_line
    return text.rstrip().split("\n")[-1]
