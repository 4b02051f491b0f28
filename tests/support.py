"""Ways to run the program: in this process, through real pipes, and on a real terminal."""

import io
import json
import os
import re
import select
import signal
import struct
import subprocess
import sys
import textwrap
import time
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from unittest.mock import patch

import pytest
from click.testing import CliRunner
from hypothesis import strategies as st

from minesweeper import Game, MinesweeperError
from minesweeper.cli.main import main
from minesweeper.display.screen import visible_length
from minesweeper.engine.dealing import Deal, deal
from minesweeper.engine.layout import Layout
from minesweeper.engine.moves import Action, Move
from minesweeper.engine.settings import LEVELS, Settings
from minesweeper.referee.equipment import WITHOUT_CLOCK
from minesweeper.referee.match import Match, deal_match
from minesweeper.repl.loop import dispatch
from minesweeper.repl.presenters.jsonlines import JsonPresenter
from minesweeper.repl.presenters.text import TextPresenter
from minesweeper.repl.session import Session
from minesweeper.repl.typed_line import dispatch_typed

ROOT = Path(__file__).parents[1]
MSWEEP = [sys.executable, "-m", "minesweeper"]
# The same, but it shows "Working" without the usual wait.
IMPATIENT = """
from minesweeper.__main__ import run
from minesweeper.cli import streams
streams._LONG_WORK_SECONDS = 0.2
run()
"""


def rows_of(picture):
    """Tests write a board on one line, with / between its rows."""
    return picture.replace("/", "\n")


@contextmanager
def refused(code, match=None):
    with pytest.raises(MinesweeperError, match=match) as caught:
        yield
    assert caught.value.code == code and caught.value.message


@st.composite
def layouts(draw, max_side=7):
    """Rows of * and ., from empty to dense, with at least one safe cell."""
    rows, cols = draw(st.integers(1, max_side)), draw(st.integers(1, max_side))
    most = (rows * cols - 1) // draw(st.sampled_from([1, 3, 6, 10]))
    mines = draw(
        st.sets(st.tuples(st.integers(0, rows - 1), st.integers(0, cols - 1)), max_size=most)
    )
    return ["".join(".*"[(row, col) in mines] for col in range(cols)) for row in range(rows)]


def cells_of(lines, symbols=None):
    return [
        (row, col)
        for row, line in enumerate(lines)
        for col, symbol in enumerate(line)
        if symbols is None or symbol in symbols
    ]


def around(lines, cell):
    return list(_around(len(lines), len(lines[0]), *cell))


@cache
def _around(rows, cols, row, col):
    near = (
        (row + down, col + right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right
    )
    return [(r, c) for r, c in near if 0 <= r < rows and 0 <= c < cols]


def game_on(picture, clock=None, **settings):
    """A game on a layout such as "..*/..."."""
    layout = Layout.parse(rows_of(picture))
    equipment = WITHOUT_CLOCK._replace(clock=clock) if clock else WITHOUT_CLOCK
    deal = Deal(layout, fixed=True)
    return Game.from_settings(Settings(layout.level, **settings), equipment, deal)


def play(game, action, *cells):
    return game.play([Move(Action(action), cell) for cell in cells])


def start_session(board, journal=None, clock=None, seed=None, assist=True, **asked):
    """A session as 'msweep play' starts it, on a level or on a layout such as "..*/..."."""
    rules = asked if assist else {"win": "clear", **asked}
    if isinstance(board, str):
        match = Match(game_on(board, clock, **rules))
        match.assist = assist
    else:
        equipment = WITHOUT_CLOCK._replace(clock=clock) if clock else WITHOUT_CLOCK
        match = deal_match(Settings(board, seed, **rules), equipment, assist)
    return Session(match, asked, seed, journal)


class Bot:
    """Sends lines to a session in this process, and reads the JSON replies."""

    def __init__(self, board, quiet=False, **options):
        self.session = start_session(board, **options)
        self.dispatch = dispatch_typed if self.session.journal else dispatch
        self.presenter = JsonPresenter(self.session, quiet)

    def __call__(self, *lines):
        """Send each line, and return the reply to the last."""
        for line in lines:
            text = self.presenter.present(self.dispatch(self.session, line), 1)
        return json.loads(text)

    def code(self, line):
        return self(line).get("error", {}).get("code")


def invoke(*arguments, piped=""):
    """A subcommand in this process, which is far quicker. A game reads the lines of ``piped``."""
    pipe = io.BufferedReader(io.BytesIO(piped.encode()))
    with patch("minesweeper.cli.streams.piped_input", lambda: pipe):
        return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def msweep(*arguments, stdin=b"", **options):
    """The real program, through real pipes."""
    stdin = stdin.encode() if isinstance(stdin, str) else stdin
    done = subprocess.run(
        [*MSWEEP, *map(str, arguments)], input=stdin, capture_output=True, timeout=60, **options
    )
    done.stdout, done.stderr = (
        text.decode().replace(os.linesep, "\n") for text in (done.stdout, done.stderr)
    )
    assert "Traceback" not in done.stderr
    return done


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


class Terminal:
    """The real program on a pseudo-terminal. Use it in a with block."""

    def __init__(self, *arguments, size=(24, 80), impatient=False, **environment):
        if os.name != "posix":
            pytest.skip("it is about Unix's pseudo-terminals")
        import fcntl
        import pty
        import termios

        self.master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", *size, 0, 0))
        program = [sys.executable, "-c", IMPATIENT] if impatient else MSWEEP
        self.process = subprocess.Popen(
            [*program, *map(str, arguments)],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env={**os.environ, **environment},
            start_new_session=True,
            preexec_fn=lambda: (hear_signals(), fcntl.ioctl(0, termios.TIOCSCTTY, 0)),
        )
        os.close(slave)
        self.raw = ""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.close_window()

    def close_window(self):
        if self.master is not None:
            os.close(self.master)
            self.master = None

    def press(self, keys):
        os.write(self.master, keys if isinstance(keys, bytes) else keys.encode())

    def wait_until_idle(self):
        """Python misses a signal that lands just as readline begins to wait."""
        if sys.platform == "linux":
            wait_for(lambda: _state_of(self.process.pid) in ("S", "Z", None))
        time.sleep(0.02 if sys.platform == "linux" else 0.2)

    def interrupt(self):
        """Press Ctrl-C until it tells."""
        for _ in range(10):
            self.wait_until_idle()
            self.press("\x03")
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(3)
                break

    def read(self, until=r"\n> $"):
        """The text, without styling, up to a prompt; for None, up to the end."""
        self.raw, text, deadline = "", "", time.monotonic() + 30
        while not (until and re.search(until, text)):
            assert select.select([self.master], [], [], deadline - time.monotonic())[0], text
            try:
                chunk = os.read(self.master, 65536)
            except OSError:
                chunk = b""
            if not chunk:
                assert until is None, text
                break
            self.raw += chunk.decode(errors="replace")
            text = re.sub(r"\x1b\[[0-9;?]*[a-zA-Z]|\r", "", self.raw)
        assert "Traceback" not in text
        return text

    def type(self, line, until=r"\n> $"):
        self.press(line + "\n")
        return self.read(until)

    def exit_code(self):
        self.last_words = self.read(None)
        return self.process.wait(30)


def fits_screen(text, width=80, height=24):
    lines = text.split("\n")
    return len(lines) <= height and max(map(visible_length, lines)) <= width


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def is_running(pid):
    """On Linux."""
    return _state_of(pid) not in ("Z", None)


def _state_of(pid):
    """Linux's letter for a process: S while it waits, Z once it has ended. None if it is gone."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2]
    except OSError:
        return None


def hear_signals():
    """For a child, since the tests may run where these are ignored, as under nohup."""
    for number in (signal.SIGHUP, signal.SIGINT):
        signal.signal(number, signal.SIG_DFL)


def script(name, symbol):
    """The moves that reveal the centre, then every cell with that symbol, on seed 1."""
    level = LEVELS[name]
    cells = cells_of(deal(Settings(level, 1, "open"), level.centre), symbol)
    return [f"r {row} {col}" for row, col in [level.centre, *cells]]


def blocks(page, language):
    found = re.findall(
        rf"\.\. code:: {language}\n\n((?:    .*\n|\n)+)", page.read_text(encoding="utf-8")
    )
    return [textwrap.dedent(block).strip("\n") + "\n" for block in found]


PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


def player(board, screen, presenter=TextPresenter, **options):
    """A session, and a function that types a line at its prompt and returns what is shown."""
    session = start_session(board, **options)
    shows = presenter(session, screen, at_prompt=True)
    return session, lambda line: shows.present(dispatch(session, line), 1)
