"""The check called ``runs``."""

import pytest

from tests.classroom.work import marks_of, notebook


@pytest.mark.parametrize(
    ("statements", "runs"),
    [
        ("name = input()\nprint(name)", True),
        ("rows = []\nrows.append(input())\nsame = rows\nsame[0]", True),
        ("def ask():\n    global n\n    n = input()\ndef use(): return n\nask()\nuse()", True),
        ("n = input()\nn += 1", True),
        ("raise SystemExit\n1 / 0", True),
        ("! pip install x\n!{sys.executable} -m pip install x\nfiles = !ls", True),
        ("name = input()\nprint(nmae)", False),
        ("name = input()\n1 / 0", False),
        ("%matplotlib inline\nimport no_such", False),
        ("print(name)\nname = input()", False),
        ("raise SystemExit\ndef (", False),
    ],
)
@pytest.mark.usefixtures("in_process")
def test_runs_fails_for_the_students_error_and_never_for_one_that_skipping_caused(statements, runs):
    assert (marks_of(notebook(statements)).quality["runs"] == "") == runs
