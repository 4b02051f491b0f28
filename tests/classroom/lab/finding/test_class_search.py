"""Who the students of a class are."""

import os
from pathlib import Path

import pytest

from minesweeper.classroom.finding.rows import find_class
from tests.classroom.downloads import QUICK, as_folder, as_zip, either_form, under, zipped
from tests.classroom.lab.finding.classes import WRONG, found, marked
from tests.classroom.styles import STARTER
from tests.classroom.work import RIGHT, notebook
from tests.support import invoke, json_lines

pytestmark = pytest.mark.usefixtures("in_process")


@either_form
@pytest.mark.parametrize("wrapper", ["", "Lab 3/", "Downloads/Lab 3/"])
def test_each_id_of_a_moodle_download_in_folders_is_one_student(download, wrapper):
    files = {
        ". Sukarno_15_assignsubmission_file/work": RIGHT,
        "Ana_11_assignsubmission_file/project/src/mine.py": WRONG + "(",
        "Ana_11_assignsubmission_file/project/blank.py": STARTER,
        "Ana_11_assignsubmission_file/project/.venv/other.py": RIGHT,
        "Ana_11_assignsubmission_file/try.py": "print(1)",
        "Bo_12_assignsubmission_file_/a.zip": zipped({"a/WORK.PY": RIGHT, "__MACOSX/a/._W": "x"}),
        "Bo_12_assignsubmission_onlinetext_/text.html": "Sorry it is late",
        "Cy_13_assignsubmission_file/": "",
        "Di_14_assignsubmission_file/essay.docx": "",
        "Ed_16_assignsubmission_file/work.ipynb": notebook(RIGHT),
        "Flo_17_assignsubmission_file/work.zip": "cut short",
        "Gus_18_assignsubmission_file/venv/work.py": RIGHT,
        "Hal_19_assignsubmission_file/venv/bin/activate_this.py": "",
        "Hal_19_assignsubmission_file/venv/lib/site-packages/work.py": RIGHT,
    }
    clutter = {"__MACOSX/Cy/._work.py": "x", ".DS_Store": "x", "._Cy_13_assignsubmission_file": "x"}
    assert found(download(under(wrapper, files) | clutter)) == [
        (". Sukarno", "15", "work"),
        ("Ana", "11", "mine.py", "other.py", "blank.py"),
        ("Bo", "12", "WORK.PY"),
        ("Cy", "13", "is empty: nothing handed in"),
        ("Di", "14", "has no exercise, only essay.docx: nothing handed in"),
        ("Ed", "16", "work.ipynb"),
        ("Flo", "17", "cannot be read as a zip: it is damaged, or is not a zip"),
        ("Gus", "18", "work.py"),
        ("Hal", "19", "is empty: nothing handed in"),
    ]


@either_form
def test_each_id_of_a_flat_moodle_download_is_one_student(download):
    files = {
        "Y_4_assignsubmission_onlinetext_onlinetext.html": "",
        "Z_5_assignsubmission_file_work.py": RIGHT,
        "Z_5_assignsubmission_file_test.py": "def reveal(): pass",
        "Z_6_assignsubmission_file_work.py": RIGHT,
    }
    students = marked(download(files))
    assert [(each["id"], each["passed"]) for each in students] == [("4", 0), ("5", 10), ("6", 10)]


@either_form
@pytest.mark.parametrize("wrapper", ["", "submissions/", "lab_2024_10_all/"])
def test_each_id_of_a_canvas_download_is_one_student(download, wrapper):
    files = {
        "ana_11_501_work.py": RIGHT,
        "ana_11_502_starter.py": STARTER,
        "ana_11_503_scratch.py": "print(1)",
        "bo_12_504_work.ipynb": notebook(RIGHT),
        "bo_12_504_work.py": RIGHT,
        "cy_13_505_essay.pdf": "",
        "di_14_506_all.zip": zipped({"a/work.py": RIGHT}),
        "ed.py": "",
        "flo_800_text.html": "",
        "index.html": "",
    }
    path = download(under(wrapper, files))
    assert found(path) == [
        ("ana", "11", "ana_11_501_work.py", "ana_11_502_starter.py"),
        ("bo", "12", "bo_12_504_work.py", "bo_12_504_work.ipynb"),
        ("cy", "13", "is not the exercise: nothing handed in"),
        ("di", "14", "work.py"),
        ("ed", "", "ed.py"),
        ("flo", "800", "is not the exercise: nothing handed in"),
    ]
    assert [Path(name).name for name in find_class([path]).skipped] == ["index.html"]


@pytest.mark.parametrize(
    "names",
    [
        ["lab_1_2_ana.py", "lab_1_2_bo.py"],
        ["lab_1_2_ana.py", "lab_1_2_bo.py", "lab_1_3_cy.py", "lab_1_4_di.py"],
        ["ana_2024_10_work.py", "bo_2024_11_work.py"],
        ["hw_2026_101_ana.py", "hw_2026_102_bo.py", "hw_2026_103_cy.py"],
        ["hw_2026_101_ana.py", "hw_2026_102_bo.py", "HW_2026_103_cy.py"],
        ["hw_1_101_ana.py", "hw_1_102_bo.py", "hw_2_103_cy.py"],
        [*(f"hw_2026_10{number}_work.py" for number in range(6)), "lab_3_106_zed.py"],
        ["anon_2026_101_ana.py", "anon_2026_102_bo.py"],
        ["ana/lab_1_2_work.py", "bo/lab_1_2_work.py"],
    ],
)
def test_names_that_only_look_like_canvas_stay_separate_students_with_no_id(names):
    folder = as_folder({name: f"{RIGHT}# {name}" for name in names})
    each_file = [os.path.join(folder, name) for name in names]
    for paths in ([folder], each_file):
        assert [id for _, id, _ in found(*paths)] == [""] * len(names)


def test_a_class_whose_names_look_like_canvas_gets_a_row_each_and_fails_if_one_does():
    files = {"hw_2026_101_ana.py": RIGHT, "hw_2026_102_bo.py": STARTER, "hw_2026_1_sheet.pdf": ""}
    result = invoke("lab", "check", as_folder(files), "--json", *QUICK)
    scores = [(each["student"], each["passed"]) for each in json_lines(result.stdout)]
    assert scores == [("hw_2026_101_ana", 10), ("hw_2026_102_bo", 0)]
    assert result.exit_code == 1
    assert "hw_2026_1_sheet.pdf" in result.stderr


@either_form
def test_a_class_is_not_taken_for_one_student_because_of_its_own_name(download):
    path = download({"ana.py": RIGHT, "bo/work.py": RIGHT}, "cs_101_2026_lab")
    assert found(path) == [("ana", "", "ana.py"), ("bo", "", "work.py")]


def test_a_single_upload_keeps_its_canvas_id():
    path = as_zip({"work.py": RIGHT, "try.py": ""}, "ana_11_501_all")
    assert found(path) == [("ana", "11", "work.py")]


@either_form
def test_an_anonymous_download_has_a_student_for_each_id(download):
    names = ["anon_Ab3_501_a.py", "anon_Ab3_502_b.py", "LATE_anon_Cd4_503_a.py"]
    students = found(download(dict.fromkeys(names, RIGHT)))
    assert [(id, len(files)) for _, id, *files in students] == [("Ab3", 2), ("Cd4", 1)]


def test_a_file_that_a_browser_saved_twice_keeps_its_canvas_id():
    files = {"ana_11_501_work.py": RIGHT, "ana_11_501_work (1).py": RIGHT, "bo_12_502_a.py": RIGHT}
    assert found(as_folder(files)) == [
        ("ana", "11", "ana_11_501_work.py", "ana_11_501_work (1).py"),
        ("bo", "12", "bo_12_502_a.py"),
    ]


@either_form
def test_downloads_side_by_side_in_one_folder_are_one_class(download):
    files = {
        "section a.zip": zipped({"ana_11_501_work.py": RIGHT, "bo_12_text.html": ""}),
        "section b/Cy_13_assignsubmission_file/work.py": RIGHT,
        "Di/lab_1_2_work.py": RIGHT,
    }
    students = [(name, id) for name, id, _ in found(download(files))]
    assert students == [("Di", ""), ("ana", "11"), ("bo", "12"), ("Cy", "13")]


def test_a_zip_that_holds_only_the_classs_zip_is_the_class():
    inner = zipped({"ana.zip": zipped({"work.py": RIGHT}), "bo.zip": zipped({"work.py": RIGHT})})
    path = as_zip({"class.zip": inner}, "sent")
    assert found(path) == [("ana", "", "work.py"), ("bo", "", "work.py")]


@pytest.mark.parametrize(
    ("files", "name"),
    [
        ({"Ana/work.py": RIGHT, "Ana/try.py": ""}, "Ana"),
        ({"Cy_13_assignsubmission_file/src/work.py": RIGHT}, "Cy"),
        ({"submissions/bo_12_501_work.py": RIGHT}, "bo"),
    ],
)
def test_a_class_of_one_keeps_its_students_name(files, name):
    assert [student[0] for student in found(as_folder(files))] == [name]
