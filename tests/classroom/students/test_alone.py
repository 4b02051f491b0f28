"""A mark is the same alone as in any class, and no student's code changes another's files."""

import json
import os
from pathlib import Path

import pytest

from minesweeper.classroom.calls import Call
from minesweeper.classroom.students.student import Student
from tests.classroom.downloads import QUICK, as_folder, as_zip, either_form, under
from tests.classroom.finding.classes import marked
from tests.classroom.work import RIGHT, hand_in
from tests.support import invoke

KEEPS_A_SCORE = """
import os, pathlib, tempfile
for folder in (pathlib.Path.home(), tempfile.gettempdir(), os.getcwd()):
    with open(os.path.join(folder, "minesweeper_save.txt"), "x") as save:
        save.write("mine")
"""
USES_HELPERS = "from helpers import some\n" + RIGHT.replace("any(", "some(")


def test_two_students_who_keep_a_score_at_home_cannot_tell_that_the_other_exists(monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, os.getcwd())
    Path("minesweeper_save.txt").write_text("the teacher's")
    students = marked(as_zip(dict.fromkeys(["ana.py", "bo.py"], KEEPS_A_SCORE + RIGHT)))
    assert [(each["passed"], each["notes"]) for each in students] == [(10, []), (10, [])]
    assert Path("minesweeper_save.txt").read_text() == "the teacher's"
    assert sorted(os.listdir()) == ["class.zip", "minesweeper_save.txt"]


def answers_to(*statements):
    """Run each statement as the body of a student's function."""
    source = (
        "import os, shutil, sqlite3, pathlib\n"
        f"def available_flags(grid): exec({statements!r}[len(grid) - 1])"
    )
    with Student(source.encode()) as student:
        sizes = range(1, len(statements) + 1)
        return [student.call(Call("available_flags", ["."] * size)) for size in sizes]


def test_a_write_rename_or_delete_outside_the_students_folders_fails():
    as_folder({"kept.txt": "the teacher's"}, "outside")
    folder = repr(os.path.abspath("outside"))
    file = repr(os.path.abspath("outside/kept.txt"))
    answers = answers_to(
        f"open({file}, 'w')",
        f"open({file}, 'r+')",
        f"os.open({file}, os.O_WRONLY)",
        f"pathlib.Path({file}).unlink()",
        f"os.rename({file}, 'mine.txt')",
        f"open('a', 'w').close(); os.replace('a', {file})",
        f"open('a', 'w').close(); shutil.copyfile('a', {file})",
        f"shutil.rmtree({folder})",
        f"os.chdir({folder}); os.mkdir('new')",
        f"os.chdir({folder}); sqlite3.connect('scores.db')",
    )
    assert all("PermissionError" in answer.fault.words for answer in answers)
    assert os.listdir("outside") == ["kept.txt"]
    assert Path("outside/kept.txt").read_text() == "the teacher's"


def test_a_student_may_do_as_they_like_in_their_own_folders():
    answers = answers_to(
        "os.makedirs('a/b'); open('a/b/c', 'w').close(); os.rename('a', 'd'); shutil.rmtree('d')",
        "sqlite3.connect(':memory:').close(); sqlite3.connect('scores.db').close()",
        "open(os.devnull, 'w').close(); os.system('clear')",
        "import tempfile; tempfile.TemporaryFile().close()",
    )
    assert [answer.fault for answer in answers] == [None] * 4


@either_form
@pytest.mark.parametrize("start", ["{}/", "{}_7_assignsubmission_file_"])
def test_each_student_imports_their_own_modules(download, start):
    files = {
        **under(start.format("ana"), {"work.py": USES_HELPERS, "helpers.py": "some = any"}),
        **under(start.format("bo"), {"work.py": USES_HELPERS}),
    }
    ana, bo = marked(download(files))
    assert (ana["passed"], bo["passed"]) == (10, 0)
    assert "helpers" in bo["notes"][0]


def test_a_student_who_checks_their_own_file_can_import_the_modules_beside_it():
    as_folder({"work.py": USES_HELPERS, "helpers.py": "some = any"}, ".")
    assert marked("work.py")[0]["passed"] == 10


def test_a_classmates_exercise_is_no_module():
    ana, bo = marked(as_folder({"ana.py": RIGHT, "bo.py": "from ana import *\ndef reveal(): pass"}))
    assert (ana["passed"], bo["passed"]) == (10, 0)


@pytest.mark.usefixtures("in_process")
@pytest.mark.parametrize(
    "more", [["other.py"], ["--csv", "m.csv"], ["--feedback", "f"], ["--gradescope", "r.json"]]
)
def test_a_run_that_counts_draws_a_seed_and_prints_it(more):
    hand_in(name="other.py")
    result = invoke("lab", "check", hand_in(), *more, "--json", *QUICK)
    seed = json.loads(result.stdout.splitlines()[0])["seed"]
    assert seed != 0
    assert f"--seed {seed}" in result.stderr


@pytest.mark.usefixtures("in_process")
def test_a_students_plain_check_keeps_its_seed():
    result = invoke("lab", "check", hand_in(), "--json", *QUICK)
    assert (json.loads(result.stdout)["seed"], result.stderr) == (0, "")


def test_a_helper_that_imports_the_game_costs_the_marks_and_is_allowed_for_in_the_reason():
    as_folder({"work.py": USES_HELPERS, "helpers.py": "import minesweeper"}, ".")
    result = invoke("lab", "check", "work.py")
    assert "itself or by another file" in result.stdout
    assert "0 of 70" in result.stdout
