"""Unfinished games: storing them, resuming them, and what the player is told."""

import os
import shutil
import sqlite3
import time
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper import EASY, Level
from minesweeper.engine.settings import KINDS
from minesweeper.storage.database import store_path
from minesweeper.storage.saves import format_save
from tests.storage.stores import (
    KEPT,
    ctrl_c_after,
    leave,
    locked,
    note,
    player,
    resumed,
    run_sql,
    spoil_store,
    stored_steps,
    tally,
)
from tests.support import refused

MOVES = st.builds("{} {} {}".format, st.sampled_from("rrfmc"), st.integers(0, 3), st.integers(0, 4))
OTHER_LINES = st.sampled_from(
    ["undo", "redo", "pause", "resume", "restart", "surrender", "s", "r 0 0; f 3 4; m 3 0"]
)


# Resuming


@settings(max_examples=25)
@given(st.lists(MOVES | OTHER_LINES))
def test_the_store_always_holds_the_game_as_it_stands(lines):
    store_path().unlink(missing_ok=True)
    bot = player(Level(4, 5, 6), seed=1)
    for line in ["f 0 0", *lines]:
        bot(line)
        if line == "restart":
            # A game with no move need not be stored.
            bot("m 0 0")
        if bot.session.game.over:
            assert stored_steps() == []
        else:
            assert format_save(resumed().session.game) == format_save(bot.session.game)


def test_a_new_game_keeps_the_unfinished_one_and_resume_takes_the_newest():
    player(seed=1)("r 2 2", "new", "f 0 0", "new")
    assert resumed()("surrender")["seed"] == 2
    assert resumed()("surrender")["seed"] == 1
    with refused("file_error", "no unfinished game"):
        resumed()


def test_resume_says_how_many_more_games_wait_and_how_to_reach_them():
    how = "type 'games'"
    player()("f 0 0", "new", "f 0 1", "new", "f 0 2")
    for expected in [
        f"Resumed your newest game. 2 more games are waiting: {how}.",
        f"Resumed your newest game. 1 more game is waiting: {how}.",
        "Resumed your game. No other is waiting.",
    ]:
        bot = resumed()
        assert bot.notes == [expected]
        bot("surrender")


def test_a_loaded_game_is_stored_beside_the_one_that_it_displaces():
    player()("f 0 0", "save s", "f 0 1", "load s")
    assert stored_steps() == [["flag 0 0"], ["flag 0 0", "flag 0 1"]]


def test_a_restarted_game_takes_the_place_of_its_first_try():
    player()("r 2 2", "restart")
    assert stored_steps() == [[]]
    assert resumed().session.game.has_fixed_mines


@pytest.mark.parametrize("kind", KINDS)
def test_a_stored_game_keeps_its_kind(kind):
    player(EASY, seed=1, kind=kind)("r 4 4")
    assert resumed().session.game.settings.kind == kind


def test_no_assist_outlasts_a_resume():
    player(assist=False)("r 2 2")
    assert resumed().code("undo") == "not_allowed"


@pytest.mark.parametrize("how", [leave, lambda bot: bot("new")], ids=["quit", "new"])
def test_leaving_a_game_stores_its_clock(how):
    now = 0.0
    bot = player(clock=lambda: now)
    bot("r 2 2")
    now = 30.0
    how(bot)
    assert resumed().session.game.seconds == 30


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE moves SET text = 'x' WHERE game = 2",
        "DELETE FROM setups WHERE game = 2",
        "UPDATE games SET seconds = 'x' WHERE id = 2",
        "UPDATE games SET undone = 'x' WHERE id = 2",
    ],
)
def test_a_damaged_game_stays_stored_and_the_next_is_resumed(damage):
    player(seed=1)("f 0 0", "new", "f 0 1")
    run_sql(damage)
    bot = resumed()
    assert "damaged" in bot.notes[0]
    assert bot("surrender")["seed"] == 1
    with refused("file_error", "damaged"):
        resumed()


# "Your game is kept"


@pytest.mark.parametrize("lines", [["show"], ["r 2 2", "surrender"], ["f 0 0", "new"]])
def test_only_a_game_that_is_begun_and_not_over_is_said_to_be_kept(lines):
    bot = player()
    bot(*lines)
    assert leave(bot) == []


def test_the_game_that_was_left_last_is_the_one_that_is_resumed():
    one, other = player(), player()
    one("f 0 0")
    other("f 1 1")
    assert leave(one) == [KEPT]
    assert stored_steps() == [["flag 0 0"], ["flag 1 1"]]


@pytest.mark.parametrize(
    ("line", "expected"),
    [("f 0 1", [["flag 0 0", "flag 0 1"], ["mark 4 4"]]), ("surrender", [["mark 4 4"]])],
)
def test_a_move_never_lands_in_a_game_of_another_store(line, expected):
    one, other = player(seed=1), player(seed=1)
    one("f 0 0")
    store_path().rename("aside")
    other("m 4 4")
    leave(other)
    one(line)
    leave(one)
    assert stored_steps() == expected


def test_a_move_never_lands_in_the_same_game_as_played_on_from_an_old_copy():
    one = player()
    one("f 0 0")
    shutil.copy(store_path(), "copy")
    one("f 0 1")
    shutil.copy("copy", store_path())
    resumed()("m 4 4")
    assert "stored again" in note(one, "f 0 2")
    assert stored_steps() == [["flag 0 0", "flag 0 1", "flag 0 2"], ["flag 0 0", "mark 4 4"]]


MISHAPS = {
    "the store is deleted": lambda: store_path().unlink(),
    "the game is deleted": lambda: run_sql("DELETE FROM games"),
    "a move is deleted": lambda: run_sql("DELETE FROM moves WHERE number = 0"),
    "the setup is edited": lambda: run_sql("UPDATE setups SET text = 'x'"),
    "another terminal undoes and plays on": lambda: resumed()("undo", "m 4 4", "m 4 3"),
    "another terminal surrenders": lambda: resumed()("surrender"),
}


@pytest.mark.parametrize("mishap", MISHAPS)
def test_a_game_that_went_missing_is_stored_again_as_the_player_quits(mishap):
    bot = player()
    bot("f 0 0", "f 0 1")
    MISHAPS[mishap]()
    notice, last_words = leave(bot)
    assert "stored again" in notice
    assert last_words == KEPT
    assert resumed()("show")["board"] == bot("show")["board"]


@pytest.mark.parametrize("mishap", MISHAPS)
def test_a_game_that_went_missing_is_stored_again_at_the_next_move(mishap):
    bot = player()
    bot("f 0 0", "f 0 1")
    MISHAPS[mishap]()
    if mishap in ("a move is deleted", "the setup is edited"):
        # A person's edit comes later than a test's, which may fall in the same tick of the disk.
        os.utime(store_path(), (time.time() + 5,) * 2)
    assert "stored again" in note(bot, "f 0 2")
    assert stored_steps()[0] == ["flag 0 0", "flag 0 1", "flag 0 2"]


def test_another_terminals_move_is_noticed_on_a_disk_whose_clock_is_coarse(monkeypatch):
    monkeypatch.setattr("minesweeper.storage.journal_entry.file_stamp", lambda: "the same")
    one = player()
    one("f 0 0")
    shutil.copy(store_path(), "copy")
    one("f 0 1")
    shutil.copy("copy", store_path())
    resumed()("m 4 4")
    assert "stored again" in note(one, "f 0 2")


def test_a_late_move_is_no_more_work_for_the_store_than_an_early_one():
    def work_of(line):
        instructions = []

        def connect(*arguments, **options):
            store = usual_connect(*arguments, **options)
            store.set_progress_handler(lambda: instructions.append(1), 1)
            return store

        with patch.object(sqlite3, "connect", connect):
            bot(line)
        return len(instructions)

    usual_connect, bot = sqlite3.connect, player()
    bot("m 0 0", "m 0 0")
    early = work_of("m 0 0")
    bot(*["m 0 0"] * 30)
    assert 0 < work_of("m 0 0") <= early


@pytest.mark.parametrize("line", ["new", "load s"])
def test_a_game_that_went_missing_is_stored_again_as_another_takes_its_place(line):
    bot = player()
    bot("save s", "f 0 0")
    store_path().unlink()
    assert "stored again" in note(bot, line)
    assert stored_steps() == [["flag 0 0"]]


def test_a_game_in_a_spoilt_store_is_not_said_to_be_kept():
    bot = player()
    bot("f 0 0")
    spoil_store()
    (warning,) = leave(bot)
    assert "is damaged" in warning
    assert "may no longer be there" in warning


# Two terminals


def test_two_terminals_on_one_game_do_not_overwrite_each_other():
    one = player()
    one("f 0 0")
    other = resumed()
    one("f 0 1")
    other("f 0 2")
    assert stored_steps() == [["flag 0 0", "flag 0 2"], ["flag 0 0", "flag 0 1"]]


def test_a_look_from_another_terminal_makes_no_second_game():
    one = player()
    one("f 0 0")
    assert leave(resumed()) == [KEPT]
    assert note(one, "f 0 1") == ""
    assert stored_steps() == [["flag 0 0", "flag 0 1"]]


def test_closing_a_forgotten_terminal_does_not_hide_the_moves_made_in_another():
    forgotten = player()
    forgotten("f 0 0")
    resumed()("f 0 1")
    assert "Another terminal has played on" in leave(forgotten)[0]
    assert stored_steps() == [["flag 0 0", "flag 0 1"]]


@pytest.mark.parametrize(
    ("before", "lines"),
    [
        (["r 2 2"], ["undo"]),
        (["r 2 2"], ["f 0 0", "undo", "undo"]),
        (["r 2 2"], ["f 0 0", "f 0 1", "undo"]),
        (["r 2 2", "restart"], ["r 2 2", "undo"]),
    ],
)
def test_moves_that_another_terminal_took_back_do_not_stand_in_for_this_game(before, lines):
    player(seed=1)(*before)
    first, second = resumed(), resumed()
    first(*lines)
    leave(first)
    assert "played on" not in " ".join(leave(second))
    for terminal in (second, first):
        bot = resumed()
        assert format_save(bot.session.game) == format_save(terminal.session.game)
        bot("surrender")


def test_a_game_that_was_left_and_then_finished_elsewhere_does_not_come_back():
    one = player()
    one("f 0 0", "new")
    resumed()("surrender")
    one("f 1 1")
    leave(one)
    assert stored_steps() == [["flag 1 1"]]


# Moves that could not be stored


def test_a_locked_store_gives_one_warning_and_catches_up_later():
    bot = player()
    bot("r 2 2")
    with locked():
        assert "is locked" in note(bot, "f 0 0")
        for line in ["surrender", "new", "f 1 1", "new", "f 2 2"]:
            assert "Warning" not in note(bot, line)
    assert leave(bot)[-1] == KEPT
    assert tally() == [(1, 0, 0)]
    assert stored_steps() == [["flag 2 2"], ["flag 1 1"]]


def test_each_outage_gets_a_warning_and_so_does_leaving_in_one():
    bot = player()
    bot("m 0 0")
    with locked():
        assert "Warning" in note(bot, "m 0 1")
    assert "works again" in note(bot, "m 0 2")
    with locked():
        assert "Warning" in note(bot, "m 0 3")
        (warning,) = leave(bot)
    assert "were not stored" in warning


@pytest.mark.parametrize("line", ["show", "", "nonsense"])
def test_any_line_stores_what_failed_before(line):
    bot = player()
    bot("m 0 0")
    with locked():
        bot("m 0 1", "undo", "m 0 2")
    bot(line)
    assert stored_steps() == [["mark 0 0", "mark 0 2"]]


@pytest.mark.parametrize("statement", ["BEGIN", "UPDATE", "COMMIT"])
def test_ctrl_c_in_a_write_leaves_the_move_owed_and_it_is_stored_once(statement):
    bot = player()
    bot("m 0 0")
    with ctrl_c_after(statement):
        assert "not stored yet" in note(bot, "m 0 1")
    assert note(bot, "m 0 2") == "The store works again, and is up to date."
    assert stored_steps() == [["mark 0 0", "mark 0 1", "mark 0 2"]]


def test_a_write_that_ctrl_c_hid_is_written_over_even_if_the_game_is_back_as_it_was():
    bot = player(seed=1)
    bot("m 0 0")
    with ctrl_c_after("COMMIT"):
        bot("pause")
    bot("resume")
    assert resumed().session.game.status == "playing"


def test_ctrl_c_in_the_last_write_gives_a_warning():
    bot = player()
    with ctrl_c_after("BEGIN"):
        bot("m 0 0")
        (warning,) = leave(bot)
    assert "were not stored" in warning
