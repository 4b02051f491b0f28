from collections import Counter
from itertools import count, islice, permutations
from math import prod

import pytest

from minesweeper import Position, analyse, best_move
from minesweeper.solver import guessing
from minesweeper.solver.analysis import study
from minesweeper.solver.budget import Budget
from minesweeper.solver.chances import weigh
from minesweeper.solver.endgame import best_play
from minesweeper.solver.lookahead import PROGRESS, Lookahead
from tests.solver.oracle import all_layouts, best_wins, scattered
from tests.support import around, rows_of


def stuck_positions(rows, cols, mines, wanted, share=0.3):
    """Positions with a few numbers and no safe cell."""
    positions = (
        scattered(rows, cols, mines, lambda row, col, random: random.random() < share, n)[0] for n in count()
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


def test_coin_tosses_and_sealed_parts_lose_nothing_against_perfect_play():
    used = Counter()
    for position in stuck_positions(2, 7, 4, 120, share=0.4):
        knowledge, chances = study(position)
        knowledge.accept(chances.certain)
        for tactic in (guessing._coin_toss, guessing._sealed_part):
            if guess := tactic(knowledge, weigh(knowledge)):
                wins = best_wins(position)
                assert wins[knowledge.spots.cell(guess.spot)] == max(wins.values())
                used[tactic] += 1
    assert len(used) == 2 and min(used.values()) > 3


def test_a_sealed_part_is_played_as_it_would_be_alone():
    knowledge, chances = study(Position.parse("####\n3##1\n#2##", 4))
    assert knowledge.spots.cell(guessing._sealed_part(knowledge, chances).spot) in {(2, 2), (2, 3)}


@pytest.mark.parametrize("picture", ["#1##", "#1#1#"])
def test_a_part_that_is_open_to_the_outside_or_varies_in_mines_is_not_sealed(picture):
    assert guessing._sealed_part(*study(Position.parse(picture + "@###", 4))) is None


def test_the_search_counts_every_layout_even_the_first():
    knowledge, _ = study(Position.parse("#####", 1))
    spots = [knowledge.spots.spot((0, col)) for col in range(5)]
    for layouts in permutations([(spots[0],), (spots[2],), (spots[3],)]):
        assert best_play(knowledge, spots, layouts, Budget(999)) in (spots[1], spots[4])


def test_a_guess_says_how_sure_its_risk_is(monkeypatch):
    assert hint_for("#1#", 1).why.startswith(
        "No cell is certain. The best guess is (0, 0), with a risk of 50%. "
    )
    monkeypatch.setattr("minesweeper.solver.chances.STEPS", -999)
    assert hint_for("#1#", 1).why == (
        "No cell was proved safe within the work budget. "
        "The best guess is (0, 0), with an estimated risk of 50%."
    )


@pytest.mark.parametrize(
    ("picture", "mute"),
    [("#4#/@@@", [(0, 0), (0, 2)]), ("1#/##", [(0, 1), (1, 0), (1, 1)]), ("1##/###", [(1, 0)])],
)
def test_a_cell_is_mute_if_it_sees_nothing_or_just_what_a_number_sees(picture, mute):
    position = Position.parse(rows_of(picture), 1 + picture.count("@"))
    knowledge, chances = study(position)
    assert (
        knowledge.spots.cells(spot for spot in sorted(chances.risks) if guessing._is_mute(knowledge, spot))
        == mute
    )


def test_outside_cells_are_tried_in_the_order_of_their_chance_to_open_a_region():
    position = Position.parse(rows_of("#@####/@@####/######/#####1"), 7)
    knowledge, chances = study(position)
    tried = knowledge.spots.cells(guessing._best_outside(knowledge, chances))
    odds = analyse(position).odds
    blank = [prod(1 - odds.get(other, 0) for other in around(position.lines, cell)) for cell in tried]
    assert (0, 0) not in tried and len(tried) == guessing.OUTSIDE_TRIES
    assert blank == pytest.approx(sorted(blank, reverse=True))


def test_looking_ahead_takes_the_best_score_which_may_not_be_the_safest_cell():
    riskier = 0
    for position in stuck_positions(6, 8, 10, 30, share=0.1):
        knowledge, chances = study(position)
        mute = {spot for spot in chances.risks if guessing._is_mute(knowledge, spot)}
        lookahead = Lookahead(knowledge, chances, mute, Budget(10**9))
        spots = [
            *chances.risks.keys() - mute - chances.certain.keys(),
            *guessing._best_outside(knowledge, chances),
        ]
        scores = {spot: lookahead.score(spot, 0) for spot in spots}
        chosen = guessing._look_ahead(knowledge, chances).spot
        assert scores[chosen] == pytest.approx(max(scores.values()))
        riskier += chances.risk(chosen) > min(map(chances.risk, spots))
    assert riskier
