"""What is asked of a student's process, and what it replies. Each travels as a line of JSON."""

import json
from collections.abc import Sequence
from enum import IntEnum, auto
from typing import Any, NamedTuple

from minesweeper.classroom.calls import Answer, Call
from minesweeper.classroom.faults import Fault, Kind
from minesweeper.tracing.events import Event


class Action(IntEnum):
    # Show that the worker can work at all.
    SELF_TEST = auto()
    # Take the request's ``source``, and run none of it.
    READ = auto()
    # Run the top-level statement whose index is the request's ``statement``.
    RUN = auto()
    # Make the request's ``call``.
    CALL = auto()
    # Make that call, which is of reveal, and record its events.
    TRACE = auto()


class Limits(NamedTuple):
    """How many lines of the student's code may run, and for how long."""

    lines: int
    seconds: float


class Request(NamedTuple):
    action: Action
    limits: Limits
    source: str = ""
    statement: int = 0
    call: Call = Call("")

    @classmethod
    def from_json(cls, line: str) -> "Request":
        action, limits, source, statement, call = json.loads(line)
        return cls(Action(action), Limits(*limits), source, statement, Call(*call))


class Reply(NamedTuple):
    answer: Answer
    # For a trace, even one that fails.
    events: Sequence[Event] = ()

    # The rest is about all that the worker has run so far.
    # The number of the line that first printed, or 0.
    first_print: int = 0
    recursive: bool = False
    imports_game: bool = False

    @classmethod
    def from_json(cls, line: str) -> "Reply":
        answer, events, first_print, recursive, imports_game = json.loads(line)
        events = [_event_from_json(fields) for fields in events]
        return cls(_answer_from_json(answer), events, first_print, recursive, imports_game)


def _answer_from_json(fields: list[Any]) -> Answer:
    """JSON has made a list of the picture, which would never equal the model answer's tuple."""
    answer = Answer(*fields)
    if answer.fault:
        words, kind, line, code = answer.fault
        answer = answer._replace(fault=Fault(words, Kind(kind), line, code))
    return answer._replace(picture=tuple(answer.picture))


def _event_from_json(fields: list[Any]) -> Event:
    """JSON has made lists of both the event and its cell."""
    event = Event(*fields)
    row, col = event.cell
    return event._replace(cell=(row, col))
