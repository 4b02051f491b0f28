"""What a person sees at a terminal."""

import re

import pytest

from minesweeper import EASY, HARD, MEDIUM, Level
from minesweeper.display.screen import Screen
from minesweeper.formats.positions import parse_position
from minesweeper.repl.presenters.speech import SpeechPresenter
from minesweeper.repl.presenters.text import TextPresenter
from tests.support import fits_screen, player


@pytest.mark.parametrize("size", [(80, 24), (60, 20), (120, 40)])
@pytest.mark.parametrize("colour", [False, True])
@pytest.mark.parametrize("level", [EASY, MEDIUM, HARD, Level(40, 120, 800)], ids=str)
def test_every_answer_with_a_board_fits_and_a_whole_board_reads_back(level, size, colour):
    for seed in range(2):
        session, answer = player(level, Screen(*size, colour), seed=seed)
        for line in [
            "trace 5 5",
            "hint",
            "s",
            "nudge",
            "hint",
            "odds",
            "auto",
            "hint",
            "odds",
            "r 0-8 0-8",
            "undo",
        ]:
            text = answer(line)
            assert fits_screen(
                re.sub(rf"(To share: .{{{size[0] - 10}}})(?=.)", "\\1\n", text), *size
            ), text
            is_window = re.search(r"[Rr]ows \d", text)
            if " | " in text and not is_window and line != "odds" and not session.game.over:
                assert parse_position(text, "p")[:2] == (session.game.position.lines, level.mines)


def test_with_colour_styles_show_the_last_move_and_a_hint_and_without_it_marks_do():
    for colour, marks in ((False, set("[]>=!")), (True, set())):
        _, answer = player(EASY, Screen(80, 24, colour), seed=7)
        text = answer("r 4 4") + answer("hint") + answer("f 2 3") + answer("hint")
        assert set(re.sub(r"\x1b\[.*?m", "", text)) & set("[]>=!") == marks
        assert (";4m" in text, "\x1b[1;30;42m#" in text) == (colour, colour)


@pytest.mark.parametrize(
    ("screen", "kind"), [(Screen(60, 20), TextPresenter), (Screen(80, 24), SpeechPresenter)]
)
def test_help_has_one_column_where_it_is_narrow_or_spoken(screen, kind):
    text = player(EASY, screen, kind)[1]("help")
    assert text.startswith("The goal") and "  " not in text and "surrender" in text
    assert fits_screen(text, screen.width, screen.height)


def test_the_chance_of_one_cell_is_said():
    _, answer = player("*../...", Screen())
    answer("r 0 2")
    assert (answer("odds 0 0"), answer("odds 0 2")) == (
        "(0, 0) has a mine with a chance of 50%.\n",
        "(0, 2) is open.\n",
    )
