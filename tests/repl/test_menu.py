import pytest

from minesweeper import EASY, HARD, MEDIUM, Level
from minesweeper.repl.menu import choose_game
from tests.support import invoke, msweep


def choose(monkeypatch, *answers, fewest_mines=0):
    answers = iter(answers)
    monkeypatch.setattr("builtins.input", lambda prompt: next(answers))
    return choose_game(fewest_mines, rules="")


@pytest.mark.parametrize(
    ("answers", "level", "kind"),
    [
        ([""], EASY, None),
        (["1"], HARD, None),
        (["Intermediate"], MEDIUM, None),
        (["single"], EASY, "single"),
        (["new single"], EASY, "single"),
        (["easy DEEP"], EASY, "deep"),
        (["new hard no-guess"], HARD, "no-guess"),
        (["2 pairs"], MEDIUM, "pairs"),
        (["3 4 2"], Level(3, 4, 2), None),
        (["new 4 9 5 single"], Level(4, 9, 5), "single"),
        (["4 pairs", "8", "9", "12"], Level(8, 9, 12), "pairs"),
    ],
)
def test_the_menu_takes_its_numbers_and_what_new_takes(monkeypatch, answers, level, kind):
    chosen = choose(monkeypatch, *answers)
    assert chosen["level"] == level
    assert chosen.get("kind") == kind


@pytest.mark.parametrize(
    ("answers", "words"),
    [
        (["deep easy"], "not on the menu"),
        (["1 easy"], "not on the menu"),
        (["4 4"], "not on the menu"),
        (["2 2 9"], "mines on a 2x2 board"),
        (["2 2 0"], "needs a mine"),
        (["4", "1", "1"], "no room for a mine"),
    ],
)
def test_the_menu_says_why_it_asks_again(monkeypatch, capsys, answers, words):
    assert choose(monkeypatch, *answers, "q", fewest_mines=1) is None
    assert words in capsys.readouterr().out


def test_a_kind_from_the_menu_outranks_the_options_in_later_games_too():
    text = msweep("play", "--interactive", "--logic=deep", stdin="single\nnew\n").stdout
    assert text.count("| single") == 2
    assert "keeps its own rules" not in text


def test_the_help_of_play_begins_with_the_level_and_the_kind_and_loses_no_option():
    lines = invoke("play", "--help").stdout.splitlines()
    titles = [line for line in lines if line.endswith(":") and not line.startswith(" ")]
    assert titles == ["Level:", "Kind of board:", "Playing:", "Files:", "Scripts:", "Other:"]
    assert sum(line.startswith("  -") for line in lines) == 26
