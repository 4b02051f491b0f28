"""Small bots, and a run of ``autoplay`` in this process."""

import shlex
import sys
from pathlib import Path
from typing import NamedTuple

from tests.support import invoke, json_lines

# None of the first 12 of these boards is won by its first move.
SMALL = ["--rows=4", "--cols=5", "--mines=4", "--seed=1", "--games=3"]

PLAY = "say(first_closed())"
# Importing json would double the time that each of these many bots takes to start.
BOT = """
import os, sys, time
def say(line):
    print(line, flush=True)
def first_closed():
    return "r %d %d" % divmod("".join(reply["board"]).index("#"), reply["cols"])
def hang():
    open("hanging", "w").close()
    time.sleep(99)
game = -1
{start}
for line in sys.stdin:
    reply = eval(line, {{"true": True, "false": False, "null": None}})
    game += reply["line"] == 0
    if reply["status"] in ("won", "lost"):
        {end}
    else:
        {move}
{exit}
"""


def bot(move=PLAY, *, start="", end="pass", exit="", name="my bot.py"):
    """The option for a bot that runs this code: at its start, for a move, and so on."""
    Path(name).write_text(BOT.format(start=start, move=move, end=end, exit=exit))
    return f"--bot={shlex.join([sys.executable, '-S', name])}"


class Run(NamedTuple):
    exit_code: int
    standings: list
    log: list
    warnings: str

    @property
    def results(self):
        return [game["result"] for game in self.log]


def autoplay(*arguments):
    done = invoke("autoplay", "--jobs=1", "--json", "--log=log", *arguments)
    log = json_lines(Path("log").read_text())
    return Run(done.exit_code, json_lines(done.stdout), log, done.stderr)
