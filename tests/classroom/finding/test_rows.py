"""Who the students of a class are."""

import csv
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from minesweeper.classroom.finding.rows import find_class
from tests.classroom.downloads import QUICK, as_folder, as_zip, either_form, under, zipped
from tests.classroom.finding.classes import WRONG, found, marked
from tests.classroom.styles import STARTER
from tests.classroom.work import RIGHT, notebook
from tests.support import invoke, json_lines

pytestmark = pytest.mark.usefixtures("in_process")

NO_ZIP = (
    "cannot be read as a zip: it is damaged, is not a zip, or is a zip of over 256 MiB in another"
)


def check(*arguments):
    return invoke("lab", "check", *arguments, *QUICK)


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
        ("Ana", "11", "blank.py", "mine.py"),
        ("Bo", "12", "WORK.PY"),
        ("Cy", "13", "is empty: nothing handed in"),
        ("Di", "14", "has no exercise, only essay.docx: nothing handed in"),
        ("Ed", "16", "work.ipynb"),
        ("Flo", "17", NO_ZIP),
        ("Gus", "18", "work.py"),
        ("Hal", "19", "has no exercise, only activate_this.py: nothing handed in"),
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
    assert found(path, canvas=True) == [
        ("ana", "11", "ana_11_501_work.py", "ana_11_502_starter.py"),
        ("bo", "12", "bo_12_504_work.ipynb", "bo_12_504_work.py"),
        ("cy", "13", "is not the exercise: nothing handed in"),
        ("di", "14", "work.py"),
        ("flo", "800", "is not the exercise: nothing handed in"),
    ]


def test_without_the_option_a_canvas_id_joins_no_exercises_and_the_run_says_so_once():
    names = ["cs_101_3_ana.py", "cs_101_3_ben.py", "cs_102_3_di.py", "cs_102_3_ed.py"]
    result = check(as_folder(dict.fromkeys([*names, "leecy_2041_3_work.py"], RIGHT)), "--json")
    assert [each["id"] for each in json_lines(result.stdout)] == ["", "", "", "", "2041"]
    assert result.stderr.count("--canvas") == 1


@pytest.mark.parametrize("canvas", [False, True])
def test_a_name_that_can_be_read_in_two_ways_joins_nothing_and_costs_no_other_id(canvas):
    names = ["ana_11_501_a.py", "lee_2_12_502_a.py", "lee_2_13_503_a.py", "zed_14_504_a.py"]
    students = found(as_folder(dict.fromkeys(names, RIGHT)), canvas=canvas)
    assert [id for _, id, _ in students] == ["11", "", "", "14"]


@either_form
def test_each_id_of_a_blackboard_download_is_one_student(download):
    files = {
        "Lab 3_ana_attempt_2026-03-01-10-00-00.txt": "Name: Ana",
        "Lab 3_ana_attempt_2026-03-01-10-00-00_work.py": WRONG,
        "Lab 3_ana_attempt_2026-03-01-10-00-00_test_work.py": "import work",
        "Lab 3_ana_attempt_2026-03-02-10-00-00_work.py": RIGHT,
        "Lab 3_bo_attempt_2026-03-01-10-00-00_essay.pdf": "",
    }
    students = marked(download(files))
    assert [(each["id"], each["passed"]) for each in students] == [("ana", 10), ("bo", 0)]


@either_form
@pytest.mark.parametrize("joint", [" - ", "/"])
def test_each_id_of_a_brightspace_download_is_one_student(download, joint):
    files = {
        f"27-44 - Ana Silva - Dec 5, 2026 1149 AM{joint}work.py": WRONG,
        f"27-44 - Ana Silva - Dec 6, 2026 949 AM{joint}work.py": RIGHT,
        f"28-44 - Bo Lee - Dec 5, 2026 1149 AM{joint}essay.pdf": "",
        "index.html": "",
    }
    students = marked(download(files))
    assert [(each["id"], each["passed"]) for each in students] == [("27", 10), ("28", 0)]


def test_only_canvas_can_tell_whether_work_is_late():
    path = as_zip({"Ana_11_assignsubmission_file/work.py": RIGHT})
    late = as_zip({"Bo_12_assignsubmission_file/work.py": RIGHT}, "late")
    result = check(path, late, "--json", "--csv", "marks.csv")
    assert [each["late"] for each in json_lines(result.stdout)] == [None, None]
    with open("marks.csv", encoding="utf-8-sig") as gradebook:
        assert [row["late"] for row in csv.DictReader(gradebook)] == ["", ""]


@either_form
@pytest.mark.parametrize("ending", [".py", "/work.py"])
def test_a_class_in_section_folders_has_a_row_and_a_private_report_for_each(download, ending):
    work = {"A/ana": RIGHT, "A/ben": WRONG, "B/cy": RIGHT, "B/di": WRONG}
    path = download({name + ending: source for name, source in work.items()})
    result = check(path, "--json", "--feedback", "reports")
    scores = {each["student"]: each["passed"] == 10 for each in json_lines(result.stdout)}
    assert scores == {name: source == RIGHT for name, source in work.items()}
    assert result.exit_code == 1
    reports = [report.read_text() for report in Path("reports").iterdir()]
    named = sorted([name for name in work if name in report] for report in reports)
    assert named == [[name] for name in work]


@either_form
@pytest.mark.parametrize("folder", ["submissions", "late"])
def test_a_folder_beside_a_loose_exercise_gives_a_row_for_each_exercise_in_it(download, folder):
    files = {"handout.py": STARTER, f"{folder}/ana.py": RIGHT, f"{folder}/ben.py": RIGHT}
    names = [name for name, *_ in found(download(files))]
    assert names == ["handout", f"{folder}/ana", f"{folder}/ben"]


def test_every_loose_file_that_is_no_exercise_is_named():
    essays = {f"essay{number}.pdf": "" for number in range(28)}
    result = check(as_folder({"ana.py": RIGHT, **essays}))
    assert all(name in result.stderr for name in essays)


def test_our_own_outputs_are_never_students():
    folder = as_folder({"ana.py": RIGHT, "bo/work.py": RIGHT})
    check(folder, "--csv", "class/marks.csv", "--feedback", "class/reports")
    result = check(folder, "--json", "--seed", "1")
    assert [each["student"] for each in json_lines(result.stdout)] == ["ana", "bo"]
    assert result.stderr == ""


NAMES = st.sampled_from(["a", "b", "c.zip", "cs_1_2_x", "cs_1_3_y", "Di_7_assignsubmission_file"])
TREES = st.recursive(
    st.booleans(), lambda trees: st.dictionaries(NAMES, trees, max_size=3), max_leaves=12
)


def files_of(tree):
    """The files of a generated folder, in which True is an exercise and False is another file."""
    files = {}
    for name, inner in tree.items():
        if not isinstance(inner, dict):
            files[f"{name}.py"] = "def reveal(): pass" if inner else "print()"
        elif name.endswith(".zip"):
            files[name] = zipped(files_of(inner))
        else:
            files |= under(f"{name}/", files_of(inner))
    return files


def exercises_of(tree, above):
    for name, inner in tree.items():
        if inner is True:
            yield f"{above}/{name}.py"
        elif inner:
            yield from exercises_of(inner, f"{above}/{name}")


@settings(max_examples=150)
@given(st.dictionaries(NAMES, TREES, min_size=1), st.booleans())
def test_every_exercise_is_in_one_row_and_shares_it_only_under_an_id(tree, canvas):
    exercises = sorted(exercises_of(tree, "class.zip"))
    assume(exercises and all(path.count(".zip/") <= 3 for path in exercises))
    rows = find_class([as_zip(files_of(tree))], canvas, lambda _: False).rows
    in_rows = [work.file.path for row in rows for work in row if work.file.data]
    assert sorted(in_rows) == exercises
    for row in rows:
        if sum(bool(work.file.data) for work in row) > 1:
            assert {work.id for work in row} in ([{"7"}, {"1"}] if canvas else [{"7"}])
    names = [row[0].name for row in rows if not row[0].id]
    assert len(set(names)) == len(names)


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
    students = found(download(dict.fromkeys(names, RIGHT)), canvas=True)
    assert [(id, len(files)) for _, id, *files in students] == [("Ab3", 2), ("Cd4", 1)]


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
        ({"bo_12_501_work.py": RIGHT}, "bo"),
    ],
)
def test_a_class_of_one_keeps_its_students_name(files, name):
    assert [student[0] for student in found(as_folder(files))] == [name]


def test_without_the_option_no_file_vanishes_under_anothers_canvas_id():
    files = {"lab_3_1_cy.py": RIGHT, "lab_3_2_di.py": "def Reveal(): pass", "lab_3_3_ed.pdf": ""}
    stderr = check(as_folder(files)).stderr
    assert "lab_3_2_di.py" in stderr
    assert "lab_3_3_ed.pdf" in stderr


def test_a_canvas_name_that_gets_no_id_is_pointed_out():
    files = {"ana_11_501_3_work.py": RIGHT, "ana_11_502_old.py": WRONG}
    assert "ana_11_501_3_work has no id" in check(as_folder(files), "--canvas").stderr


@either_form
def test_a_folder_around_a_class_with_one_exercise_is_opened(download):
    path = download({"Lab 3/ana/work.py": RIGHT, "Lab 3/ben/work.pdf": ""})
    assert [name for name, *_ in found(path)] == ["ana", "ben"]


def test_other_json_is_not_taken_for_a_damaged_notebook():
    files = {"ana/work.py": RIGHT, "ana/settings.json": '{"cells": 81}', "bo.py": RIGHT}
    assert [name for name, *_ in found(as_folder(files))] == ["ana", "bo"]
