"""Exact odds."""

import pytest
from hypothesis import given, settings

from minesweeper import HARD, MEDIUM, Position, analyse
from minesweeper.engine.symbols import EXPLODED
from minesweeper.solver.budget import Budget
from minesweeper.solver.clues import knowledge
from minesweeper.solver.odds import chances, combining
from tests.solver.oracle import at_random, listed_odds, played_positions, scattered, small_positions


def check_against_listing(position):
    analysis = analyse(position)
    odds = listed_odds(position)
    assert analysis.exact
    assert analysis.odds == {cell: float(chance) for cell, chance in odds.items()}
    assert analysis.safe == {cell for cell, chance in odds.items() if chance == 0}
    assert analysis.mines == {cell for cell, chance in odds.items() if chance == 1}
    closed_mines = position.mines - str(position).count(EXPLODED)
    assert sum(analysis.odds.values()) == pytest.approx(closed_mines)


@settings(max_examples=150)
@given(small_positions())
def test_odds_equal_those_from_listing_every_layout(position):
    check_against_listing(position)


@pytest.mark.parametrize("seed", range(60))
def test_odds_of_tangled_positions_equal_those_from_listing(seed):
    position, _ = scattered(3, 7, 4, at_random(0.3), seed)
    check_against_listing(position)


@pytest.mark.parametrize(
    ("module", "threshold"),
    [(knowledge, "_BULK_ROUNDS"), (combining, "FEW_OUTSIDE"), (chances, "_MANY_CLUES")],
)
def test_no_shortcut_changes_the_odds(module, threshold, monkeypatch):
    positions = [position for position, _ in played_positions(HARD, range(2))]
    expected = [analyse(position) for position in positions]
    monkeypatch.setattr(module, threshold, 0)
    assert [analyse(position) for position in positions] == expected


def test_no_cell_is_wrongly_called_certain_in_thousands_of_played_positions():
    played = [*played_positions(HARD, range(60)), *played_positions(MEDIUM, range(120))]
    assert len(played) > 2000
    for position, mines in played:
        analysis = analyse(position)
        assert analysis.exact
        assert analysis.safe.isdisjoint(mines)
        assert analysis.mines <= mines
        assert sum(analysis.odds.values()) == pytest.approx(position.mines)


def test_flags_are_not_trusted():
    odds = analyse(Position.parse("1F\n?#", 1)).odds
    assert odds == {(0, 1): 1 / 3, (1, 0): 1 / 3, (1, 1): 1 / 3}


def test_a_cell_that_is_all_but_certain_is_not_called_certain():
    # The 1s share one mine or have two. With so many mines to place, two is all but certain.
    analysis = analyse(Position.parse("#1#1#" + "#" * 995, 996))
    assert 0 < analysis.odds[0, 2] < 0.002
    assert not analysis.safe
    assert not analysis.mines


def test_a_large_board_with_few_numbers_is_exact():
    rows = ["1" + "#" * 299] + ["#" * 300] * 299
    analysis = analyse(Position.parse("\n".join(rows), 10_000))
    assert analysis.exact
    assert analysis.odds[0, 1] == 1 / 3
    assert analysis.odds[9, 9] == 9_999 / 89_996


def test_a_good_order_keeps_the_count_of_a_tangle_small():
    position, _ = scattered(14, 14, 40, at_random(0.3))
    assert chances.compute_chances(knowledge.Knowledge(position), Budget(25_000)).exact
