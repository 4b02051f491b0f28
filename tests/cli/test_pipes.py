import codecs
import os
import signal
import subprocess
from pathlib import Path

import pytest

from minesweeper import __version__
from minesweeper.engine.settings import LEVELS
from tests.support import MSWEEP, PIPES, Bot, hear_signals, invoke, json_lines, msweep, script


@pytest.mark.parametrize("name", LEVELS)
@pytest.mark.parametrize(("symbol", "code", "result"), [(".", 0, "You won!"), ("*", 3, "You lost")])
def test_a_script_wins_and_loses_each_level(name, symbol, code, result):
    done = msweep(
        "play",
        f"--{name}",
        "--seed",
        1,
        "--quiet",
        "--exit-code",
        stdin="\n".join(script(name, symbol)),
    )
    assert done.returncode == code
    assert done.stdout.splitlines()[-1].startswith(result) and done.stdout.count("flags left") == 1


def test_a_piped_game_repeats_has_no_frills_and_stores_nothing(home):
    one, other = (
        msweep("play", "--seed", 7, stdin="r 4 4\nbad\n\nr 9 9\nf 0 0\nq\nr 0 3\n")
        for _ in range(2)
    )
    assert (one.returncode, one.stdout) == (0, other.stdout)
    assert [line[:7] for line in one.stderr.splitlines()] == ["line 2:", "line 4:"]
    assert not any(frill in one.stdout for frill in ("> ", "\x1b", "time", "lost"))
    assert not home.exists()


@pytest.mark.parametrize(
    ("options", "stdin", "code"),
    [
        ([], "", 0),
        (["--exit-code"], "", 4),
        ([], "surrender", 0),
        (["--strict", "--exit-code"], "x\nsurrender", 5),
    ],
)
def test_exit_codes(options, stdin, code):
    assert msweep("play", *options, stdin=stdin).returncode == code


def test_json_is_exactly_as_documented():
    Path("two.txt").write_text("...*\n....\n")
    done = msweep(
        "play",
        "--board",
        "two.txt",
        "--json",
        stdin=b"r 0 2\nr 9 9\n\n# x\n\xff\nr 0 3\nquit\nshow\n",
    )
    assert done.stdout.splitlines()[1] == (
        '{"ok": true, "line": 1, "status": "playing", "rows": 2, "cols": 4, "mines": 1, '
        '"flags_left": 1, '
        '"safe_left": 6, "opened": [[0, 2, 1]], "board": ["##1#", "####"]}'
    )
    replies = json_lines(done.stdout)
    assert [(reply["line"], reply["ok"]) for reply in replies] == [
        (n, n not in (2, 5)) for n in range(8)
    ]
    last = replies[-1]
    assert (last["board"], last["solution"], last["seed"], last["bbbv"]) == (
        ["##1@", "####"],
        ["...*", "...."],
        None,
        2,
    )
    assert done.stderr == ""


@pytest.mark.parametrize(
    ("layout", "order"),
    [
        ("...***/....../.*..../*....*/....*.", "22 13 32 31 33 43 41 42 20 24 14 23 34 40 25"),
        (
            "...**./....../*.*.../.*..../...*.*",
            "21 23 34 33 32 13 14 15 24 25 35 05 44 42 40 41 30",
        ),
    ],
)
def test_auto_opens_cells_in_the_same_order_in_every_release(layout, order):
    # Each board takes single numbers, a pair, a full count and a flood.
    opened = Bot(layout, win="clear")("r 0 0", "auto")["opened"]
    assert [f"{row}{col}" for row, col, _ in opened] == order.split()


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_each_line_is_answered_before_the_next_is_sent(options):
    with subprocess.Popen([*MSWEEP, "play", *options], **PIPES) as process:
        for line, words in ((b"row 0\n", b"Row 0"), (b"row 1\n", b"Row 1")):
            process.stdin.write(line)
            process.stdin.flush()
            assert any(words in answer for answer in process.stdout)


@pytest.mark.parametrize("data", [codecs.BOM_UTF8 + b"r 1 1\r\n", "r 1 1\r\n".encode("utf-16")])
def test_input_from_powershell_is_accepted(data):
    assert json_lines(msweep("play", "--json", stdin=data).stdout)[1]["opened"]


@pytest.mark.parametrize(
    "arguments",
    [["play", "--rows=999", "--cols=999", "--mines=1"], ["generate", "--count=99999", "--seed=1"]],
)
def test_a_closed_pipe_ends_the_program_in_silence(arguments):
    with subprocess.Popen([*MSWEEP, *arguments], **PIPES) as process:
        process.stdout.readline()
        process.stdout.close()
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="it is about Unix's /dev/full")
@pytest.mark.parametrize(
    "arguments", [["generate", "--seed=1"], ["--help"], ["--version"], ["play", "--help"]]
)
def test_a_full_disk_is_reported(arguments):
    with open("/dev/full", "w") as full:
        done = subprocess.run([*MSWEEP, *arguments], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr.count(b"\n")) == (1, 1)


@pytest.mark.parametrize(
    "arguments",
    [
        "play --easy --hard",
        "play --easy --rows 2 --cols 2 --mines 0",
        "play easy",
        "play --rows 2",
        "play --rows 2 --cols 2 --mines 4",
        "play --rows 2 --cols 2 --mines 0 --win flag",
        "play --easy --board b",
        "play --load s --resume",
        "play --index 0",
        "play --seed 1.5",
        "play --seed 1000000000000000",
        "play --json --speak",
        "generate --at 9 0",
        "replay s --delay nan",
        "autoplay --games 0",
        "autoplay --bot=",
        "autoplay --bot='x",
        "autoplay --timeout 0",
        "autoplay --at 9 9",
        "autoplay --board b --seed 1",
        "play --at 9 0",
        "play --at 0 0 --resume",
        "play --mine-symbol #",
        "play --board b --mine-symbol ab",
        "demo flood --compare --method stack",
        "demo flood --flag 3 0",
    ],
)
def test_wrong_options_exit_with_2(arguments):
    result = invoke(*arguments.split())
    assert (result.exit_code, result.stdout) == (2, "") and "Error: " in result.stderr


@pytest.mark.parametrize(
    "command", ["play --load", "play --board", "replay", "solve", "demo flood --board"]
)
def test_an_empty_file_gets_one_line_that_names_it(command):
    Path("nothing.txt").touch()
    result = invoke(*command.split(), "nothing.txt")
    assert (
        result.exit_code == 1
        and result.stderr.count("\n") == 1
        and "nothing.txt: is empty" in result.stderr
    )


def test_the_bare_command_tells_how_to_start():
    assert (invoke().exit_code, invoke("--version").stdout) == (0, f"msweep {__version__}\n")
    assert (
        "msweep play --easy" in invoke().stdout
        and "msweep play --easy" in invoke("play", "--help").stdout
    )


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_ctrl_c_on_a_pipe_exits_with_130():
    with subprocess.Popen([*MSWEEP, "play", "--json"], **PIPES, preexec_fn=hear_signals) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (130, b"")


@pytest.mark.parametrize(
    ("encoding", "shown"), [("utf-8", "Jos\u00e9 \u738b"), ("ascii", r"Jos\xe9 \u738b")]
)
def test_a_name_is_shown_as_written_where_the_output_can_encode_it(encoding, shown, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", encoding)
    done = msweep("play", stdin="save Jos\u00e9 \u738b\nload Jos\u00e9 \u738b\x1b\u202e")
    assert (
        f"Saved to {shown}." in done.stdout and rf"{shown}\x1b\u202e: cannot be read" in done.stderr
    )
