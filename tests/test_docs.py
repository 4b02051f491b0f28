"""The examples of the README and the manual are true."""

import doctest
import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import minesweeper
from minesweeper.repl.commands import COMMANDS
from tests.support import ROOT, Terminal, blocks, msweep

PAGES = [ROOT / "README.rst", *sorted((ROOT / "docs").glob("*.rst"))]


@pytest.fixture(autouse=True)
def msweep_on_path(monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [p for p in PAGES if blocks(p, language)], ids=lambda page: page.stem
    )


@pytest.mark.skipif(os.name != "posix", reason="it is about Unix's shell")
@pages_with("console")
def test_shell_examples(page):
    for example in re.split(r"(?m)^\$ ", "".join(blocks(page, "console")))[1:]:
        command, _, expected = example.partition("\n")
        assert subprocess.getoutput(command) == expected.rstrip("\n")


@pages_with("pycon")
def test_python_examples(page):
    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


def test_the_packages_own_example():
    result = doctest.testmod(minesweeper)
    assert result.attempted and not result.failed


def test_the_readmes_game_is_real():
    command, _, shown = blocks(PAGES[0], "text")[0].partition("\n")
    with Terminal(*command.split()[2:]) as terminal:
        screen = terminal.read()
        screen += "".join(map(terminal.type, re.findall(r"(?m)^> (.*)", shown)))
    screen = re.sub(r"time \d+:\d\d", "time 0:00", screen.removesuffix("> "))
    assert doctest.OutputChecker().check_output(shown, screen, doctest.ELLIPSIS), screen


def test_the_manuals_bot_plays_under_autoplay():
    Path("bot.py").write_text(*blocks(ROOT / "docs" / "bots.rst", "python"))
    done = msweep(
        "autoplay",
        "--bot",
        shlex.join([sys.executable, "bot.py"]),
        "--games=40",
        "--seed=1",
        "--json",
    )
    result = json.loads(done.stdout)
    assert result["won"] > 20 and not any(result["forfeits"].values())


def test_the_manuals_environment_plays_a_game():
    names = {}
    exec(*blocks(ROOT / "docs" / "python.rst", "python"), names)
    environment = names["Environment"]()
    assert environment.reset(seed=7) == [[None] * 9] * 9
    numbers, reward, done = environment.step(4 * 9 + 4)
    assert (numbers[3][2], reward, done) == (3, 42 / 71, False)
    assert environment.step(3)[1:] == (-1, True)


def test_every_command_and_export_is_documented():
    playing, python = (
        (ROOT / "docs" / name).read_text(encoding="utf-8") for name in ("playing.rst", "python.rst")
    )
    assert all(f"``{command.name}" in playing for command in COMMANDS)
    assert all(f"``{name}" in python for name in minesweeper.__all__)
