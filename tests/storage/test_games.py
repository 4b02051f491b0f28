"""'games': the list of unfinished games, and going on with one."""

import pytest

from minesweeper import EASY
from tests.storage.stores import leave, locked, note, player, resumed, run_sql, stored_steps, tally
from tests.support import Bot

KEPT = "The game that you left is kept"


def listed(bot):
    return bot("games")["text"].splitlines()[:-1]


def test_games_are_numbered_from_the_newest_with_level_kind_and_progress():
    player("..*/...")("r 0 0")
    bot = player(EASY, seed=1, kind="pairs")
    bot("r 4 4; s", "new hard random", "f 0 0")
    assert listed(bot) == [
        "1. Hard (16x30, 99 mines), random: 0% open, time 0:00 (in play)",
        "2. Easy (9x9, 10 mines), pairs: 69% open, time 0:00",
        "3. Custom (2x3, 1 mine), from a file: 80% open, time 0:00",
    ]


def test_with_no_game_stored_the_list_says_so():
    assert player()("games")["text"].startswith("No game is unfinished.")


def test_an_older_game_is_reached_at_no_cost_and_the_one_that_is_left_is_kept():
    bot = player()
    bot("f 0 0", "new", "f 0 1", "new", "f 0 2")
    assert KEPT in note(bot, "games 3")
    bot("f 1 1")
    assert stored_steps() == [["flag 0 0", "flag 1 1"], ["flag 0 2"], ["flag 0 1"]]
    assert tally() == []
    assert bot.session.match.ranked
    assert not bot.session.match.timed


def test_the_game_that_was_chosen_is_the_next_to_be_resumed():
    bot = player()
    bot("f 0 0", "new", "f 0 1", "games 2")
    leave(bot)
    assert resumed().session.game.board.symbol(0, 0) == "F"


def test_choosing_the_game_in_play_changes_nothing():
    bot = player()
    bot("f 0 0")
    assert note(bot, "games 1") == "That is the game in play."
    assert bot.session.match.timed


def test_another_terminals_copy_of_the_same_game_can_be_chosen_and_both_are_kept():
    one = player()
    one("f 0 0")
    resumed()("f 0 1")
    one("f 0 2", "games 2", "f 0 3")
    assert stored_steps() == [["flag 0 0", "flag 0 1", "flag 0 3"], ["flag 0 0", "flag 0 2"]]


@pytest.mark.parametrize("line", ["games 0", "games 2", "games x", "games 1 1"])
def test_a_number_that_is_not_on_the_list_is_refused(line):
    bot = player()
    bot("f 0 0")
    assert bot.code(line) == "bad_arguments"


def test_a_damaged_game_is_listed_and_refused():
    player()("f 0 0")
    run_sql("UPDATE moves SET text = 'x'")
    bot = player()
    assert listed(bot) == ["1. Damaged, and cannot be opened"]
    assert bot.code("games 1") == "file_error"


def test_games_is_refused_on_a_pipe_and_under_no_assist():
    assert Bot(EASY).code("games") == "not_allowed"
    assert player(assist=False).code("games") == "not_allowed"


def test_new_says_that_the_old_game_is_kept_only_if_it_is():
    bot = player()
    assert KEPT not in note(bot, "new")
    bot("f 0 0")
    assert KEPT in note(bot, "new")
    bot("surrender")
    assert KEPT not in note(bot, "new")
    with locked():
        bot("f 0 0")
        assert KEPT not in note(bot, "new")
    assert KEPT in note(bot, "show")
