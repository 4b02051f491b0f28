"""The demos of msweep's own fills, of the overflow and of the shuffle."""

import inspect
import re
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper import Board
from minesweeper.classroom.demo.frames import Frames
from minesweeper.classroom.demo.scene import Scene, source_of
from minesweeper.cli.main import main
from minesweeper.display.screen import Screen
from minesweeper.engine.layout import Layout
from minesweeper.tracing.fills import METHODS
from tests.classroom.demo.scenes import HARD_SCENE, TEACHING, drawn_frames
from tests.support import around, cells_of, fits_screen, invoke, json_lines, layouts


@pytest.fixture
def lesson():
    """The frames of 'demo flood' with no options."""
    return Frames(TEACHING, TEACHING.run("recursive", lines=True), source_of("recursive"))


def our_frames(scene, method, every=1):
    return drawn_frames(scene, scene.run(method, lines=True), source_of(method), every)


def kind_cell_depth(event):
    return event.kind, event.cell, event.depth


@settings(max_examples=30)
@given(layouts(max_side=5), st.data())
def test_the_three_fills_open_what_the_game_opens(lines, data):
    any_cell = st.sampled_from(cells_of(lines))
    start = data.draw(any_cell)
    flags = data.draw(st.sets(any_cell, max_size=3))
    board = Board(len(lines), len(lines[0]), cells_of(lines, "*"))
    for flag in flags:
        board.toggle_flag(*flag)
    opened = list(board.reveal(*start))
    blanks = [cell for cell in opened if board.symbol(*cell) == "."]
    for method in METHODS:
        trace = Scene.of(Layout(tuple(lines)), start, flags).run(method)
        assert sorted(trace.opened) == opened
        assert trace.steps == 1 + sum(len(around(lines, blank)) for blank in blanks)


def test_json_lists_calls_and_returns_in_row_major_order():
    Path("b").write_text("..\n..\n.*\n")
    events = json_lines(invoke("demo", "flood", "--board", "b", "--flag", 1, 0, "--json").stdout)
    returns = [event for event in events if event["event"] == "return"]
    assert events[0] == {"event": "call", "cell": [0, 0], "depth": 1}
    assert [(event["cell"], event["depth"], event["reason"]) for event in returns] == [
        ([0, 0], 3, "already_open"),
        ([1, 0], 3, "flagged"),
        ([1, 1], 3, "number"),
        ([0, 1], 2, "done"),
        ([1, 0], 2, "flagged"),
        ([1, 1], 2, "already_open"),
        ([0, 0], 1, "done"),
    ]
    assert events[-1] == {"event": "summary", "calls": 7, "opened": 3, "max_depth": 3}


def test_a_fill_without_recursion_gives_pushes_and_pops():
    result = invoke("demo", "flood", "--method", "queue", "--at", 2, 2, "--json")
    assert json_lines(result.stdout) == [
        {"event": "push", "cell": [2, 2], "depth": 1},
        {"event": "pop", "cell": [2, 2], "depth": 0, "reason": "mine"},
        {"event": "summary", "calls": 1, "opened": 1, "max_depth": 1},
    ]


def test_the_teaching_board_names_every_base_case_that_a_safe_start_can_meet():
    text = "\n".join(our_frames(TEACHING, "recursive"))
    named = set(re.findall(r"Base case: \(.*?\) is (\w+ ?\w*)", text))
    assert named == {"already open", "flagged", "a number"}


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("scene", "every"), [(TEACHING, 1), (HARD_SCENE, 17)])
def test_every_frame_fits_and_marks_one_line_of_the_whole_source(method, scene, every):
    source = inspect.getsource(METHODS[method]).splitlines()
    *steps, result = our_frames(scene, method, every)
    for frame in [*steps, result]:
        assert fits_screen(frame + "\n")
        assert all(line in frame for line in source)
    for frame in steps:
        assert len([line for line in set(source) if f"> {line}\n" in frame]) == 1


def test_a_frame_marks_the_current_cell_and_the_stack():
    frames = our_frames(TEACHING, "recursive")
    frame = next(frame for frame in frames if "depth 3" in frame and "reveal(0, 2)" in frame)
    assert re.findall(r"\d \|.*\|", frame) == ["0 |+.+.># # |", "1 | F # # # |", "2 | # # * # |"]
    assert re.search(r"3  reveal\(0, 2\)\n +2  reveal\(0, 1\) .*\n +1  reveal\(0, 0\) ", frame)


def test_each_call_on_the_stack_shows_the_neighbour_that_its_loop_has_reached():
    frames = our_frames(TEACHING, "recursive")
    frame = next(frame for frame in frames if "calls reveal(0, 3)" in frame)
    assert frame.splitlines()[15:18] == [
        "  3  reveal(0, 2)    r = 0, c = 3",
        "  2  reveal(0, 1)    r = 0, c = 2    waits for neighbour (0, 2)",
        "  1  reveal(0, 0)    r = 0, c = 1    waits for neighbour (0, 1)",
    ]


def test_stepping_over_skips_a_whole_call_and_nothing_else(lesson):
    call = lesson.next_call(0)
    assert lesson.over(1) == 2
    assert lesson.over(call - 1) == lesson.over(call)
    assert kind_cell_depth(lesson.event(lesson.over(call))) == ("return", (0, 1), 2)


def steps_shown(*options, keys=""):
    result = CliRunner().invoke(main, ["demo", "flood", "--interactive", *options], input=keys)
    return [int(step) for step in re.findall(r"step (\d+) of", result.stdout)]


def test_each_key_goes_to_its_frame_and_an_unknown_one_stays(lesson):
    second_call = lesson.next_call(0) + 1
    keys = "b\n\nz\nn\nb\ne\n\n"
    assert steps_shown(keys=keys) == [1, 1, 2, 2, second_call, second_call - 1, lesson.last + 1]


def test_with_a_delay_every_frame_is_shown_without_a_key(lesson):
    assert steps_shown("--delay", "0") == list(range(1, lesson.last + 2))


def test_the_lesson_on_the_teachers_page_goes_as_it_says(lesson):
    third_call = lesson.next_call(lesson.next_call(0))
    assert kind_cell_depth(lesson.event(third_call)) == ("call", (0, 0), 3)
    assert kind_cell_depth(lesson.event(third_call + 3)) == ("return", (0, 0), 3)
    assert lesson.event(third_call + 3).reason == "already_open"

    fourth_call = lesson.next_call(third_call)
    assert kind_cell_depth(lesson.event(fourth_call)) == ("call", (0, 2), 3)
    assert "2 opened" in lesson.frame(fourth_call, Screen())[0]
    assert "7 opened" in lesson.frame(lesson.over(fourth_call), Screen())[0]


@pytest.mark.parametrize("options", [[], ["--hard"]])
def test_compare_sets_the_three_side_by_side(options):
    text = invoke("demo", "flood", "--compare", *options).stdout
    assert fits_screen(text)
    assert re.search("greatest depth .* greatest length .* greatest length", text)
    assert "All three open the same" in text


def test_the_three_fills_open_the_same_cells_in_three_orders():
    orders = [TEACHING.run(method).opened for method in METHODS]
    assert len({tuple(order) for order in orders}) == 3
    assert len({frozenset(order) for order in orders}) == 1


@pytest.mark.parametrize("options", [["--compare", "--json"], ["--board", "b", "--seed", "3"]])
def test_an_option_that_would_have_no_effect_is_refused(options):
    result = invoke("demo", "flood", *options)
    assert result.exit_code == 2
    assert "cannot be used together" in result.stderr


def test_compare_draws_three_boards_of_9x9():
    text = invoke("demo", "flood", "--compare", "--easy").stdout
    assert fits_screen(text)
    rows = text.splitlines()[3:12]
    for row in rows:
        assert [len(board_row.split()) for board_row in row.split("|")] == [9, 9, 9]
    centres = [board_row.split()[4] for board_row in rows[4].split("|")]
    assert centres == ["1", "1", "1"]


def test_overflow_meets_a_real_recursion_error_and_accounts_for_every_call():
    text = invoke("demo", "overflow").stdout
    assert fits_screen(text)
    assert "opens 1,000,000" in text
    depths = re.findall(r"RecursionError \(depth (\d+)\)", text)
    assert len(depths) == 4
    deepest = max(int(depth) for depth in depths)
    assert f"The fill got {deepest} of" in text
    assert f"The other {sys.getrecursionlimit() - deepest} went to msweep" in text


def test_shuffle_shows_each_swap_and_the_exact_chances():
    text = invoke("demo", "shuffle").stdout
    assert fits_screen(text)
    assert text.count("->") == 4
    assert text.count("1/6") == 6
    assert re.findall(r"(\d)/27", text) == list("455544")
