"""Which cell is tried when none is safe."""

from collections import Counter
from itertools import count, permutations

import pytest

from minesweeper import Position, analyse, best_move
from minesweeper.solver.budget import Budget
from minesweeper.solver.clues.knowledge import Knowledge
from minesweeper.solver.findings import Findings
from minesweeper.solver.guesses import tactics
from minesweeper.solver.guesses.endgame import best_play
from minesweeper.solver.guesses.lookahead import PROGRESS, Lookahead
from minesweeper.solver.odds.chances import compute_chances
from minesweeper.words import percent
from tests.solver.oracle import all_layouts, at_random, best_wins, mines_around, scattered


def stuck_positions(rows, cols, mines, wanted, share=0.3):
    """Positions with a few numbers and no safe cell, where some guesses are safer than others."""
    positions = []
    for seed in count():
        position, _ = scattered(rows, cols, mines, at_random(share), seed)
        analysis = analyse(position)
        risks = {risk for risk in analysis.odds.values() if risk < 1}
        if not analysis.safe and len(risks) > 1:
            positions.append(position)
        if len(positions) == wanted:
            break
    return positions


def widened(rows, mines, closed=20):
    """The position of these rows, each with so many closed cells added at its end."""
    return Position.parse([row + "#" * closed for row in rows], mines)


def walled_off(rows, mines):
    """These rows with their mines, then a wall of opened mines, then too many cells to search."""
    mines_in_wall = len(rows)
    mines_beyond = 10
    return widened([row + "@" for row in rows], mines + mines_in_wall + mines_beyond, closed=30)


def tactic_for(position):
    """The name of the tactic that chooses the guess in a position."""
    guess, _ = Findings(position).best_guess()
    return guess.reason


def test_an_endgame_is_played_perfectly_which_the_lowest_risk_alone_would_not_do():
    better_than_safest = 0
    for position in stuck_positions(3, 4, 3, wanted=25):
        wins = best_wins(position)
        guess = best_move(position).cell
        assert wins[guess] == max(wins.values())
        odds = analyse(position).odds
        safest = min(odds, key=odds.get)
        if wins[guess] > wins[safest]:
            better_than_safest += 1
    assert better_than_safest > 0


def test_the_search_counts_every_layout_even_the_first():
    knowledge = Knowledge(Position.parse("#####", 1))
    a, b, c, d, e = knowledge.outside()
    for layouts in permutations([(a,), (c,), (d,)]):
        assert best_play(knowledge, [a, b, c, d, e], layouts, Budget(999)) in (b, e)


def test_a_coin_toss_that_nothing_can_settle_is_taken_at_once():
    position = widened(["#3@", "#3@"], 8)
    assert tactic_for(position) == "coin"
    hint = best_move(position)
    assert hint.cell == (0, 0)
    assert hint.risk == 0.5


def test_a_pair_that_another_cell_could_tell_apart_can_wait():
    assert best_move(widened(["#1#", "###"], 8)).risk < 0.3


def test_a_coin_toss_loses_nothing_against_perfect_play(monkeypatch):
    # Positions as small as these would otherwise be searched.
    monkeypatch.setattr(tactics, "SEARCH_STEPS", 0)
    positions = stuck_positions(2, 7, 4, wanted=120, share=0.4)
    tosses = [position for position in positions if tactic_for(position) == "coin"]
    assert len(tosses) > 3
    for position in tosses:
        wins = best_wins(position)
        assert wins[best_move(position).cell] == max(wins.values())


def test_a_sealed_part_is_searched_by_itself():
    position = widened(["1#@", "##@", "@@@"], 12)
    assert tactic_for(position) == "sealed"
    assert best_move(position).risk == 1 / 3


def test_a_sealed_part_is_played_as_it_would_be_alone():
    wins = best_wins(Position.parse(["####", "3##1", "#2##"], 4))
    # The 1 becomes a 4, since it touches three mines of the wall.
    position = walled_off(["####", "3##4", "#2##"], 4)
    assert tactic_for(position) == "sealed"
    assert wins[best_move(position).cell] == max(wins.values())


@pytest.mark.parametrize("row", ["#1##", "#1#1#"])
def test_a_part_that_is_open_to_the_outside_or_varies_in_mines_is_not_sealed(row):
    assert tactic_for(walled_off([row], 2)) != "sealed"


def worth_after(position, cell, number):
    """What the look ahead should make of the position in which a cell has shown this number."""
    row, col = cell
    numbers = position.numbers
    numbers[row][col] = number
    after = analyse(Position.parse(numbers, position.mines))
    if after.safe:
        return PROGRESS[min(len(after.safe), 4)]
    return 1 - min(after.odds.values())


def listed_score(position, layouts, cell):
    """The score of a guess, worked out from a list of all the position's layouts."""
    survived = [layout for layout in layouts if cell not in layout]
    times_shown = Counter(mines_around(position.lines, cell, layout) for layout in survived)
    if len(times_shown) == 1:
        return 0
    total = sum(
        times * worth_after(position, cell, number) for number, times in times_shown.items()
    )
    return total / len(layouts)


def test_a_guess_is_scored_by_the_positions_that_it_can_lead_to():
    for position in stuck_positions(3, 5, 4, wanted=12):
        knowledge = Knowledge(position)
        chances = compute_chances(knowledge)
        lookahead = Lookahead(knowledge, chances, mute=set(), budget=Budget(10**9))
        layouts = all_layouts(position)
        analysis = analyse(position)
        for cell in analysis.odds.keys() - analysis.mines:
            expected = listed_score(position, layouts, cell)
            score = lookahead.score(knowledge.spots.spot(cell), to_beat=expected * 0.999)
            assert score == pytest.approx(expected)


def test_looking_ahead_may_take_a_cell_that_is_nearly_the_safest():
    shares_of_best_safety = []
    for position in stuck_positions(6, 8, 10, wanted=30, share=0.1):
        if tactic_for(position) == "lookahead":
            safety = 1 - best_move(position).risk
            best_safety = 1 - min(analyse(position).odds.values())
            shares_of_best_safety.append(safety / best_safety)
    assert tactics.NEARLY_AS_SAFE <= min(shares_of_best_safety) < 1


def test_a_cell_whose_number_would_tell_nothing_is_avoided():
    # (0, 0) is as safe as any cell, and a corner, but mines are all that it touches.
    position = widened(["#@", "@@"], 9)
    assert tactic_for(position) == "lookahead"
    assert best_move(position).cell != (0, 0)


def test_an_untouched_board_is_begun_in_a_corner():
    assert best_move(Position.parse(["#" * 30] * 16, 99)).cell == (0, 0)


def test_of_the_cells_that_touch_no_number_the_likeliest_to_open_a_region_is_tried():
    closed_rows = ["#" * 12] * 3
    position = Position.parse([*closed_rows, "#####3######", *closed_rows], 15)
    assert best_move(position).cell in {(0, 0), (0, 11), (6, 0), (6, 11)}


def test_with_no_budget_left_the_guess_is_the_safest(monkeypatch):
    monkeypatch.setattr(tactics, "SEARCH_STEPS", 0)
    monkeypatch.setattr(tactics, "LOOKAHEAD_STEPS", 0)
    position = Position.parse(["1###", "####", "####"], 3)
    assert tactic_for(position) == "safest"
    hint = best_move(position)
    assert hint.risk == 0.25
    assert "No cell is safer" in hint.why


@pytest.mark.parametrize(
    ("rows", "mines", "words"),
    [
        (["#3@", "#3@"], 8, "twin at (1, 0)"),
        (["1#@", "##@", "@@@"], 12, "Nothing else can shed light on its part"),
        (["#@", "@@"], 9, "a look ahead found no better"),
    ],
)
def test_a_guess_says_how_it_was_chosen(rows, mines, words):
    assert words in best_move(widened(rows, mines)).why


def test_a_guess_says_how_sure_its_risk_is(monkeypatch):
    position = Position.parse("#1#", 1)
    assert best_move(position).why.startswith(
        "No cell is certain to be safe. The best guess is (0, 0), with a risk of 50%. "
    )
    monkeypatch.setattr("minesweeper.solver.odds.chances.STEPS", 0)
    monkeypatch.setattr("minesweeper.solver.odds.chances.STEPS_PER_CLUE", 0)
    assert best_move(position).why == (
        "No cell was proved safe: there are too many layouts to count. "
        "The best guess is (0, 0), with an estimated risk of about 50%."
    )


@pytest.mark.parametrize("searchable", [0, 1000])
def test_the_reason_given_for_a_guess_is_true(searchable, monkeypatch):
    monkeypatch.setattr(tactics, "SEARCHABLE_LAYOUTS", searchable)
    told = Counter()
    for position in [*stuck_positions(3, 4, 3, wanted=25), *stuck_positions(2, 5, 3, 40, 0.5)]:
        hint = best_move(position)
        layouts = all_layouts(position)
        risk = sum(hint.cell in layout for layout in layouts) / len(layouts)
        assert f"with a risk of {percent(risk)}." in hint.why
        safe_in = [layout for layout in layouts if hint.cell not in layout]
        if "all were tried" in hint.why or "waiting cannot help" in hint.why:
            wins = best_wins(position)
            assert wins[hint.cell] == max(wins.values())
        elif "can tell something new" in hint.why:
            assert len({mines_around(position.lines, hint.cell, mines) for mines in safe_in}) > 1
        else:
            assert hint.why.endswith("No cell is safer.")
            assert risk == min(analyse(position).odds.values())
        told[tactic_for(position)] += 1
    assert told.keys() >= ({"search"} if searchable else {"coin", "lookahead"})
