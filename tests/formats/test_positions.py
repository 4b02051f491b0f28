import json
import random
from pathlib import Path

import click
import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper import HARD, Level, MinesweeperError, Position
from minesweeper.display.screen import Screen
from minesweeper.formats.positions import parse_position
from minesweeper.formats.tables import MOST_BOARD_LINES
from minesweeper.repl.loop import dispatch
from minesweeper.repl.presenters.text import TextPresenter
from minesweeper.text import decode
from tests.support import invoke, refused, rows_of, start_session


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
        "X1.\nF?.",
        "Where I am stuck\n\n#1.\nF?.",
        "```\n#1.\nF?.\n```",
        "  0 1 2\n0 x 1 0\n1 F ? 0",
        "0 | * 1 . |\n1 | x ? . |",
        "0 | # 1 . |\n1 | F ? . |",
        "0 |>#=1+. |\n1 |!F[? .]|",
        ",A,B,C\n1,#,1,0\n\n2,F,?,0",
        "sep=;\n#;1;.\nF;?;.",
        ",,,,\n,#,1,.,\n,F,?,.,\n",
    ],
)
def test_all_forms_read_alike(text):
    assert parse_position(text, "p") == (("#1.", "F?."), None, False)


@given(
    st.sampled_from([Level(1, 9, 3), Level(9, 9, 20), Level(12, 12, 30), HARD, Level(3, 110, 80)]),
    st.sampled_from([Screen(), Screen(300, 30), Screen(300, 30, colour=True)]),
    st.sampled_from(["show", "hint", "f 0 7", "m 0 8"]),
    st.integers(0, 99),
)
def test_a_board_reads_back_exactly_as_play_printed_it(level, screen, last, seed):
    game, text = printed(level, screen, "r 0 0", last, seed=seed)
    if not game.over:
        found = parse_position(click.unstyle(text), "p")
        assert (found.lines, found.mines) == (game.position.lines, level.mines)


@pytest.mark.parametrize(
    "text",
    [
        "2 3 2/1##/1##",
        "2 3 2//1 # #/1 # #",
        "2,3,2,/,0,1,2/0,1,#,#/1,1,#,#",
        "0 | 1 # # |/1 | 1 # # |/2x3, 2 mines | 2 flags left | time 0:00 | no-guess",
    ],
)
def test_a_header_or_a_status_line_gives_the_mine_total(text):
    assert parse_position(rows_of(text), "p") == (("1##", "1##"), 2, False)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("1 1 1/# # #", "111/###"),
        ("1 1 1", "111"),
        ("  1 2 3/1 1 # #", "1##"),
    ],
)
def test_three_numbers_that_are_a_row_or_labels_are_no_header(text, rows):
    assert parse_position(rows_of(text), "p") == (tuple(rows.split("/")), None, False)


def test_a_header_that_could_be_a_row_is_one_above_cells_side_by_side():
    assert parse_position("2 3 2\n###\n###", "p") == (("###", "###"), 2, False)


def test_a_closed_symbol_applies_to_json_too():
    line = '{"board": ["#.."], "mines": 0}'
    Path("p").write_text(line)
    solved = invoke("solve", "p", "--closed-symbol", ".", "--json")
    assert json.loads(solved.stdout)["odds"] == [[0, 0, 0]]


def test_a_jsminesweeper_export_gives_its_width_first_and_its_mines():
    assert parse_position("4x3x2\n01HH\n01F?\n01HH\n", "p") == ((".1##", ".1F#", ".1##"), 2, False)
    with refused("file_error", "line 1: this says 4 rows of 3, not 3 of 4"):
        parse_position("3x4x2\n01HH\n01FH\n01HH\n", "p")


@pytest.mark.parametrize("rows", [" 0  0  1  .\n 1  0  1  .", " 0  .  1  .\n 1  .  1  ."])
def test_where_a_dot_is_closed_the_user_must_say_so(rows):
    Path("p").write_text(f"   0  1  2\n{rows}\n")
    refusal = invoke("solve", "p", "--mines=1")
    assert refusal.exit_code == 1
    assert "--closed-symbol" in refusal.stderr
    solved = invoke("solve", "p", "--mines=1", "--closed-symbol", ".")
    assert solved.exit_code == 0
    assert "%" in solved.stdout


def test_x_is_a_closed_cell_and_no_flag():
    assert parse_position("1xx\n1xx", "p").lines == ("1##", "1##")


def test_of_several_boards_the_last_is_read():
    game, text = printed(Level(50, 50, 1200), Screen(), "show", "r 0 0")
    assert parse_position(text, "p") == (
        game.position.lines,
        1200,
        False,
    )


def test_a_table_of_odds_below_the_board_is_skipped():
    game, text = printed(HARD, Screen(), "r 0 0", "odds")
    assert parse_position(text, "p") == (game.position.lines, 99, False)


def test_no_break_spaces_in_a_paste_are_spaces():
    game, text = printed(HARD, Screen(), "r 0 0")
    assert parse_position(text.replace(" ", "\u00a0"), "p") == (game.position.lines, 99, False)


def test_a_finished_game_gets_a_notice():
    _, text = printed(HARD, Screen(), "r 0 0", "surrender")
    Path("p").write_text(text)
    assert "finished game" in invoke("solve", "p").stderr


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
        ("2 3 2\n###\n###\n###", "under a header.*not 3 of 3.*as plain rows.*side by side"),
        ("2 3 2\n# # #\n2 3 2", "could be read under a header or as plain rows"),
        ("1,,#", "an empty field"),
        ("1#\n\n1#", "line 2: an empty line parts the rows"),
        ("#\n" * 1001, "line 1001"),
        ("3 2 1\n1#\n1#", "line 1: this says 3 rows of 2, not 2 of 2"),
        ('["1##", "1##"]', "p: is a JSON list"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_what_is_wrong_is_refused_with_its_line(text, message):
    with refused("file_error", message):
        parse_position(text, "p")


PIECES = [*"#12.FA \n\n,|>+", "0 |", "1 <", "2x1x1\n", "H", "1x1, 0 mines |", "2 3 2\n", "1,1,0\n"]


def test_any_pieces_of_the_forms_give_a_position_or_a_clear_error():
    chance = random.Random(1)
    for _ in range(3000):
        check_position_or_clear_error("".join(chance.choices(PIECES, k=chance.randint(0, 10))))


@given(st.binary())
def test_any_bytes_give_a_position_or_a_clear_error(data):
    check_position_or_clear_error(decode(data))


def check_position_or_clear_error(text):
    try:
        lines = parse_position(text, "p").lines
    except MinesweeperError as error:
        assert error.code == "file_error"
        assert str(error).isascii()
    else:
        assert Position.parse(lines, mines=0).lines == lines


def test_a_position_of_too_many_lines_is_refused_without_reading_on():
    with refused("file_error", f"line {MOST_BOARD_LINES + 2}: a board has 1 to"):
        parse_position("1#\n" * 10**6, "p")


@pytest.mark.parametrize(
    ("moves", "is_finished"),
    [("r 0 0; m 0 2 1 2", False), ("r 0 0; f 1 2; m 0 2", False), ("r 0 0; r 0 2", True)],
)
def test_only_a_pasted_board_that_shows_its_mines_is_taken_for_finished(moves, is_finished):
    Path("board.txt").write_text("..*\n...\n")
    printed = invoke("play", "--board", "board.txt", piped=moves).stdout
    assert parse_position(printed, "p").is_finished == is_finished
