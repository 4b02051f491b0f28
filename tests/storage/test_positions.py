from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper import HARD, Level, MinesweeperError
from minesweeper.display.screen import Screen
from minesweeper.repl.loop import dispatch
from minesweeper.repl.presenters.text import TextPresenter
from minesweeper.storage.positions import parse_position
from minesweeper.text import decode
from tests.support import invoke, refused, start_session


def printed(level, screen, *lines, seed=1):
    session = start_session(level, seed=seed, win="clear")
    presenter = TextPresenter(session, screen, at_prompt=bool(screen.width))
    return session.game, "".join(presenter.present(dispatch(session, line), 1) for line in lines)


@pytest.mark.parametrize(
    "text",
    [
        "#1.\nF?.\n",
        "\n# 1 0\nf ? 0\n\n",
        '"#",1,0\nF,?,.\n',
        '"#1."\n"F?."',
        "*1.\nF?.",
        "  0 1 2\n0 x 1 0\n1 F ? 0",
        "0 | * 1 . |\n1 | x ? . |",
        "0 | # 1 . |\n1 | F ? . |",
    ],
)
def test_all_forms_read_alike(text):
    assert parse_position(text, "p") == (("#1.", "F?."), None, [])


@given(
    st.sampled_from([Level(1, 9, 3), Level(9, 9, 20), Level(12, 12, 30), HARD, Level(3, 110, 80)]),
    st.sampled_from([Screen(), Screen(300, 30), Screen(300, 30, colour=True)]),
    st.sampled_from(["show", "hint", "f 0 7", "m 0 8"]),
    st.integers(0, 99),
)
def test_a_board_reads_back_exactly_as_play_printed_it(level, screen, last, seed):
    game, text = printed(level, screen, "r 0 0", last, seed=seed)
    if not game.over:
        assert parse_position(text, "p")[:2] == (game.position.lines, level.mines)


def test_a_jsminesweeper_export_gives_its_width_first_and_its_mines():
    assert parse_position("4x3x2\n01HH\n01F?\n01HH\n", "p") == ((".1##", ".1F#", ".1##"), 2, [])
    with refused("file_error", "line 1: this says 4 rows of 3, not 3 of 4"):
        parse_position("3x4x2\n01HH\n01FH\n01HH\n", "p")


@pytest.mark.parametrize("rows", [" 0  0  1  .\n 1  0  1  .", " 0  .  1  .\n 1  .  1  ."])
def test_where_a_dot_is_closed_the_user_must_say_so(rows):
    Path("p").write_text(f"   0  1  2\n{rows}\n")
    refusal, solved = (
        invoke("solve", "p", "--mines=1", *more) for more in ([], ["--closed-symbol", "."])
    )
    assert refusal.exit_code == 1 and "--closed-symbol" in refusal.stderr
    assert solved.exit_code == 0 and "%" in solved.stdout


def test_x_is_a_closed_cell_and_no_flag():
    assert parse_position("1xx\n1xx", "p").lines == ("1##", "1##")


def test_of_several_boards_the_last_is_read_with_a_notice():
    _, text = printed(Level(50, 50, 1200), Screen(), "show", "r 0 0")
    assert parse_position(text, "p")[1:] == (1200, ["p has several boards; this is the last."])


def test_odds_are_passed_over_and_a_finished_game_gets_a_notice():
    game, text = printed(HARD, Screen(), "r 0 0", "odds")
    assert parse_position(text, "p")[:2] == (game.position.lines, 99)
    assert parse_position(text.replace(" ", "\u00a0").replace("S safe", "Key"), "p") == (
        game.position.lines,
        99,
        [],
    )
    assert (
        "finished game"
        in parse_position(printed(HARD, Screen(), "r 0 0", "surrender")[1], "p").notices[-1]
    )


@pytest.mark.parametrize("level", [Level(50, 9, 9), Level(9, 50, 9)])
@pytest.mark.parametrize("view", ["view 0 0", "view {} {}"])
def test_a_window_is_not_taken_for_the_whole_board(level, view):
    _, text = printed(level, Screen(80, 24), view.format(level.rows - 1, level.cols - 1))
    with refused("file_error", "give every row and column"):
        parse_position(text, "p")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "p: is empty"),
        ("1#\n#", "line 2: this row has 1 cell"),
        ("1#\n9#", "line 2: '9' is not a cell"),
        ("# a comment\n1#", "line 1: 'a' is not a cell"),
        ("1,,#", "an empty field"),
        ("1#\n\n1#", "line 2: the rows are parted"),
        ("#\n" * 1001, "line 1001"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_what_is_wrong_is_refused_with_its_line(text, message):
    with refused("file_error", message):
        parse_position(text, "p")


@settings(max_examples=300)
@given(
    st.binary()
    | st.lists(st.sampled_from([*"#1.F \n,|>", "0 |", "1 <", "2x1x1\n", "H", "1x1, 0 mines |"]))
    .map("".join)
    .map(str.encode)
)
def test_any_bytes_give_a_position_or_a_clear_error(data):
    try:
        assert len(set(map(len, parse_position(decode(data), "p").lines))) == 1
    except MinesweeperError as error:
        assert error.code == "file_error" and str(error).isascii()
