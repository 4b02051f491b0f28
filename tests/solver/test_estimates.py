"""The work budget, and the odds that are estimated when it runs out."""

from statistics import mean

import pytest

from minesweeper import HARD, Position, analyse
from minesweeper.solver.budget import Budget, OverBudget
from minesweeper.solver.odds import chances
from minesweeper.solver.odds.beliefs import uncertain
from tests.solver.oracle import at_random, on_a_lattice, played_positions, scattered
from tests.support import refused


@pytest.fixture
def limit_counting(monkeypatch):
    """A function that cuts the usual budget for counting to so many steps."""

    def limit(steps):
        monkeypatch.setattr(chances, "STEPS", steps)
        monkeypatch.setattr(chances, "STEPS_PER_CLUE", 0)

    return limit


@pytest.fixture
def forbid_combining(monkeypatch):
    """A function after which parts are still counted, but joining them is past the budget."""

    def over_budget(*_):
        raise OverBudget

    return lambda: monkeypatch.setattr(chances, "combine", over_budget)


def test_a_budget_gives_all_that_it_has_and_takes_nothing_for_a_refusal():
    budget = Budget(5)
    with pytest.raises(OverBudget):
        budget.spend(6)
    budget.spend(5)
    assert budget.steps == 0


@pytest.mark.parametrize("steps", [0, 30, 300])
def test_past_the_budget_odds_are_estimates_but_certain_cells_are_certain(steps, limit_counting):
    positions = [position for position, _ in played_positions(HARD, range(3))]
    truths = [analyse(position) for position in positions]
    limit_counting(steps)
    errors = []
    for position, truth in zip(positions, truths, strict=True):
        estimate = analyse(position)
        assert estimate.safe <= truth.safe
        assert estimate.mines <= truth.mines
        unsure = estimate.odds.keys() - estimate.safe - estimate.mines
        assert all(0 < estimate.odds[cell] < 1 for cell in unsure)
        if estimate.exact:
            assert estimate == truth
        else:
            errors += [abs(estimate.odds[cell] - truth.odds[cell]) for cell in unsure]
    assert 0 < mean(errors) < 0.03


@pytest.mark.parametrize("mines", [100, 400, 800])
def test_an_estimate_weighs_a_counted_part_by_the_boards_density(mines, forbid_combining):
    position = Position.parse("#1#1#" + "#" * 995, mines)
    truth = analyse(position)
    forbid_combining()
    estimate = analyse(position)
    assert not estimate.exact
    assert estimate.odds == pytest.approx(truth.odds, abs=0.005)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("keep", [on_a_lattice, at_random(0.3)], ids=["lattice", "random"])
def test_estimates_are_near_the_full_count_and_add_up_to_the_total(keep, seed, limit_counting):
    position, _ = scattered(13, 17, 63, keep, seed)
    truth = analyse(position)
    assert truth.exact
    limit_counting(0)
    estimate = analyse(position)
    assert not estimate.exact
    errors = [abs(estimate.odds[cell] - risk) for cell, risk in truth.odds.items()]
    assert mean(errors) < 0.015
    assert max(errors) < 0.1
    assert sum(estimate.odds.values()) == pytest.approx(position.mines, abs=0.2)


@pytest.mark.parametrize("risk", [-1, 0, 1, 2])
def test_an_estimate_is_never_0_or_1(risk):
    assert 0 < uncertain(risk) < 1


def test_a_position_too_tangled_to_count_is_still_answered():
    position, mines = scattered(30, 30, 250, on_a_lattice)
    analysis = analyse(position)
    assert not analysis.exact
    assert analysis.mines <= mines
    assert analysis.safe.isdisjoint(mines)
    assert sum(analysis.odds.values()) == pytest.approx(position.mines, rel=0.05)


@pytest.mark.parametrize(("possible", "impossible"), [(1, 0), (4, 6)])
def test_an_estimate_refuses_a_total_that_is_plainly_wrong(possible, impossible, limit_counting):
    limit_counting(0)
    assert not analyse(Position.parse("#1####", possible)).exact
    with refused("no_board"):
        analyse(Position.parse("#1####", impossible))


def test_an_estimate_refuses_more_mines_than_its_counted_parts_leave_room_for(forbid_combining):
    forbid_combining()
    assert not analyse(Position.parse("#1####", 4)).exact
    with refused("no_board"):
        analyse(Position.parse("#1####", 5))
