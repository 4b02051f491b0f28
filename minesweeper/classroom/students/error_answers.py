"""Turns an exception in a student's code into an answer: its outcome, its words and its line."""

import traceback

from minesweeper.classroom.students.calls import Answer
from minesweeper.classroom.students.line_meter import FILE, Overrun
from minesweeper.classroom.students.outcomes import Outcome
from minesweeper.text import show_name
from minesweeper.tracing.recorder import TooLong, is_cell

_LONGEST_ERROR = 120


class AskedForInput(BaseException):
    """Raised by ``input()``. A student's ``except Exception`` does not catch this."""


_OUTCOME_OF: dict[type, Outcome] = {
    Overrun: Outcome.TOO_MANY_LINES,
    TooLong: Outcome.TOO_MANY_EVENTS,
    RecursionError: Outcome.TOO_DEEP,
    MemoryError: Outcome.OUT_OF_MEMORY,
    AskedForInput: Outcome.ASKED_FOR_INPUT,
    SystemExit: Outcome.EXITED,
    NotImplementedError: Outcome.NOT_IMPLEMENTED,
    ModuleNotFoundError: Outcome.NO_SUCH_MODULE,
    IndexError: Outcome.BAD_INDEX,
}
# What to say of the errors that are not simply named, in words to follow "it".
_WORDS_FOR: dict[type, str] = {
    Overrun: "does not stop",
    TooLong: "does not stop, or is too long to trace",
    RecursionError: "recurses too deep (RecursionError)",
    MemoryError: "runs out of memory",
    AskedForInput: "calls input(), but nobody is there to answer",
    SystemExit: "calls exit",
}


def answer_for(error: BaseException) -> Answer:
    """The answer that says what stopped the student's code, and on which line."""
    words = show_name(_words_for(error))
    return Answer(outcome=outcome_of(error), error=words, line=_line_of(error))


def outcome_of(error: BaseException) -> Outcome:
    if isinstance(error, AttributeError):
        if is_cell(error.obj):
            return Outcome.PAIR_TAKEN_FOR_BLOCK
        # These are Python's own words. It gives no ``obj`` when it is an assignment that fails.
        if "'Block' object has no attribute" in str(error):
            return Outcome.NO_SUCH_FIELD
        if "'function' object has no attribute" in str(error):
            return Outcome.FUNCTION_TAKEN_FOR_MODULE
    return _OUTCOME_OF.get(type(error), Outcome.OTHER_ERROR)


def _words_for(error: BaseException) -> str:
    """An error in words to follow "it", such as "calls exit" or "raises KeyError: 3"."""
    if isinstance(error, AskedForInput) and _is_in_debugger(error):
        return "stops in the debugger, where nobody is there to answer"
    if type(error) in _WORDS_FOR:
        return _WORDS_FOR[type(error)]
    if isinstance(error, ModuleNotFoundError):
        return f"imports {error.name}, which is not installed here"
    name = type(error).__name__
    message = str(error)[:_LONGEST_ERROR]
    return f"raises {name}: {message}" if message else f"raises {name}"


def _is_in_debugger(error: BaseException) -> bool:
    frames = traceback.walk_tb(error.__traceback__)
    return any(frame.f_globals.get("__name__") == "pdb" for frame, _ in frames)


def _line_of(error: BaseException) -> int:
    """The number of the student's line that raised an error, or 0 if no one line is to blame."""
    if isinstance(error, RecursionError):
        return 0
    innermost = 0
    for frame, line in traceback.walk_tb(error.__traceback__):
        if frame.f_code.co_filename == FILE:
            innermost = line
    return innermost
