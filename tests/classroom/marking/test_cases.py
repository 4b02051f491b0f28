"""No wrong function passes the public cases."""

from functools import cache
from random import Random

import pytest

from minesweeper import starter
from minesweeper.classroom.advice.known_slips import SLIPS, attempt
from minesweeper.classroom.calls import TASKS, Call, perform
from minesweeper.classroom.cases import ANSWERS, HALF, all_cases, expected
from minesweeper.classroom.faults import Overrun
from minesweeper.classroom.students.line_meter import Meter
from tests.classroom.marking.mutants import load, mutants, with_its_helpers
from tests.classroom.styles import STYLES

CASES = all_cases(0)
SMALL_BOARDS = 300
TAKE_A_GRID = [task for task in TASKS if task not in ("block_status", "fisher_yates")]


def passes(function, case):
    return all(attempt(function, call).same(expected(call)) for call in case.calls)


@cache
def public_calls(task):
    return [(call, expected(call)) for case in CASES[task] if case.public for call in case.calls]


@cache
def small_calls(task):
    """Calls that are made in another way than the cases are, each with its right answer."""
    random = Random(1)
    calls = [random_call(task, random) for _ in range(SMALL_BOARDS)]
    return [(call, expected(call)) for call in calls]


def random_call(task, random):
    """A call on a small board, which may be anything from empty to crowded."""
    rows, cols = random.randint(1, 4), random.randint(1, 4)
    if task == "fisher_yates":
        size = rows * cols
        return Call(task, size=size, draws=[random.random() for _ in range(size - 1)])
    weights = {symbol: random.random() ** 3 for symbol in ".xo*F@"}
    weights["."] += random.choice([0, 3])
    picture = [
        "".join(random.choices(list(weights), list(weights.values()), k=cols)) for _ in range(rows)
    ]
    if task not in ("block_status", "count_mines_around", "reveal"):
        return Call(task, picture)
    cell = (random.randrange(rows), random.randrange(cols))
    return Call(task, picture, cell, finished=random.random() < 0.5)


def is_right_on(source, task, calls):
    """Whether a function gives the right answers. The meter stops a mutant that loops."""
    meter = Meter()
    names = load(source, meter)
    try:
        for call, right in calls:
            meter.restart(20_000)
            if not perform(names[task], call).same(right):
                return False
    except (Exception, Overrun):
        return False
    return True


@pytest.mark.parametrize("style", STYLES)
def test_every_small_change_that_makes_a_right_answer_wrong_fails_a_public_case(style):
    caught = 0
    missed = []
    for task in TASKS:
        source = with_its_helpers(STYLES[style], task)
        if not source:
            # A style need not have all seven functions.
            continue
        assert is_right_on(source, task, public_calls(task) + small_calls(task))
        for mutant in mutants(source):
            if not is_right_on(mutant, task, public_calls(task)):
                caught += 1
            elif not is_right_on(mutant, task, small_calls(task)):
                missed.append(mutant)
    assert missed == []
    assert caught > 150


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


@pytest.mark.parametrize("task", TAKE_A_GRID)
@pytest.mark.parametrize(("rows", "cols"), [(9, 99), (99, 9), (30, 99), (99, 30)])
def test_a_function_that_sees_only_the_first_rows_or_columns_fails_a_public_case(task, rows, cols):
    def short_sighted(grid, *cell):
        return ANSWERS[task]([line[:cols] for line in grid[:rows]], *cell)

    assert not passes(short_sighted, CASES[task][HALF - 1])


@pytest.mark.parametrize("rings", [10, 30])
def test_a_flood_that_stops_after_some_rings_fails_a_public_case(rings):
    def reveal(grid, row, col):
        ring = {(row, col)}
        for _ in range(rings):
            next_ring = set()
            for r, c in ring:
                block = grid[r][c]
                if not block.revealed and not block.flagged:
                    block.revealed = True
                    if not block.is_mine and block.mines_around == 0:
                        next_ring.update(starter.neighbours(grid, r, c))
            ring = next_ring

    assert [passes(reveal, case) for case in CASES["reveal"][:HALF]] == [True] * 4 + [False]


def test_no_flood_can_recurse_deeper_than_python_allows_with_a_few_helpers():
    for _, right in public_calls("reveal"):
        assert "".join(right.picture).count("o") < 130


def test_only_the_private_cases_depend_on_the_seed():
    assert all_cases(0) == CASES
    for task, cases in all_cases(1).items():
        assert [case.public for case in cases] == [True] * HALF + [False] * HALF
        for case, of_seed_0 in zip(cases, CASES[task], strict=True):
            assert (case == of_seed_0) == case.public
