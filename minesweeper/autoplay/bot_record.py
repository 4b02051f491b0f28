"""What is recorded about a bot's behaviour, besides whether it won."""

from dataclasses import dataclass
from typing import ClassVar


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
