"""Consoles that are not what they claim: Git Bash, an editor's run window, IDLE."""

import os
import re
import stat
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from minesweeper.__main__ import run
from minesweeper.platforms import paths
from tests.classroom.work import hand_in
from tests.support import MSWEEP, invoke, msweep

IDLE = """
import io, sys
class Window(io.TextIOBase):
    def __init__(self, stream):
        self.write, self.readline, self.flush = stream.write, stream.readline, stream.flush
    def isatty(self): return True
sys.stdin, sys.stdout, sys.stderr = map(Window, (sys.stdin, sys.stdout, sys.stderr))
from minesweeper.__main__ import run
run()
"""


def in_idle(*arguments, typed):
    done = subprocess.run(
        [sys.executable, "-c", IDLE, *arguments], input=typed, capture_output=True, text=True
    )
    assert "\x1b" not in done.stdout + done.stderr and "Traceback" not in done.stderr
    return done


def test_a_person_behind_pipes_gets_the_menu_the_clock_the_store_and_the_scores():
    first = msweep("play", "--interactive", stdin="4\n5\n5\n12\nr 2 2\nnonsense\n").stdout
    assert all(
        words in first
        for words in ("Choose a level", "> ", "time 0:0", "Refused: ", "Your game is kept")
    )
    assert "\x1b" not in first
    assert (
        "played 1, won 0"
        in msweep("play", "--interactive", "--resume", stdin="surrender\nscores").stdout
    )


def test_the_lab_a_replay_and_the_demos_take_the_choice_too():
    assert "time 0:0" in msweep("lab", "play", hand_in(), "--interactive", stdin="r 4 4").stdout
    invoke("play", "--seed=7", piped="r 4 4\nf 0 0\nsave s")
    assert re.findall(
        r"Move (\d)", msweep("replay", "s", "--interactive", stdin="\n\nb\n").stdout
    ) == list("121")
    assert "step 2 of" in msweep("demo", "flood", "--interactive", stdin="\n").stdout
    assert invoke("demo", "shuffle", "--no-interactive").stdout == invoke("demo", "shuffle").stdout


def test_idle_gets_a_working_game_and_demo_or_a_clear_message():
    assert (
        "You won!" in in_idle("play", "--rows=1", "--cols=2", "--mines=1", typed="r 0 0\n").stdout
    )
    assert "step 2 of" in in_idle("demo", "flood", typed="\nq\n").stdout
    refused = in_idle("play", "--json", typed="")
    assert refused.returncode == 1 and "IDLE; run this in a terminal" in refused.stderr


@pytest.mark.parametrize(
    "arguments", [["scores", "a\x1b[2Jb"], ["play", "--a\x1b[2Jb"], ["a\x1b[2Jb"]]
)
def test_an_argument_that_is_echoed_has_its_escapes_escaped(arguments):
    assert r"a\x1b[2Jb" in invoke(*arguments).stderr


def test_a_group_with_no_subcommand_shows_its_help():
    assert "\nCommands:\n" in invoke("demo").output


def test_a_closed_pipe_under_exit_code_gives_the_games_code():
    command = [*MSWEEP, "play", "--rows=999", "--cols=999", "--mines=1", "--exit-code"]
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as game:
        game.stdout.readline()
        game.stdout.close()
        assert (game.stderr.read(), game.wait()) == (b"", 4)


def test_autoplay_takes_more_jobs_than_a_pool_on_windows_could():
    assert (
        "of 62"
        in msweep("autoplay", "--rows=2", "--cols=2", "--mines=1", "--games=62", "--jobs=64").stdout
    )


def test_a_command_is_split_as_this_systems_shell_would():
    words = paths.split_command(r'"my python" bots\one.py a#b')
    assert words == ["my python", r"bots\one.py" if os.name == "nt" else "botsone.py", "a#b"]


@pytest.mark.skipif(os.name != "posix", reason="it is about Unix's modes")
def test_a_new_data_folder_is_for_its_owner_alone(home, monkeypatch):
    monkeypatch.setenv("MSWEEP_HOME", str(home / "inner"))
    msweep("play", "--easy", "--interactive", stdin="f 0 0")
    assert stat.S_IMODE((home / "inner").stat().st_mode) == 0o700


def test_on_windows_a_star_is_not_taken_for_the_names_of_files(monkeypatch, capsys):
    Path("position").write_text("1**\n1**")
    # Click expands only the real command line, and only if its own os module says Windows.
    monkeypatch.setattr("click.core.os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr(
        sys, "argv", ["msweep", "solve", "position", "--mines", "2", "--closed-symbol", "*"]
    )
    monkeypatch.setattr("minesweeper.__main__.gc", Mock())
    with pytest.raises(SystemExit):
        run()
    assert "50%" in capsys.readouterr().out
