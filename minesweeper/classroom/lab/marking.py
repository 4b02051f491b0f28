"""Marks a file, and finds the smallest board on which each function fails."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from minesweeper.classroom.lab.answers import expected
from minesweeper.classroom.lab.cases import HALF, Case
from minesweeper.classroom.lab.slips import REMEMBERS, probable_slip
from minesweeper.classroom.students.calls import TASKS, Answer, Call
from minesweeper.classroom.students.student import Student
from minesweeper.engine import MinesweeperError
from minesweeper.storage.text import escape

PER_TASK = 2 * HALF
TOTAL = PER_TASK * len(TASKS)
_PLAINER = {"*": ".", "x": ".", "o": ".", "F": ".*x", "@": ".*o"}
_SHRINK_TRIES = 300
_OVERRUN_COST = 15  # a try that runs out of time counts as this many


class Failure(NamedTuple):
    call: Call
    answer: Answer
    slip: str = ""


@dataclass
class Marks:
    file: str
    tasks: dict[str, int] = field(default_factory=lambda: dict.fromkeys(TASKS, 0))
    public: int = 0
    printed: bool = False
    recursive: bool = False
    trouble: str = ""  # why the file could not be marked at all
    failures: dict[str, Failure] = field(default_factory=dict)

    @property
    def passed(self) -> int:
        return sum(self.tasks.values())


def mark(name: str, cases: dict[str, list[Case]], explain: bool) -> Marks:
    marks = Marks(name)
    try:
        student = Student(name)
    except MinesweeperError as error:
        return Marks(name, trouble=error.message.removeprefix(f"{escape(name)}: "))
    with student:
        for task in TASKS:
            seen: list[tuple[Call, Answer]] = []
            for case in cases[task]:
                if _passes(student, case, seen):
                    marks.tasks[task] += 1
                    marks.public += case.public
            if explain and marks.tasks[task] < len(cases[task]) and not student.trouble:
                marks.failures[task] = _explain(student, seen)
    if student.trouble:
        marks = Marks(name, trouble=student.trouble)
    marks.printed, marks.recursive = student.printed, student.recursive
    return marks


def _passes(student: Student, case: Case, seen: list[tuple[Call, Answer]]) -> bool:
    for call in case.calls:
        answer = student.call(call)
        seen.append((call, answer))
        if not answer.same(expected(call)):
            return False
    return True


def _explain(student: Student, seen: list[tuple[Call, Answer]]) -> Failure:
    """Take the smallest call that failed, and make it smaller for as long as it still fails."""
    wrong = [(call, answer) for call, answer in seen if not answer.same(expected(call))]
    call, answer = min(wrong, key=lambda pair: pair[0].size + len("".join(pair[0].picture)))
    tries, candidates = _SHRINK_TRIES, _smaller(call)
    while tries > 0 and (smaller := next(candidates, None)):
        given = student.call(smaller)
        seen.append((smaller, given))
        tries -= _OVERRUN_COST if given.kind in ("Overrun", "Died") else 1
        if not given.same(expected(smaller)):
            call, answer, candidates = smaller, given, _smaller(smaller)
    student.forget()
    if student.call(call).same(expected(call)):
        return Failure(call, answer, REMEMBERS)
    return Failure(call, answer, probable_slip(call, answer, seen))


def _smaller(call: Call) -> Iterator[Call]:
    """The call with an item, a row or a column less, or with one block made plainer."""
    if call.size:
        yield call._replace(size=call.size - 1, draws=call.draws[1:])
        yield call._replace(size=call.size - 1, draws=call.draws[:-1])
    picture = list(call.picture)
    for axis, lines in enumerate([picture, _flipped(picture)]):
        for gone in range(len(lines) if len(lines) > 1 else 0):
            kept, cell = lines[:gone] + lines[gone + 1 :], list(call.cell)
            if cell:
                cell[axis] = min(cell[axis] - (cell[axis] > gone), len(kept) - 1)
            yield call._replace(picture=_flipped(kept) if axis else kept, cell=tuple(cell))
    for row, line in enumerate(picture):
        for col, symbol in enumerate(line):
            for plainer in _PLAINER.get(symbol, ""):
                changed = line[:col] + plainer + line[col + 1 :]
                yield call._replace(picture=[*picture[:row], changed, *picture[row + 1 :]])


def _flipped(lines: list[str]) -> list[str]:
    return ["".join(column) for column in zip(*lines, strict=True)]
