import errno
import hashlib
import os
from dataclasses import fields, replace
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper import EASY, Level, MinesweeperError
from minesweeper.engine.game import Equipment, Game
from minesweeper.engine.settings import Settings
from minesweeper.referee.equipment import WITHOUT_CLOCK
from minesweeper.referee.match import Match
from minesweeper.storage.saves import format_save, parse_save, read_save
from minesweeper.text import decode
from tests.support import Bot, refused

SAMPLE = Path(__file__).with_name("samples") / "save-1.txt"
MOVES = st.builds("{} {} {}".format, st.sampled_from("rrfmc"), st.integers(0, 3), st.integers(0, 4))
LINES = st.lists(
    MOVES
    | st.sampled_from(
        [
            "undo",
            "undo",
            "redo",
            "pause",
            "resume",
            "restart",
            "surrender",
            "auto",
            "c",
            "s",
            "r 0 0; f 3 4; m 3 0",
        ]
    )
)


def signed(body):
    return f"{body}sha256 {hashlib.sha256(body.encode()).hexdigest()}\n"


def sample_body():
    return SAMPLE.read_text().rpartition("sha256")[0]


@given(
    st.sampled_from([Level(4, 5, 4), "....*/*..../...../..*.."]),
    st.sampled_from(["random", "no-guess", "single"]),
    LINES,
    LINES,
)
def test_a_loaded_game_goes_on_exactly_as_the_saved_one(board, kind, before, after):
    saved, loaded = Bot(board, seed=5, kind=kind), Bot(EASY)
    saved("show", *before)
    text = format_save(saved.session.game)
    loaded.session.match = Match(parse_save(text, "s", WITHOUT_CLOCK))
    assert format_save(loaded.session.game) == text
    for line in ["show", *after, "resume", "undo", "undo", "redo"]:
        assert loaded(line) == saved(line)


@pytest.mark.parametrize("field", fields(Settings), ids=lambda field: field.name)
def test_a_save_keeps_every_value_of_every_setting(field):
    # A setting that is not a choice of words needs some values here.
    examples = {"level": [Level(3, 5, 2)], "seed": [0, 10**15 - 1]}
    values = examples.get(field.name, get_args(field.type))
    assert values
    for value in values:
        chosen = replace(Settings(seed=1), **{field.name: value})
        text = format_save(Game.from_settings(chosen, WITHOUT_CLOCK))
        assert parse_save(text, "s", WITHOUT_CLOCK).settings == chosen


def test_format_1_opens_whole():
    game = read_save(str(SAMPLE), WITHOUT_CLOCK)
    assert game.settings == Settings(Level(3, 5, 2), 42, "safe", "clear", "random")
    assert (game.status, game.seconds, str(game)) == ("paused", 12.5, "..1F#\n..12#\n...1?")
    game.resume()
    game.redo()
    assert (game.status, game.layout) == ("lost", ("...*.", ".....", "....*"))


def test_format_1_with_a_fixed_layout_opens_whole():
    game = read_save(str(SAMPLE.with_stem("save-1-fixed")), WITHOUT_CLOCK)
    assert (game.deal.start, game.seed, game.status, str(game)) == (
        (0, 1),
        None,
        "lost",
        "F11##",
    )


def test_format_2_opens_whole():
    game = read_save(str(SAMPLE.with_stem("save-2")), WITHOUT_CLOCK)
    assert (str(game), len(game.history)) == (".1#F#\n12###\n#####", 1)
    game.redo()
    assert str(game) == ".1#F.\n1221.\n##1.."


def test_format_3_opens_whole():
    text = SAMPLE.with_stem("save-3").read_text()
    game = parse_save(text, "s", WITHOUT_CLOCK)
    assert game.settings == Settings(Level(5, 6, 5), 1, kind="pairs")
    assert (len(game.history), len(game.undone), game.flags_left) == (2, 1, 4)
    assert format_save(game) == text


def test_the_newest_format_is_written_even_for_a_game_from_an_older_one():
    assert Bot(EASY)(f"load {SAMPLE}", "save s")["ok"]
    assert Path("s").read_text() == signed(sample_body().replace("save 1", "save 3"))


def test_an_empty_file_may_be_saved_to():
    Path("empty").touch()
    assert Bot(EASY, seed=7)("r 4 4", "save empty")["ok"]
    assert read_save("empty", WITHOUT_CLOCK).seed == 7


def test_a_save_holds_the_mines_and_does_not_deal_them_again():
    def no_dealing(*_):
        raise AssertionError

    assert read_save(str(SAMPLE), Equipment(dealer=no_dealing)).layout.mines == 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_survives_windows(encoding):
    text = SAMPLE.with_stem("save-3").read_text()
    assert (
        format_save(
            parse_save(decode(text.replace("\n", " \r\n").encode(encoding)), "s", WITHOUT_CLOCK)
        )
        == text
    )


def test_a_save_cut_anywhere_is_refused_as_cut():
    text = SAMPLE.read_text()
    for length in range(len(text) - 1):
        with refused("file_error", "s: is cut short" if length else "s: is empty"):
            parse_save(text[:length], "s", WITHOUT_CLOCK)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("12.500", "02.500", "was edited"),
        ("save 1", "save 4", "newer"),
        ("save 1", "save 0", "has format 0, which no msweep writes"),
        ("msweep", "x", "not a save"),
    ],
)
def test_a_changed_save_is_refused_and_the_game_stays_as_it_was(old, new, cause):
    Path("s").write_text(SAMPLE.read_text().replace(old, new))
    bot = Bot(EASY, seed=7)
    before = bot("r 4 4", "show")
    error = bot("load s")["error"]
    assert error["code"] == "file_error" and cause in error["message"]
    assert bot("show") == before


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("3 5 2", "3 5 3"),
        ("first safe", "first none"),
        ("seed 42", "seed none"),
        ("dealt 0 0", "dealt 1 1"),
        ("undone 1", "undone 9"),
        ("clock 12.500", "clock nan"),
        ("flag 0 3", "flag 0 9"),
        ("flag 0 3", "flag 0 0"),
        ("flag 0 3", "flag 0"),
        ("flag 0 3", "flag 0 x"),
        ("flag 0 3", "surrender 0 3"),
        ("flag 0 3", "import os"),
    ],
)
def test_an_impossible_game_is_refused_even_with_a_right_checksum(old, new):
    with refused("file_error", "not a possible game"):
        parse_save(signed(sample_body().replace(old, new)), "s", WITHOUT_CLOCK)


@settings(max_examples=300)
@given(
    st.integers(0, 200),
    st.integers(0, 9),
    st.binary(max_size=9) | st.text("0129 \n*.").map(str.encode),
)
def test_any_bytes_give_a_game_or_a_clear_error(start, length, data):
    body = sample_body()
    for text in (decode(data), signed(body[:start] + decode(data) + body[start + length :])):
        try:
            assert parse_save(text, "s", WITHOUT_CLOCK).level.rows == 3
        except MinesweeperError as error:
            assert error.code == "file_error" and str(error).isascii()


def test_save_replaces_a_save_but_no_other_file():
    bot = Bot(EASY, seed=7)
    Path("notes").write_text("mine")
    Path("folder").mkdir()
    assert {
        bot.code(f"save {name}") for name in ("notes", "folder", "no/such", "a\0b", "~a\0b")
    } == {"file_error"}
    assert Path("notes").read_text() == "mine"
    assert bot("save My Game", "r 4 4", "SAVE  My Game  # again")["ok"]
    assert Bot(EASY)('load "My Game"')["board"] == bot("show")["board"]
    assert bot.code("load folder") == "file_error"


@pytest.mark.skipif(os.name != "posix", reason="needs links and modes")
def test_save_keeps_a_link_and_the_mode():
    bot = Bot(EASY, seed=7)
    bot("save real")
    os.chmod("real", 0o600)
    os.symlink("real", "link")
    bot("r 4 4", "save link")
    assert Path("link").is_symlink() and "reveal" in Path("real").read_text()
    assert os.stat("real").st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("failing", "cause"), [("fsync", "no space"), ("replace", "no space"), ("access", "read-only")]
)
def test_a_failed_save_leaves_the_earlier_one_whole(failing, cause, monkeypatch):
    def fail(*_):
        if failing != "access":
            raise OSError(errno.ENOSPC, "No space left on device")

    bot = Bot(EASY, seed=7)
    bot("save s")
    earlier = Path("s").read_text()
    monkeypatch.setattr(os, failing, fail)
    assert cause in bot("r 4 4", "save s")["error"]["message"]
    assert (os.listdir(), Path("s").read_text()) == (["s"], earlier)
