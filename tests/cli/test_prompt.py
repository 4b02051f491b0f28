"""Editing a line at the prompt, with GNU readline and with libedit, which macOS has instead."""

import sys
from ctypes.util import find_library

import pytest

from tests.support import Terminal

pytest.importorskip("readline")

CTRL_C = "\x03"
CTRL_Z = "\x1a"
UP_ARROW = "\x1b[A"


@pytest.fixture(params=["Python's own", "libedit"])
def terminal(request):
    environment = {}
    if request.param == "libedit":
        if sys.platform != "linux" or not find_library("edit"):
            pytest.skip("libedit cannot be loaded in place of readline here")
        environment["LD_PRELOAD"] = find_library("edit")
    with Terminal("play", "--easy", **environment) as terminal:
        terminal.read()
        yield terminal


def half_type(terminal, text):
    terminal.press(text)
    terminal.read(text)
    terminal.wait_until_idle()


def test_tab_completes_a_command_and_the_up_arrow_repeats_it(terminal):
    assert "9 flags left" in terminal.type("fl\t0 0")
    assert "10 flags left" in terminal.type(UP_ARROW)


def test_ctrl_c_drops_a_half_typed_line_and_on_an_empty_one_leaves(terminal):
    for moves, line in enumerate(["f 1 1", "f 2 2"], 1):
        half_type(terminal, "r 1")
        terminal.press(CTRL_C)
        terminal.read()
        assert f"{10 - moves} flags left" in terminal.type(line)
    half_type(terminal, "r 1")
    terminal.press(CTRL_C)
    terminal.read()
    terminal.interrupt()
    assert terminal.exit_code() == 130


def test_a_half_typed_line_is_drawn_again_after_ctrl_z(terminal):
    half_type(terminal, "f 5 ")
    # With no shell to return to, the system lets the program go straight on.
    terminal.press(CTRL_Z)
    terminal.read("> f 5 $")
    assert "9 flags left" in terminal.type("7")
