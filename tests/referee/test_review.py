from random import Random

import pytest

from minesweeper import EASY, Level, analyse
from minesweeper.referee import review
from tests.support import Bot, cells_of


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
        lucky = set(analysis.odds) - set(cells_of(game.layout, "*") if game.layout else ())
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


def test_reveals_that_were_proved_are_safe_even_if_only_single_parts_can_be_counted(monkeypatch):
    monkeypatch.setattr(review, "_CELLS_PER_STEP", 1e-9)
    deep_steps = 0
    for seed in (0, 7, 11):
        bot = Bot(Level(12, 12, 28), seed=seed, kind="deep", win="clear")
        bot("r 6 6; s")
        while not bot.session.game.over:
            hint = bot("hint")["hint"]
            if "the board" in hint["reason"].lower():
                break
            deep_steps += len(bot("nudge")["nudge"]["numbers"]) > 2
            bot(hint["next"] + "; s")
        assert {grade["verdict"] for grade in bot("surrender", "review")["review"]} == {"safe"}
    assert deep_steps
