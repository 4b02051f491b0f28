"""Finds the smallest call on which a function fails, and says why it fails if that can be told.

A wrong diagnosis is worse than none, so each rests on something that was seen in the code or in its answers.
"""

import ast
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from minesweeper.classroom.lab.answers import expected
from minesweeper.classroom.lab.cases import Case
from minesweeper.classroom.lab.slips import IGNORES_RANDOM, matching_slip
from minesweeper.classroom.students.calls import TASKS, Answer, Call
from minesweeper.classroom.students.source import functions_in, without_docstring
from minesweeper.classroom.students.student import Student

_PLAINER = {"*": ".", "x": ".", "o": ".", "F": ".*x", "@": ".*o"}
_SHRINK_TRIES = 300
_SLOW = {
    "Overrun": 15,
    "MemoryError": 60,
    "Died": _SHRINK_TRIES,
    "Stalled": _SHRINK_TRIES,
}  # cost, in tries


class Failure(NamedTuple):
    call: Call
    answer: Answer
    advice: str = ""  # a sentence
    unwritten: bool = False  # if so, there is no call worth showing


def is_right(call: Call, answer: Answer) -> bool:
    return answer.same(expected(call))


def first_wrong(student: Student, case: Case) -> Failure | None:
    answers = (Failure(call, student.call(call)) for call in case.calls)
    return next((each for each in answers if not is_right(each.call, each.answer)), None)


def diagnose(student: Student, failure: Failure, cases: Mapping[str, Sequence[Case]]) -> Failure:
    call, answer = failure.call, failure.answer
    if answer.kind == "Missing" or _unwritten_function(student.program.tree, answer) == call.task:
        return failure._replace(unwritten=True)
    call, answer = _shrink(student, call, answer)
    for other in answer.called:
        if (
            other in TASKS
            and other != call.task
            and any(first_wrong(student, c) for c in cases[other])
        ):
            return Failure(
                call, answer, f"It calls {other}, which is wrong or unwritten: mend that first."
            )
    if answer.kind in _SLOW:
        return Failure(call, answer)
    slip = _plain_slip(student.program.tree, call, answer)
    if not slip:
        student.forget()
        if is_right(call, student.call(call)):
            slip = "something is kept from an earlier call: look for a global, or a list or set as a default"
    if not slip:
        calls = [call, *(other for case in cases[call.task] if case.public for other in case.calls)]
        slip = matching_slip(call.task, list(_answers(student, calls)))
    return Failure(call, answer, f"Probably {slip}." if slip else "")


def _answers(student: Student, calls: Sequence[Call]) -> Iterator[tuple[Call, Answer]]:
    """They end at the first that is slow to get: no slip gives such an answer."""
    for call in calls:
        yield call, (answer := student.call(call))
        if answer.kind in _SLOW:
            return


def _plain_slip(tree: ast.Module, call: Call, answer: Answer) -> str:
    """A slip that shows in one answer, or in the code."""
    if answer.kind == "NotImplementedError" and not _unwritten_function(tree, answer):
        return f"the raise NotImplementedError is left over: delete line {answer.line}"
    if answer.kind == "CellTakenForBlock":
        return "a pair is taken for a block: neighbours gives (row, col) pairs, and the block is grid[row][col]"
    if "'Block' object has no attribute" in answer.error:
        return (
            "a name is wrong: the fields of a block are is_mine, flagged, revealed and mines_around"
        )
    if call.task == "fisher_yates" and "'function' object has no attribute" in answer.error:
        return IGNORES_RANDOM
    if answer.kind:
        return ""
    if answer.changed_grid:
        allowed = "set revealed, and nothing else" if call.task == "reveal" else "only read it"
        return f"the grid is changed: this function may {allowed}"
    if call.task == "reveal" and (line := _return_in_loop(tree, answer.called)):
        return f"the return on line {line} ends the loop at one neighbour: make the call without return"
    if (
        call.task == "count_mines_around"
        and answer.value == "0"
        and _reads_count(tree, answer.called)
    ):
        return "mines_around is not set yet: count from is_mine"
    if answer.value == "None":
        return "a return is missing"
    if call.task.startswith("has_") and answer.value not in ("True", "False"):
        return "the answer must be a bool: True or False"
    return ""


def _unwritten_function(tree: ast.Module, answer: Answer) -> str:
    """The name of the function that stopped the call, if it is nothing but ``raise NotImplementedError``."""
    if answer.kind == "NotImplementedError":
        for function in functions_in(tree):
            if [statement.lineno for statement in without_docstring(function)] == [answer.line]:
                return function.name
    return ""


def _reads_count(tree: ast.Module, called: Sequence[str]) -> bool:
    functions = [function for function in functions_in(tree) if function.name in called]
    nodes = (node for function in functions for node in ast.walk(function))
    return any(isinstance(node, ast.Attribute) and node.attr == "mines_around" for node in nodes)


def _return_in_loop(tree: ast.Module, called: Sequence[str]) -> int:
    """The line at which a function that ran returns a call of itself from inside a loop, or 0."""
    for function in functions_in(tree):
        loops = [
            node
            for node in ast.walk(function)
            if isinstance(node, ast.For) and function.name in called
        ]
        for node in (node for loop in loops for node in ast.walk(loop)):
            match node:
                case ast.Return(value=ast.Call(func=ast.Name(id=function.name))):
                    return node.lineno
    return 0


def _shrink(student: Student, call: Call, answer: Answer) -> tuple[Call, Answer]:
    """Make a call smaller for as long as it still fails."""
    tries, candidates = _SHRINK_TRIES - _SLOW.get(answer.kind, 0), _smaller(call)
    while tries > 0 and (smaller := next(candidates, None)):
        given = student.call(smaller)
        tries -= _SLOW.get(given.kind, 1)
        if not is_right(smaller, given):
            call, answer, candidates = smaller, given, _smaller(smaller)
    return call, answer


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
