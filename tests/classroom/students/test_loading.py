"""Right functions get their marks, whatever else is in the file."""

import json

import pytest

from minesweeper.classroom.calls import TASKS
from minesweeper.classroom.results.report import feedback, report
from minesweeper.classroom.students import student as limits
from minesweeper.classroom.students.program import defines_a_task
from tests.classroom.styles import PLAIN, TIDY
from tests.classroom.work import RIGHT, exported, marks_of, notebook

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
            ["no_such()", "import no_such", "import pdb; pdb.set_trace(); 0"],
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
    assert marks.fault is None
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
    assert (marks.passed, marks.quality["runs"]) == (10, "")
    assert not any("skipped" in note for note in marks.notes)


@pytest.mark.parametrize("form", [notebook, exported])
@pytest.mark.parametrize("line", ["My answer", "Here's my answer (I hope"])
@pytest.mark.usefixtures("in_process")
def test_a_line_that_is_not_python_costs_nothing_but_fails_runs(form, line):
    marks = marks_of(form("x = 1", f"{line}\n{RIGHT}"), QUICK)
    (note,) = marks.notes
    assert marks.passed == 10
    assert note.startswith("A statement is skipped: it has a syntax error on line")
    assert "syntax error" in marks.quality["runs"]


@pytest.mark.usefixtures("in_process")
def test_magics_in_a_python_file_do_nothing_however_many():
    marks = marks_of(MAGICS + CONTINUED + "!ls\n" * 300 + RIGHT, QUICK)
    assert (marks.passed, marks.notes) == (10, [])


@pytest.mark.parametrize(
    ("old", "new"), [("(items, random):", "(items, random)"), ("    for i in", "\tfor i in")]
)
@pytest.mark.usefixtures("in_process")
def test_a_syntax_error_costs_the_function_that_holds_it(old, new):
    marks = marks_of(TIDY.replace(old, new), *TASKS)
    (note,) = marks.notes
    assert (marks.passed, marks.tasks["fisher_yates"].passed) == (60, 0)
    assert note.startswith("fisher_yates is skipped: it has a syntax error on line")
    assert feedback(marks.tasks["fisher_yates"]) == note
    assert list(marks.faults_of_quality) == ["runs"]
    assert max(map(len, report(marks))) <= 80


@pytest.mark.usefixtures("in_process")
def test_the_seven_functions_alone_are_marked_on_the_given_code():
    annotated = PLAIN.replace("(grid, row, col)", "(grid: Grid, row, col)", 1)
    marks = marks_of(annotated, "count_mines_around")
    assert (marks.passed, marks.notes) == (10, [])
    assert marks.faults_of_quality == {
        "given_code_unchanged": "the file lacks Block, Grid, neighbours and make_grid"
    }


@pytest.mark.usefixtures("in_process")
def test_a_given_helper_that_is_broken_is_replaced_by_the_handouts():
    marks = marks_of(TIDY.replace("    return [\n", "    return [[\n"), "count_mines_around")
    assert marks.passed == 10
    assert marks.notes[0].endswith("The one from the handout counts.")
    assert marks.quality["given_code_unchanged"].startswith("changes to neighbours")


OLD_ATTEMPT = f"def {QUICK}(grid): return None"
NEEDED_IMPORT = (
    "try:\n    from builtins import any as some\nexcept ImportError:\n    !pip install x"
)


def with_line(line):
    """The right file, with one more line in the function that is marked."""
    return RIGHT.replace(f"def {QUICK}(grid):", f"def {QUICK}(grid):\n    {line}")


@pytest.mark.parametrize(
    "cells",
    [
        [with_line("!ls")],
        [with_line("%time n = 0\n    n += 1")],
        [with_line("display(grid)")],
        [NEEDED_IMPORT, RIGHT.replace("any(", "some(")],
        [RIGHT, f"%%script false\n{OLD_ATTEMPT}"],
        [RIGHT, f"%%writefile old.py\n{OLD_ATTEMPT}"],
        ["! pip install x", "!{sys.executable} -m pip install x", "%%bash\nls -l", RIGHT],
        ["get_ipython().system('pip install x')", "pip install x", "cd ..", RIGHT],
        ["reveal?\n?len\nfiles = !ls\n!pip install \\\n  numpy", RIGHT],
        ["mkdir out", "a, b = !ls", f"%%file work.py\n{RIGHT}"],
        [
            "%%writefile ./mine.py\nsome = any",
            "from mine import some" + RIGHT.replace("any(", "some("),
        ],
        ["import asyncio\nawait asyncio.sleep(0)", RIGHT],
        ["x = 1", f"from __future__ import annotations\n{RIGHT}"],
    ],
    ids=lambda cells: ascii(max(cells, key=lambda cell: cell != RIGHT)[-30:]),
)
def test_a_notebook_that_works_in_jupyter_gets_its_marks_with_no_note(cells):
    marks = marks_of(notebook(*cells), QUICK)
    assert (marks.passed, marks.notes, marks.quality["runs"]) == (10, [], "")


@pytest.mark.usefixtures("in_process")
def test_an_exported_cell_that_began_with_a_magic_is_still_marked():
    code = RIGHT.replace("any(", "anything(")
    export = (
        "get_ipython().run_cell_magic('time', '', 'anything = any')\n"
        f"get_ipython().run_cell_magic('writefile', 'work.py', {code!r})\n"
        "get_ipython().run_cell_magic('bash', '', 'msweep lab check work.py')\n"
    )
    assert defines_a_task(export.encode())
    assert marks_of(export, QUICK).passed == 10


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("# Mine.\ndef (", "syntax error on line 2"),
        (b"\0\1\2", "syntax error on line 1"),
        (RIGHT + "#" * 2**20, "is over 1 MiB"),
        (notebook(RIGHT + "#" * 2**20), "is over 1 MiB"),
        (RIGHT + "(\n" * 2**18, "over 50,000 words"),
        (RIGHT + '"""\ndef a\n' * 2**16, "over 50,000 words"),
        (notebook(RIGHT)[:-9], "is a damaged notebook"),
        ('{"cells": [7]}', "is a damaged notebook"),
        (RIGHT + "import minesweeper.engine", "imports minesweeper"),
        (RIGHT + "from minesweeper import Game", "imports minesweeper"),
    ],
    ids=[
        "no Python",
        "binary",
        "size",
        "cell's size",
        "brackets",
        "quotes",
        "cut",
        "no cells",
        "game",
        "from",
    ],
)
def test_a_file_that_cannot_run_is_told_why(source, words):
    marks = marks_of(source, QUICK)
    assert marks.passed == 0
    assert words in marks.fault.words
    assert marks.quality["runs"] != ""
