import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper import Analysis, Position
from minesweeper.display.advice import draw_odds
from minesweeper.display.board import draw, fit
from minesweeper.display.screen import Screen, wants_colour
from minesweeper.display.status import clock_text


@pytest.mark.parametrize("side", [9, 12, 30, 101])
@pytest.mark.parametrize("screen", [Screen(), Screen(80, 24)])
def test_each_label_stands_over_its_column(side, screen):
    window = fit(side, side, screen, (side - 1, side - 1))
    lines = draw(lambda row: "#" * side, window, screen)
    header, body = lines[: -len(window.rows)], lines[-len(window.rows) :]
    assert [int(line.split()[0]) for line in body] == list(window.rows)
    for line in body:
        places = [found.start() for found in re.finditer("#", line)]
        labels = ["".join(labels[place - 1 : place + 1] for labels in header) for place in places]
        assert [int(label.replace(" ", "")) for label in labels] == list(window.cols)


@given(st.data(), st.integers(1, 1000), st.integers(1, 1000), st.integers(30, 120), st.integers(14, 50))
def test_a_window_fits_the_screen_and_holds_its_centre(data, rows, cols, width, height):
    centre = data.draw(st.tuples(st.integers(0, rows - 1), st.integers(0, cols - 1)))
    window = fit(rows, cols, Screen(width, height), centre)
    lines = draw(lambda row: "#" * cols, window, Screen())
    assert centre[0] in window.rows and centre[1] in window.cols
    assert len(lines) <= height - 6 and max(map(len, lines)) <= width


@pytest.mark.parametrize("colour", [False, True])
def test_changed_and_marked_cells_stand_out_without_colour(colour):
    lines = draw(
        lambda row: "1.2#F",
        fit(2, 5, Screen()),
        Screen(colour=colour),
        [(0, 0, 1), (0, 1, 2), (0, 4, 5)],
        {(1, 3): ">"},
    )
    assert [re.sub(r"\x1b\[.*?m", "", line) for line in lines[1:]] == ["0 |[1 .]2 #[F]|", "1 | 1 . 2># F |"]
    assert ("\x1b" in lines[1]) == colour


@pytest.mark.parametrize(
    ("choice", "environment", "terminal", "expected"),
    [
        (None, {}, True, True),
        (None, {}, False, False),
        (None, {"FORCE_COLOR": "1"}, False, True),
        (None, {"FORCE_COLOR": "0"}, False, False),
        (None, {"NO_COLOR": "1", "FORCE_COLOR": "1"}, True, False),
        (None, {"NO_COLOR": ""}, True, True),
        (None, {"TERM": "dumb"}, True, False),
        (True, {"NO_COLOR": "1"}, False, True),
        (False, {"FORCE_COLOR": "1"}, True, False),
    ],
)
def test_colour_follows_the_option_then_the_environment(choice, environment, terminal, expected):
    assert wants_colour(choice, environment, terminal) == expected


def test_prose_never_breaks_inside_a_cell():
    assert Screen(width=21).wrap("This line ends at (10, 11).") == ["This line ends at", "(10, 11)."]


def test_the_clock_reads_as_a_clock():
    assert list(map(clock_text, (0, 59.9, 61, 3661))) == ["0:00", "0:59", "1:01", "1:01:01"]


def test_wide_odds_are_letters_from_the_safest_up():
    odds = {(0, col): col / 100 for col in range(29)} | {(0, 1): 0.0001, (0, 29): 1.0}
    analysis = Analysis(odds, frozenset({(0, 0)}), frozenset({(0, 29)}), exact=False)
    text = "\n".join(draw_odds(Position.parse("#" * 30, 1), analysis, Screen()))
    assert "| S a b c" in text and "y z z z M |" in text
    assert "a=1%" in text and "z=26% or more" in text and "estimates" in text
