import pytest

from minesweeper import EASY, HARD, Game, Level, analyse
from tests.support import Bot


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
