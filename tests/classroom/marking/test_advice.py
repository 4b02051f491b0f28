"""Advice is true or absent: on beginners' slips, on mutants, and on code that only looks wrong."""

import inspect
import re
import sys
from collections import Counter
from functools import cache

import pytest

from minesweeper.classroom.advice.diagnosis import Failure, diagnose, first_wrong
from minesweeper.classroom.advice.syntax_slips import syntax_slip
from minesweeper.classroom.calls import TASKS, Answer, perform
from minesweeper.classroom.cases import all_cases, expected
from minesweeper.classroom.faults import Overrun, fault_of
from minesweeper.classroom.students.line_meter import Meter
from minesweeper.classroom.students.program import read_program
from minesweeper.classroom.students.student import Student
from minesweeper.classroom.students.syntax_trees import functions_in
from tests.classroom.marking.beginners import FUNCTIONS, GIVEN, SLIPS
from tests.classroom.marking.mutants import load, mutants, with_its_helpers
from tests.classroom.styles import SAME_FILL, STYLES
from tests.classroom.work import marks_of

CASES = all_cases(0)
# Enough for a right fill of 9x9, which is the largest grid that a mutant is given.
MOST_CELLS = 81
MOST_LINES = 10_000
MOST_DEPTH = 160

# Advice is true of a mutant if it is about what the mutation damaged. For each piece of advice,
# these are the words of which one must be damaged. Any other advice on a mutant counts as wrong.
SUBJECTS = {
    "ends without reaching a return": {"return"},
    "a mine is given away": {"finished"},
    "a safe block is given a mine's status": {"is_mine"},
    "the random that is passed in is never called": {"random"},
    "wrong flags are left uncounted": {"flagged", "is_mine"},
    "mines_around is not set yet": {"is_mine"},
    "the block itself is counted": {"row", "is_mine"},
    "a mine is counted though it is not revealed": {"revealed"},
    "a revealed safe block is taken for a mine": {"is_mine"},
    "a neighbour is off the board": {"len"},
    "the flood goes on from a mine": {"is_mine"},
    "the flood goes on from a number": {"mines_around"},
    "the flood goes round for ever": {"revealed"},
    "the flood goes through flags": {"flagged"},
    "the grid is changed": {"revealed"},
}


@pytest.mark.usefixtures("in_process")
def test_the_beginners_answer_is_right_before_any_slip():
    assert marks_of(GIVEN + "".join(FUNCTIONS.values()), *TASKS).passed == 70


@pytest.mark.parametrize("slip", SLIPS.values(), ids=SLIPS)
@pytest.mark.usefixtures("in_process", "shallow_stack")
def test_a_beginners_slip_gets_true_advice_or_none(slip):
    with Student(slip.file.encode()) as student:
        failures = (first_wrong(student, case) for case in CASES[slip.task] if case.public)
        first_failure = next(failure for failure in failures if failure)
        advice = diagnose(student, first_failure, CASES).advice
    if slip.advice:
        assert slip.advice in advice
    else:
        assert advice == ""


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.usefixtures("shallow_stack")
def test_advice_on_a_mutant_is_about_what_was_changed(style):
    advised = 0
    for task in TASKS:
        source = with_its_helpers(STYLES[style], task)
        for mutant in mutants(source):
            advice = advice_on(mutant, task)
            if advice:
                advised += 1
                assert subjects_of(advice) & damaged_words(source, mutant), f"{advice}\n{mutant}"
    assert advised >= 10


@pytest.mark.parametrize(
    "source", [*STYLES.values(), *SAME_FILL.values()], ids=[*STYLES, *SAME_FILL]
)
def test_a_right_answer_has_no_slip_in_its_syntax(source):
    assert slip_in(source) == ""


@pytest.mark.parametrize(
    "body",
    [
        "for row, col in neighbours(grid, row, col):\n        reveal(grid, row, col)",
        "visit(lambda row, col: reveal(grid, row, col))",
        "for block in grid:\n        if block.flagged: continue\n        return True",
        "for block in grid:\n        if block.is_mine: return True",
        "for block in grid:\n        if block.is_mine: return True\n        else: pass",
        "for block in grid:\n        found = block.is_mine\n        if found: return found",
        "while True:\n        return 1",
        "assert row == 1\n    same = row == col",
    ],
)
def test_code_that_only_looks_like_a_common_slip_is_not_named(body):
    assert slip_in(f"def reveal(grid, row, col):\n    {body}") == ""


@pytest.mark.parametrize("value", ["reveal(grid, 0, 0)", "total"])
def test_a_return_in_the_else_of_a_loop_is_not_inside_the_loop(value):
    source = f"""
def reveal(grid, row, col):
    total = 0
    for line in grid:
        total += 1
    else:
        return {value}
"""
    assert slip_in(source) == ""


def test_a_return_in_the_else_of_an_inner_loop_ends_the_outer_loop():
    source = """
def reveal(grid, row, col):
    for line in grid:
        for block in line:
            pass
        else:
            return reveal(grid, 0, 0)
"""
    assert "The return on line 7 ends the loop" in slip_in(source)


def test_a_slip_in_a_function_that_did_not_run_is_not_named():
    unused = "def unused(block):\n    block.revealed == True\n"
    replaced = "def reveal(grid, row, col):\n    reveal(grid, row, col)\n"
    assert syntax_slip(program_of(unused + replaced + FUNCTIONS["reveal"]), ["reveal"]) == ""
    assert "Line 2" in syntax_slip(program_of(unused), ["unused"])


def program_of(source):
    return read_program(source.encode())


def slip_in(source):
    program = program_of(source)
    return syntax_slip(program, [function.name for function in functions_in(program.tree)])


@pytest.fixture
def shallow_stack():
    """Makes endless recursion fail sooner."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(len(inspect.stack(0)) + MOST_DEPTH)
    yield
    sys.setrecursionlimit(limit)


class QuickStudent:
    """Stands in for a ``Student``, without the cost of a worker."""

    def __init__(self, source):
        self.program = program_of(source)
        self._meter = Meter()
        self._names = load(source, self._meter)
        self._functions = re.findall(r"def (\w+)", source)

    def call(self, call):
        self._meter.restart(MOST_LINES)
        try:
            answer = perform(self._names[call.task], call)
        except (Exception, Overrun) as error:
            answer = Answer(fault=fault_of(error))
        return answer._replace(called=self._functions)

    def forget(self):
        """A mutant keeps nothing between calls."""


@cache
def small_public_calls(task):
    """Each with its right answer."""
    calls = [call for case in CASES[task] if case.public for call in case.calls]
    return [(call, expected(call)) for call in calls if len("".join(call.picture)) <= MOST_CELLS]


def advice_on(source, task):
    student = QuickStudent(source)
    for call, right in small_public_calls(task):
        answer = student.call(call)
        if not answer.same(right):
            return diagnose(student, Failure(call, answer), CASES).advice
    return ""


def subjects_of(advice):
    for phrase, words in SUBJECTS.items():
        if phrase in advice:
            return words
    return set()


def damaged_words(source, mutant):
    """The words that a mutation took away. If it changed an operator, the words of that line.

    Taking away a base case's bare ``return`` or ``continue`` damages the test above it.
    """
    for test in re.findall(r"(if .*:)\n +(?:return|continue)\n", source):
        if re.search(re.escape(test) + r"\n +pass\n", mutant):
            return set(words_in(test))
    lost = Counter(words_in(source)) - Counter(words_in(mutant))
    if lost:
        return set(lost)
    changed_lines = set(source.splitlines()) - set(mutant.splitlines())
    return set(words_in(" ".join(changed_lines)))


def words_in(code):
    return [word for word in re.findall(r"\w+", code) if word not in ("and", "or", "not")]
