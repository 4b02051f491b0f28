"""What a bot is sent, and what happens when it writes the wrong thing or nothing."""

import json
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from minesweeper import loads, review
from tests.autoplay.support import PLAY, SMALL, autoplay, bot
from tests.support import invoke, json_lines

EXTRA = "wrote more lines than it was asked for"
on_unix = pytest.mark.skipif(sys.platform == "win32", reason="it is about Unix's processes")


def test_a_bot_gets_the_replies_of_play_with_the_first_move_made_and_no_seed():
    listener = bot(
        f"heard.write(line); {PLAY}",
        start="heard = open('heard', 'w')",
        end="heard.write(line)",
        exit="heard.close()",
    )
    run = autoplay(listener, *SMALL, "--at", 3, 4)
    heard = json_lines(Path("heard").read_text())
    by_play = invoke("play", *SMALL[:4], "--at", 3, 4, "--json", "--no-assist")
    assert heard[0] == json.loads(by_play.stdout)
    assert [reply["line"] for reply in heard].count(0) == 3
    last_replies = [reply for reply in heard if "solution" in reply]
    assert [reply["status"] for reply in last_replies] == run.results
    assert [reply["seed"] for reply in last_replies] == [None] * 3


# Extra lines


@pytest.mark.parametrize("end", ["pass", "break", "sys.exit(1)"])
def test_a_bot_that_only_answers_gets_no_warning_even_if_it_exits_after_each_game(end):
    run = autoplay(bot(end=end), *SMALL)
    assert run.warnings == ""
    assert not run.standings[0]["extra_lines"]
    assert set(run.results) <= {"won", "lost"}


@pytest.mark.parametrize("games", [1, 3])
@pytest.mark.parametrize(
    ("habit", "line"),
    [
        ({"start": "say('loading')"}, "loading"),
        ({"end": "say('m 0 0')"}, "m 0 0"),
        ({"end": "say('game over')"}, "game over"),
        ({"end": "say('')"}, ""),
        ({"exit": "print('all done', end='')"}, "all done"),
    ],
)
def test_an_extra_line_is_named_however_few_games_are_played(habit, line, games, monkeypatch):
    if line == "m 0 0":
        # A line that is a move can be told from an answer only if it comes before the next game.
        monkeypatch.setattr("minesweeper.autoplay.runner.STDERR_WAIT", 0.1)
    run = autoplay(bot(**habit), *SMALL, f"--games={games}")
    assert run.standings[0]["extra_lines"]
    assert run.warnings.count(EXTRA) == 1
    assert f": '{line}'" in run.warnings.partition(EXTRA)[2]


def test_a_bot_that_chats_after_every_game_plays_only_one_of_them_twice():
    chatty = bot(end="print(file=open('ends', 'a'), flush=True); say('game over')")
    assert autoplay(chatty, *SMALL, "--games=4").log == autoplay(bot(), *SMALL, "--games=4").log
    assert len(Path("ends").read_text().splitlines()) <= 5


@pytest.mark.parametrize(
    "chat", ["say('bye')", "print('bye')", "say('bye'); break", "say('f 0 0'); break"]
)
def test_a_line_between_games_is_named_but_changes_no_result(chat, monkeypatch):
    # A slow bot's line is not there yet when the next game starts.
    monkeypatch.setattr("minesweeper.child.Child.peek", lambda _: "")
    chatty = bot(end=f"if not os.path.exists('once'): open('once', 'w').close(); {chat}")
    run = autoplay(chatty, *SMALL, "--at", 3, 4)
    assert run.log == autoplay(bot(), *SMALL, "--at", 3, 4).log
    assert EXTRA in run.warnings
    assert chat.split("'")[1] in run.warnings


def test_an_extra_line_is_named_though_the_run_is_cut_short(monkeypatch):
    def press_ctrl_c(_):
        raise KeyboardInterrupt

    monkeypatch.setattr("minesweeper.autoplay.runner.Runner.finish", press_ctrl_c)
    # Both lines of the game are in the pipe at once, so the second is there for the next game.
    run = autoplay(bot("os.write(1, b'quit\\nquit\\n')"), *SMALL)
    assert run.exit_code == 130
    assert EXTRA in run.warnings


# Refused lines


@pytest.mark.parametrize(
    ("line", "cause"), [("hint", "not allowed under --no-assist"), ("r 99 99", "off the board")]
)
def test_refused_lines_are_counted_and_the_first_is_shown_with_its_refusal(line, cause):
    run = autoplay(bot(f"say({line!r} if reply['line'] < 2 else first_closed())"), *SMALL)
    assert [game["refused"] for game in run.log] == [2, 2, 2]
    assert run.standings[0]["refused"] == 6
    assert f"6 lines refused. The first, in game 0:\n  '{line}'\n" in run.warnings
    assert run.warnings.count(cause) == 1
    assert EXTRA not in run.warnings


def test_a_bad_first_answer_gets_no_second_try_at_the_game():
    once = "game == 1 and not os.path.exists('once')"
    move = f"say('oops' if {once} and open('once', 'w') else first_closed())"
    assert [game["refused"] for game in autoplay(bot(move), *SMALL).log] == [0, 1, 0]


def test_an_overlong_line_is_one_refusal():
    run = autoplay(bot("say('r' * 500_000 if reply['ok'] else 'quit')"), *SMALL, "--games=1")
    assert run.standings[0]["refused"] == 1
    assert "longer than the limit" in run.warnings
    assert EXTRA not in run.warnings


# Forfeits

# The bot exits, but a process that it started keeps its output open.
LEAVE_A_HELPER = """bot = os.getpid()
        if os.fork(): os._exit(4)
        while os.getppid() == bot: pass
        hang()"""


@pytest.fixture
def short_limit(monkeypatch):
    """A short --timeout, whose clock stands still until the bot has called ``hang``."""

    def clock():
        return time.monotonic() if Path("hanging").exists() else 0

    monkeypatch.setattr("minesweeper.child.time", SimpleNamespace(monotonic=clock))
    return "--timeout=0.06"


@pytest.mark.parametrize(
    ("move", "result", "known"),
    [
        ("print(first_closed()); hang()", "timeout", "read its input a line at a time"),
        ("hang()", "timeout", "is 0.06 s; --timeout"),
        ("hang()", "timeout", "the time that it took to start"),
        ("os.write(2, b'no model'); hang()", "timeout", "stderr:\n    no model"),
        ("os.write(1, b'r 1 1'); hang()", "timeout", "'r 1 1', but no line ending"),
        ("hang() if reply['line'] else say('show')", "timeout", "--timeout"),
        ("os._exit(3)", "crash", "exited with code 3.\n  It wrote nothing to stderr"),
        ("sys.exit('no idea \\x1b[2J')", "crash", r"no idea \x1b[2J"),
        ("say('show')", "stalled", "Its line 'show' changed nothing"),
        ("say('pause' if reply['line'] == 0 else '')", "stalled", "It wrote 200 lines"),
        ("say('hint')", "stalled", "not allowed under --no-assist"),
        ("say('show\\nshow')", "stalled", "left over: 'show'"),
        pytest.param("os.kill(os.getpid(), 9)", "crash", "signal 9 (SIGKILL)", marks=on_unix),
        pytest.param(LEAVE_A_HELPER, "crash", "code 4", id="helper", marks=on_unix),
    ],
)
def test_a_forfeit_is_explained_by_what_is_known(move, result, known, short_limit):
    run = autoplay(bot(move), *SMALL, "--games=1", short_limit, "--save-losses=lost")
    assert (run.exit_code, run.results) == (0, [result])
    assert run.standings[0]["forfeits"][result] == 1
    assert known in run.warnings
    if move not in ("hang()", "print(first_closed()); hang()"):
        assert "flush" not in run.warnings
    saved = loads(Path("lost", "bot1-seed1.txt").read_text())
    assert len(review(saved)) == 1


def test_an_error_above_a_long_stack_is_shown():
    stack = "'TypeError: no board' + '\\n    at choose (bot.js:1:1)' * 30"
    run = autoplay(bot(f"sys.exit({stack})"), *SMALL, "--games=1")
    assert "TypeError: no board" in run.warnings


@pytest.mark.parametrize("slip", ["sys.exit(1)", "say('hint')"])
def test_a_warning_gives_the_options_that_repeat_its_game(slip):
    in_second_move = f"{slip} if game == 2 and reply['line'] == 1 else say('quit')"
    fussy = bot(f"say('show') if reply['line'] == 0 else {in_second_move}")
    run = autoplay(fussy, *SMALL)
    options = run.warnings.partition("To repeat that game, add: ")[2].split()
    (again,) = autoplay(bot(), *SMALL, *options).log
    assert (again["seed"], again["at"]) == (3, run.log[2]["at"])


def test_a_warning_about_a_files_board_gives_its_index():
    Path("boards").write_text("3 3\n...\n...\n..*\n2 2\n..\n.*\n")
    run = autoplay(bot("sys.exit(1)"), "--board=boards", "--at", 0, 0)
    assert run.warnings.endswith("--index 1 --at 0 0\n")


def test_a_stall_is_not_blamed_on_what_the_bot_writes_once_its_input_is_closed():
    run = autoplay(bot("say('show')", exit="sys.exit('end of input')"), *SMALL, "--games=1")
    assert run.results == ["stalled"]
    assert "stderr:" not in run.warnings


def test_a_bot_that_writes_but_never_reads_is_told_both(short_limit):
    deaf = bot(start="os.write(1, b'hello\\n' * 9000); hang()")
    large = ["--rows=100", "--cols=100", "--mines=2000", "--seed=1"]
    run = autoplay(deaf, *large, "--games=1", short_limit)
    assert run.results == ["timeout"]
    assert "It is not reading its input" in run.warnings
    assert "left over: 'hello'" in run.warnings
    assert "flush" not in run.warnings


def test_a_bot_that_forfeits_is_started_afresh_and_told_once():
    move = "sys.exit('oops') if game == 1 else say('quit')"
    in_second_move = f"say('show') if reply['line'] == 0 else {move}"
    run = autoplay(bot(in_second_move), *SMALL, "--games=4")
    assert run.results == ["lost", "crash", "lost", "crash"]
    assert run.warnings.count("oops") == 1
    assert "first crashed in game 1" in run.warnings
