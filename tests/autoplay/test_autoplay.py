import json
import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from minesweeper import loads, review
from tests.support import MSWEEP, hear_signals, invoke, is_running, json_lines, msweep, wait_for

SMALL = ["--rows=4", "--cols=5", "--mines=4", "--seed=1", "--games=6", "--jobs=1"]
BOT = """
import json, os, sys, time
def first_closed(reply):
    return next(f"r {{r}} {{row.index('#')}}" for r, row in enumerate(reply["board"]) if "#" in row)
for line in sys.stdin:
    print(line, end="", file=open("heard.txt", "a"), flush=True)
    reply = json.loads(line)
    if reply["status"] == "playing":
        {move}
    else:
        {end}
"""


def bot(move="print(first_closed(reply), flush=True)", end="pass", name="my bot.py"):
    Path(name).write_text(BOT.format(move=move, end=end))
    return f"--bot={shlex.join([sys.executable, '-S', name])}"


def games(*arguments):
    done = msweep("autoplay", *arguments, "--log=log")
    assert done.returncode == 0, done.stderr
    return json_lines(Path("log").read_text())


def results(*arguments):
    return [game["result"] for game in games(*arguments)]


def test_a_bot_gets_the_replies_of_play_with_the_first_move_made_and_no_seed():
    log = games(bot(), *SMALL, "--at", 3, 4)
    heard = json_lines(Path("heard.txt").read_text())
    assert [game["seed"] for game in log] == [1, 2, 3, 4, 5, 6]
    assert [reply["status"] for reply in heard if "solution" in reply] == [
        game["result"] for game in log
    ]
    assert sum(reply["line"] == 0 for reply in heard) == 6 and not any(
        reply.get("seed") for reply in heard
    )
    assert heard[0] == json.loads(
        msweep("play", *SMALL[:4], "--at", 3, 4, "--json", "--no-assist").stdout
    )


def test_every_bot_meets_the_same_boards_whatever_the_jobs():
    bots = [
        bot(),
        bot("print('hint' if reply['ok'] else 'quit', flush=True)", name="quitter.py"),
        bot(),
    ]
    one, three = (
        msweep("autoplay", *bots, *SMALL, "--games=30", "--mines=2", "--json", jobs).stdout
        for jobs in ("--jobs=1", "--jobs=3")
    )
    first, quitter, twin = json_lines(one)
    assert one == three and first["won"] == twin["won"] > quitter["won"]
    assert (first["difference"], twin["difference"]["rate"]) == (None, 0)
    assert quitter["difference"]["rate"] == (quitter["won"] - first["won"]) / 30
    table = msweep("autoplay", *bots, *SMALL).stdout.splitlines()[-5:]
    assert "+0.0 (-" in table[3] and max(map(len, table)) <= 80


@pytest.mark.parametrize("end", ["break", "print('bye'); break", "print('game over', flush=True)"])
def test_a_bot_that_exits_or_chats_after_each_game_plays_as_one_that_does_not(end):
    assert games(bot(end=end), *SMALL) == games(bot(), *SMALL)


def test_a_stall_shows_the_line_that_changed_nothing():
    done = msweep("autoplay", bot("print('thinking', flush=True)"), *SMALL, "--games=2")
    assert done.stderr.count("Its line 'thinking' changed nothing") == 1


@pytest.mark.parametrize(
    ("move", "result"),
    [
        ("time.sleep(99)", "timeout"),
        ("while True: sys.stderr.write('x' * 9999)", "timeout"),
        ("while True: print('show', flush=True)", "stalled|timeout"),
        ("while True: sys.stdout.write('x' * 9999)", "stalled|timeout"),
        (
            "print('pause', flush=True)\n    elif reply['status'] == 'paused':\n        print(flush=True)",
            "stalled",
        ),
        ("os._exit(3)", "crash"),
    ],
)
def test_a_bad_bot_loses_its_games_and_the_run_goes_on(move, result):
    patience = "--timeout=0.5" if "timeout" in result else "--timeout=30"
    found = results(bot(move), *SMALL, "--games=2", patience, "--save-losses=lost")
    assert len(found) == 2 and set(found) <= set(result.split("|"))
    assert len(review(loads(Path("lost", "bot1-seed2.txt").read_text()))) == 1


def test_a_crash_shows_the_end_of_stderr_once_and_apart_from_the_results():
    done = msweep("autoplay", bot("sys.exit('no idea \\x1b[2J')"), *SMALL, "--json")
    assert (
        done.stderr.count(r"no idea \x1b[2J") == 1
        and json.loads(done.stdout)["forfeits"]["crash"] == 6
    )


def test_the_log_counts_the_needless_guesses_that_a_review_of_the_saved_loss_finds():
    lost = [
        game
        for game in games(bot(), "--seed=1", "--games=5", "--save-losses=lost")
        if game["result"] == "lost"
    ]
    assert len(lost) == len(os.listdir("lost")) and any(game["needless_guesses"] for game in lost)
    for game in lost:
        saved = loads(Path("lost", f"bot1-seed{game['seed']}.txt").read_text())
        verdicts = [grade.verdict for grade in review(saved)]
        assert (game["safe_left"], game["needless_guesses"]) == (
            saved.safe_left,
            verdicts.count("needless_guess"),
        )


def test_the_boards_of_a_file_are_played_from_their_starts_by_the_solver_too():
    Path("b").write_text(
        invoke("generate", "--no-guess", "--count=4", "--seed=1", "--at", 8, 8).stdout
    )
    assert [(game["bot"], game["seed"], game["result"]) for game in games("--board=b")] == [
        ("solver", None, "won")
    ] * 4
    Path("b").write_text("*..\n...\n")
    assert results("--board=b", "--at", 0, 0) == ["lost"]


def test_a_fresh_seed_has_15_digits():
    assert len(str(json.loads(invoke("autoplay", "--games=1", "--json").stdout)["seed"])) == 15


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_command_that_cannot_be_started_is_one_error(jobs):
    done = msweep("autoplay", "--bot=no-such-bot --fast", "--jobs", jobs)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert "no-such-bot --fast: cannot be started" in done.stderr


def test_the_log_takes_the_place_of_no_other_file():
    Path("log").write_text("my notes")
    assert invoke("autoplay", "--log=log").exit_code == 1 and Path("log").read_text() == "my notes"


@pytest.mark.skipif(sys.platform != "linux", reason="it is about Unix's signals, and reads /proc")
@pytest.mark.parametrize(
    ("jobs", "victim", "how", "code"),
    [
        (1, "runner", "SIGINT", 130),
        (2, "runner", "SIGINT", 130),
        (1, "runner", "SIGTERM", 143),
        (2, "runner", "SIGKILL", -9),
        (2, "workers", "SIGTERM", 1),
    ],
)
def test_no_bot_or_worker_is_left_running(jobs, victim, how, code):
    stuck = bot("open(f'{os.getpid()} {os.getppid()}.pid', 'w'); time.sleep(99)")
    command = [*MSWEEP, "autoplay", stuck, "--timeout=99", f"--jobs={jobs}"]
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes, preexec_fn=hear_signals) as runner:
        wait_for(lambda: len(list(Path().glob("*.pid"))) == jobs)
        bots, workers = zip(
            *(map(int, path.stem.split()) for path in Path().glob("*.pid")), strict=True
        )
        for pid in workers if victim == "workers" else [runner.pid]:
            os.kill(pid, getattr(signal, how))
        complaint = runner.stderr.read()
    assert runner.returncode == code and (
        "worker process was killed" in complaint if code == 1 else not complaint
    )
    wait_for(lambda: not any(map(is_running, bots + workers)))


def test_autoplay_gives_the_same_result_whatever_the_jobs():
    one, three = (
        msweep("autoplay", "--first=any", "--games=60", "--seed=1", "--json", "--jobs", n)
        for n in (1, 3)
    )
    result = json.loads(one.stdout)
    assert one.stdout == three.stdout
    assert 0 < result["low"] < result["rate"] == result["won"] / 60 < result["high"] < 1
