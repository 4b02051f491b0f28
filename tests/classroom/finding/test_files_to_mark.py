"""Which of a student's files are marked, and which counts."""

import os

import pytest

from tests.classroom.downloads import QUICK, as_folder, as_zip, either_form, under
from tests.classroom.finding.classes import WRONG, found, marked
from tests.classroom.styles import STARTER
from tests.classroom.work import RIGHT
from tests.support import invoke

pytestmark = pytest.mark.usefixtures("in_process")

ANA = "Ana_11_assignsubmission_file/"
ALSO_RIGHT = RIGHT + "# The final version."


def test_a_moodle_number_under_two_names_is_two_students():
    monday = as_zip({"Ana_11_assignsubmission_file/work.py": RIGHT}, "monday")
    groups = as_zip({"Group A_11_assignsubmission_file/work.py": WRONG}, "groups")
    assert [name for name, *_ in found(monday, groups)] == ["Ana", "Group A"]


def test_each_file_of_a_student_that_cannot_be_read_is_reported():
    folder = as_folder(under(ANA, {"one.zip": "no zip", "two.zip": "no zip"}))
    ((_, _, *faults),) = found(folder)
    assert len(faults) == 2


def test_an_id_is_one_student_across_several_paths_and_late_only_if_the_late_file_counts():
    monday = as_zip({"ana_11_501_work.py": WRONG, "bo_12_502_minesweeper.py": RIGHT}, "monday")
    friday = {
        "ana_LATE_11_503_work-1.py": RIGHT,
        "bo_12_502_minesweeper.py": RIGHT,
        "bo_LATE_12_504_w.py": ALSO_RIGHT,
    }
    students = marked(monday, as_folder(friday, "friday"), "--canvas")
    assert [(each["student"], each["id"], each["late"], each["passed"]) for each in students] == [
        ("ana_LATE_11_503_work-1", "11", True, 10),
        ("bo_12_502_minesweeper", "12", False, 10),
    ]


def test_the_report_on_a_lone_student_says_which_file_was_marked():
    path = as_zip({"Ana/work.py": RIGHT, "Ana/try.py": ""})
    report = invoke("lab", "check", path, *QUICK).stdout
    assert report.startswith("class.zip/Ana/work.py\nhas_revealed_mine   10/10")


def test_files_of_the_same_name_are_told_apart_by_their_paths():
    as_folder({"ana/work.py": RIGHT, "bo/work.py": RIGHT})
    paths = [os.path.join("class", name, "work.py") for name in ("ana", "bo")]
    assert [each["student"] for each in marked(*paths)] == paths


def test_the_best_of_a_students_files_counts_and_a_note_gives_the_others():
    files = {"work.py": WRONG, "work_final.py": RIGHT, "old.py": "def reveal("}
    (ana,) = marked(as_zip(under(ANA, files | {"copy of final.py": RIGHT})))
    (note,) = ana["notes"]
    assert (ana["file"], ana["passed"]) == (f"class.zip/{ANA}work_final.py", 10)
    assert note.startswith("work_final.py counts, as the best of 4 files. ")
    assert "work.py gets 0 of 10." in note
    assert "old.py gets 0: it has a syntax error on line 1" in note
    assert "copy of final.py gets 10 of 10." in note


def test_a_file_with_a_syntax_error_is_reported_before_a_blank_starter():
    (ana,) = marked(as_zip(under(ANA, {"a.py": STARTER, "my_work.py": "def reveal("})))
    assert "syntax error" in ana["error"]


@either_form
def test_an_exercise_is_marked_with_a_note_whatever_its_name_ends_in(download):
    students = marked(download({"ana/work.py.txt": RIGHT, "bo/work": RIGHT, "cy.txt": RIGHT}))
    assert [each["passed"] for each in students] == [10, 10, 10]
    assert all("does not end in .py" in each["notes"][0] for each in students)
