"""Which games count, how they are ranked, and how the scores are shown."""

import json
from itertools import count

import pytest

from minesweeper import EASY, Level
from minesweeper.display.status import time_of_win
from minesweeper.storage.scores import rankings
from tests.storage.stores import note, player, resumed, run_sql, tally, win
from tests.support import invoke

A_BEST_TIME = [(1, 1, 1)]
A_WIN_WITH_NO_TIME = [(1, 1, 0)]
A_LOSS = [(1, 0, 0)]
NO_RESULT = []


def scores_json():
    return json.loads(invoke("scores", "--json").stdout)


def unfinished():
    return sum(ranking.unfinished for ranking in rankings())


def win_in(seconds, **options):
    """Win a game whose clock moves on by so much at each reading. Returns the note on it."""
    bot = player(clock=count(0, seconds).__next__, **options)
    bot("r 2 2")
    return win(bot).get("note", "")


# Which games count


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([], A_BEST_TIME),
        (["save s", "look 0 0", "trace 2 2", "redo", "review"], A_BEST_TIME),
        (["c", "frontier"], A_BEST_TIME),
        (["pause", "resume"], A_WIN_WITH_NO_TIME),
        (["surrender", "undo"], A_LOSS),
        (["undo", "redo"], NO_RESULT),
        (["restart"], NO_RESULT),
        (["save s", "load s"], NO_RESULT),
        (["nudge"], NO_RESULT),
        (["hint"], NO_RESULT),
        (["odds"], NO_RESULT),
        (["auto"], NO_RESULT),
    ],
)
def test_only_unaided_games_count(lines, expected):
    bot = player()
    bot("r 2 2", *lines)
    assert win(bot)["status"] == "won"
    bot("undo", "redo")
    assert tally() == expected


def test_a_given_seed_or_board_does_not_count():
    player(seed=1)("r 2 2", "surrender", "new", "r 2 2", "surrender")
    player(".*")("r 0 0")
    assert rankings() == []


@pytest.mark.parametrize(("line", "expected"), [("show", A_WIN_WITH_NO_TIME), ("hint", NO_RESULT)])
def test_a_resumed_game_counts_once_and_sets_no_best_time(line, expected):
    first = player()
    first("r 2 2", line)
    win(resumed())
    win(first)
    assert tally() == expected


def test_the_player_is_told_once_what_a_command_costs():
    bot = player()
    bot("r 2 2")
    assert "no best time" in note(bot, "pause")
    assert [note(bot, line) for line in ("resume", "pause", "resume")] == ["", "", ""]
    assert "will not count in your scores" in note(bot, "hint")
    assert "scores" not in note(bot, "hint")
    assert "stays in your scores" in bot("new", "r 2 2", "surrender", "undo")["note"]


def test_a_win_after_a_pause_says_why_it_sets_no_time():
    bot = player()
    bot("r 2 2", "pause", "resume")
    win(bot)
    assert time_of_win(bot.session.match).endswith("It sets no best time: you used 'pause'.")


# Ranking


def test_a_time_is_ranked_among_those_under_the_same_rules():
    assert win_in(9).endswith("That is your best time!")
    assert win_in(4).endswith("That is your best time!")
    assert win_in(6).endswith("That time ranks 2 of your 3.")
    assert win_in(20, win="clear").endswith("That is your best time!")


def test_the_five_best_times_are_listed_from_the_fastest():
    for seconds in (60, 10, 50, 20, 40, 30):
        win_in(seconds)
    (ranking,) = rankings()
    fastest = ranking.best[0].seconds
    assert [time.seconds / fastest for time in ranking.best] == [1, 2, 3, 4, 5]


def test_each_logic_is_ranked_apart_and_listed_after_the_plain_boards():
    for kind in ("deep", "no-guess", "pairs", "single", "random", "pairs"):
        player(EASY, kind=kind)("surrender")
    found = [(each["no_guess"], each["logic"], each["played"]) for each in scores_json()["scores"]]
    assert found == [
        (False, None, 1),
        (True, None, 1),
        (True, "single", 1),
        (True, "pairs", 2),
        (True, "deep", 1),
    ]
    assert "Easy (9x9, 10 mines; logic pairs): played 2" in invoke("scores").stdout


def test_a_slow_win_on_another_kind_of_board_is_a_best_time():
    empty = Level(5, 5, 0)
    player(empty, clock=count(0, 1).__next__, kind="no-guess")("r 2 2")
    slow = player(empty, clock=count(0, 99).__next__, kind="single")
    assert note(slow, "r 2 2") == "That is your best time!"


def test_the_streak_is_the_wins_since_the_last_loss_and_only_unusual_rules_are_named():
    win_in(1, win="clear")
    player(win="clear")("surrender")
    win_in(1, win="clear")
    win_in(1, win="clear")
    title = invoke("scores").stdout.splitlines()[0]
    assert title == "Custom (5x5, 12 mines; win clear): played 4, won 3 (75%), streak 2"


# Unfinished games


def test_unfinished_games_are_shown_beside_the_win_rate():
    win_in(1)
    player()("r 2 2", "new", "r 2 2")
    assert "played 1, won 1 (100%), unfinished 2, streak 1" in invoke("scores").stdout
    (entry,) = scores_json()["scores"]
    assert (entry["played"], entry["rate"], entry["unfinished"]) == (1, 1.0, 2)


def test_settings_with_only_unfinished_games_stay_out_of_the_list_of_scores():
    player(EASY, kind="deep")("f 0 0")
    assert invoke("scores").stdout == "Easy (9x9, 10 mines; logic deep): unfinished 1\n"
    level = {"level": "easy", "rows": 9, "cols": 9, "mines": 10}
    rules = {"first": "open", "win": "either", "no_guess": True, "logic": "deep"}
    assert scores_json() == {"scores": [], "only_unfinished": [{**level, **rules, "unfinished": 1}]}


@pytest.mark.parametrize("lines", [["hint"], ["restart"], ["surrender"], ["surrender", "undo"]])
def test_a_game_that_can_no_longer_count_is_not_counted_as_unfinished(lines):
    bot = player()
    bot("r 2 2")
    assert unfinished() == 1
    bot(*lines)
    assert unfinished() == 0


def test_a_game_that_two_terminals_have_stored_is_unfinished_once_until_either_ends_it():
    one = player()
    one("f 0 0")
    resumed()("f 0 1")
    one("f 0 2")
    assert unfinished() == 1
    one("surrender")
    assert unfinished() == 0


def test_a_damaged_game_does_not_hide_the_scores():
    player()("surrender", "new", "f 0 0")
    run_sql("UPDATE setups SET text = 'x'")
    assert (tally(), unfinished()) == (A_LOSS, 0)


@pytest.mark.parametrize("damage", ["logic = 'x'", "rows = 'x'", "seconds = 'x'"])
def test_a_damaged_result_is_blamed_on_the_store(damage):
    win_in(1)
    run_sql(f"UPDATE results SET {damage}")
    done = invoke("scores")
    assert done.exit_code == 1
    assert "msweep.db: is damaged" in done.stderr
