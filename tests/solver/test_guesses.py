from itertools import count, islice

import pytest

from minesweeper import Position, analyse, best_move
from minesweeper.solver import guessing
from minesweeper.solver.analysis import study
from minesweeper.solver.budget import Budget
from minesweeper.solver.lookahead import PROGRESS, Lookahead
from tests.solver.oracle import all_layouts, best_wins, scattered
from tests.support import around, rows_of


def stuck_positions(rows, cols, mines, wanted):
    """Positions with a few numbers and no safe cell."""
    positions = (
        scattered(rows, cols, mines, lambda row, col, random: random.random() < 0.3, n)[0] for n in count()
    )
    return islice(
        (
            position
            for position in positions
            if len(set(analyse(position).odds.values()) - {1}) > 1 and not analyse(position).safe
        ),
        wanted,
    )


def hint_for(picture, mines):
    return best_move(Position.parse(rows_of(picture), mines))


def test_an_endgame_is_played_perfectly_which_the_lowest_risk_alone_would_not_do():
    better = 0
    for position in stuck_positions(3, 4, 3, 25):
        wins, hint = best_wins(position), best_move(position)
        assert wins[hint.cell] == max(wins.values())
        odds = analyse(position).odds
        better += wins[min(odds, key=odds.get)] < wins[hint.cell]
    assert better


def test_a_guess_is_scored_by_the_positions_that_it_can_lead_to():
    for position in stuck_positions(3, 5, 4, 12):
        knowledge, chances = study(position)
        lookahead, fits = Lookahead(knowledge, chances, set(), Budget(10**9)), all_layouts(position)
        for cell in analyse(position).odds.keys() - analyse(position).mines:
            numbers = [
                len(mines.intersection(around(position.lines, cell))) for mines in fits if cell not in mines
            ]
            expected = 0
            for number in set(numbers) if len(set(numbers)) > 1 else ():
                lines = [list(line) for line in position.lines]
                lines[cell[0]][cell[1]] = str(number)
                after = analyse(Position.parse("\n".join(map("".join, lines)), position.mines))
                worth = PROGRESS[min(len(after.safe), 4) - 1] if after.safe else 1 - min(after.odds.values())
                expected += worth * numbers.count(number) / len(fits)
            spot = knowledge.spots.spot(cell)
            assert lookahead.score(spot, to_beat=expected * 0.999) == pytest.approx(expected)


def test_an_untouched_board_is_begun_in_a_corner():
    assert hint_for("/".join(["#" * 30] * 16), 99).cell == (0, 0)


def test_a_coin_toss_that_nothing_can_settle_is_taken_at_once():
    hint = hint_for("#3@" + "#" * 20 + "/#3@" + "#" * 20, 8)
    assert (hint.cell, hint.risk) == ((0, 0), 0.5) and "twin at (1, 0)" in hint.why


def test_a_pair_that_another_cell_could_tell_apart_can_wait():
    assert hint_for("#1#" + "#" * 20 + "/" + "#" * 23, 8).risk < 0.3


def test_a_sealed_part_is_searched_by_itself():
    hint = hint_for("1#@" + "#" * 20 + "/##@" + "#" * 20 + "/@@@" + "#" * 20, 12)
    assert hint.risk == 1 / 3 and "Searching" in hint.why


def test_a_cell_whose_number_would_tell_nothing_is_avoided():
    # (0, 0) is as safe as any cell, and a corner, but mines are all that it sees.
    hint = hint_for("#@" + "#" * 20 + "/@@" + "#" * 20, 9)
    assert hint.cell != (0, 0) and "Counting" in hint.why


def test_with_no_budget_left_the_guess_is_the_safest(monkeypatch):
    monkeypatch.setattr(guessing, "SEARCH_STEPS", 0)
    monkeypatch.setattr(guessing, "LOOKAHEAD_STEPS", 0)
    hint = hint_for("1###/####/####", 3)
    assert hint.risk == 0.25 and "No cell is safer" in hint.why
