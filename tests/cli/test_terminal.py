"""The screens of the real program, on a pseudo-terminal."""

import re

import pytest

from tests.support import Terminal, cells_of, fits_screen, invoke, json_lines, script

STEPPER_PROMPT = "quit > $"


def test_the_first_screen_of_a_hard_game_fits_and_says_what_to_type():
    with Terminal("play", "--hard") as terminal:
        screen = terminal.read()
        assert fits_screen(f"$ msweep play --hard\n{screen}")
        assert screen.count("#") == 16 * 30
        for words in ("r ROW COL", "f ROW COL", "help", "rules", "99 flags left", "0:00"):
            assert words in screen
        terminal.press("\x04")
        assert terminal.exit_code() == 0


def test_the_menu_asks_until_it_has_a_level():
    next_question = "\n.*: $"
    with Terminal("play") as terminal:
        menu = terminal.read(": $")
        assert re.search("1 Hard.*2 Medium.*3 Easy.*4 Custom.*'rules'", menu, re.DOTALL)
        assert "Open every cell" in terminal.type("rules", "3[)]: $")
        assert "not on the menu" in terminal.type("7", next_question)
        assert "Rows" in terminal.type("4", next_question)
        assert "from 1 to 1000" in terminal.type("0", next_question)
        assert "Columns" in terminal.type("3", next_question)
        assert "Mines" in terminal.type("5", next_question)
        assert "from 0 to 14" in terminal.type("15", next_question)
        assert "3x5, 2 mines" in terminal.type("2")
        terminal.interrupt()
        assert terminal.exit_code() == 130


def last_screen(terminal, lines):
    """Type lines until the game is over."""
    terminal.read()
    for line in lines:
        screen = terminal.type(line)
        if "You won" in screen or "You lost" in screen:
            return screen
    pytest.fail("the game did not end")


def test_a_win_shows_every_mine_flagged_and_the_prompt_stays():
    with Terminal("play", "--easy", "--seed", 1) as terminal:
        screen = last_screen(terminal, script("easy", "."))
        assert "You won!" in screen
        assert screen.count("F") == 10
        assert "#" not in screen
        assert "*" not in screen
        assert re.search(
            r"Time \d+\.\d\d s. This win does not count in your scores: its seed was", screen
        )
        clear_screen = "\x1b[2J"
        assert clear_screen not in terminal.raw
        terminal.press("quit\n")
        assert terminal.exit_code() == 0


def test_a_loss_uncovers_the_board_and_the_prompt_stays_even_for_bytes_that_are_no_text():
    with Terminal("play", "--easy", "--seed", 1) as terminal:
        screen = last_screen(terminal, script("easy", "*"))
        assert "You lost" in screen
        legend = "# safe, never opened"
        assert legend in screen
        assert screen.replace(legend, "").count("#") == 10
        terminal.press(b"x\xff")
        assert "Refused: " in terminal.type(" y")
        terminal.press("quit\n")
        assert terminal.exit_code() == 0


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
        assert fits_screen(screen)
        assert "[F]" in screen
        assert "Rows 91-108, columns 135-164" in screen
        assert "Rows 182-199, columns 0-29" in terminal.type("view 199 0")


def test_autoplay_shows_progress_and_ctrl_c_reports_the_games_so_far():
    with Terminal("autoplay", "--games", 10**6, "--jobs", 2) as terminal:
        terminal.read(r" \d\d+/1000000")
        terminal.press("\x03")
        assert terminal.exit_code() == 130
        assert re.search(r"Won [1-9][\d,]* of [1-9]", terminal.last_words)


def test_the_flood_demo_steps_both_ways():
    with Terminal("demo", "flood") as terminal:

        def press(key):
            frame = terminal.type(key, STEPPER_PROMPT)
            assert fits_screen(frame[frame.index("Flood") :])
            return frame

        assert re.search(r"step 1\b", terminal.read(STEPPER_PROMPT))
        for key, step in [("", 2), ("", 3), ("b", 2), ("n", 9)]:
            assert re.search(rf"step {step}\b", press(key))
        assert "reveal(0, 1) has nothing more to do" in press("o")
        assert "No such key" in press("?")
        assert "Done: 17 calls" in press("e")
        terminal.press("q\n")
        assert terminal.exit_code() == 0


def test_the_flood_demo_plays_by_itself():
    with Terminal("demo", "flood", "--delay", 0) as terminal:
        assert terminal.exit_code() == 0
        assert "Done: 17 calls" in terminal.last_words


def test_replay_steps_both_ways():
    invoke("play", "--seed", 7, piped="r 4 4\nf 0 0; m 0 1\nsave s")
    with Terminal("replay", "s") as terminal:
        terminal.read(STEPPER_PROMPT)
        assert "Move 1 of 2: reveal 4 4\n" in terminal.type("", STEPPER_PROMPT)
        assert "Move 2 of 2: flag 0 0; mark 0 1\n" in terminal.type("", STEPPER_PROMPT)
        frame = terminal.type("b", STEPPER_PROMPT)
        assert "Move 1 of 2: reveal 4 4\n" in frame
        assert "10 flags left" in frame


def test_a_long_command_shows_progress_and_ctrl_c_ends_only_it():
    huge = ["--rows", 400, "--cols", 400, "--mines", 19_000]
    with Terminal("play", *huge, "--seed", 1, impatient=True) as terminal:
        terminal.read()
        terminal.type("200 200; s", r"Working, \d+ s; [\d,]+ safe cells to go")
        terminal.press("\x03")
        assert "The game is as it was" in terminal.read()
        assert "no move to undo" in terminal.type("undo")


def test_the_end_of_a_game_tells_the_command_that_deals_it_again():
    with Terminal("play", "--medium", "--no-guess", "--first", "safe", size=(40, 70)) as terminal:
        terminal.read()
        terminal.type("r 2 3")
        screen = terminal.type("surrender")
    command = re.search(r"To share: msweep (.*)", screen)[1].split()
    solution = json_lines(invoke(*command, "--json", piped="surrender").stdout)[-1]["solution"]
    rows = [cells.split() for cells in re.findall(r"(?m)^ *\d+ \|([^|\n]*)", screen)]
    assert len(cells_of(solution, "*")) == 40
    assert cells_of(rows, "*") == cells_of(solution, "*")


@pytest.mark.parametrize(
    ("options", "environment"), [(["--no-interactive"], {}), ([], {"JPY_PARENT_PID": "1"})]
)
def test_a_terminal_that_nobody_can_type_into_gets_the_call_tree(options, environment):
    with Terminal("demo", "flood", *options, **environment) as terminal:
        assert terminal.exit_code() == 0
        assert terminal.last_words.startswith("reveal(0, 0)")
