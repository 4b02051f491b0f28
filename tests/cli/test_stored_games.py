"""The real program keeps its game, however it is ended."""

import signal
import time
from pathlib import Path
from random import Random

import pytest

from minesweeper.storage.database import store_path
from tests.storage.stores import locked, player, resumed, stored_steps
from tests.support import Terminal, fits_screen, invoke


def test_a_store_that_fails_is_reported_even_when_quiet(home):
    home.write_text("not a folder")
    with Terminal("play", "--easy", "--quiet") as terminal:
        terminal.read("> $")
        assert "Warning" in terminal.type("f 0 0")


def test_an_unaided_win_is_scored():
    with Terminal("play", "--rows", 1, "--cols", 2, "--mines", 1) as terminal:
        terminal.read()
        assert "best time" in terminal.type("r 0 0")
        assert "played 1, won 1" in terminal.type("scores")
    assert "played 1, won 1" in invoke("scores").stdout


def test_resume_says_so_and_goes_on_with_the_game_and_its_undo():
    with Terminal("play", "--hard", "--seed", 7) as terminal:
        assert "--resume" not in terminal.read()
        terminal.type("r 4 4")
        terminal.type("f 15 29")
        terminal.interrupt()
        assert terminal.exit_code() == 130
        assert "Your game is kept" in terminal.last_words
    with Terminal("play", "--resume") as terminal:
        screen = terminal.read()
        assert "Resumed your game" in screen
        assert "98 flags left" in screen
        assert fits_screen(screen)
        assert "Took back: flag 15 29" in terminal.type("undo")


def test_an_unfinished_game_is_mentioned_as_another_starts():
    player()("f 0 0")
    with Terminal("play", "--hard") as terminal:
        screen = terminal.read()
        assert "--resume" in screen
        assert fits_screen(screen)


@pytest.mark.parametrize("seed", range(4))
def test_a_process_killed_at_a_random_moment_loses_no_answered_move(seed):
    with Terminal("play", "--hard") as terminal:
        terminal.read()
        terminal.press("".join(f"f {row} {col}\n" for row in range(3) for col in range(30)))
        seen = terminal.read("flags left")
        time.sleep(Random(seed).random() * 0.02)
        terminal.process.kill()
        answered = (seen + terminal.read(None)).count("flags left")
    assert answered <= len(resumed().session.game.history) <= answered + 2


@pytest.mark.parametrize("how", ["SIGHUP", "SIGTERM", "the window closes"])
def test_a_hang_up_stores_the_clock_and_what_failed_before(how):
    with Terminal("play", "--easy", "--seed", 7) as terminal:
        terminal.read()
        terminal.type("r 4 4")
        clock_has_started = time.monotonic()
        store_path().rename("aside")
        store_path().mkdir()
        assert "Warning" in terminal.type("f 0 0")
        seconds_before = time.monotonic() - clock_has_started
        store_path().rmdir()
        Path("aside").rename(store_path())
        time.sleep(0.1)
        if how == "the window closes":
            terminal.close_window()
        else:
            terminal.process.send_signal(getattr(signal, how))
        terminal.process.wait(30)
    assert stored_steps() == [["reveal 4 4", "flag 0 0"]]
    assert resumed().session.game.seconds >= seconds_before + 0.1


def test_ctrl_c_while_a_move_waits_for_the_store_returns_to_the_prompt():
    with Terminal("play", "--easy", impatient=True) as terminal:
        terminal.read()
        terminal.type("f 0 0")
        with locked():
            terminal.type("f 0 1", "Ctrl-C stops it")
            terminal.press("\x03")
            screen = terminal.read()
        assert "8 flags left" in screen
        assert "you stopped the wait" in screen
        terminal.press("\x04")
        assert terminal.exit_code() == 0
    assert stored_steps() == [["flag 0 0", "flag 0 1"]]
