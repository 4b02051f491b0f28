"""``demo flood --function``, which traces a student's ``reveal``."""

import re
from pathlib import Path

import pytest

from minesweeper.classroom.demo.student_reveal import trace_student
from minesweeper.tracing.tree import json_events
from tests.classroom.demo.scenes import HARD_SCENE, TEACHING, drawn_frames
from tests.classroom.styles import PLAIN, SAME_FILL, STYLES, TIDY
from tests.classroom.work import RIGHT, hand_in
from tests.support import fits_screen, invoke

in_process = pytest.mark.usefixtures("in_process")

BOTH_BASE_CASES = "block.revealed or block.flagged"
RECURSIVE_CALL = "reveal(grid, r, c)"
DOCSTRING = '"Flood."'


@pytest.fixture(autouse=True)
def low_limit(monkeypatch):
    """Stops an endless fill sooner."""
    monkeypatch.setattr("minesweeper.classroom.students.student.LINES", 5000)


def trace_source(source, scene=TEACHING):
    Path("work.py").write_text(source)
    return trace_student("work.py", scene, print)


def test_a_right_reveal_gives_the_same_json_as_ours():
    ours = invoke("demo", "flood", "--json")
    theirs = invoke("demo", "flood", "--json", "--function", hand_in())
    assert theirs.exit_code == 0
    assert theirs.stdout == ours.stdout


@in_process
@pytest.mark.parametrize("style", SAME_FILL)
def test_a_right_reveal_in_any_form_makes_the_calls_that_ours_makes(style):
    fill, source = trace_source(SAME_FILL[style])
    ours = TEACHING.run("recursive")
    assert fill.trouble == ""
    assert list(json_events(fill)) == list(json_events(ours))
    assert fill.opened == ours.opened
    frames = drawn_frames(TEACHING, fill, source)
    assert all(fits_screen(frame) for frame in frames)
    assert any(re.search(r"> .* in near\(", frame) for frame in frames)


@in_process
@pytest.mark.parametrize(
    "source",
    [
        pytest.param(TIDY, id="opens numbers itself"),
        pytest.param(STYLES["looping"], id="loops"),
        pytest.param(STYLES["spelt out"], id="goes off the board"),
        pytest.param(RIGHT + "old = reveal\nreveal = lambda *a: old(*a)", id="is a lambda"),
        pytest.param(RIGHT + "1 / 0", id="fails outside its functions"),
    ],
)
def test_any_right_reveal_is_traced_on_a_large_board(source):
    fill, _ = trace_source(source, HARD_SCENE)
    assert fill.trouble == ""
    assert sorted(fill.opened) == sorted(HARD_SCENE.run("queue").opened)


@in_process
def test_the_frames_show_the_students_source_without_its_docstring():
    for frame in drawn_frames(TEACHING, *trace_source(RIGHT)):
        assert "in near(grid, row, col)" in frame
        assert DOCSTRING not in frame


@in_process
def test_the_stack_shows_the_students_variables():
    frames = drawn_frames(TEACHING, *trace_source(RIGHT))
    assert any("reveal(0, 1)    r = 0, c = 2    waits for" in frame for frame in frames)


@in_process
def test_a_helpers_calls_go_by_its_name():
    Path("work.py").write_text(SAME_FILL["hands over to a helper"])
    assert "\n  flood(0, 1)  blank" in invoke("demo", "flood", "--function", "work.py").stdout


@in_process
@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (BOTH_BASE_CASES, "block.flagged", "goes on from (0, 0), which is already open"),
        (BOTH_BASE_CASES, "block.revealed", "opened (1, 0), (2, 0) and (2, 1), which should stay"),
        (DOCSTRING, "while True: row += 0", "does not stop"),
        (DOCSTRING, "1 / (col - 2)", "raises ZeroDivisionError: division by zero (line 32)"),
        (RECURSIVE_CALL, "int('x ' * 50); return reveal(grid, r, c)", "without return"),
        (RECURSIVE_CALL, "pass", "did not open (0, 1)"),
        (RECURSIVE_CALL, f"{RECURSIVE_CALL}; block.flagged = True", "changes the grid"),
        (RECURSIVE_CALL, f"{RECURSIVE_CALL}; grid[0][3].revealed = c != 1", "did not open (0, 3)"),
        (RECURSIVE_CALL, "reveal(grid, r + 9, c)", "IndexError"),
        (RECURSIVE_CALL, "reveal(grid, row, col)", "On line 39, reveal calls itself on the cell"),
        (RECURSIVE_CALL, f"return {RECURSIVE_CALL}", "The return on line 39 ends the loop"),
    ],
)
def test_a_wrong_reveal_is_stopped_and_explained(old, new, words):
    fill, source = trace_student(hand_in(old, new), TEACHING, print)
    assert words in fill.trouble
    frames = drawn_frames(TEACHING, fill, source, every=5)
    assert all(fits_screen(frame) for frame in frames)
    assert fill.trouble in " ".join(frames[-1].split())


@in_process
@pytest.mark.parametrize(
    ("new", "advice"),
    [
        (
            "block.revealed == True",
            " Line 36 only compares, and changes nothing. To assign, write = in place of ==.",
        ),
        ("block.reveal = True", ""),
    ],
)
def test_a_reveal_that_opens_nothing_is_not_told_that_it_lacks_a_base_case(new, advice):
    fill, _ = trace_student(hand_in("block.revealed = True", new), TEACHING, print)
    assert fill.trouble.endswith(f"again and again.{advice}")


@in_process
def test_a_right_reveal_that_overflows_is_told_that_the_board_is_too_large():
    Path("board").write_text("." * 1000 + "\n" + "." * 1000)
    result = invoke("demo", "flood", "--function", hand_in(), "--board", "board")
    assert "too large for recursion" in result.stdout.splitlines()[-1]


@in_process
@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (BOTH_BASE_CASES, "block.flagged", "reveal(0, 0)  already open, but it goes on"),
        (DOCSTRING, "return", "reveal(0, 0)  blank, but it does not open"),
        (RECURSIVE_CALL, "grid[r][c].revealed = True", "never calls itself"),
    ],
)
def test_the_call_tree_says_what_a_students_call_did(old, new, words):
    result = invoke("demo", "flood", "--function", hand_in(old, new))
    assert words in result.stdout
    assert result.exit_code == 1


@in_process
def test_a_file_without_a_reveal_is_refused():
    result = invoke("demo", "flood", "--function", hand_in("def reveal", "def other"))
    assert result.exit_code == 1
    assert "def reveal" in result.stderr


@in_process
def test_a_missing_reveal_is_named_even_if_another_statement_fails():
    Path("work.py").write_text("1 / 0\n")
    result = invoke("demo", "flood", "--function", "work.py")
    assert "its reveal is missing from the file" in result.stderr
    assert "line 1 is skipped" in result.stderr


@in_process
def test_a_reveal_whose_def_fails_is_not_called_missing():
    Path("work.py").write_text("def reveal(grid, row, col=unknown):\n    pass\n")
    result = invoke("demo", "flood", "--function", "work.py")
    assert "reveal on line 1 is skipped: it raises NameError" in result.stderr
    assert "missing" not in result.stderr


@in_process
def test_a_reveal_is_traced_on_the_given_code_though_another_function_is_broken():
    Path("work.py").write_text(PLAIN.replace("def available_flags(grid):", "def available_flags("))
    result = invoke("demo", "flood", "--function", "work.py")
    assert result.exit_code == 0
    assert "7 cells opened" in result.stdout
    assert result.stderr.startswith("available_flags is skipped: it has a syntax error on line")
