"""Setting columns of text next to each other."""

from minesweeper.display.screen import RED, Screen, side_by_side


def test_columns_may_differ_in_height_and_are_as_wide_as_their_longest_line():
    assert side_by_side([["a", "bbb"], ["1"], ["x", "y", "z"]], between=" ") == [
        "a   1 x",
        "bbb   y",
        "      z",
    ]


def test_a_style_takes_no_room():
    red = Screen(colour=True).paint("a", RED)
    assert side_by_side([[red, "bb"], ["1", "2"]], least_width=4) == [f"{red}   1", "bb  2"]
