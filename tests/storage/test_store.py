import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

import pytest
from hypothesis import given, settings

from minesweeper import EASY, Level
from minesweeper.display.status import time_of_win
from minesweeper.referee.equipment import WITHOUT_CLOCK
from minesweeper.storage import journal
from minesweeper.storage.database import store_path
from minesweeper.storage.journal import Journal
from minesweeper.storage.saves import format_save
from minesweeper.storage.scores import rankings
from tests.storage.test_saves import LINES
from tests.support import Bot, cells_of, invoke, refused

SAMPLE = Path(__file__).with_name("samples") / "store-1.sql"
CROWDED = Level(5, 5, 12)  # never won by the first reveal


def player(level=CROWDED, **options):
    return Bot(level, journal=Journal(), **options)


def resumed():
    bot = player()
    bot.session.match, bot.notes = bot.session.journal.resume(WITHOUT_CLOCK)
    return bot


def win(bot):
    return bot(
        "r " + " ".join(f"{row} {col}" for row, col in cells_of(bot.session.game.layout.lines, "."))
    )


def tally():
    return [(ranking.played, ranking.won, len(ranking.best)) for ranking in rankings()]


@settings(max_examples=25)
@given(LINES)
def test_the_store_always_holds_the_game_as_it_stands(lines):
    store_path().unlink(missing_ok=True)
    bot = player(Level(4, 5, 6), seed=1)
    for line in ["f 0 0", *lines]:
        bot(line, *["m 0 0"] * (line == "restart"))  # a game with no move need not be stored
        if bot.session.game.over:
            with refused("file_error", "no unfinished game"):
                resumed()
        else:
            assert format_save(resumed().session.game) == format_save(bot.session.game)


def test_a_new_game_keeps_the_unfinished_one_and_resume_takes_the_newest():
    bot = player(seed=1)
    bot("r 2 2", "new", "f 0 0", "new")
    assert resumed()("surrender")["seed"] == 2
    assert resumed()("surrender")["seed"] == 1
    with refused("file_error", "no unfinished game"):
        resumed()


def test_two_terminals_on_one_game_do_not_overwrite_each_other():
    one = player(seed=1)
    one("f 0 0")
    other = resumed()
    boards = [one("f 0 1")["board"], other("f 0 2")["board"]]
    assert [resumed()("surrender")["board"] for _ in boards] == boards[::-1]


def test_leaving_stores_the_clock():
    now = [0.0]
    bot = player(clock=lambda: now[0])
    assert not bot.session.journal.close(bot.session.match)
    bot("r 2 2")
    now[0] = 30
    assert bot.session.journal.close(bot.session.match)
    assert resumed().session.game.seconds == 30


def test_no_assist_outlasts_a_resume():
    player(assist=False)("r 2 2")
    assert resumed().code("undo") == "not_allowed"


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([], [(1, 1, 1)]),
        (["save s", "look 0 0", "trace 2 2", "redo", "review"], [(1, 1, 1)]),
        (["pause", "resume"], [(1, 1, 0)]),
        (["surrender", "undo"], [(1, 0, 0)]),
        (["undo", "redo"], []),
        (["restart"], []),
        (["save s", "load s"], []),
        (["c", "frontier"], [(1, 1, 1)]),
        (["s"], [(1, 1, 0)]),
        (["nudge"], []),
        (["hint"], []),
        (["odds"], []),
        (["auto"], []),
    ],
)
def test_only_fair_games_count(lines, expected):
    bot = player()
    bot("r 2 2", *lines)
    assert win(bot)["status"] == "won"
    bot("undo", "redo")
    assert tally() == expected


def test_a_given_seed_or_board_does_not_count():
    player(seed=1)("r 2 2", "surrender", "new", "r 2 2", "surrender")
    player(".*")("r 0 0")
    assert tally() == []


@pytest.mark.parametrize(("line", "expected"), [("show", [(1, 1, 0)]), ("hint", [])])
def test_a_resumed_game_counts_once_and_sets_no_best_time(line, expected):
    first = player()
    first("r 2 2", line)
    win(resumed())
    win(first)
    assert tally() == expected


def test_times_are_ranked_only_under_the_same_rules():
    best = []
    for seconds, rule in [
        (9, "either"),
        (4, "either"),
        (6, "either"),
        (20, "clear"),
        *[(30, "either")] * 4,
    ]:
        bot = player(win=rule, clock=count(0, seconds).__next__)
        bot("r 2 2")
        best.append(win(bot)["note"])
    assert ["best time" in note for note in best] == [
        True,
        True,
        False,
        True,
        False,
        False,
        False,
        False,
    ]
    assert best[2].endswith("That time ranks 2 of your 3.")
    clear, either = rankings()
    assert (clear.played, either.played, len(either.best)) == (1, 7, 5)
    assert either.best == sorted(either.best, key=lambda time: time.seconds)


def test_schema_1_opens_whole(home):
    home.mkdir()
    with closing(sqlite3.connect(store_path())) as store:
        store.executescript(SAMPLE.read_text())
    assert invoke("scores").stdout.splitlines() == [
        "Easy (9x9, 10 mines): played 2, won 1 (50%), streak 0",
        "      seconds    3BV   3BV/s  date",
        "  1.    36.00     18    0.50  2026-12-25",
    ]
    assert Bot(EASY)("scores")["scores"][0]["best"][0]["bbbv_per_second"] == 0.5
    bot = resumed()
    assert (bot.session.game.seconds, bot("resume")["board"]) == (12.5, ["..1F#", "..12#", "...1?"])
    assert bot("redo")["status"] == "lost"


def test_schema_1_holds_steps_of_several_actions(home):
    home.mkdir()
    with closing(sqlite3.connect(store_path())) as store:
        store.executescript(SAMPLE.with_stem("store-1-steps").read_text())
    assert resumed()("redo")["board"] == [".1#F.", "1221.", "##1.."]


def test_the_player_is_told_once_what_a_command_costs():
    bot = player()
    bot("r 2 2")
    notes = [
        bot(line).get("note", "") for line in ("pause", "resume", "pause", "resume", "hint", "hint")
    ]
    assert ["no best time" in note for note in notes] == [True] + [False] * 5
    assert ["will not count in your scores" in note for note in notes] == [False] * 4 + [
        True,
        False,
    ]
    assert "stays in your scores" in bot("new", "r 2 2", "surrender", "undo")["note"]


def test_a_win_after_a_pause_says_why_it_sets_no_time():
    bot = player()
    bot("r 2 2", "pause", "resume")
    win(bot)
    assert time_of_win(bot.session.match).endswith("It sets no best time: you used 'pause'.")


def test_the_streak_is_the_wins_since_the_last_loss_and_only_unusual_rules_are_named():
    bot = player(win="clear")
    for wins in (True, False, True, True):
        bot("new", "r 2 2")
        win(bot) if wins else bot("surrender")
    assert (
        "Custom (5x5, 12 mines; win clear): played 4, won 3 (75%), streak 2"
        in invoke("scores").stdout
    )


def test_reading_the_store_makes_nothing(home):
    assert "No scores yet" in invoke("scores").stdout
    assert invoke("play", "--resume").exit_code == 1
    assert not home.exists()


def warnings_of(bot, *lines):
    replies = [bot(line) for line in lines]
    assert all(reply["ok"] for reply in replies)
    return [reply["note"] for reply in replies if "note" in reply]


@pytest.mark.parametrize("cause", ["damaged", "newer"])
def test_a_store_that_cannot_be_used_gives_one_warning_and_is_kept(cause, home):
    home.mkdir()
    with closing(sqlite3.connect(store_path())) as store:
        store.execute("PRAGMA user_version = 2")
    if cause == "damaged":
        store_path().write_bytes(b"not a database" * 99)
    before = store_path().read_bytes()
    (warning,) = warnings_of(player(), "r 2 2", "f 0 0", "surrender")
    assert cause in warning and store_path().read_bytes() == before
    assert invoke("scores").exit_code == 1


def test_a_read_only_store_gives_one_warning(monkeypatch):
    player()("f 0 0")
    connect = sqlite3.connect  # modes mean nothing to the superuser
    monkeypatch.setattr(
        sqlite3, "connect", lambda path, **how: connect(f"{path.as_uri()}?mode=ro", uri=True, **how)
    )
    (warning,) = warnings_of(player(), "r 2 2", "f 0 0")
    assert "readonly" in warning


def test_a_data_folder_that_cannot_be_made_gives_one_warning(home):
    home.write_text("a file")
    assert len(warnings_of(player(), "r 2 2", "f 0 0")) == 1


def test_a_locked_store_gives_one_warning_and_catches_up_later(monkeypatch):
    monkeypatch.setattr(journal, "PATIENCE", 0.01)
    bot = player()
    bot("r 2 2")
    with closing(sqlite3.connect(store_path())) as other:
        other.execute("BEGIN EXCLUSIVE")
        (warning,) = warnings_of(bot, "f 0 0", "surrender")
        bot("new", "f 1 1")
    assert "locked" in warning and "MSWEEP_HOME" in warning
    assert bot.session.journal.close(bot.session.match)
    assert (tally(), resumed()("show")["board"]) == ([(1, 0, 0)], bot("show")["board"])


@contextmanager
def locked():
    with closing(sqlite3.connect(store_path())) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield


def test_each_outage_gets_a_warning_and_so_does_leaving_in_one(monkeypatch):
    monkeypatch.setattr(journal, "PATIENCE", 0.01)
    bot = player()
    bot("m 0 0")
    with locked():
        assert "Warning" in bot("m 0 1")["note"]
    assert "works again" in bot("m 0 2")["note"]
    with locked():
        assert "Warning" in bot("m 0 3")["note"]
        assert "were not stored" in bot.session.journal.close(bot.session.match)[0]


@pytest.mark.parametrize("line", ["show", "", "nonsense"])
def test_any_line_stores_what_is_owed(line, monkeypatch):
    monkeypatch.setattr(journal, "PATIENCE", 0.01)
    bot = player()
    bot("m 0 0")
    with locked():
        bot("m 0 1", "undo", "m 0 2")
    bot(line)
    assert resumed()("show")["board"][0] == "?#?##"


@pytest.mark.parametrize(
    "damage",
    ["UPDATE moves SET text = 'x'", "DELETE FROM setups", "UPDATE games SET seconds = 'x'"],
)
def test_a_damaged_game_is_kept_and_the_next_is_taken(damage):
    player(seed=1)("f 0 0", "new", "f 0 1")
    with closing(sqlite3.connect(store_path())) as store, store:
        store.execute(f"{damage} WHERE {'id' if 'games' in damage else 'game'} = 2")
    bot = resumed()
    assert "damaged" in bot.notes[0] and bot("surrender")["seed"] == 1
    with refused("file_error", "damaged"):
        resumed()


def test_eight_processes_finishing_games_at_once_lose_no_score():
    script = """
from minesweeper import Level
from minesweeper.repl.loop import dispatch_typed
from minesweeper.repl.session import Session
from minesweeper.engine.settings import Settings
from minesweeper.referee.equipment import WITHOUT_CLOCK
from minesweeper.referee.match import deal_match
from minesweeper.storage.journal import Journal
session = Session(deal_match(Settings(Level(1, 2, 1)), WITHOUT_CLOCK), journal=Journal())
input("ready\\n")
for line in ["m 0 1", "r 0 0", "new"] * 10:
    dispatch_typed(session, line)
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    processes = [subprocess.Popen([sys.executable, "-c", script], **pipes) for _ in range(8)]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        process.stdin.write(b"\n")
        process.stdin.flush()
    for process in processes:
        process.communicate(timeout=60)
    assert tally() == [(80, 80, 5)]


@pytest.mark.skipif(sys.platform != "linux", reason="the usual place differs")
@pytest.mark.parametrize(
    ("xdg", "base"),
    [("", "/me/.local/share"), ("relative", "/me/.local/share"), ("/data", "/data")],
)
def test_the_data_folder_is_the_usual_one(xdg, base, monkeypatch):
    monkeypatch.delenv("MSWEEP_HOME")
    monkeypatch.setenv("HOME", "/me")
    monkeypatch.setenv("XDG_DATA_HOME", xdg)
    assert store_path() == Path(base, "msweep", "msweep.db")
