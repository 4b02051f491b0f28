import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper import Analysis, Position
from minesweeper.display.board import draw
from minesweeper.display.odds import draw_odds
from minesweeper.display.screen import Screen, wants_colour
from minesweeper.display.status import clock_text
from minesweeper.display.window import fit


@pytest.mark.parametrize("side", [9, 12, 30, 101])
def test_on_a_pipe_each_label_stands_over_its_column(side):
    screen = Screen()
    window = fit(side, side, screen, (side - 1, side - 1))
    lines = draw(lambda row: "#" * side, window, screen)
    header, body = lines[: -len(window.rows)], lines[-len(window.rows) :]
    assert [int(line.split()[0]) for line in body] == list(window.rows)
    for line in body:
        places = [found.start() for found in re.finditer("#", line)]
        labels = ["".join(labels[place - 1 : place + 1] for labels in header) for place in places]
        assert [int(label.replace(" ", "")) for label in labels] == list(window.cols)


@given(
    st.data(), st.integers(1, 1000), st.integers(1, 1000), st.integers(30, 120), st.integers(14, 50)
)
def test_a_window_fits_the_screen_and_holds_its_centre(data, rows, cols, width, height):
    centre = data.draw(st.tuples(st.integers(0, rows - 1), st.integers(0, cols - 1)))
    window = fit(rows, cols, Screen(width, height), centre, reserved_lines=4)
    lines = draw(lambda row: "#" * cols, window, Screen())
    assert centre[0] in window.rows and centre[1] in window.cols
    assert len(lines) + 4 + (0 if window.whole else 1) < height and max(map(len, lines)) < width


@pytest.mark.parametrize("colour", [False, True])
def test_changed_and_marked_cells_stand_out_without_colour(colour):
    lines = draw(
        lambda row: "1.2#F",
        fit(2, 5, Screen()),
        Screen(colour=colour),
        marks={(1, 3): ">"},
        bracketed={(0, 0), (0, 1), (0, 4)},
    )
    assert [re.sub(r"\x1b\[.*?m", "", line) for line in lines[1:]] == [
        "0 |[1 .]2 #[F]|",
        "1 | 1 . 2># F |",
    ]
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
    assert Screen(width=21).wrap("This line ends at (10, 11).") == [
        "This line ends at",
        "(10, 11).",
    ]


def test_prose_never_breaks_inside_a_move_to_type():
    assert Screen(width=21).wrap("So now type 'f 10 11 12 13'.") == [
        "So now type",
        "'f 10 11 12 13'.",
    ]


def test_the_clock_reads_as_a_clock():
    assert list(map(clock_text, (0, 59.9, 61, 3661))) == ["0:00", "0:59", "1:01", "1:01:01"]


def test_wide_odds_are_letters_from_the_safest_up():
    odds = {(0, col): col / 100 for col in range(29)} | {(0, 1): 0.0001, (0, 29): 1.0}
    analysis = Analysis(odds, frozenset({(0, 0)}), frozenset({(0, 29)}), exact=True)
    text = "\n".join(draw_odds(Position.parse("#" * 30, 1), analysis, Screen()))
    assert "| S a b c" in text and "y z z z z z z z M |" in text
    assert not set("smf") & set(text.split("|")[1]) and "a=1%" in text and "z=22% or more" in text


def test_estimates_are_drawn_to_the_nearest_five():
    analysis = Analysis({(0, 0): 0.143, (0, 1): 0.001}, frozenset(), frozenset(), exact=False)
    lines = draw_odds(Position.parse("##", 1), analysis, Screen())
    assert lines[1] == "0 | 15%  5% |" and "estimates" in lines[-1]


@pytest.mark.parametrize("size", [(16, 30), (16, 16), (200, 200)])
@pytest.mark.parametrize("screen", [Screen(60, 20), Screen(80, 24), Screen(120, 40)])
def test_at_a_terminal_each_group_of_five_begins_under_its_whole_number(size, screen):
    window = fit(*size, screen, (size[0] - 1, size[1] - 1), reserved_lines=1)
    top, *lines = draw(lambda row: "#" * size[1], window, screen)
    row = next(line for line in lines if "#" in line)
    ends = [found.end() for found in re.finditer("#", row)]
    for col, end, before in zip(window.cols[1:], ends[1:], ends, strict=False):
        assert (end - before > window.pitch) == (col % 5 == 0)
        assert col % 5 or top[:end].split()[-1] == str(col)


def test_hard_has_a_ruler_below_and_whole_numbers_where_there_is_room():
    for screen, ruler in ((Screen(80, 24), 2), (Screen(120, 40), 1)):
        lines = draw(lambda row: "#" * 30, fit(16, 30, screen, reserved_lines=1), screen)
        assert len(lines) == 16 + 2 * ruler and lines[:ruler] == lines[::-1][:ruler]
    assert lines[0].split() == list(map(str, range(30)))


@pytest.mark.parametrize(("width", "shown"), [(80, " a "), (120, " 07 "), (140, " 7% ")])
def test_odds_are_percentages_wherever_they_fit_and_flags_stay(width, shown):
    analysis = Analysis(
        {(0, col): 0.07 for col in range(30)}, frozenset({(0, 0)}), frozenset(), exact=True
    )
    lines = draw_odds(Position.parse("F" + "#" * 29, 2), analysis, Screen(width, 24))
    assert any(re.match(r"0 \| +F ", line) and shown in line for line in lines)
    assert "The flag at (0, 0) is wrong" in lines[-1]


def test_a_move_that_is_longer_than_a_line_breaks_only_between_its_cells():
    cells = " ".join(f"{row} 2{row}" for row in range(30))
    lines = Screen(40, 24).wrap(f"They need 1 + 2 = 3. Type 'f 9 9; r {cells}'.")
    assert " ".join(lines) == f"They need 1 + 2 = 3. Type 'f 9 9; r {cells}'."
    assert len(lines) > 3
    for line in lines[1:]:
        assert len(line) < 40
        assert len(line.removeprefix("r ").split()) % 2 == 0
