import doctest
import json
import shlex
from pathlib import Path

import pytest

from minesweeper import platforms
from minesweeper.classroom import starter
from minesweeper.classroom.lab.answers import ANSWERS
from minesweeper.classroom.lab.quality import CHECKS
from minesweeper.classroom.students.calls import TASKS
from tests.classroom.styles import GIVEN, PLAIN, SAME_FILL, STYLES, TIDY
from tests.classroom.work import RIGHT, hand_in, marks_of
from tests.support import invoke, json_lines, msweep, script


def test_start_writes_an_exercise_with_no_answers_and_never_overwrites():
    assert invoke("lab", "start", "s.py").exit_code == 0
    report = invoke("lab", "check", "s.py").stdout
    assert report.count("is unwritten") == 7 and "0 of 70 cases pass" in report
    Path("s.py").write_text("mine")
    assert (invoke("lab", "start", "s.py").exit_code, Path("s.py").read_text()) == (1, "mine")
    assert invoke("lab", "start", "no/such.py").exit_code == 1


def test_the_starters_examples_are_right():
    runner = doctest.DocTestRunner()
    for test in doctest.DocTestFinder().find(starter, extraglobs=ANSWERS):
        runner.run(test)
    assert runner.failures == 0 and runner.tries > 9


def test_a_right_file_gets_full_marks():
    Path("work.py").write_text(TIDY)
    result = invoke("lab", "check", "work.py", "--json", "--seed", 99)
    task = {"passed": 10, "total": 10, "public": 5, "private": 5, "feedback": ""}
    assert result.exit_code == 0
    assert json.loads(result.stdout) == {
        **{
            "student": "work",
            "file": "work.py",
            "passed": 70,
            "total": 70,
            "public": 35,
            "private": 35,
        },
        **{"printed": False, "recursive": True, "tasks": dict.fromkeys(TASKS, task)},
        **{"quality": dict.fromkeys(CHECKS, True), "notes": []},
    }


@pytest.mark.parametrize("style", SAME_FILL)
@pytest.mark.usefixtures("in_process")
def test_a_right_reveal_gets_full_marks_in_any_form(style):
    marks = marks_of(SAME_FILL[style], "reveal")
    assert (marks.passed, marks.recursive, marks.notes) == (10, True, [])


@pytest.mark.usefixtures("in_process")
def test_a_fill_by_a_loop_gets_full_marks_and_a_remark():
    marks = marks_of(STYLES["looping"], "reveal")
    assert marks.passed == 10 and marks.fills_without_recursion


@pytest.mark.usefixtures("in_process")
def test_every_function_is_given_the_students_own_blocks():
    source = GIVEN + PLAIN.replace(
        "    if finished ==", "    assert isinstance(block, Block)\n    if finished =="
    )
    assert marks_of(source, "block_status").passed == 10


@pytest.mark.parametrize(
    ("start", "encoding"),
    [("# coding: cp1252\n", "cp1252"), ("", "utf-8"), ("", "utf-8-sig"), ("", "utf-16")],
)
@pytest.mark.usefixtures("in_process")
def test_source_is_decoded_as_python_decodes_it(start, encoding):
    source = start + RIGHT.replace("near", "pr\u00e8s").replace("\n", "\r\n")
    assert marks_of(source.encode(encoding), "count_mines_around").passed == 10


@pytest.mark.parametrize(
    ("ending", "words", "runs"),
    [
        ('input("Press Enter")', "calls input()", True),
        ("import unittest; unittest.main()", "calls exit", True),
        ("1 / 0", "ZeroDivisionError", False),
        ("while True: pass", "does not stop", False),
        ("import os; os._exit(0)", "ends the process", False),
    ],
)
def test_the_functions_before_an_accident_outside_them_are_marked_with_a_note(ending, words, runs):
    marks = marks_of(f"{RIGHT}{ending}\ndef has_revealed_mine(grid): pass", "has_revealed_mine")
    (note,) = marks.notes
    assert marks.passed == 10 and words in note and "(line 40)" in note
    assert (not marks.quality["runs"]) == runs


def test_a_function_after_such_an_accident_is_not_called_missing():
    result = invoke("lab", "check", hand_in("def reveal", "input()\ndef reveal"))
    assert (
        "0/10  is not defined before the file stops" in result.stdout
        and "60 of 70" in result.stdout
    )


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (
            "import no_such_package\n" + RIGHT,
            "imports no_such_package, which is not installed here (line 1)",
        ),
        ("input()\n" + RIGHT, "under: if __name__"),
        ('{"cells": [], "nbformat": 4}', "is a notebook; export it as a .py file"),
        (RIGHT + "return", "syntax error on line 40"),
        (RIGHT + "#" * 2**20, "is over 1 MiB"),
    ],
    ids=["package", "input", "notebook", "return", "size"],
)
def test_a_file_that_cannot_run_is_told_why(source, words):
    marks = marks_of(source, "reveal")
    assert marks.passed == 0 and words in marks.trouble and marks.quality["runs"]


@pytest.mark.usefixtures("in_process")
def test_task_marks_one_function_and_the_exit_code_tells_of_it_alone():
    name = hand_in("block.revealed = True", "return")
    result = invoke("lab", "check", name, "--task", "fisher_yates", "--json")
    marks = json.loads(result.stdout)
    assert (result.exit_code, marks["total"], list(marks["tasks"])) == (0, 10, ["fisher_yates"])
    assert invoke("lab", "check", name, "--task", "reveal").exit_code == 1
    assert "block_status" in invoke("lab", "check", name, "--task", "flood").stderr


@pytest.mark.parametrize("name", ["Jos\u00e9 Silva.py", "-it's (1).py"])
@pytest.mark.usefixtures("in_process")
def test_a_suggested_command_can_be_pasted(name):
    started = invoke("lab", "start", "--", name).stdout
    checked = invoke("lab", "check", "--", hand_in(name=name)).stdout
    assert started.startswith(f"Wrote {name}.")
    for text in (started, checked):
        (_, pasted) = shlex.split(text.rpartition("msweep lab ")[2], posix=not platforms.WINDOWS)
        assert not pasted.startswith("-") and Path(pasted.strip('"')).samefile(name)


@pytest.mark.parametrize(
    ("old", "new", "check", "words"),
    [
        (
            "(r, c) != (row, col)",
            "(row, col) != (r, c)",
            "given_code_unchanged",
            "neighbours (line LINE)",
        ),
        (
            "def has_revealed_mine(grid)",
            "def has_revealed_mine(grid, n=0)",
            "given_code_unchanged",
            "line LINE",
        ),
        ("    left = 0", "    left = 0; print(left)", "no_prints", "line LINE prints"),
        (
            "def reveal(",
            "def helper(): pass\ndef reveal(",
            "helpers_documented",
            "helper (line LINE)",
        ),
        ("    left = 0", "    left = flagsLeft = 0", "snake_case", "flagsLeft (line LINE)"),
    ],
)
@pytest.mark.usefixtures("in_process")
def test_a_fault_of_quality_is_told_with_its_line_and_costs_no_cases(old, new, check, words):
    source = TIDY.replace(old, new)
    marks = marks_of(source, "available_flags")
    line = source[: source.index(new)].count("\n") + 1
    if old.startswith("(r, c)"):
        line = source[: source.index("def neighbours")].count("\n") + 1
    assert marks.passed == 10 and [name for name in CHECKS if marks.quality[name]] == [check]
    assert words.replace("LINE", str(line)) in marks.quality[check]


def test_comments_constants_and_a_main_block_are_no_faults_of_quality():
    source = TIDY.replace("from dataclasses", "import math\nfrom dataclasses").replace(
        "up to eight", "eight"
    )
    source += "MOST = 8\nCell = tuple[int, int]\n# Adds one.\ndef add_one(n):\n    return n + 1\n"
    source += (
        "def nothing():\n    'Does nothing.'\nif __name__ == '__main__':\n    print(MOST is 8)\n"
    )
    assert not any(marks_of(source, "available_flags").quality.values())


def test_a_class_is_marked_whatever_is_handed_in():
    endings = [
        "def (",
        "def f():\n    import minesweeper",
        "__import__('minesweeper')",
    ]
    names = [hand_in(new=ending, name=f"{number}.py") for number, ending in enumerate(endings)]
    printing = "def reveal(grid, row, col): print(row)"
    names += ["missing.py", hand_in(new=printing, name="prints.py"), hand_in()]
    result = invoke("lab", "check", *names, "--json")
    marks = json_lines(result.stdout)
    assert result.exit_code == 1 and [each["file"] for each in marks] == names
    assert [each["passed"] for each in marks] == [0, 0, 0, 0, 60, 70]
    causes = [
        "syntax error on line",
        "imports minesweeper",
        "imports minesweeper",
        "cannot be read",
    ]
    assert all(cause in each["error"] for cause, each in zip(causes, marks, strict=False))
    assert (marks[4]["printed"], marks[4]["recursive"]) == (True, False)
    assert (
        "3 students: 1 with full marks, mean 43.3 of 70."
        in invoke("lab", "check", *names[-3:]).stdout
    )


def test_lab_play_is_the_real_game():
    moves = "\n".join(["f 0 0", "f 0 0", "undo", "undo", *script("easy", ".")])
    played = msweep("lab", "play", hand_in(), "--seed", 1, stdin=moves)
    assert (
        "You won!" in played.stdout
        and played.stdout == msweep("play", "--seed", 1, stdin=moves).stdout
    )
    assert invoke("lab", "play", "work.py", "--rows=99", "--cols=99", "--mines=1").exit_code == 2


@pytest.mark.parametrize("task", TASKS)
def test_lab_play_says_which_function_fails(task):
    played = msweep("lab", "play", hand_in(new=f"def {task}(*_): pass"), "--seed", 1, stdin="r 4 4")
    assert played.returncode == 1 and f"its {task} gives a wrong result" in played.stderr
