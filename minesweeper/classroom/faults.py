"""What keeps a student's code from giving an answer, be it in a file, a statement or a call."""

import re
import traceback
from enum import IntEnum, auto
from typing import NamedTuple

from minesweeper.text import show_name
from minesweeper.tracing.recorder import TooLong, is_cell

# What Python is told that the student's file is called.
FILE = "<student>"
_LONGEST_ERROR = 120
_DEFINITION = re.compile(r"(?:\s*@.*\n)*\s*(?:def|class)\s+(\w+)")


class Kind(IntEnum):
    """The faults that are told apart. As a number, a kind can travel in JSON."""

    # The code was never run.
    NOTHING_HANDED_IN = auto()
    SYNTAX_ERROR = auto()
    MISSING_FUNCTION = auto()

    # It passed a limit.
    TOO_MANY_LINES = auto()
    TOO_MANY_EVENTS = auto()
    TOO_DEEP = auto()
    OUT_OF_MEMORY = auto()
    OUT_OF_TIME = auto()

    # It wanted to stop, or stopped its whole process.
    ASKED_FOR_INPUT = auto()
    EXITED = auto()
    DIED = auto()

    # It raised an error that tells of a usual slip, or else any other.
    NOT_IMPLEMENTED = auto()
    NO_SUCH_MODULE = auto()
    BAD_INDEX = auto()
    # As in block.is_open.
    NO_SUCH_FIELD = auto()
    # As in cell.is_mine, where cell is a (row, col) pair.
    PAIR_TAKEN_FOR_BLOCK = auto()
    # As in random.random(), where random is a function.
    FUNCTION_TAKEN_FOR_MODULE = auto()
    OTHER = auto()


# What ends a fill that would never have stopped.
ENDLESS = (Kind.TOO_MANY_LINES, Kind.TOO_MANY_EVENTS, Kind.TOO_DEEP)


class Fault(NamedTuple):
    # In words to follow "it", or the name of the file.
    words: str
    kind: Kind = Kind.OTHER
    # The line of the program that is to blame, or 0. For a piece that is skipped, its first.
    line: int = 0
    # The text of a piece that is skipped.
    code: str = ""

    @property
    def name(self) -> str:
        """The function or class that a skipped piece was to define, or ""."""
        definition = _DEFINITION.match(self.code)
        return definition[1] if definition else ""


class Overrun(BaseException):
    """The limit on lines has passed. A student's ``except Exception`` does not catch this."""


class AskedForInput(BaseException):
    """Raised by ``input()``. A student's ``except Exception`` does not catch this."""


# The errors that are not simply named.
_FAULTS: dict[type, Fault] = {
    Overrun: Fault("does not stop", Kind.TOO_MANY_LINES),
    TooLong: Fault("does not stop, or is too long to trace", Kind.TOO_MANY_EVENTS),
    RecursionError: Fault("recurses too deep (RecursionError)", Kind.TOO_DEEP),
    MemoryError: Fault("runs out of memory", Kind.OUT_OF_MEMORY),
    AskedForInput: Fault("calls input(), but nobody is there to answer", Kind.ASKED_FOR_INPUT),
    SystemExit: Fault("calls exit", Kind.EXITED),
}
_KINDS: dict[type, Kind] = {NotImplementedError: Kind.NOT_IMPLEMENTED, IndexError: Kind.BAD_INDEX}


def fault_of(error: BaseException) -> Fault:
    """What an exception says stopped the student's code, and on which line."""
    fault = _FAULTS.get(type(error)) or _named(error)
    if isinstance(error, RecursionError):
        # No one line is to blame.
        return fault
    for frame, line in traceback.walk_tb(error.__traceback__):
        if frame.f_code.co_filename == FILE:
            fault = fault._replace(line=line)
        if frame.f_globals.get("__name__") == "pdb" and isinstance(error, AskedForInput):
            fault = fault._replace(words="stops in the debugger, where nobody is there to answer")
    return fault


def _named(error: BaseException) -> Fault:
    """A fault that names an error, as in "raises KeyError: 3"."""
    if isinstance(error, ModuleNotFoundError):
        words = f"imports {error.name}, which is not installed here"
        return Fault(show_name(words), Kind.NO_SUCH_MODULE)
    name = type(error).__name__
    message = str(error)[:_LONGEST_ERROR]
    words = f"raises {name}: {message}" if message else f"raises {name}"
    return Fault(show_name(words), _kind_of(error))


def _kind_of(error: BaseException) -> Kind:
    if isinstance(error, AttributeError):
        if is_cell(error.obj):
            return Kind.PAIR_TAKEN_FOR_BLOCK
        # These are Python's own words. It gives no ``obj`` when it is an assignment that fails.
        if "'Block' object has no attribute" in str(error):
            return Kind.NO_SUCH_FIELD
        if "'function' object has no attribute" in str(error):
            return Kind.FUNCTION_TAKEN_FOR_MODULE
    return _KINDS.get(type(error), Kind.OTHER)
