"""Hints, nudges and notes, as a player meets them."""

import re
from random import Random
from statistics import mean

import pytest

from minesweeper import EASY, HARD, MEDIUM, Level, Position
from minesweeper.display.hints import draw_explanation, explain_hint
from minesweeper.display.screen import FINISHED, POINTER_STYLES, TOO_MANY_FLAGS, Pointer, Screen
from minesweeper.referee.advice import advice_for
from minesweeper.repl.presenters.speech import SpeechPresenter
from minesweeper.solver.findings import Findings
from minesweeper.solver.hints import advise
from minesweeper.solver.proofs.counts import Count
from tests.repl.screens import TERMINAL, marks_in, marks_in_key, prose, rows_shown
from tests.support import Bot, cells_of, fits_screen, player

STUCK_ON_A_PAIR = (
    "8 15;s;2 8;s;1 7;s;2 7;s;3 7;s;5 8;s;3 6;s;2 18;s;6 4;s;12 21;s;11 1;s;12 1;s;8 2;s"
)


@pytest.mark.parametrize(
    ("level", "kind", "seed"),
    [(HARD, "pairs", 1), (HARD, "deep", 2), (MEDIUM, "deep", 1), (EASY, "deep", 1)],
    ids=str,
)
def test_hints_alone_win_give_reasons_and_keep_their_cells_on_the_screen(level, kind, seed):
    session, answer = player(level, TERMINAL, kind=kind, seed=seed)
    while not session.game.over:
        text = answer("hint")
        assert fits_screen(text), text
        assert not re.search("met together|layouts|guess", text)
        named = {int(row) for row in re.findall(r"\((\d+), \d+\)", text)}
        assert named <= set(rows_shown(text))
        shown = rows_shown(text)
        assert len(shown) == level.rows or f"| rows {shown[0]}-{shown[-1]}" in text
        assert marks_in(text) == marks_in_key(text)
        answer(re.search(r"Type '(.*)'\.$", prose(text))[1] + "; s")
    assert session.game.status == "won"


@pytest.mark.parametrize("level", [EASY, Level(4, 4, 5), Level(3, 5, 4)], ids=str)
@pytest.mark.parametrize("seed", range(4))
def test_next_wins_a_no_guess_board_even_with_every_flag_put_at_random(level, seed):
    bot = Bot(level, kind="no-guess", seed=seed, win="clear")
    reply = bot("r 0 0")
    for row, col in Random(seed).sample(cells_of(reply["board"], "#"), level.mines):
        bot(f"f {row} {col}")
    while reply["status"] == "playing":
        hint = bot("hint")["hint"]
        assert hint["certain"]
        assert not re.search("met together|layouts", hint["reason"])
        reply = bot(hint["next"])
        assert reply["ok"]
    assert reply["status"] == "won"


def test_a_deep_step_is_a_count_that_decides_several_cells_and_is_not_told_twice():
    deep_steps = []
    for seed in range(1, 7):
        bot = Bot(HARD, kind="deep", seed=seed)
        bot("8 15; s")
        before = None
        while not bot.session.game.over:
            advice = advice_for(bot.session.game, bot.session.last_cell)
            step = advice.deduction
            if len(step.numbers) > 2 or step.uses_total:
                assert step.numbers != before
                deep_steps.append(step)
            before = step.numbers
            bot(advice.command + "; s")
    assert len(deep_steps) >= 18
    assert all(isinstance(step.reason, Count) for step in deep_steps)
    assert mean(len(step.cells) for step in deep_steps) >= 2.2


def test_a_pair_gives_its_mines_and_its_safe_cells_in_one_line():
    bot = Bot(".*.*/...*/...*", win="clear")
    hint = bot("r 1 1 1 2", "hint")["hint"]
    assert hint["next"] == "f 0 3 1 3 2 3; r 0 0 1 0 2 0"
    assert "Even if" not in hint["reason"]
    assert bot(hint["next"])["flags_left"] == 1


def test_a_hint_is_one_step_with_its_shared_cells_marked_and_a_nudge_marks_its_numbers():
    _, answer = player(HARD, TERMINAL, kind="no-guess", seed=3)
    answer(STUCK_ON_A_PAIR)
    hint, nudge = answer("hint"), answer("nudge")
    assert prose(hint).endswith("a mine at (4, 20). Type 'f 4 20'.")
    assert [hint.count(mark) for mark in ("!#", " A ", "=3", "=4")] == [1, 3, 1, 1]
    assert "the 3 at (5, 18) and the 4 at (5, 19)" in prose(nudge)
    assert re.findall(r"[>!+=][#\d]", nudge) == ["=3", "=4"]
    assert "(4, 20)" not in nudge


def test_two_ones_that_fill_a_two_are_told_as_that():
    bot = Bot(HARD, seed=1)
    hint = bot("8 15;s;10 14;s;11 14;s;9 13;s;12 13;s;12 14;s;12 15;s;6 16;s", "hint")["hint"]
    assert hint["reason"].endswith("needs 2 mines, and A and B have 1 + 1 = 2, so (6, 13) is safe.")
    assert hint["next"] == "r 6 13"


def test_a_nudge_says_that_a_flag_is_wrong_but_not_which():
    _, answer = player(EASY, TERMINAL, seed=7)
    answer("r 4 4; f 0 4")
    text = prose(answer("nudge"))
    assert "One of your flags is wrong." in text
    assert "(0, 4)" not in text


def test_a_hint_and_a_nudge_name_a_number_with_too_many_flags():
    bot = Bot(EASY, seed=11546263)
    bot("r 3 4", "f 3 1 4 1")
    assert "too many flags" in bot("hint")["note"]
    assert "too many flags" in bot("nudge")["note"]


def test_a_hint_says_what_to_flag_when_only_that_is_left_to_win():
    bot = Bot("*..*", win="flag")
    assert bot("r 0 1 0 2", "f 0 0", "hint")["note"].endswith("Type 'f 0 3'.")


def test_a_number_with_too_many_flags_is_named_in_text_speech_json_and_the_frontier():
    note = "The 1 at (3, 2) and the 1 at (4, 2) have too many flags."
    bot = Bot(EASY, seed=11546263)
    assert bot("r 3 4", "f 3 1 4 1")["note"] == note
    assert "The 1 at (4, 2) has 1 flag too many." in bot("frontier")["text"]
    assert "note" not in bot("m 8 8")
    assert bot("f 3 1", "undo")["note"].endswith(note)
    _, answer = player(EASY, Screen(), SpeechPresenter, seed=11546263)
    answer("r 3 4")
    assert note in answer("f 3 1 4 1")


def test_a_reveal_can_leave_a_number_with_too_many_flags():
    assert "has too many flags" in Bot("*..*.*")("f 0 0 0 2", "r 0 1")["note"]


def test_whether_a_flag_is_right_makes_no_difference_to_the_notes():
    right, wrong = Bot("*..*."), Bot("..**.")
    assert right("r 0 1", "f 0 0") == wrong("r 0 1", "f 0 0")


def test_a_line_that_puts_flags_on_and_takes_others_off_says_which_came_off():
    bot = Bot(EASY)
    assert bot("f 1 3", "f 1 3 3 1")["note"] == "That took the flag off (1, 3)."
    assert "note" not in bot("f 3 1")


def test_in_colour_a_finished_number_recedes_and_one_with_too_many_flags_stands_out():
    _, answer = player("..*...*.*", Screen(80, 24, colour=True))
    answer("r 0 0")
    assert f"[{FINISHED}m1" not in answer("show")
    assert f"[{FINISHED}m1" in answer("f 0 2")
    answer("r 0 3")
    assert f"[{TOO_MANY_FLAGS}m1" in answer("f 0 4")


def test_the_spoken_rules_have_no_picture_and_name_the_frontier():
    text = player(EASY, TERMINAL, SpeechPresenter)[1]("rules")
    assert not set("|#") & set(text)
    assert "'frontier'" in text


def test_the_frontier_tells_what_is_decided_first_and_how_to_hear_the_rest():
    bot = Bot(EASY, seed=7)
    lines = bot("r 4 4", "frontier")["text"].splitlines()
    assert lines[0] == "(2, 3) is a mine: the 1 at (3, 4) needs 1 more."
    assert lines[-1] == "And 18 more numbers; 'frontier all' tells every one."
    everything = bot("frontier ALL")["text"].splitlines()
    assert len(everything) == 26
    assert everything[:8] == lines[:8]
    assert bot("frontier 3 2")["text"].startswith("The 3 at (3, 2) needs 3 of")


def test_odds_in_letters_also_name_the_safe_cells_or_the_least_risks():
    _, answer = player(HARD, TERMINAL, seed=1)
    answer("8 15")
    assert "\nLowest risks: (10, 14) 6.8%" in answer("odds")
    answer("new")
    answer("8 15")
    assert "\nSafe: (" in answer("odds")


def test_the_kinds_of_board_can_be_found_without_the_manual():
    _, answer = player(EASY, TERMINAL, seed=7)
    assert "'new single'" in answer("rules")
    assert "pairs: " in answer("help new")
    assert "| pairs\n" in answer("new pairs")
    answer("r 4 4")
    lost = answer("surrender")
    assert "'new pairs'" not in lost
    assert "msweep play --easy --seed 8 --at 4 4 --logic pairs" in lost


def test_a_sweep_before_any_reveal_says_to_reveal_first():
    assert "reveal a cell first" in Bot("..*")("s")["note"]


@pytest.mark.parametrize("seed", [3, 11])
def test_every_hint_on_a_hard_deep_board_fits_the_screen_and_explains_its_letters(seed):
    session, answer = player(HARD, TERMINAL, kind="deep", seed=seed, win="clear")
    answer("8 15; s")
    lettered = 0
    while not session.game.over:
        hint = answer("hint")
        assert fits_screen(hint), hint
        if letters := set(re.findall(r"\d in ([A-J])", prose(hint))):
            lettered += 1
            assert f"{' '.join(sorted(letters))}: region" in hint
        answer(re.search("Type '(.*)'", prose(hint))[1] + "; s")
    assert lettered >= 3


def test_a_guess_has_a_look_of_its_own():
    _, answer = player("*./../..", TERMINAL)
    answer("2 0")
    assert "~guess" in answer("hint")
    assert POINTER_STYLES[Pointer.GUESS] != POINTER_STYLES[Pointer.SAFE]


def test_regions_at_both_ends_of_a_hard_board_are_all_in_view():
    rows = ["#4#" + "@" * 27, *["@" * 30] * 14, "#4#@#4#@#4#@#" + "@" * 17]
    position = Position.parse(rows, "".join(rows).count("@") + 4)
    hint = "\n".join(
        draw_explanation(explain_hint(position, advise(Findings(position))), [], TERMINAL)
    )
    assert fits_screen(hint)
    assert rows_shown(hint) == list(range(16))
    assert "The marked numbers put 1 in A, 1 in B, 1 in C and 1 in D." in prose(hint)
