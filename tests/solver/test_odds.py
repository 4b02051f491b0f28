from itertools import permutations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper import HARD, MEDIUM, MinesweeperError, Position, analyse, best_move
from minesweeper.solver.budget import Budget, OverBudget
from minesweeper.solver.clues import knowledge
from minesweeper.solver.clues.bulk import settle_in_bulk
from minesweeper.solver.clues.deductions import Clue, Deductions
from minesweeper.solver.clues.spots import Spots, find_all
from minesweeper.solver.odds import chances, combining
from minesweeper.solver.odds.estimates import uncertain
from tests.solver.oracle import (
    all_layouts,
    listed_odds,
    played_positions,
    scattered,
    small_positions,
)
from tests.support import cells_of, refused, rows_of


def check_against_listing(position):
    analysis, odds = analyse(position), listed_odds(position)
    assert analysis.exact
    assert analysis.odds == {cell: float(chance) for cell, chance in odds.items()}
    assert analysis.safe == {cell for cell, chance in odds.items() if chance == 0}
    assert analysis.mines == {cell for cell, chance in odds.items() if chance == 1}
    assert sum(analysis.odds.values()) == pytest.approx(position.mines - str(position).count("@"))


@settings(max_examples=300)
@given(small_positions())
def test_odds_equal_those_from_listing_every_layout(position):
    check_against_listing(position)


@pytest.mark.parametrize("seed", range(60))
def test_odds_of_tangled_positions_equal_those_from_listing(seed):
    check_against_listing(
        scattered(3, 7, 4, lambda row, col, random: random.random() < 0.3, seed)[0]
    )


@pytest.mark.parametrize(
    ("module", "name", "value"),
    [(knowledge, "_BULK_ROUNDS", 0), (combining, "FEW_OUTSIDE", 0), (chances, "_MANY_CLUES", 0)],
)
def test_each_shortcut_changes_nothing(module, name, value, monkeypatch):
    positions = [position for position, _ in played_positions(HARD, range(2))]
    expected = list(map(analyse, positions))
    monkeypatch.setattr(module, name, value)
    assert list(map(analyse, positions)) == expected


def test_no_cell_called_safe_is_a_mine_in_thousands_of_played_positions():
    seen = 0
    for position, mines in [
        *played_positions(HARD, range(60)),
        *played_positions(MEDIUM, range(120)),
    ]:
        analysis = analyse(position)
        assert analysis.exact
        assert not analysis.safe & mines
        assert analysis.mines <= mines
        assert sum(analysis.odds.values()) == pytest.approx(position.mines)
        seen += 1
    assert seen > 2000


def test_flags_are_not_trusted():
    assert analyse(Position.parse("1F\n?#", 1)).odds == dict.fromkeys(
        [(0, 1), (1, 0), (1, 1)], 1 / 3
    )


def test_certainty_is_decided_in_integers_and_never_by_rounding():
    # The 1s share one mine or have two, and with so many mines outside, two is all but certain.
    analysis = analyse(Position.parse("#1#1#" + "#" * 995, 996))
    assert 0 < analysis.odds[0, 2] < 0.002
    assert (analysis.safe, analysis.mines) == (set(), set())


@pytest.mark.parametrize("steps", [0, 30, 300])
def test_past_the_budget_odds_are_estimates_but_certain_cells_are_certain(steps, monkeypatch):
    positions = [position for position, _ in played_positions(HARD, range(3))]
    exact = list(map(analyse, positions))
    monkeypatch.setattr(chances, "STEPS", steps)
    monkeypatch.setattr(chances, "STEPS_PER_CLUE", 0)
    errors = []
    for position, truth in zip(positions, exact, strict=True):
        estimate = analyse(position)
        assert estimate.safe <= truth.safe and estimate.mines <= truth.mines
        unsure = estimate.odds.keys() - estimate.safe - estimate.mines
        assert all(0 < estimate.odds[cell] < 1 for cell in unsure)
        if estimate.exact:
            assert estimate == truth
        else:
            errors += [abs(estimate.odds[cell] - truth.odds[cell]) for cell in unsure]
    assert 0 < sum(errors) / len(errors) < 0.03


@pytest.mark.parametrize("mines", [100, 400, 800])
def test_an_estimate_weighs_a_counted_part_by_the_boards_density(mines, monkeypatch):
    def over_budget(*_):
        raise OverBudget

    position = Position.parse("#1#1#" + "#" * 995, mines)
    exact = analyse(position).odds
    monkeypatch.setattr(chances, "combine", over_budget)
    assert analyse(position).odds == pytest.approx(exact, abs=0.005)
    assert not analyse(Position.parse("#1####", 4)).exact
    with refused("no_board"):
        analyse(Position.parse("#1####", 5))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "keep", [lambda row, col, _: row % 2 and col % 2, lambda _, __, random: random.random() < 0.3]
)
def test_estimates_are_near_the_full_count_and_add_up_to_the_total(keep, seed, monkeypatch):
    position, _ = scattered(13, 17, 63, keep, seed)
    exact = analyse(position)
    monkeypatch.setattr(chances, "STEPS", 0)
    monkeypatch.setattr(chances, "STEPS_PER_CLUE", 0)
    estimate = analyse(position)
    errors = [abs(estimate.odds[cell] - risk) for cell, risk in exact.odds.items()]
    assert exact.exact and not estimate.exact
    assert sum(errors) / len(errors) < 0.015 and max(errors) < 0.1
    assert sum(estimate.odds.values()) == pytest.approx(63, abs=0.2)


def test_an_estimate_is_never_0_or_1():
    assert 0 < uncertain(-1) < uncertain(0.5) < uncertain(2) < 1


def test_a_position_too_tangled_to_count_is_still_answered():
    position, mines = scattered(30, 30, 250, lambda row, col, _: row % 2 and col % 2)
    analysis = analyse(position)
    assert not analysis.exact
    assert analysis.mines <= mines and not analysis.safe & mines
    assert sum(analysis.odds.values()) == pytest.approx(250, rel=0.05)


def test_a_large_board_with_few_numbers_is_exact():
    analysis = analyse(Position.parse("\n".join(["1" + "#" * 299] + ["#" * 300] * 299), 10_000))
    assert analysis.exact
    assert (analysis.odds[0, 1], analysis.odds[9, 9]) == (1 / 3, 9_999 / 89_996)


@pytest.mark.parametrize(
    ("picture", "mines", "cause"),
    [
        ("4#/##", 3, r"the 4 at \(0, 0\) has room for only 3 mines"),
        ("1@1/#../###", 1, r"the 0 at \(1, 1\) touches 1 opened mine"),
        ("1.", 0, r"the 1 at \(0, 0\) has room for only 0 mines"),
        (".@", 1, r"the 0 at \(0, 0\) touches 1 opened mine"),
        ("1#.#1#", 2, r": the 1 at \(0, 0\) and the 0 at \(0, 2\) cannot all be right"),
        ("1####1/3####1", 3, r": the 3 at \(1, 0\) has room"),
        ("1####1/2####1", 3, r": the 1 at \(0, 0\) and the 2 at \(1, 0\) cannot all"),
        ("1#/##", 2, r"a total of 2 mines cannot be placed with the 1 at \(0, 0\)"),
        ("1##1", 1, "a total of 1 mine"),
        ("..", 1, "in the closed cells"),
    ],
)
def test_an_impossible_position_names_the_conflict(picture, mines, cause):
    for solve in (analyse, best_move):
        with refused("no_board", cause):
            solve(Position.parse(rows_of(picture), mines))


@settings(max_examples=300)
@given(st.integers(1, 3), st.integers(1, 4), st.integers(0, 5), st.integers())
def test_a_position_is_refused_just_when_no_layout_fits(rows, cols, mines, seed):
    random = Random(seed)
    text = "\n".join("".join(random.choices("#######.11123@", k=cols)) for _ in range(rows))
    position = Position.parse(text, min(mines, rows * cols))
    try:
        assert set(analyse(position).odds) == set(cells_of(position.lines, "#"))
    except MinesweeperError:
        assert not all_layouts(position)
    else:
        assert all_layouts(position)


@pytest.mark.parametrize(("mines", "possible"), [(0, False), (1, True), (4, True), (6, False)])
def test_an_estimate_still_refuses_a_total_that_is_plainly_wrong(mines, possible, monkeypatch):
    monkeypatch.setattr(chances, "STEPS", 0)
    monkeypatch.setattr(chances, "STEPS_PER_CLUE", 0)
    position = Position.parse("#1####", mines)
    if possible:
        assert not analyse(position).exact
    else:
        with refused("no_board"):
            analyse(position)


def test_pairs_of_clues_decide_what_neither_does_alone():
    deductions = Deductions({10: Clue(2, frozenset({1, 2, 3})), 11: Clue(1, frozenset({2, 3, 4}))})
    deductions.settle()
    assert set(deductions.touching) == {1, 2, 3, 4}
    deductions.compare()
    assert (deductions.cells, deductions.needs) == ({10: {2, 3}, 11: {2, 3}}, {10: 1, 11: 1})


def test_comparing_leaves_nothing_that_one_or_two_clues_decide():
    for seed in range(30):
        position, _ = scattered(8, 8, 14, lambda row, col, random: random.random() < 0.5, seed)
        deductions = Deductions(knowledge.raw_clues(Spots(position)))
        deductions.compare()
        clues = [(cells, deductions.needs[number]) for number, cells in deductions.cells.items()]
        assert all(0 < need < len(cells) for cells, need in clues)
        for (one, need), (other, other_need) in permutations(clues, 2):
            assert one == other or need - other_need != len(one - other)


def test_sweeping_decides_just_what_settling_clue_by_clue_decides():
    for position, _ in played_positions(MEDIUM, range(3)):
        spots = Spots(position)
        slow = Deductions(knowledge.raw_clues(spots))
        slow.settle()
        settled = settle_in_bulk(spots, rounds=99)
        assert {
            number: settled.needs[number] for number in find_all(settled.is_clue, 1)
        } == slow.needs


def test_a_good_order_keeps_the_count_of_a_tangle_small():
    position, _ = scattered(14, 14, 40, lambda row, col, random: random.random() < 0.3)
    assert chances.compute_chances(knowledge.Knowledge(position), Budget(25_000)).exact


def test_a_budget_gives_all_that_it_has_and_takes_nothing_for_a_refusal():
    budget = Budget(5)
    with pytest.raises(OverBudget):
        budget.spend(6)
    budget.spend(5)
    assert budget.steps == 0
