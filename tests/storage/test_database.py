"""The store's file: where it is, its schemas, and what happens if it cannot be used."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from minesweeper import EASY
from minesweeper.storage.database import NEWEST_SCHEMA, store_path
from tests.storage.stores import (
    after_each_statement,
    ctrl_c_after,
    install_sample,
    leave,
    note,
    player,
    resumed,
    run_sql,
    spoil_store,
    stored_steps,
    tally,
)
from tests.support import PIPES, Bot, invoke, json_lines, msweep

STEPS_OF_SAMPLE_1 = ["reveal 0 0", "flag 0 3", "mark 2 4", "reveal 2 4"]


def schema_and_contents():
    with closing(sqlite3.connect(store_path())) as store:
        (schema,) = store.execute("PRAGMA user_version").fetchone()
        return schema, list(store.iterdump())


@pytest.fixture
def make_read_only(monkeypatch):
    """A file's mode would not stop the superuser, so SQLite is told to open it read-only."""
    connect = sqlite3.connect

    def connect_read_only(path, **options):
        if path == ":memory:":
            return connect(path, **options)
        return connect(f"{path.as_uri()}?mode=ro", uri=True, **options)

    return lambda: monkeypatch.setattr(sqlite3, "connect", connect_read_only)


# Schemas


@pytest.mark.parametrize("is_migrated", [False, True])
def test_schema_1_opens_whole(is_migrated):
    install_sample("store-1.sql")
    if is_migrated:
        leave(resumed())
    assert schema_and_contents()[0] == (2 if is_migrated else 1)
    assert invoke("scores").stdout.splitlines() == [
        "Easy (9x9, 10 mines): played 2, won 1 (50%), streak 0",
        "      seconds    3BV   3BV/s  date",
        "  1.    36.00     18    0.50  2026-12-25",
        "A board's 3BV is the fewest reveals that clear it.",
    ]
    assert Bot(EASY)("scores")["scores"][0]["best"][0]["bbbv_per_second"] == 0.5
    bot = resumed()
    assert bot.session.game.seconds == 12.5
    assert bot("resume")["board"] == ["..1F#", "..12#", "...1?"]
    assert bot("redo")["status"] == "lost"
    assert stored_steps() == []


def test_schema_1_holds_steps_of_several_actions():
    install_sample("store-1-steps.sql")
    assert resumed()("redo")["board"] == [".1#F.", "1221.", "##1.."]


def test_schema_2_opens_whole():
    install_sample("store-2.sql")
    assert invoke("scores").stdout.splitlines() == [
        "Easy (9x9, 10 mines; no guess): played 1, won 0 (0%), streak 0",
        "Easy (9x9, 10 mines; logic pairs): played 1, won 1 (100%), unfinished 1, streak 1",
        "      seconds    3BV   3BV/s  date",
        "  1.    40.00     13    0.33  2026-12-25",
        "A board's 3BV is the fewest reveals that clear it.",
    ]
    bot = resumed()
    assert bot.session.game.settings.kind == "pairs"
    assert bot.session.game.seconds == 12.5
    assert bot("redo")["board"][0] == ".1F#?####"


def test_a_read_only_store_of_schema_1_can_be_read(make_read_only):
    install_sample("store-1.sql")
    make_read_only()
    assert "played 2, won 1" in invoke("scores").stdout
    assert resumed().session.game.status == "paused"


def test_scores_and_a_piped_resume_leave_a_store_of_schema_1_as_it_is():
    install_sample("store-1.sql")
    before = store_path().read_bytes()
    assert invoke("scores").exit_code == 0
    done = msweep("play", "--resume", "--json", stdin="resume\nredo\n")
    assert [reply["status"] for reply in json_lines(done.stdout)] == ["paused", "playing", "lost"]
    assert store_path().read_bytes() == before


def test_a_result_after_the_migration_joins_those_from_before_it():
    install_sample("store-1.sql")
    player(EASY)("surrender")
    assert tally() == [(3, 1, 1)]


@pytest.mark.parametrize("statement", ["ALTER", "PRAGMA user_version = 2", "INSERT"])
def test_an_interrupted_migration_changes_nothing_and_is_tried_again(statement):
    install_sample("store-1.sql")
    before = schema_and_contents()
    bot = player()
    with ctrl_c_after(statement):
        assert "Warning" in note(bot, "f 0 0")
    assert schema_and_contents() == before
    bot("show")
    assert stored_steps() == [["flag 0 0"], STEPS_OF_SAMPLE_1]


def test_a_process_that_dies_in_the_migration_changes_nothing():
    install_sample("store-1.sql")
    before = schema_and_contents()
    script = "import os; from minesweeper.storage.database import writing\n"
    script += "with writing(): os._exit(9)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 9
    assert tally() == [(2, 1, 1)]
    assert schema_and_contents() == before


def test_a_terminal_that_writes_during_a_migration_has_to_wait_and_loses_nothing():
    install_sample("store-1.sql")
    one, other = player(), player()
    told = []

    def cut_in(statement):
        if statement.startswith("ALTER"):
            told.append(note(other, "f 1 1"))

    with after_each_statement(cut_in):
        one("f 0 0")
    other("show")
    assert "is locked" in told[0]
    assert stored_steps() == [["flag 1 1"], ["flag 0 0"], STEPS_OF_SAMPLE_1]


def test_eight_processes_that_migrate_and_finish_games_at_once_lose_no_score():
    install_sample("store-1.sql")
    script = """
from minesweeper import Level
from minesweeper.engine.moves import Action, Move
from minesweeper.engine.settings import Settings
from minesweeper.referee.equipment import WITHOUT_CLOCK
from minesweeper.referee.match import deal_match
from minesweeper.storage.journal import Journal

journal = Journal()
input("ready\\n")
for _ in range(5):
    match = deal_match(Settings(Level(1, 2, 1)), WITHOUT_CLOCK)
    for move in Move(Action.MARK, (0, 1)), Move(Action.REVEAL, (0, 0)):
        match.play([move])
        journal.keep(match)
journal.close(match)
"""
    processes = [subprocess.Popen([sys.executable, "-c", script], **PIPES) for _ in range(8)]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        process.stdin.write(b"\n")
        process.stdin.flush()
    for process in processes:
        process.communicate(timeout=60)
    assert tally() == [(40, 40, 5), (2, 1, 1)]
    assert stored_steps() == [STEPS_OF_SAMPLE_1]


# A store that cannot be used


def warnings_in_a_game():
    bot = player()
    replies = [bot(line) for line in ("r 2 2", "f 0 0", "surrender")]
    assert all(reply["ok"] for reply in replies)
    return [reply["note"] for reply in replies if "Warning" in reply.get("note", "")]


@pytest.mark.parametrize("cause", ["damaged", "newer"])
def test_a_store_that_cannot_be_used_gives_one_warning_and_is_left_alone(cause):
    run_sql(f"PRAGMA user_version = {NEWEST_SCHEMA + 1}")
    if cause == "damaged":
        spoil_store()
    before = store_path().read_bytes()
    (warning,) = warnings_in_a_game()
    assert cause in warning.partition("msweep.db")[2]
    assert invoke("scores").exit_code == 1
    assert store_path().read_bytes() == before


def test_a_read_only_store_gives_one_warning(make_read_only):
    player()("f 0 0")
    make_read_only()
    (warning,) = warnings_in_a_game()
    assert "readonly" in warning


def test_a_data_folder_that_cannot_be_made_gives_one_warning(home):
    home.write_text("a file")
    (warning,) = warnings_in_a_game()
    assert "set MSWEEP_HOME" in warning


# Where it is


def test_no_store_is_made_before_a_move(home):
    assert "No scores yet" in invoke("scores").stdout
    assert "no unfinished game" in invoke("play", "--resume").stderr
    bot = player()
    bot("show", "new")
    leave(bot)
    assert not home.exists()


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
