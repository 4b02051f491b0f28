import re
import signal
import time
from pathlib import Path
from random import Random

import pytest

from minesweeper.referee.equipment import WITHOUT_CLOCK
from minesweeper.storage.database import store_path
from minesweeper.storage.journal import Journal
from tests.support import Terminal, cells_of, fits_screen, invoke, json_lines, msweep, script


def test_the_first_screen_of_a_hard_game_fits_and_says_what_to_type():
    with Terminal("play", "--hard") as terminal:
        screen = terminal.read()
        assert fits_screen(f"$ msweep play --hard\n{screen}") and screen.count("#") == 480
        assert all(
            words in screen
            for words in ("r ROW COL", "f ROW COL", "help", "rules", "99 flags left", "0:00")
        )
        terminal.press("\x04")
        assert terminal.exit_code() == 0


def test_the_menu_asks_until_it_has_a_level():
    with Terminal("play") as terminal:
        assert re.search(
            "1 Hard.*2 Medium.*3 Easy.*4 Custom.*'rules'", terminal.read(": $"), re.DOTALL
        )
        assert "The goal is" in terminal.type("rules", "3[)]: $")
        answers = [terminal.type(line, "\n.*: $") for line in ("7", "4", "0", "3", "5", "15")]
        assert (
            "not on the menu" in answers[0]
            and "from 1 to 1000" in answers[2]
            and "from 0 to 14" in answers[5]
        )
        assert "3x5, 2 mines" in terminal.type("2")
        terminal.interrupt()
        assert terminal.exit_code() == 130


@pytest.mark.parametrize(("symbol", "result"), [(".", "You won!"), ("*", "You lost")])
def test_a_game_ends_over_the_uncovered_board_and_the_prompt_stays(symbol, result):
    with Terminal("play", "--easy", "--seed", 1) as terminal:
        terminal.read()
        screen = next(
            screen for line in script("easy", symbol) if "You " in (screen := terminal.type(line))
        )
        if symbol == ".":
            assert result in screen and (
                screen.count("F"),
                screen.count("#"),
                screen.count("*"),
            ) == (
                10,
                0,
                0,
            )
            assert re.search(
                r"Time \d+\.\d\d s.* It is not in the scores: its seed was\sgiven", screen
            )
        else:
            assert (
                result in screen
                and "# safe, never opened" in screen
                and screen.count("#") == 10 + 1
            )
        assert "\x1b[2J" not in terminal.raw
        terminal.press(b"x\xff")
        assert "Refused: " in terminal.type(" y")
        terminal.press("quit\n")
        assert terminal.exit_code() == 0


def test_history_and_tab_completion():
    pytest.importorskip("readline")
    with Terminal("play", "--easy") as terminal:
        terminal.read()
        assert "9 flags left" in terminal.type("fl\t0 0")
        assert "10 flags left" in terminal.type("\x1b[A")


@pytest.mark.parametrize(
    ("environment", "styled"), [({}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)]
)
def test_colour_can_be_turned_off(environment, styled):
    with Terminal("play", "--easy", "--seed", 7, **environment) as terminal:
        terminal.read()
        terminal.type("r 4 4")
        assert bool(re.search(r"\x1b\[[0-9;]*m", terminal.raw)) == styled


def test_a_large_board_is_a_window_around_the_last_move():
    with Terminal("play", "--rows", 200, "--cols", 200, "--mines", 9000, NO_COLOR="1") as terminal:
        terminal.read()
        screen = terminal.type("f 100 150")
        assert fits_screen(screen) and "[F]" in screen and "Rows 91-108, columns 135-164" in screen
        assert "Rows 182-199, columns 0-29" in terminal.type("view 199 0")


def test_a_store_that_fails_is_reported_even_when_quiet(home):
    home.write_text("not a folder")
    with Terminal("play", "--easy", "--quiet") as terminal:
        terminal.read("> $")
        assert "Warning" in terminal.type("f 0 0")


def test_a_fair_win_is_scored():
    with Terminal("play", "--rows", 1, "--cols", 2, "--mines", 1) as terminal:
        terminal.read()
        assert "best time" in terminal.type("r 0 0")
        assert "played 1, won 1" in terminal.type("scores")
    assert "played 1, won 1" in invoke("scores").stdout


@pytest.mark.parametrize("how", ["SIGINT", "SIGHUP", "SIGKILL"])
def test_resume_goes_on_with_the_game_and_its_undo(how):
    with Terminal("play", "--easy", "--seed", 7) as terminal:
        terminal.read()
        terminal.type("r 4 4")
        terminal.type("f 0 0")
        terminal.interrupt() if how == "SIGINT" else terminal.process.send_signal(
            getattr(signal, how)
        )
        terminal.exit_code()
    with Terminal("play", "--resume") as terminal:
        assert "9 flags left" in terminal.read()
        assert "Took back: flag 0 0" in terminal.type("undo")


@pytest.mark.parametrize("seed", range(6))
def test_a_process_killed_at_a_random_moment_loses_no_answered_move(seed):
    random = Random(seed)
    with Terminal("play", "--hard") as terminal:
        terminal.read()
        terminal.press("".join(f"f {n // 30} {n % 30}\n" for n in range(90)))
        seen = terminal.read("flags left")
        time.sleep(random.random() * 0.02)
        terminal.process.kill()
        answered = (seen + terminal.read(None)).count("flags left")
    assert answered <= len(Journal().resume(WITHOUT_CLOCK)[0].game.history) <= answered + 2


def test_autoplay_shows_progress_and_ctrl_c_reports_the_games_so_far():
    with Terminal("autoplay", "--games", 10**6, "--jobs", 2) as terminal:
        terminal.read(r" \d\d+/1000000")
        terminal.press("\x03")
        assert terminal.exit_code() == 130
        assert re.search(r"Won [1-9][\d,]* of [1-9]", terminal.last_words)


def test_the_flood_demo_steps_both_ways():
    with Terminal("demo", "flood") as terminal:
        frames = [terminal.read("quit > $")] + [
            terminal.type(key, r"quit > $") for key in ("", "", "b", "n", "o", "?", "e")
        ]
        assert [int(re.search(r"step (\d+)", frame)[1]) for frame in frames[:5]] == [1, 2, 3, 2, 9]
        assert "reveal(0, 1) has nothing more to do" in frames[5] and "No such key" in frames[6]
        assert "Done: 17 calls" in frames[7]
        assert all(fits_screen(frame[frame.index("Flood") :]) for frame in frames)
        terminal.press("q\n")
        assert terminal.exit_code() == 0


def test_the_flood_demo_plays_by_itself():
    with Terminal("demo", "flood", "--delay", 0) as terminal:
        assert terminal.exit_code() == 0 and "Done: 17 calls" in terminal.last_words


def test_ctrl_c_drops_a_half_typed_line():
    pytest.importorskip("readline")
    with Terminal("play", "--easy") as terminal:
        terminal.read()
        terminal.press("f 0 0")
        terminal.read("f 0 0")
        time.sleep(0.2)  # Python misses a signal that lands just as readline begins to wait
        terminal.press("\x03")
        terminal.read()
        assert "9 flags left" in terminal.type("f 1 1")


def test_a_half_typed_line_is_drawn_again_after_ctrl_z():
    pytest.importorskip("readline")
    with Terminal("play", "--easy") as terminal:
        terminal.read()
        terminal.press("f 5 ")
        terminal.read("f 5 ")
        time.sleep(0.2)
        terminal.press("\x1a")  # with no shell to return to, the system lets it go straight on
        terminal.read("> f 5 $")
        assert "9 flags left" in terminal.type("7")


def test_an_unfinished_game_is_mentioned():
    for expected in (False, True):
        with Terminal("play", "--hard") as terminal:
            screen = terminal.read()
            assert ("--resume" in screen) == expected and fits_screen(screen)
            terminal.type("f 0 0")


def test_replay_steps_both_ways():
    msweep("play", "--seed", 7, stdin="r 4 4\nf 0 0; m 0 1\nsave s")
    with Terminal("replay", "s") as terminal:
        terminal.read("quit > $")
        frames = [terminal.type(key, "quit > $") for key in ("", "", "b")]
        assert [re.search(r"Move .*", frame)[0] for frame in frames] == [
            "Move 1 of 2: reveal 4 4",
            "Move 2 of 2: flag 0 0; mark 0 1",
            "Move 1 of 2: reveal 4 4",
        ]
        assert "10 flags left" in frames[2]


@pytest.mark.parametrize("how", ["SIGHUP", "SIGTERM", "the window closes"])
def test_a_hang_up_stores_the_clock_and_what_is_owed(how):
    with Terminal("play", "--easy", "--seed", 7) as terminal:
        terminal.read()
        terminal.type("r 4 4")
        store_path().rename("aside")
        store_path().mkdir()
        assert "Warning" in terminal.type("f 0 0")
        store_path().rmdir()
        Path("aside").rename(store_path())
        time.sleep(0.3)
        terminal.process.send_signal(
            getattr(signal, how)
        ) if how.isupper() else terminal.close_window()
        terminal.process.wait(30)
    game = Journal().resume(WITHOUT_CLOCK)[0].game
    assert len(game.history) == 2 and game.seconds >= 0.3


def test_a_long_command_shows_progress_and_ctrl_c_ends_only_it():
    with Terminal(
        "play", "--rows", 1000, "--cols", 1000, "--mines", 120_000, "--seed", 1
    ) as terminal:
        terminal.read()
        terminal.type("500 500; s", r"Working, \d+ s; [\d,]+ safe cells to go")
        terminal.press("\x03")
        assert "The game is as it was" in terminal.read()
        assert "no move to undo" in terminal.type("undo")


def test_the_end_of_a_game_tells_the_command_that_deals_it_again():
    with Terminal("play", "--medium", "--no-guess", "--first", "safe", size=(40, 70)) as terminal:
        terminal.read()
        terminal.type("r 2 3")
        screen = terminal.type("surrender")
    command = re.search(r"To share: msweep (.*)", screen)[1].split()
    solution = json_lines(msweep(*command, "--json", stdin="surrender").stdout)[-1]["solution"]
    rows = [
        line.split("|")[1].split() for line in screen.splitlines() if re.match(r" *\d+ \|", line)
    ]
    assert cells_of(solution, "*") == cells_of(rows, "*") != []


@pytest.mark.parametrize(
    ("options", "environment"), [(["--no-interactive"], {}), ([], {"JPY_PARENT_PID": "1"})]
)
def test_a_terminal_that_nobody_can_type_into_gets_the_call_tree(options, environment):
    with Terminal("demo", "flood", *options, **environment) as terminal:
        assert terminal.exit_code() == 0 and terminal.last_words.startswith("reveal(0, 0)")
