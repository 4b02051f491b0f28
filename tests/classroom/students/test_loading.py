"""Right functions get their marks, whatever else is in the file."""

import json

import pytest

from minesweeper.classroom.students import student as limits
from minesweeper.classroom.students.source import defines_a_task
from tests.classroom.work import RIGHT, marks_of, notebook

QUICK = "has_revealed_mine"


@pytest.mark.parametrize(
    ("start", "encoding"),
    [("# coding: cp1252\n", "cp1252"), ("", "utf-8"), ("", "utf-8-sig"), ("", "utf-16")],
)
@pytest.mark.usefixtures("in_process")
def test_source_is_decoded_as_python_decodes_it(start, encoding):
    source = start + RIGHT.replace("near", "pr\u00e8s").replace("\n", "\r\n")
    assert marks_of(source.encode(encoding), "count_mines_around").passed == 10


@pytest.mark.parametrize(
    ("statements", "causes", "runs"),
    [
        (["name = input()", "import unittest; unittest.main()"], ["input()", "calls exit"], True),
        (["while True: pass", "import os; os._exit(0)"], ["does not stop", "ends the"], False),
        (
            ["get_ipython().system('ls')", "import no_such", "import pdb; pdb.set_trace(); 0"],
            ["NameError", "imports no_such, which is not installed", "stops in the debugger"],
            False,
        ),
    ],
)
def test_a_statement_that_goes_wrong_is_skipped_with_a_note(statements, causes, runs, monkeypatch):
    monkeypatch.setattr(limits, "LINES", 100_000)
    lines = [f"if True:\n    {statement}" for statement in statements]
    marks = marks_of("\n".join([*lines, RIGHT]), QUICK)
    assert marks.passed == 10
    assert len(marks.notes) == len(causes)
    for number, (note, cause) in enumerate(zip(marks.notes, causes, strict=True)):
        assert note.startswith(f"The statement on line {2 * number + 1} is skipped")
        assert cause in note
    assert (marks.quality["runs"] == "") == runs


@pytest.mark.usefixtures("in_process")
def test_a_students_own_failing_assert_costs_only_the_function_that_is_wrong():
    wrong = "def available_flags(grid): return 99\n" + "assert available_flags([]) == 0\n" * 5
    source = wrong + RIGHT.replace("def available_flags", "def unused")
    marks = marks_of(source, "available_flags", QUICK)
    assert (marks.tasks["available_flags"].passed, marks.tasks[QUICK].passed) == (0, 10)
    assert marks.notes[0] == "The statement on line 2 is skipped: it raises AssertionError."
    assert marks.notes[3:] == ["Also skipped: line 5 and line 6."]


def test_a_relative_import_is_not_taken_for_an_import_of_the_game():
    marks = marks_of("from .minesweeper import helper\n" + RIGHT, QUICK)
    assert marks.trouble == ""
    assert marks.passed == 10
    assert marks.notes[0].startswith("The statement on line 1 is skipped: it raises ImportError")


def test_a_leftover_breakpoint_does_nothing():
    source = RIGHT.replace(f"def {QUICK}(grid):", f"def {QUICK}(grid):\n    breakpoint()")
    marks = marks_of(source, QUICK)
    assert (marks.passed, marks.notes) == (10, [])


# Lines that start with % or ! in the middle of a statement are Python.
CONTINUED = "assert (7\n%4\n!= 0) and '''\n!a''' == '\\n!a'\n"
MAGICS = "!pip install it's\nif True:\n    %matplotlib inline\n"


@pytest.mark.usefixtures("in_process")
def test_a_notebook_is_its_code_cells_in_order_without_their_magics():
    cells = json.loads(notebook(MAGICS + CONTINUED, f"def {QUICK}(grid): pass", f"%%time{RIGHT}"))
    cells["cells"].append({"cell_type": "markdown", "source": [f"def {QUICK}(grid): pass"]})
    cells["cells"][0]["outputs"] = ["a picture" * 2**17]
    marks = marks_of(json.dumps(cells), QUICK)
    assert (marks.passed, marks.notes, marks.quality["runs"]) == (10, [], "")


@pytest.mark.usefixtures("in_process")
def test_a_cell_with_a_syntax_error_does_not_stop_the_others():
    marks = marks_of(notebook("x = 1", "pip install numpy", RIGHT), QUICK)
    (note,) = marks.notes
    assert marks.passed == 10
    assert note.startswith("Code cell 2 is skipped: it has a syntax error on line 1")


@pytest.mark.usefixtures("in_process")
def test_the_magics_of_an_exported_notebook_are_skipped_with_a_note():
    marks = marks_of(MAGICS + CONTINUED + RIGHT, QUICK)
    (note,) = marks.notes
    assert marks.passed == 10
    assert note.endswith("is skipped: line 1 and line 3.")


@pytest.mark.parametrize(
    "line",
    [
        "reveal?",
        "?len",
        "files = !ls",
        "!pip install \\\n  numpy",
        "from __future__ import annotations",
    ],
)
@pytest.mark.usefixtures("in_process")
def test_a_line_that_only_a_notebook_can_run_does_not_cost_its_cell(line):
    assert marks_of(notebook("x = 1", f"{line}\n{RIGHT}"), QUICK).passed == 10


@pytest.mark.usefixtures("in_process")
def test_an_exported_cell_that_began_with_a_magic_is_still_marked():
    export = (
        f"get_ipython().run_cell_magic('writefile', 'work.py', {RIGHT!r})\n"
        "get_ipython().run_cell_magic('bash', '', 'msweep lab check work.py')\n"
    )
    assert defines_a_task(export.encode())
    assert marks_of(export, QUICK).passed == 10


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (RIGHT + "return", "syntax error on line 40"),
        ("!ls" + RIGHT + "def (", "syntax error on line 40"),
        ("!ls\n" * 201 + RIGHT, "syntax error on line 201"),
        (RIGHT + "#" * 2**20, "is over 1 MiB"),
        (notebook(RIGHT + "#" * 2**20), "is over 1 MiB"),
        (notebook(RIGHT)[:-9], "is a damaged notebook"),
        ('{"cells": [7]}', "is a damaged notebook"),
        (RIGHT + "import minesweeper.engine", "imports minesweeper"),
        (RIGHT + "from minesweeper import Game", "imports minesweeper"),
    ],
    ids=["return", "magic", "magics", "size", "cell's size", "cut", "no cells", "game", "from"],
)
def test_a_file_that_cannot_run_is_told_why(source, words):
    marks = marks_of(source, QUICK)
    assert marks.passed == 0
    assert words in marks.trouble
    assert marks.quality["runs"] != ""
