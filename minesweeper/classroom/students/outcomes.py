"""The ways in which running a student's code can end."""

from enum import IntEnum, auto


class Outcome(IntEnum):
    """What came of a call, or of a top-level statement. As a number, it can travel in JSON."""

    DONE = auto()

    # The code was never run.
    UNUSABLE_FILE = auto()
    SYNTAX_ERROR = auto()
    # It is no Python, but a notebook would run it: %time, for example.
    NOTEBOOK_MAGIC = auto()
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
    OTHER_ERROR = auto()


# What ends a fill that would never have stopped.
ENDLESS = (Outcome.TOO_MANY_LINES, Outcome.TOO_MANY_EVENTS, Outcome.TOO_DEEP)
