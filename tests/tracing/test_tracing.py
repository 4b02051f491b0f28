import sys

from minesweeper import Board, Level
from minesweeper.tracing.fills import grid_of, reveal, trace_fill, trace_move
from minesweeper.tracing.recorder import Recorder, TooLong
from minesweeper.tracing.tree import call_tree
from tests.support import Bot


def test_the_call_tree_has_a_line_for_each_call():
    assert call_tree(trace_fill(Board(1, 4, [(0, 3)]), (0, 0))) == [
        "reveal(0, 0)  blank: opens, and goes on to its neighbours",
        "  reveal(0, 1)  blank: opens, and goes on to its neighbours",
        "    reveal(0, 0)  base case: already open",
        "    reveal(0, 2)  base case: opens, and is a number",
        "4 calls, 3 cells opened, greatest depth 3.",
    ]


def test_a_tree_that_is_cut_short_counts_the_rest():
    lines = call_tree(trace_fill(Board(1, 4, [(0, 3)]), (0, 0)), most=1)
    assert lines[1:] == ["... and 3 more calls", "4 calls, 3 cells opened, greatest depth 3."]


def test_a_deep_call_says_its_depth_in_place_of_a_wider_indent():
    lines = call_tree(trace_fill(Board(1, 22, ()), (0, 0)))
    assert lines[-2] == " " * 40 + "[depth 23] reveal(0, 20)  base case: already open"


def test_a_move_is_traced_as_the_board_was_before_it_and_is_not_taken_back():
    board = Board(1, 5, [(0, 4)])
    board.reveal(0, 3)
    opened = board.reveal(0, 0)
    assert trace_move(board, (0, 0), opened).opened == [(0, 0), (0, 1), (0, 2)]
    assert str(board) == "...1#"


def test_tracing_stops_a_run_that_is_too_long_and_restores_any_debugger():
    before = sys.gettrace()
    grid = grid_of(Board(1, 3, ()))
    recorder = Recorder(grid, lambda code: code is reveal.__code__, most_events=3)
    events, error = recorder.run(reveal, (0, 0))
    assert isinstance(error, TooLong)
    assert len(events) == 3
    assert sys.gettrace() is before


def test_trace_makes_the_move():
    reply = Bot("..*.")("trace 0 0")
    assert reply["board"] == [".1##"]
    assert reply["trace"][-1] == {"event": "summary", "calls": 2, "opened": 2, "max_depth": 2}


def test_a_trace_too_deep_for_python_says_so_and_the_move_is_still_made():
    reply = Bot(Level(100, 100, 0))("trace 0 0")
    assert reply["status"] == "won"
    assert "too deep for Python" in reply["note"]
