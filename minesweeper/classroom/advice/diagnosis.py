"""Says why a student's function fails, if that can be told.

The call that fails is first made as small as it can be, so that a student can see what goes wrong.
Wrong advice is worse than none, so each piece rests on something seen in the code or its answers.
"""

import ast
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from minesweeper.classroom.advice.known_slips import matching_slip
from minesweeper.classroom.advice.load_notes import why_unwritten
from minesweeper.classroom.advice.syntax_slips import syntax_slip
from minesweeper.classroom.calls import TASKS, Answer, Call, Picture
from minesweeper.classroom.cases import Case, Cases, expected
from minesweeper.classroom.faults import Fault, Kind
from minesweeper.classroom.students.program import Program
from minesweeper.classroom.students.student import Student
from minesweeper.classroom.students.syntax_trees import functions_in, is_stub

# The usual slips are compared on small grids, where only an endless fill can recurse too deep.
_MOST_CELLS_COMPARED = 81

# How many smaller calls may be tried.
_TRIES = 300
# The errors that are slow to get, and how many tries each counts as.
_SLOW_ERRORS: dict[Kind | None, int] = {
    Kind.TOO_MANY_LINES: 15,
    Kind.OUT_OF_MEMORY: 60,
    Kind.DIED: _TRIES,
    Kind.OUT_OF_TIME: _TRIES,
}
# For each symbol of a picture, those that are plainer.
_PLAINER = {"*": ".", "x": ".", "o": ".", "F": ".*x", "@": ".*o"}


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
    fault = failure.answer.fault
    if fault and fault.kind is Kind.MISSING_FUNCTION:
        return failure._replace(absence=fault.words)
    if fault and _unwritten_function(student.program.tree, fault) == task:
        return failure._replace(absence=why_unwritten(task, student.program, student.skipped))
    call, answer = _shrink(student, failure.call, failure.answer)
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
    if answer.fault_kind in _SLOW_ERRORS:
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
    if answer.fault:
        slip = _slip_in_error(student.program, answer.fault, answer.called)
    else:
        slip = _slip_in_result(student.program.tree, call, answer)
    if not slip:
        slip = _slip_in_kept_state(student, call)
    if not slip:
        slip = matching_slip(call.task, _answers_to_compare(student, call, answer, cases))
    return slip


def _slip_in_error(program: Program, fault: Fault, called: Sequence[str]) -> str:
    """The slip that an exception gives away, in words to follow "Probably"; or ""."""
    # The student has written the function, but kept the starter's placeholder in it.
    if fault.kind is Kind.NOT_IMPLEMENTED and not _unwritten_function(program.tree, fault):
        return f"the raise NotImplementedError is left over: delete {program.place(fault.line)}"
    if fault.kind is Kind.PAIR_TAKEN_FOR_BLOCK:
        return (
            "a pair is taken for a block: neighbours gives (row, col) pairs, "
            "and the block is grid[row][col]"
        )
    if fault.kind is Kind.NO_SUCH_FIELD:
        return (
            "a name is wrong: the fields of a block are is_mine, flagged, revealed and mines_around"
        )
    if fault.kind is Kind.FUNCTION_TAKEN_FOR_MODULE and "fisher_yates" in called:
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


def _unwritten_function(tree: ast.Module, fault: Fault) -> str:
    """The name of the unwritten function that stopped a call, or "" if none did."""
    stubs = {stub.body[-1].lineno: stub.name for stub in functions_in(tree) if is_stub(stub)}
    return stubs.get(fault.line, "")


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


def _shrink(student: Student, call: Call, answer: Answer) -> tuple[Call, Answer]:
    """Make a call smaller for as long as it still fails. Return it, with the student's answer."""
    # A slow error uses up several tries, and that goes for the first failure too.
    tries_left = _TRIES - _SLOW_ERRORS.get(answer.fault_kind, 0)
    untried = _smaller_calls(call)
    while tries_left > 0:
        smaller_call = next(untried, None)
        if smaller_call is None:
            break
        its_answer = student.call(smaller_call)
        tries_left -= _SLOW_ERRORS.get(its_answer.fault_kind, 1)
        if not its_answer.same(expected(smaller_call)):
            # The smaller call fails too, so start again from that one.
            call, answer = smaller_call, its_answer
            untried = _smaller_calls(call)
    return call, answer


def _smaller_calls(call: Call) -> Iterator[Call]:
    """The call with an item, a row or a column less, or with one block made plainer."""
    if call.size:
        # A shuffle of one item less takes one draw less: drop the first, or the last.
        yield call._replace(size=call.size - 1, draws=call.draws[1:])
        yield call._replace(size=call.size - 1, draws=call.draws[:-1])
    yield from _with_a_row_less(call)
    # To drop a column, turn the columns into rows, drop a row, and turn them back.
    for smaller in _with_a_row_less(_transposed(call)):
        yield _transposed(smaller)
    for picture in _plainer_pictures(call.picture):
        yield call._replace(picture=picture)


def _with_a_row_less(call: Call) -> Iterator[Call]:
    """The call with each row of its grid removed in turn. A grid keeps at least one row."""
    if len(call.picture) <= 1:
        return
    for removed_row in range(len(call.picture)):
        picture = list(call.picture)
        del picture[removed_row]
        cell = call.cell
        if cell:
            # The call's cell moves up with its row, or to stay on the shorter grid.
            row, col = cell
            if row > removed_row or row == len(picture):
                cell = (row - 1, col)
        yield call._replace(picture=picture, cell=cell)


def _transposed(call: Call) -> Call:
    """The call with rows for columns, and columns for rows."""
    picture = ["".join(column) for column in zip(*call.picture, strict=True)]
    return call._replace(picture=picture, cell=tuple(reversed(call.cell)))


def _plainer_pictures(picture: Picture) -> Iterator[Picture]:
    """Each picture that has one block made plainer, as when a flagged mine loses its flag."""
    for row, line in enumerate(picture):
        for col, symbol in enumerate(line):
            for plainer in _PLAINER.get(symbol, ""):
                changed = list(picture)
                changed[row] = line[:col] + plainer + line[col + 1 :]
                yield changed
