import inspect
import re
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper import HARD, Board, Level
from minesweeper.classroom.demo.frames import Frames
from minesweeper.classroom.demo.scene import TEACHING_FLAGS, TEACHING_LAYOUT, Scene, source_of
from minesweeper.classroom.demo.their_reveal import trace_student
from minesweeper.classroom.fills import METHODS
from minesweeper.display.screen import Screen
from minesweeper.engine.dealing import deal
from minesweeper.engine.layout import Layout
from minesweeper.engine.settings import Settings
from minesweeper.tracing.flood import grid_of, reveal
from minesweeper.tracing.recorder import Recorder, TooLong
from minesweeper.tracing.tree import json_events
from tests.classroom.styles import SAME_FILL, STYLES, TIDY
from tests.classroom.work import RIGHT, hand_in
from tests.support import Bot, around, cells_of, fits_screen, invoke, json_lines, layouts

TEACHING = Scene.of(TEACHING_LAYOUT, None, TEACHING_FLAGS)


def frames(scene, run, source, every=1):
    stepped = Frames(scene, run, source)
    return [
        "\n".join(stepped.frame(number, Screen()))
        for number in [*range(0, stepped.last, every), stepped.last]
    ]


@settings(max_examples=50)
@given(layouts(max_side=5), st.data())
def test_the_three_fills_open_what_the_game_opens(lines, data):
    cell = st.sampled_from(cells_of(lines))
    start, flags = data.draw(cell), data.draw(st.sets(cell, max_size=3))
    board = Board(len(lines), len(lines[0]), cells_of(lines, "*"))
    for flag in flags:
        board.toggle_flag(*flag)
    opened = list(board.reveal(*start))
    steps = 1 + sum(len(around(lines, cell)) for cell in opened if board.symbol(*cell) == ".")
    for method in METHODS:
        traced = Scene.of(Layout(tuple(lines)), start, flags).run(method).trace
        assert (sorted(traced.opened), traced.steps) == (opened, steps)


def test_json_lists_calls_and_returns_in_row_major_order():
    Path("b").write_text("..\n..\n.*\n")
    events = json_lines(invoke("demo", "flood", "--board", "b", "--flag", 1, 0, "--json").stdout)
    assert events[0] == {"event": "call", "cell": [0, 0], "depth": 1}
    assert [
        (*event["cell"], event["depth"], event["reason"]) for event in events if "reason" in event
    ] == [
        (0, 0, 3, "already_open"),
        (1, 0, 3, "flagged"),
        (1, 1, 3, "number"),
        (0, 1, 2, "done"),
        (1, 0, 2, "flagged"),
        (1, 1, 2, "already_open"),
        (0, 0, 1, "done"),
    ]
    assert events[-1] == {"event": "summary", "calls": 7, "opened": 3, "max_depth": 3}
    assert '"mine"' in invoke("demo", "flood", "--board", "b", "--at", 2, 1, "--json").stdout


def test_the_teaching_board_names_every_base_case_that_a_safe_start_can_meet():
    text = "\n".join(
        frames(TEACHING, TEACHING.run("recursive", lines=True), source_of("recursive"))
    )
    assert set(re.findall(r"Base case: \(.*?\) is (\w+ ?\w*)", text)) == {
        "already open",
        "flagged",
        "a number",
    }


@pytest.mark.parametrize("method", METHODS)
def test_every_frame_fits_and_shows_the_source_that_runs(method):
    source = inspect.getsource(METHODS[method]).splitlines()
    hard = Scene.of(deal(Settings(HARD, 2, "open"), (15, 29)), (15, 29), ())
    for scene, every in ((TEACHING, 1), (hard, 7)):
        shown = frames(scene, scene.run(method, lines=True), source_of(method), every)
        assert all(
            fits_screen(frame + "\n") and all(line in frame for line in source) for frame in shown
        )
        assert all(len(re.findall(r"(?m)^.{24,29}> [ d]", frame)) == 1 for frame in shown[:-1])


def test_a_frame_marks_the_current_cell_and_the_stack():
    shown = frames(TEACHING, TEACHING.run("recursive", lines=True), source_of("recursive"))
    frame = next(frame for frame in shown if "depth 3" in frame and "reveal(0, 2)" in frame)
    assert "0 |+.+.># # |" in frame and "1 | F # # # |" in frame and "2 | # # * # |" in frame
    assert re.search(r"3  reveal\(0, 2\)\n +2  reveal\(0, 1\) .*\n +1  reveal\(0, 0\) ", frame)


@pytest.mark.usefixtures("in_process")
def test_each_frame_of_the_stack_shows_the_neighbour_that_its_loop_has_reached():
    ours = TEACHING.run("recursive", lines=True), source_of("recursive")
    for run, source in (ours, trace_student(hand_in(), TEACHING)):
        frame = next(each for each in frames(TEACHING, run, source) if "calls reveal(0, 3)" in each)
        assert [" ".join(line.split()) for line in frame.splitlines()[15:18]] == [
            "3 reveal(0, 2) r = 0, c = 3",
            "2 reveal(0, 1) r = 0, c = 2 waits for neighbour (0, 2)",
            "1 reveal(0, 0) r = 0, c = 1 waits for neighbour (0, 1)",
        ]


def test_stepping_over_skips_a_whole_call_and_nothing_else():
    stepped = Frames(TEACHING, TEACHING.run("recursive", lines=True), source_of("recursive"))
    call = stepped.next_call(0)
    assert stepped.over(1) == 2
    assert stepped.event(stepped.over(call - 1)) == stepped.event(stepped.over(call))
    assert stepped.event(stepped.over(call))[:3] == ("return", (0, 1), 2)


def test_the_lesson_on_the_teachers_page_goes_as_it_says():
    stepped = Frames(TEACHING, TEACHING.run("recursive", lines=True), source_of("recursive"))
    third = stepped.next_call(stepped.next_call(0))
    assert stepped.event(third)[:3] == ("call", (0, 0), 3)
    assert stepped.event(third + 3).reason == "already_open"
    fourth = stepped.next_call(third)
    assert stepped.event(fourth)[:3] == ("call", (0, 2), 3)
    assert "7 opened" in stepped.frame(stepped.over(fourth), Screen())[0]
    number = fourth
    for _ in range(4):
        number = stepped.next_call(number)
    assert (stepped.event(number).depth, stepped.event(number).reason) == (5, "number")


def test_compare_sets_the_three_side_by_side():
    for options in ([], ["--hard"]):
        text = invoke("demo", "flood", "--compare", *options).stdout
        assert fits_screen(text) and "All three open the same" in text and "greatest length" in text
    runs = json_lines(invoke("demo", "flood", "--compare", "--json").stdout)
    assert len({str(run["order"]) for run in runs}) == 3 and all(run["same"] for run in runs)


def test_compare_draws_boards_on_9x9(monkeypatch):
    monkeypatch.setattr("minesweeper.cli.streams.output_screen", lambda _: Screen(80, 24))
    text = invoke("demo", "flood", "--compare", "--easy").stdout
    rows = [line.split("|") for line in text.splitlines()[3:12]]
    assert (
        fits_screen(text)
        and [[len(part.split()) for part in row] for row in rows] == [[9, 9, 9]] * 9
    )
    assert [part.split()[4] for part in rows[4]] == ["1", "1", "1"]


@pytest.mark.parametrize("style", SAME_FILL)
def test_a_right_reveal_in_any_form_makes_the_calls_that_ours_makes(style):
    Path("work.py").write_text(SAME_FILL[style])
    run, source = trace_student("work.py", TEACHING)
    ours = TEACHING.run("recursive")
    assert list(json_events(run)) == list(json_events(ours))
    assert (run.trace.opened, run.trouble) == (ours.trace.opened, "")
    shown = frames(TEACHING, run, source)
    assert all(map(fits_screen, shown)) and any(
        "> " in line and "in near(" in line for line in "\n".join(shown).split("\n")
    )


@pytest.mark.parametrize(
    "source",
    [
        TIDY,
        STYLES["looping"],
        STYLES["spelt out"],
        RIGHT + "old = reveal\nreveal = lambda *a: old(*a)",
        RIGHT + "input()",
    ],
    ids=["opens numbers itself", "loops", "goes off the board", "is a lambda", "asks for input"],
)
def test_any_right_reveal_is_traced_on_a_large_board(source):
    Path("work.py").write_text(source)
    scene = Scene.of(deal(Settings(HARD, 2, "open"), (15, 29)), (15, 29), ())
    run, _ = trace_student("work.py", scene)
    assert run.trouble == "" and sorted(run.trace.opened) == sorted(scene.run("queue").trace.opened)


@pytest.mark.usefixtures("in_process")
def test_a_helpers_calls_go_by_its_name():
    Path("work.py").write_text(SAME_FILL["hands over to a helper"])
    assert "\n  flood(0, 1)  blank" in invoke("demo", "flood", "--function", "work.py").stdout


def test_a_students_right_reveal_is_traced_like_ours():
    ours, theirs = (
        invoke("demo", "flood", "--json", *more) for more in ([], ["--function", hand_in()])
    )
    assert (theirs.exit_code, theirs.stdout) == (0, ours.stdout)
    shown = frames(TEACHING, *trace_student("work.py", TEACHING))
    assert all("in near(grid, row, col)" in frame and "Flood." not in frame for frame in shown)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("block.revealed or block.flagged", "block.flagged", "never stops: it calls itself on"),
        ('"Flood."', "while True: row += 0", "does not stop"),
        ('"Flood."', "1 / (col - 2)", "raises ZeroDivisionError: division by zero (line 32)"),
        (
            "block.revealed or block.flagged",
            "block.revealed",
            "opened (1, 0), (2, 0) and (2, 1), which should stay",
        ),
        ("reveal(grid, r, c)", "pass", "did not open (0, 1)"),
        ("reveal(grid, r, c)", "reveal(grid, r + 9, c)", "IndexError"),
    ],
)
@pytest.mark.usefixtures("in_process")
def test_a_students_wrong_reveal_is_stopped_and_explained(old, new, words):
    run, source = trace_student(hand_in(old, new), TEACHING)
    assert words in run.trouble
    shown = frames(TEACHING, run, source)
    assert all(map(fits_screen, shown)) and "Your reveal" in shown[-1]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (
            "block.revealed or block.flagged",
            "block.flagged",
            "reveal(0, 0)  already open, but it goes on",
        ),
        ('"Flood."', "return", "reveal(0, 0)  blank, but it does not open"),
        ("reveal(grid, r, c)", "grid[r][c].revealed = True", "never calls itself"),
    ],
)
@pytest.mark.usefixtures("in_process")
def test_the_call_tree_says_what_a_students_call_did(old, new, words):
    assert words in invoke("demo", "flood", "--function", hand_in(old, new)).stdout


@pytest.mark.usefixtures("in_process")
def test_a_file_without_a_reveal_is_refused():
    result = invoke("demo", "flood", "--function", hand_in("def reveal", "def other"))
    assert result.exit_code == 1 and "def reveal" in result.stderr


def test_tracing_stops_a_run_that_is_too_long_and_restores_any_debugger():
    before = sys.gettrace()
    recorder = Recorder(grid_of(Board(1, 3, ())), lambda code: True, most_events=3)
    assert isinstance(recorder.run(reveal, (0, 0)).error, TooLong)
    assert sys.gettrace() is before


def test_trace_makes_the_move():
    reply = Bot("..*.")("trace 0 0")
    assert reply["board"] == [".1##"]
    assert reply["trace"][-1] == {"event": "summary", "calls": 2, "opened": 2, "max_depth": 2}


def test_a_trace_too_deep_for_python_says_so_and_the_move_is_still_made():
    reply = Bot(Level(300, 300, 0))("trace 0 0")
    assert reply["status"] == "won" and "too deep for Python" in reply["note"]


def test_overflow_meets_a_real_recursion_error_and_goes_on_to_a_million():
    text = invoke("demo", "overflow").stdout
    assert fits_screen(text) and text.count("RecursionError") == 4 and "opens 1,000,000" in text


def test_shuffle_gives_exact_counts():
    text = invoke("demo", "shuffle").stdout
    assert fits_screen(text) and text.count("1/6") == 6 and text.count("->") == 4
    assert re.findall(r"(\d)/27", text) == list("455544")
