from itertools import count, islice, permutations

import pytest

from minesweeper import Position, analyse, best_move
from minesweeper.solver.analysis import work_out
from minesweeper.solver.budget import Budget
from minesweeper.solver.guesses import tactics
from minesweeper.solver.guesses.endgame import best_play
from minesweeper.solver.guesses.lookahead import PROGRESS, Lookahead
from tests.solver.oracle import all_layouts, best_wins, scattered
from tests.support import around, rows_of


def stuck_positions(rows, cols, mines, wanted, share=0.3):
    """Positions with a few numbers and no safe cell."""
    positions = (
        scattered(rows, cols, mines, lambda row, col, random: random.random() < share, n)[0]
        for n in count()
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
        knowledge, chances = work_out(position)
        lookahead, fits = Lookahead(knowledge, chances, set(), Budget(10**9)), all_layouts(position)
        for cell in analyse(position).odds.keys() - analyse(position).mines:
            numbers = [
                len(mines.intersection(around(position.lines, cell)))
                for mines in fits
                if cell not in mines
            ]
            expected = 0
            for number in set(numbers) if len(set(numbers)) > 1 else ():
                lines = [list(line) for line in position.lines]
                lines[cell[0]][cell[1]] = str(number)
                after = analyse(Position.parse("\n".join(map("".join, lines)), position.mines))
                worth = (
                    PROGRESS[min(len(after.safe), 4) - 1]
                    if after.safe
                    else 1 - min(after.odds.values())
                )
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
    monkeypatch.setattr(tactics, "SEARCH_STEPS", 0)
    monkeypatch.setattr(tactics, "LOOKAHEAD_STEPS", 0)
    hint = hint_for("1###/####/####", 3)
    assert hint.risk == 0.25 and "No cell is safer" in hint.why


def test_a_coin_toss_loses_nothing_against_perfect_play(monkeypatch):
    monkeypatch.setattr(tactics, "SEARCH_STEPS", 0)  # or these small positions would be searched
    tossed = 0
    for position in stuck_positions(2, 7, 4, 120, share=0.4):
        if "twin" in (hint := best_move(position)).why:
            wins = best_wins(position)
            assert wins[hint.cell] == max(wins.values())
            tossed += 1
    assert tossed > 3


def beside_open_ground(rows, mines):
    """The rows, then a wall of opened mines, then too many closed cells to search."""
    return hint_for("/".join(f"{row}@{'#' * 30}" for row in rows), mines + len(rows) + 10)


def test_a_sealed_part_is_played_as_it_would_be_alone():
    wins = best_wins(Position.parse("####\n3##1\n#2##", 4))
    hint = beside_open_ground(["####", "3##4", "#2##"], 4)
    assert "Searching" in hint.why and wins[hint.cell] == max(wins.values())


@pytest.mark.parametrize("row", ["#1##", "#1#1#"])
def test_a_part_that_is_open_to_the_outside_or_varies_in_mines_is_not_sealed(row):
    assert "Searching" not in beside_open_ground([row], 2).why


def test_the_search_counts_every_layout_even_the_first():
    knowledge, _ = work_out(Position.parse("#####", 1))
    spots = [knowledge.spots.spot((0, col)) for col in range(5)]
    for layouts in permutations([(spots[0],), (spots[2],), (spots[3],)]):
        assert best_play(knowledge, spots, layouts, Budget(999)) in (spots[1], spots[4])


def test_a_guess_says_how_sure_its_risk_is(monkeypatch):
    assert hint_for("#1#", 1).why.startswith(
        "No cell is certain. The best guess is (0, 0), with a risk of 50%. "
    )
    monkeypatch.setattr("minesweeper.solver.odds.chances.STEPS", -999)
    assert hint_for("#1#", 1).why == (
        "No cell was proved safe within the work budget. "
        "The best guess is (0, 0), with an estimated risk of about 50%."
    )


def test_of_the_cells_that_touch_no_number_the_likeliest_to_open_a_region_is_tried():
    assert hint_for("/".join(["#" * 12] * 3 + ["#####3######"] + ["#" * 12] * 3), 15).cell in {
        (row, col) for row in (0, 6) for col in (0, 11)
    }


def test_looking_ahead_may_take_a_cell_that_is_nearly_the_safest():
    shares = []
    for position in stuck_positions(6, 8, 10, 30, share=0.1):
        if "Counting" in (hint := best_move(position)).why:
            shares.append((1 - hint.risk) / (1 - min(analyse(position).odds.values())))
    assert tactics.NEARLY_AS_SAFE <= min(shares) < 1
