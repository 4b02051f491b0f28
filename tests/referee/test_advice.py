from random import Random

import pytest

from minesweeper import EASY, HARD, Game, Level, analyse, best_move
from minesweeper.autoplay.standings import Standing, add_board, interval, play_by_solver
from minesweeper.display.advice import tell_review
from minesweeper.engine.settings import Settings
from minesweeper.referee import review
from minesweeper.referee.equipment import WITHOUT_CLOCK
from tests.support import Bot, cells_of


@pytest.mark.parametrize("first", ["open", "safe"])
def test_before_the_deal_every_cell_is_safe(first):
    bot = Bot(EASY, first=first, seed=1)
    assert bot("odds")["odds"] == [[0.0] * 9] * 9
    hint = bot("hint")["hint"]
    assert (hint["certain"], hint["risk"], hint["cell"]) == (
        True,
        0,
        [2, 2] if first == "open" else [0, 0],
    )
    assert bot("f {} {}".format(*hint["cell"]), "hint")["hint"]["cell"] != hint["cell"]
    assert bot("r 5 5", "surrender", "review")["review"] == [
        {"cell": [5, 5], "verdict": "safe", "risk": 0}
    ]


def test_where_the_first_move_can_lose_it_is_a_guess():
    for bot in (Bot(Level(1, 4, 1), first="any"), Bot("...*")):
        assert bot("odds")["odds"] == [[0.25] * 4]
        assert bot("auto")["opened"] == []
        assert bot("r 0 0", "surrender", "review")["review"][0]["verdict"] == "forced_guess"


@pytest.mark.parametrize("seed", range(8))
def test_auto_plays_all_that_is_provable_as_one_move(seed):
    bot, game = Bot(HARD, seed=seed, win="clear"), Game(HARD, seed, win="clear")
    before = bot("r 8 15")["board"]
    game.reveal(8, 15)
    while safe := analyse(game.position).safe:
        for cell in safe:
            game.reveal(*cell)
    reply = bot("auto")
    assert reply["board"] == list(game.position.lines)
    assert not reply["opened"] or bot("undo")["board"] == before


def test_auto_leaves_a_wrong_flag_and_points_it_out():
    reply = Bot("....*.*.")("f 0 1", "r 0 0", "auto")
    assert reply["board"] == [".F######"]
    assert "flag at (0, 1)" in reply["note"]


def test_help_when_only_flags_are_left_to_place():
    bot = Bot(".*", win="flag")
    assert "flag the mines" in bot("r 0 0")["note"]
    assert bot("hint")["hint"] is None
    assert "flag the mines" in bot("auto")["note"]


@pytest.mark.parametrize("seed", range(25))
def test_review_grades_each_reveal_by_the_position_before_it(seed):
    bot, random, expected = (
        Bot(Level(6, 7, 8), seed=seed, first="any", win="clear"),
        Random(seed),
        [],
    )
    game = bot.session.game
    while not game.over:
        analysis = analyse(game.position)
        lucky = set(analysis.odds) - set(cells_of(game.layout.lines, "*") if game.layout else ())
        cell = random.choice(sorted(lucky if random.random() < 0.95 else analysis.odds))
        verdict = (
            "safe"
            if cell in analysis.safe
            else "needless_guess"
            if analysis.safe
            else "forced_guess"
        )
        expected.append((list(cell), verdict, analysis.odds[cell], analysis.safe))
        bot("r {} {}".format(*cell))
    for grade, (cell, verdict, risk, safe) in zip(bot("review")["review"], expected, strict=True):
        assert (grade["cell"], grade["verdict"], grade["risk"]) == (cell, verdict, risk)
        assert (
            tuple(grade["missed"]) in safe if verdict == "needless_guess" else "missed" not in grade
        )


def test_review_grades_the_cells_of_a_chord_and_skips_what_did_nothing():
    grades = Bot("*..")("r 0 1 0 1", "f 0 2", "c 0 1", "review")["review"]
    assert [(grade["cell"], grade["risk"]) for grade in grades] == [([0, 1], 1 / 3), ([0, 0], 0.5)]


def test_the_move_that_a_lost_chord_missed_is_not_one_of_its_own():
    grades = Bot(EASY, seed=7)("r 4 4", "f 0 4", "c 1 5", "review")["review"]
    assert grades[-1]["missed"] not in [grade["cell"] for grade in grades]


def test_what_a_review_cannot_decide_within_its_budget_is_not_called_a_guess(monkeypatch):
    monkeypatch.setattr(review, "_REVIEW_STEPS", 0)
    grade = Bot("*...")("r 0 1", "r 0 3", "surrender", "review")["review"][1]
    assert (grade["verdict"], grade["exact"]) == ("undecided", False)


def test_a_reveal_that_its_own_part_proves_is_safe_however_little_is_left_for_the_rest(monkeypatch):
    monkeypatch.setattr(review._Reviewer, "_all_chances", lambda _: None)
    proved = 0
    for seed in range(30):
        bot = Bot(HARD, seed=seed, win="clear")
        bot("r 8 15; s")
        while (hint := best_move(bot.session.game.position)).certain and not hint.uses_total:
            proved += "met together" in hint.why
            if bot("r {} {}; s".format(*hint.cell))["status"] == "won":
                break
        assert {grade["verdict"] for grade in bot("surrender", "review")["review"]} == {"safe"}
    assert proved


def test_review_says_when_a_proof_needs_a_cell_of_the_same_line():
    def told(*lines):
        bot = Bot(EASY, seed=5)
        bot("r 4 4", *lines)
        return " ".join(tell_review(review.grade_reveals(bot.session.game)))

    assert "(1, 6), on the same line, had to open first" in told("r 1 6 0 6")
    assert "same line" not in told("r 1 6", "r 0 6")


def test_a_known_start_is_safe_for_hint_odds_auto_and_review():
    bot = Bot(EASY, seed=1, kind="no-guess")
    hint = bot("r 4 4", "restart", "hint")["hint"]
    odds = bot("odds")["odds"]
    assert (hint["cell"], hint["certain"], odds[4][4], odds[0][0]) == ([4, 4], True, 0, 10 / 80)
    assert bot("auto")["status"] == "won"
    assert {grade["verdict"] for grade in bot("review")["review"]} == {"safe"}
    assert bot("restart", "r 0 0", "review")["review"][0]["missed"] == [4, 4]


def test_a_start_that_is_a_mine_is_not_called_safe():
    bot = Bot(Level(2, 2, 3), seed=1, first="any")
    assert bot("r 0 0")["status"] == "lost"
    assert not bot("restart", "hint")["hint"]["certain"] and bot("auto")["opened"] == []


def wins(level, seed, first, kind="random"):
    game = Game.from_settings(Settings(level, seed, first, "clear", kind), WITHOUT_CLOCK)
    play_by_solver(game)
    return game.status == "won"


@pytest.mark.parametrize("seed", range(6))
def test_autoplay_is_best_move_played_move_by_move(seed):
    level = Level(6, 6, 8)
    game = Game(level, seed, first="any", win="clear")
    while not game.over:
        game.reveal(*best_move(game.position).cell)
    assert wins(level, seed, "any") == (game.status == "won")


def test_the_solver_wins_most_easy_games_and_every_no_guess_one():
    assert sum(wins(EASY, seed, "safe") for seed in range(200)) >= 175
    assert all(wins(HARD, seed, "open", "no-guess") for seed in range(5))


def test_the_interval_is_wilsons():
    assert interval(40, 100) == pytest.approx((0.3094, 0.4980), abs=1e-4)
    assert interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    assert interval(0, 0) == (0, 1)


def test_the_difference_of_two_players_rests_on_the_boards_where_they_differ():
    standings = [Standing("one"), Standing("other")]
    for results, boards in {
        ("won", "won"): 50,
        ("lost", "won"): 12,
        ("won", "crash"): 2,
        ("lost", "lost"): 36,
    }.items():
        for _ in range(boards):
            add_board(standings, results)
    assert standings[1].difference == pytest.approx((0.1, 0.0261, 0.17), abs=1e-4)
