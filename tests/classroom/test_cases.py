"""No wrong function passes the public cases."""

import ast
import re
from functools import cache
from random import Random

import pytest

from minesweeper.classroom import starter
from minesweeper.classroom.lab.answers import expected
from minesweeper.classroom.lab.cases import all_cases
from minesweeper.classroom.lab.slips import SLIPS, attempt
from minesweeper.classroom.students.calls import TASKS, Call, perform
from minesweeper.classroom.students.meter import Meter, Overrun, add_meter
from tests.classroom.mutants import mutants
from tests.classroom.styles import STYLES

CASES = all_cases(0)
SMALL_BOARDS = 300


def passes(function, case):
    return all(attempt(function, call).same(expected(call)) for call in case.calls)


@cache
def public_calls(task):
    return [(call, expected(call)) for case in CASES[task] if case.public for call in case.calls]


@cache
def small_calls(task):
    """Made in another way than the cases are, on boards from empty to crowded."""
    random, calls = Random(1), []
    for _ in range(SMALL_BOARDS):
        rows, cols = random.randint(1, 4), random.randint(1, 4)
        weights = [random.random() ** 3 + bonus for bonus in (random.choice([0, 3]), 0, 0, 0, 0, 0)]
        picture = ["".join(random.choices(".xo*F@", weights, k=cols)) for _ in range(rows)]
        cell = (random.randrange(rows), random.randrange(cols))
        if task == "fisher_yates":
            calls.append(
                Call(
                    task, size=rows * cols, draws=[random.random() for _ in range(rows * cols - 1)]
                )
            )
        else:
            takes_cell = task in ("block_status", "count_mines_around", "reveal")
            calls.append(Call(task, picture, cell if takes_cell else (), random.random() < 0.5))
    return [(call, expected(call)) for call in calls]


def is_right_on(source, task, calls):
    """Runs in this process, which is quick; the meter stops a mutant that loops."""
    meter, tree = Meter(), ast.parse(source)
    add_meter(tree)
    names = meter.hooks | {"neighbours": starter.neighbours}
    exec(compile(tree, "mutant", "exec"), names)
    try:
        for call, right in calls:
            meter.restart(20_000)
            if not perform(names[task], call).same(right):
                return False
    except (Exception, Overrun):
        return False
    return True


def pieces(source):
    """Each of the seven functions that a style has, with the helpers that it uses."""
    parts = {
        getattr(node, "name", None) or node.targets[0].id: ast.unparse(node)
        for node in ast.parse(source).body
    }
    for task in TASKS:
        if task in parts:
            used = re.findall(r"\w+", parts[task])
            yield task, "\n".join(text for name, text in parts.items() if name in used)


@pytest.mark.parametrize("style", STYLES)
def test_every_small_change_that_makes_a_right_answer_wrong_fails_a_public_case(style):
    caught, missed = 0, []
    for task, source in pieces(STYLES[style]):
        assert is_right_on(source, task, public_calls(task) + small_calls(task))
        for mutant in sorted(set(mutants(source)) - {source}):
            if not is_right_on(mutant, task, public_calls(task)):
                caught += 1
            elif not is_right_on(mutant, task, small_calls(task)):
                missed.append(mutant)
    assert missed == [] and caught > 150


@pytest.mark.parametrize("number", range(9))
def test_a_status_that_is_wrong_for_one_number_alone_fails_a_public_case(number):
    source = STYLES["plain"].replace(f'"M_{number}"', '"HIDDEN"')
    assert not is_right_on(source, "block_status", public_calls("block_status"))


def test_a_reveal_that_opens_flagged_numbers_itself_fails_a_public_case():
    source = STYLES["plain"].replace("elif not grid[r][c].flagged:", "else:")
    assert not is_right_on(source, "reveal", public_calls("reveal"))


@pytest.mark.parametrize("task", TASKS)
def test_the_public_cases_alone_catch_every_known_slip(task):
    for slip, wrong in SLIPS[task]:
        assert not all(passes(wrong, case) for case in CASES[task] if case.public), slip


@pytest.mark.parametrize("constant", [None, True, False, 0, 1, "HIDDEN"])
def test_a_constant_answer_earns_nothing(constant):
    assert not any(passes(lambda *_: constant, case) for cases in CASES.values() for case in cases)


def test_only_the_private_cases_depend_on_the_seed_and_no_grid_is_over_9x9():
    assert all_cases(0) == CASES
    for task, cases in all_cases(1).items():
        same = [one == other for one, other in zip(cases, CASES[task], strict=True)]
        assert same == [case.public for case in cases] == [True] * 5 + [False] * 5
        assert all(
            max([len(call.picture), *map(len, call.picture)]) <= 9
            for case in cases
            for call in case.calls
        )
