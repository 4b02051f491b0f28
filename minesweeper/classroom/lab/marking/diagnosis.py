"""Says why a student's function fails, if that can be told.

Wrong advice is worse than none, so each piece rests on something seen in the code or its answers.
"""

import ast
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from minesweeper.classroom.lab.marking.cases import Case, Cases
from minesweeper.classroom.lab.marking.known_slips import matching_slip
from minesweeper.classroom.lab.marking.model_answers import expected
from minesweeper.classroom.lab.marking.shrinking import SLOW_ERRORS, shrink
from minesweeper.classroom.students.calls import TASKS, Answer, Call
from minesweeper.classroom.students.load_notes import why_unwritten
from minesweeper.classroom.students.outcomes import Outcome
from minesweeper.classroom.students.program import Program
from minesweeper.classroom.students.student import Student
from minesweeper.classroom.students.syntax_trees import functions_in, without_docstring
from minesweeper.classroom.syntax_slips import syntax_slip

# The usual slips are compared on small grids, where only an endless fill can recurse too deep.
_MOST_CELLS_COMPARED = 81


class Failure(NamedTuple):
    """A call, and the wrong answer that a student's function gave to it."""

    call: Call
    answer: Answer
    # Sentences on the cause, or "" if it is not known.
    advice: str = ""
    # Words to follow the name of a function that is missing or unwritten. No call is then shown.
    absence: str = ""


def first_wrong(student: Student, case: Case) -> Failure | None:
    """The first call of a case that the student's function gets wrong, if it gets any wrong."""
    for call, right_answer in zip(case.calls, case.right_answers, strict=True):
        answer = student.call(call)
        if not answer.same(right_answer):
            return Failure(call, answer)
    return None


def diagnose(student: Student, failure: Failure, cases: Cases) -> Failure:
    """The same failure on the smallest call that shows it, with advice if there is any."""
    task = failure.call.task
    if failure.answer.outcome is Outcome.MISSING_FUNCTION:
        return failure._replace(absence=failure.answer.error)
    if _unwritten_function(student.program.tree, failure.answer) == task:
        return failure._replace(absence=why_unwritten(task, student.program, student.skipped))
    call, answer = shrink(student, failure.call, failure.answer)
    return Failure(call, answer, _advice(student, call, answer, cases))


def _advice(student: Student, call: Call, answer: Answer, cases: Cases) -> str:
    """A sentence on the cause of a wrong answer, or "". The surest causes are tried first."""
    broken_task = _broken_task_it_calls(student, call, answer, cases)
    if broken_task:
        return f"It calls {broken_task}, which is wrong or unwritten: mend that first."

    advice_on_syntax = syntax_slip(student.program, answer.called)
    if advice_on_syntax:
        return advice_on_syntax

    # Guessing takes more calls, which would be too slow after an error such as an endless loop.
    if answer.outcome in SLOW_ERRORS:
        return ""
    slip = _probable_slip(student, call, answer, cases)
    return f"Probably {slip}." if slip else ""


def _broken_task_it_calls(student: Student, call: Call, answer: Answer, cases: Cases) -> str:
    """Another of the seven functions that ran during the call and fails its own cases; or ""."""
    other_tasks = [name for name in answer.called if name in TASKS and name != call.task]
    for task in other_tasks:
        if any(first_wrong(student, case) for case in cases[task]):
            return task
    return ""


def _probable_slip(student: Student, call: Call, answer: Answer, cases: Cases) -> str:
    """The likely cause of a wrong answer, in words to follow "Probably"; or ""."""
    if answer.outcome is Outcome.DONE:
        slip = _slip_in_result(student.program.tree, call, answer)
    else:
        slip = _slip_in_error(student.program, answer)
    if not slip:
        slip = _slip_in_kept_state(student, call)
    if not slip:
        slip = matching_slip(call.task, _answers_to_compare(student, call, answer, cases))
    return slip


def _slip_in_error(program: Program, answer: Answer) -> str:
    """The slip that an exception gives away, in words to follow "Probably"; or ""."""
    # The student has written the function, but kept the starter's placeholder in it.
    if answer.outcome is Outcome.NOT_IMPLEMENTED and not _unwritten_function(program.tree, answer):
        return f"the raise NotImplementedError is left over: delete {program.place(answer.line)}"
    if answer.outcome is Outcome.PAIR_TAKEN_FOR_BLOCK:
        return (
            "a pair is taken for a block: neighbours gives (row, col) pairs, "
            "and the block is grid[row][col]"
        )
    if answer.outcome is Outcome.NO_SUCH_FIELD:
        return (
            "a name is wrong: the fields of a block are is_mine, flagged, revealed and mines_around"
        )
    if answer.outcome is Outcome.FUNCTION_TAKEN_FOR_MODULE and "fisher_yates" in answer.called:
        return "random is taken for the module: here it is a function, so write random()"
    return ""


def _slip_in_result(tree: ast.Module, call: Call, answer: Answer) -> str:
    """The slip that one wrong result gives away, in words to follow "Probably"; or ""."""
    if answer.changed_grid:
        allowed = "set revealed, and nothing else" if call.task == "reveal" else "only read it"
        return f"the grid is changed: this function may {allowed}"
    if answer.ignored_random and not _calls_random(tree, answer.called):
        return "the random that is passed in is never called: take all chance from random()"
    counts_nothing = call.task == "count_mines_around" and answer.value == "0"
    if counts_nothing and _reads_mines_around(tree, answer.called):
        return "mines_around is not set yet: count from is_mine"
    if answer.value == "None":
        return "the function ends without reaching a return, and so gives None"
    wants_bool = call.task in ("has_unflagged_mines", "has_revealed_mine")
    if wants_bool and answer.value not in ("True", "False"):
        return "the answer must be a bool: True or False"
    return ""


def _slip_in_kept_state(student: Student, call: Call) -> str:
    """Try a failed call again in a fresh process. If it then passes, blame what was left over.

    Returns words to follow "Probably", or "" if the call still fails.
    """
    student.forget()
    if not student.call(call).same(expected(call)):
        return ""
    return (
        "something is kept from an earlier call: look for a global, or a list or set as a default"
    )


def _answers_to_compare(
    student: Student, failing: Call, answer: Answer, cases: Cases
) -> Iterator[tuple[Call, Answer]]:
    """The failing call and then the small public calls, each with the student's answer."""
    yield failing, answer
    public_calls = [call for case in cases[failing.task] if case.public for call in case.calls]
    for call in public_calls:
        cell_count = sum(len(row) for row in call.picture)
        if cell_count <= _MOST_CELLS_COMPARED:
            yield call, student.call(call)


def _unwritten_function(tree: ast.Module, answer: Answer) -> str:
    """The name of the unwritten function that stopped a call, or "" if none did.

    A function is unwritten if its only statement is ``raise NotImplementedError``.
    """
    if answer.outcome is not Outcome.NOT_IMPLEMENTED:
        return ""
    for function in functions_in(tree):
        statements = without_docstring(function)
        if len(statements) == 1 and statements[0].lineno == answer.line:
            return function.name
    return ""


def _nodes_that_ran(tree: ast.Module, called: Sequence[str]) -> Iterator[ast.AST]:
    """Every node of the functions that were called."""
    for function in functions_in(tree):
        if function.name in called:
            yield from ast.walk(function)


def _reads_mines_around(tree: ast.Module, called: Sequence[str]) -> bool:
    nodes = _nodes_that_ran(tree, called)
    return any(isinstance(node, ast.Attribute) and node.attr == "mines_around" for node in nodes)


def _calls_random(tree: ast.Module, called: Sequence[str]) -> bool:
    nodes = _nodes_that_ran(tree, called)
    return any(isinstance(node, ast.Call) and ast.unparse(node.func) == "random" for node in nodes)
