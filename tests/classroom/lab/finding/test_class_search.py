"""Who the students of a download are, and which of their files are marked."""

import os
import zipfile
from pathlib import Path

import pytest

from minesweeper.classroom.lab.finding import file_tree
from minesweeper.classroom.lab.finding.download_names import owner_of
from minesweeper.classroom.lab.finding.files_to_mark import find_class
from tests.classroom.downloads import QUICK, as_folder, as_zip, either_form, under, zipped
from tests.classroom.styles import STARTER
from tests.classroom.work import RIGHT, notebook
from tests.support import invoke, json_lines

pytestmark = pytest.mark.usefixtures("in_process")

WRONG = RIGHT.replace("b.is_mine and b.revealed", "b.is_mine and b.flagged")
ALSO_RIGHT = RIGHT + "# The final version."


def found(*paths):
    """Each student's name and id, with the names of the files to mark or why there are none."""
    students = []
    for attempts in find_class(paths).submissions:
        owner = attempts[0].owner
        files = [each.file.trouble or Path(each.file.path).name for each in attempts]
        students.append((owner.name, owner.id, *files))
    return students


def marked(*paths):
    return json_lines(invoke("lab", "check", *paths, "--json", *QUICK).stdout)


@pytest.mark.parametrize(
    ("file", "name", "id", "late"),
    [
        ("Ana Silva_11_assignsubmission_file", "Ana Silva", "11", False),
        ("Ana Silva_11_assignsubmission_file_", "Ana Silva", "11", False),
        ("Ana Silva_11_assignsubmission_onlinetext", "Ana Silva", "11", False),
        ("Ana Silva_11_assignsubmission_file_lab_1_2_work.py", "Ana Silva", "11", False),
        (". Sukarno_15_assignsubmission_file", ". Sukarno", "15", False),
        ("silvaana_11_501_work.py", "silvaana", "11", False),
        ("silvaana_11_501_2_3_work.py", "silvaana", "11", False),
        ("de_la_cruz_LATE_11_501_work-1.py", "de_la_cruz", "11", True),
        ("silvaana_11_text.html", "silvaana", "11", False),
        ("silvaana_LATE_11_link.html", "silvaana", "11", True),
        ("anon_Ab3xY_501_2_work.py", "anon", "Ab3xY", False),
        ("LATE_anon_Ab3xY_501_work.py", "anon", "Ab3xY", True),
        ("ana_11_work.py", "ana_11_work", "", False),
    ],
)
def test_a_name_in_a_download_tells_whose_it_is(file, name, id, late):
    owner = owner_of(os.path.join("class", file))
    assert (owner.name, owner.id, owner.late) == (name, id, late)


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


def test_a_moodle_number_under_two_names_is_two_students():
    monday = as_zip({"Ana_11_assignsubmission_file/work.py": RIGHT}, "monday")
    groups = as_zip({"Group A_11_assignsubmission_file/work.py": WRONG}, "groups")
    assert [name for name, *_ in found(monday, groups)] == ["Ana", "Group A"]


def test_every_file_that_could_be_the_exercise_is_named_in_its_row():
    files = {
        "ana/work.py": RIGHT,
        "ana/copy.py": RIGHT,
        "bo/blank.py": STARTER,
        "bo/venv/mine.py": RIGHT,
        "cy/one.py": "def hasRevealedMine(grid): pass",
        "cy/two.py": "",
    }
    rows = {each["student"]: each["file"] + str(each["notes"]) for each in marked(as_zip(files))}
    for path in map(Path, files):
        assert path.name in rows[path.parts[0]]


def test_a_file_that_a_browser_saved_twice_keeps_its_canvas_id():
    files = {"ana_11_501_work.py": RIGHT, "ana_11_501_work (1).py": RIGHT, "bo_12_502_a.py": RIGHT}
    assert found(as_folder(files)) == [
        ("ana", "11", "ana_11_501_work.py", "ana_11_501_work (1).py"),
        ("bo", "12", "bo_12_502_a.py"),
    ]


def test_each_file_of_a_student_that_cannot_be_read_is_reported():
    folder = as_folder({"ana/one.zip": "no zip", "ana/two.zip": "no zip", "bo/work.py": RIGHT})
    (_, _, *troubles), _ = found(folder)
    assert len(troubles) == 2


def test_an_id_is_one_student_across_several_paths_and_late_only_if_the_late_file_counts():
    monday = as_zip({"ana_11_501_work.py": WRONG, "bo_12_502_minesweeper.py": RIGHT}, "monday")
    friday = {
        "ana_LATE_11_503_work-1.py": RIGHT,
        "bo_12_502_minesweeper.py": RIGHT,
        "bo_LATE_12_504_w.py": ALSO_RIGHT,
    }
    students = marked(monday, as_folder(friday, "friday"))
    assert [(each["student"], each["id"], each["late"], each["passed"]) for each in students] == [
        ("ana_LATE_11_503_work-1", "11", True, 10),
        ("bo_12_502_minesweeper", "12", False, 10),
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


def test_the_report_on_a_lone_student_says_which_file_was_marked():
    path = as_zip({"Ana/work.py": RIGHT, "Ana/try.py": ""})
    report = invoke("lab", "check", path, *QUICK).stdout
    assert report.startswith("class.zip/Ana/work.py\nhas_revealed_mine   10/10")


def test_files_of_the_same_name_are_told_apart_by_their_paths():
    as_folder({"ana/work.py": RIGHT, "bo/work.py": RIGHT})
    paths = [os.path.join("class", name, "work.py") for name in ("ana", "bo")]
    assert [each["student"] for each in marked(*paths)] == paths


def test_the_best_of_a_students_files_counts_and_a_note_gives_the_others():
    files = {"a/work.py": WRONG, "a/work_final.py": RIGHT, "a/old.py": "def reveal(", "b/": ""}
    ana, _ = marked(as_zip(files | {"a/copy of final.py": RIGHT}))
    (note,) = ana["notes"]
    assert (ana["file"], ana["passed"]) == ("class.zip/a/work_final.py", 10)
    assert note.startswith("work_final.py counts, as the best of 4 files. ")
    assert "work.py gets 0 of 10." in note
    assert "old.py gets 0: it has a syntax error on line 1" in note
    assert "copy of final.py gets 10 of 10." in note


def test_a_file_with_a_syntax_error_is_reported_before_a_blank_starter():
    ana, _ = marked(as_zip({"a/a.py": STARTER, "a/my_work.py": "def reveal(", "b/": ""}))
    assert "syntax error" in ana["error"]


@either_form
def test_an_exercise_is_marked_with_a_note_whatever_its_name_ends_in(download):
    students = marked(download({"ana/work.py.txt": RIGHT, "bo/work": RIGHT, "cy.txt": RIGHT}))
    assert [each["passed"] for each in students] == [10, 10, 10]
    assert all("does not end in .py" in each["notes"][0] for each in students)


def test_a_damaged_member_of_a_zip_is_one_students_note():
    files = {"ana/work.py": RIGHT + "# spoil", "bo/work.py": RIGHT, "bo/old.py": "# spoil"}
    data = zipped(files, zipfile.ZIP_STORED)
    Path("class.zip").write_bytes(data.replace(b"# spoil", b"# SPOIL"))
    ana, bo = marked("class.zip")
    assert "is damaged" in ana["error"]
    assert bo["passed"] == 10
    assert "old.py gets 0: it is damaged" in bo["notes"][0]


def test_nothing_of_a_zip_is_written_to_the_disk():
    path = as_zip({"../ana/work.py": RIGHT, "/bo/work.py": RIGHT, "cy\\work.py": RIGHT})
    scores = {each["student"]: each["passed"] for each in marked(path)}
    assert scores == {"ana": 10, "bo": 10, "cy": 10}
    assert os.listdir() == [path]
    assert not Path("../ana").exists()


@either_form
@pytest.mark.parametrize(
    ("limit", "words"), [("MOST_FILES", "more than 2 files"), ("MOST_BYTES", "MiB")]
)
def test_a_class_past_a_limit_is_refused(download, limit, words, monkeypatch):
    monkeypatch.setattr(file_tree, limit, 2)
    result = invoke("lab", "check", download({f"{n}.py": RIGHT for n in range(3)}))
    assert (result.exit_code, result.stdout) == (1, "")
    assert words in result.stderr


def test_one_students_huge_zip_does_not_stop_the_class(monkeypatch):
    monkeypatch.setattr(file_tree, "MOST_BYTES", 10_000)
    huge = zipped({"a.py": "#" * 10_001})
    ana, bo = marked(as_zip({"ana/a.zip": huge, "bo/work.py": RIGHT}))
    assert "holds more than" in ana["error"]
    assert bo["passed"] == 10


def test_students_zips_that_pass_the_limit_only_together_give_an_error_and_no_zero(monkeypatch):
    monkeypatch.setattr(file_tree, "MOST_BYTES", 2 * len(RIGHT))
    path = as_zip({f"{name}.zip": zipped({"work.py": RIGHT}) for name in "abc"})
    result = invoke("lab", "check", path)
    assert result.stdout == ""
    assert "mark it in parts" in result.stderr


ALL_DAMAGED = zipped({"a.py": "# a", "b.py": "# b"}, zipfile.ZIP_STORED).replace(b"# ", b"##")


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"PK", "cannot be read as a zip"),
        (zipped({}), "is empty"),
        (zipped({"essay.pdf": ""}), "has no exercise"),
        (ALL_DAMAGED, "cannot be unpacked"),
    ],
    ids=["cut", "empty", "no exercise", "all damaged"],
)
def test_a_zip_with_no_class_in_it_is_an_error(data, words):
    Path("class.zip").write_bytes(data)
    result = invoke("lab", "check", "class.zip", "--csv", "marks.csv")
    assert result.exit_code == 1
    assert words in result.stderr
    assert not Path("marks.csv").exists()
