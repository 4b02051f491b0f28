"""What a person sees at a terminal."""

import re

import click
import pytest

from minesweeper import EASY, HARD, MEDIUM, Level
from minesweeper.display.screen import FINISHED, POINTER_STYLES, SYMBOL_STYLES, Pointer, Screen
from minesweeper.engine.settings import KINDS
from minesweeper.formats.positions import parse_position
from minesweeper.repl.commands import COMMANDS
from minesweeper.repl.presenters.speech import SpeechPresenter
from minesweeper.repl.presenters.text import TextPresenter
from minesweeper.repl.replies import Started
from tests.support import fits_screen, player, start_session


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
                assert parse_position(click.unstyle(text), "p")[:2] == (
                    session.game.position.lines,
                    level.mines,
                )


def test_with_colour_styles_show_the_last_move_and_a_hint_and_without_it_marks_do():
    for colour, marks in ((False, set("[]>=!")), (True, set())):
        _, answer = player(EASY, Screen(80, 24, colour), seed=7)
        text = answer("r 4 4") + answer("hint") + answer("f 2 3") + answer("hint")
        assert set(re.sub(r"\x1b\[.*?m", "", text)) & set("[]>=!") == marks
        assert (";4m" in text, f"[{POINTER_STYLES[Pointer.SAFE]}m#" in text) == (colour, colour)


@pytest.mark.parametrize(
    ("screen", "kind"), [(Screen(60, 20), TextPresenter), (Screen(80, 24), SpeechPresenter)]
)
def test_help_has_one_column_where_it_is_narrow_or_spoken(screen, kind):
    _, answer = player(EASY, screen, kind)
    assert "  " not in answer("help") + answer("help all")
    assert all(command.usage in answer("help all") for command in COMMANDS)


@pytest.mark.parametrize("screen", [Screen(80, 24), Screen(60, 20), Screen()], ids=str)
@pytest.mark.parametrize("kind", [TextPresenter, SpeechPresenter])
def test_help_is_short_and_has_the_sweep_among_its_first_commands(screen, kind):
    if kind is SpeechPresenter:
        screen = screen._replace(width=screen.width and 80)
    lines = player(EASY, screen, kind)[1]("help").splitlines()
    assert len(lines) <= 14
    assert any(line.startswith("s, sweep") for line in lines[:5])
    assert "'help all'" in "".join(lines[-2:])


def test_spoken_help_has_the_commands_that_read_the_board():
    text = player(EASY, Screen(80, 24), SpeechPresenter)[1]("help")
    assert all(f"'{name}" in text for name in ("frontier", "look", "row", "col", "show"))


@pytest.mark.parametrize("kind", KINDS)
def test_help_explains_each_kind_of_board(kind):
    text = player(EASY, Screen(80, 24))[1](f"help {kind.upper()}")
    assert text.startswith(f"{kind}: ")
    assert f"'new {kind}'" in text


@pytest.mark.parametrize(
    ("options", "at_prompt", "is_told"),
    [
        ({}, True, True),
        ({}, False, False),
        ({"kind": "pairs"}, True, False),
        ({"assist": False}, True, False),
    ],
)
def test_a_person_who_starts_an_ordinary_game_is_told_of_fair_boards(options, at_prompt, is_told):
    presenter = TextPresenter(start_session(HARD, **options), Screen(80, 24), at_prompt=at_prompt)
    text = presenter.present(Started(), 0)
    assert ("'new single'" in text) == is_told
    assert fits_screen(text)


def test_in_colour_no_two_kinds_of_cell_look_alike():
    _, answer = player("...*.*/....../.....*", Screen(80, 24, colour=True))
    answer("r 0 0; f 0 3")
    cells = re.findall(r"(?:\x1b\[([\d;]+)m)?([.#F1])", answer("show").splitlines()[1][3:])
    assert [symbol for _, symbol in cells] == list("..1F##")
    assert len({style for style, _ in cells}) == 4
    styles = SYMBOL_STYLES
    assert len({styles[symbol] for symbol in "F123456"} | {FINISHED}) == 8


def test_no_pointer_is_in_a_colour_that_bold_would_brighten():
    for style in POINTER_STYLES.values():
        assert not re.fullmatch(r"1;3[0-7](;.*)?", style)


def test_the_chance_of_one_cell_is_said():
    _, answer = player("*../...", Screen())
    answer("r 0 2")
    assert (answer("odds 0 0"), answer("odds 0 2")) == (
        "(0, 0) has a mine with a chance of 50%.\n",
        "(0, 2) is open.\n",
    )
