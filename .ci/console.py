"""Uses msweep at Wine's console, as a person would. The argument is the folder of msweep.exe."""

import os
import sys
import tempfile

import pexpect


def start(*arguments, program="msweep.exe"):
    return pexpect.spawn(
        "wine", [f"{sys.argv[1]}/{program}", *arguments], encoding="utf-8", timeout=60
    )


def expect(console, *phrases):
    """The console may draw a space as a move of the cursor."""
    for phrase in phrases:
        console.expect(r"(?:\s|\x1b\[[0-9;?]*[A-Za-z])+".join(phrase.split()))


def finish(console, what):
    console.expect(pexpect.EOF)
    console.close()
    assert console.exitstatus == 0, console.before
    print(f"at the console: {what}")


with tempfile.TemporaryDirectory() as home:
    os.environ["MSWEEP_HOME"] = f"Z:{home}"
    game = start("play", "--easy", "--seed", "7")
    expect(game, "10 flags left", "help")
    game.send("r 4 4; f 2 3\r")
    expect(game, "9 flags left")
    game.send("quit\r")
    expect(game, "Your game is kept")
    finish(game, "a game is begun, and left")

    game = start("play", "--resume")
    expect(game, "9 flags left", "help")
    game.send("auto\r")
    expect(game, "You won")
    game.send("quit\r")
    finish(game, "it is resumed, and won")

    solver = start("solve", "-", "--mines", "2")
    expect(solver, "Ctrl-Z, then Enter")
    solver.send("1##\r1##\r")
    assert solver.expect([pexpect.TIMEOUT, "Error", pexpect.EOF], timeout=3) == 0, solver.before
    solver.close()  # Wine's console drops a Ctrl-Z, so the input cannot be ended
    print("at the console: 'solve -' waits for its rows")

    # Wine draws no escapes whatever the mode, so ask the console for it.
    script = """
import ctypes
from minesweeper.cli import streams
colour, mode, kernel = streams.screen(True).colour, ctypes.c_ulong(), ctypes.windll.kernel32
kernel.GetConsoleMode(ctypes.c_void_p(kernel.GetStdHandle(-11)), ctypes.byref(mode))
assert colour and mode.value & 4
"""
    finish(start("-c", script, program="python.exe"), "escapes are turned on before colour is used")
