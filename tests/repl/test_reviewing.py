"""Reviews, as a player meets them."""

import re
from random import Random

import pytest

from minesweeper import EASY, HARD, MEDIUM, Level, analyse
from minesweeper.display.screen import Screen
from minesweeper.repl.presenters.speech import SpeechPresenter
from tests.repl.screens import TERMINAL, marks_in, marks_in_key, prose, rows_shown
from tests.solver.steps import NAME, cells_in
from tests.support import Bot, cells_of, fits_screen, player


def test_a_review_draws_the_board_before_the_loss_and_says_why_that_cell_was_a_mine():
    _, answer = player(HARD, TERMINAL, kind="no-guess", seed=11)
    answer("8 15;s")
    answer("3 27;s")
    text = answer("review")
    assert "187 reveals: 186 safe" in text
    assert "(3, 27) had to be a mine" in prose(text)
    assert "The 4 at (4, 26) needs 3 more" in prose(text)
    assert rows_shown(text) == list(range(16))
    assert not set("@*") & set(text)
    assert "(12, 26)" not in text


def test_a_review_stops_at_the_step_that_proves_the_mine():
    _, answer = player(HARD, TERMINAL, kind="pairs", seed=32)
    for line in ("8 15;s", "r 1 18;s", "r 10 17"):
        answer(line)
    text = prose(answer("review"))
    assert "(10, 17)" in re.findall(r"there must be [^.]*", text)[-1]
    assert "layouts" not in text
    assert "(2, 9)" not in text


def review_of(picture, *lines, **settings):
    _, answer = player(picture, Screen(), **settings)
    for line in lines:
        answer(line)
    return prose(answer("review"))


def test_a_mine_that_could_not_be_known_is_set_beside_the_nearest_safe_cell():
    text = review_of(EASY, "4 4", "0 0", seed=1)
    assert "guessing (0, 0), risk 42.9%, while (0, 2) was safe" in text


def test_only_a_sound_guess_is_called_bad_luck():
    picture = "***../*.*../*.*../...../....*"
    rash = review_of(picture, "r 1 1", "r 0 0")
    assert "poor choice. Its risk was 87.5%: the safest was (0, 3), at 6.25%" in rash
    assert "bad luck" not in rash
    assert "bad luck" in review_of(picture, "r 1 1", "r 4 4")
    grades = Bot(picture)("r 1 1", "r 0 0", "review")["review"]
    assert [grade["safest"] for grade in grades] == [0.32, 0.0625]


def test_a_coin_toss_that_had_to_come_is_sound_even_if_it_is_not_the_safest_guess():
    text = review_of("*...*.......*/....*........", "r 0 2", "r 0 0")
    assert "risk was 50%: the safest was" in text
    assert "bad luck" in text


def test_a_review_says_when_a_proof_needs_a_cell_of_the_same_line():
    assert "(2, 2), on the same line, had opened" in review_of(EASY, "4 4", "r 2 2 1 1", seed=1)
    assert "same line" not in review_of(EASY, "4 4", "r 2 2", "r 1 1", seed=1)


def test_a_review_blames_the_flag_that_a_chord_trusted():
    text = review_of(EASY, "4 4", "f 0 4", "c 1 5", seed=7)
    assert "(0, 6) had to be a mine" in text
    assert "wrong flag at (0, 4)" in text


def marked_cells(text):
    """The cells that have a mark on a board of up to ten columns."""
    rows = re.findall(r"(?m)^\d \|(.*)\|", text)
    return {(row, place // 2) for row, place in cells_of(rows, ">!=")}


@pytest.mark.parametrize("level", [EASY, MEDIUM], ids=str)
def test_a_review_opens_with_the_reason_and_fits_the_screen(level):
    losses = 0
    for seed in range(20):
        session, answer = player(level, TERMINAL, kind="pairs", seed=seed, win="clear")
        game, random = session.game, Random(seed)
        answer("4 4; s")
        while not game.over:
            answer("{} {}; s".format(*random.choice(cells_of(game.position.lines, "#"))))
        if game.status == "lost":
            losses += 1
            text = answer("review")
            assert text.startswith(("You lost", "You had to guess"))
            assert fits_screen(text), text
            assert len(rows_shown(text)) >= min(level.rows, 12)
            assert marks_in(text) == marks_in_key(text)
    assert losses >= 10


def test_of_a_long_proof_the_last_steps_are_told_and_only_those_are_marked():
    _, answer = player(EASY, TERMINAL, kind="deep", seed=82834110)
    for line in ("4 4;s", "f 2 0 6 8; r 5 0 6 5; s", "r 7 4-6; s", "r 6 3"):
        answer(line)
    text = answer("review")
    assert fits_screen(text)
    assert rows_shown(text) == list(range(9))
    verdict, summed_up, steps = re.fullmatch(r"(.*?\.) (Earlier.*?\.) (.*)", prose(text)).groups()
    assert verdict == "You lost by a mistake: (6, 3) had to be a mine."
    assert cells_in(summed_up) - cells_in(steps)
    assert cells_in(" ".join(re.findall(NAME, steps))) < marked_cells(text)
    assert marked_cells(text).isdisjoint(cells_in(summed_up) - cells_in(steps))


def test_the_losing_move_is_told_once():
    text = review_of(EASY, "4 4", "0 0", seed=1)
    assert text.count("(0, 0)") == 1


def test_risks_that_read_the_same_are_not_compared():
    moves = ["r 0 0", "auto", "r 5 1", "auto", "r 4 2", "auto", "r 2 8", "auto", "r 1 4"]
    text = review_of(Level(9, 9, 18), *moves, first="safe", seed=226)
    assert "Its risk was 20%: no cell was clearly safer." in text
    assert "Forced guess at (4, 2), risk 25%: the safest was (2, 0), at 18.5%." in text


def test_guesses_that_do_not_fit_are_named_on_one_line_and_a_taller_screen_tells_all():
    def review_on(screen):
        session, answer = player(MEDIUM, screen, seed=3, win="clear")
        answer("0 0")
        game = session.game
        for _ in range(8):
            lucky = set(cells_of(game.layout, ".")) & set(cells_of(game.position.lines, "#"))
            answer("{} {}".format(*max(lucky - analyse(game.position).safe)))
        answer("{} {}".format(*cells_of(game.layout, "*")[0]))
        return answer("review")

    short = review_on(TERMINAL)
    assert fits_screen(short)
    assert short.endswith("and 5 more: a taller window tells all.\n")
    assert review_on(Screen(80, 50)).count("guess at") == 8


def test_after_a_surrender_a_review_shows_the_step_that_was_there_to_find():
    _, answer = player(EASY, TERMINAL, kind="pairs", seed=2)
    answer("4 4; s")
    hint = answer("hint")
    answer("surrender")
    text = answer("review")
    assert text.startswith("You gave up with a safe cell to find.")
    assert cells_in(hint) <= cells_in(text)
    assert marked_cells(hint) <= marked_cells(text)


@pytest.mark.parametrize(
    ("picture", "line", "words"),
    [
        ("..*/...", "r 0 0", "No cell is certain to be safe. The best guess is (0, 2)"),
        (".*.*./.....", "r 1 0 0 0 1 1", "a safe cell to find"),
        (".**..", "r 0 0 0 3", "no safe cell to find, but a mine to flag"),
        (".*", "r 0 0", "only mines left to flag"),
        (".*", "m 0 0", "nothing to review"),
    ],
)
def test_a_surrender_is_reviewed_whatever_was_left(picture, line, words):
    assert words in review_of(picture, line, "surrender", win="flag")


def test_a_review_moves_the_window_of_a_large_board_to_what_it_shows():
    _, answer = player(Level(60, 20, 200), TERMINAL, seed=1)
    answer("r 50 10")
    answer("surrender")
    assert 50 not in rows_shown(answer("view 0 0"))
    assert 50 in rows_shown(answer("review"))
    assert 50 in rows_shown(answer("board"))


def test_a_spoken_review_names_every_cell_and_has_no_board():
    _, answer = player(EASY, TERMINAL, SpeechPresenter, seed=1)
    answer("4 4")
    answer("0 0")
    text = answer("review")
    assert text.startswith("You lost by guessing (0, 0)")
    assert "|" not in text
    assert text.endswith("2 reveals: 1 safe, 1 needless.\n")
