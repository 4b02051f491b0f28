"""A class as it is downloaded, and the files that its marks go to."""

import csv
import io
import json
import os
import re
import shlex
import unicodedata
import zipfile
from pathlib import Path

import pytest

from minesweeper.classroom.lab import folders
from minesweeper.classroom.lab.quality import CHECKS
from minesweeper.classroom.lab.submissions import find_class
from minesweeper.classroom.students.calls import TASKS
from tests.classroom.styles import STARTER, TIDY
from tests.classroom.work import RIGHT, hand_in
from tests.support import ROOT, blocks, invoke, json_lines, msweep

WRONG = RIGHT.replace("block.revealed or block.flagged", "block.revealed")
ANA, BO, CY = (
    f"{name}_assignsubmission_file" for name in ("Jos\u00e9 Ana_11", "\u674e\u660e_12", "Cy_13")
)
QUICK = ("--task", "has_revealed_mine")


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def as_zip(files):
    Path("class.zip").write_bytes(zipped(files))
    return "class.zip"


def as_folder(files, top="class"):
    for name, content in files.items():
        path = Path(top, name)
        (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
        if not name.endswith("/"):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
    return top


def found(*paths):
    """Each student, with the name of the exercise or what is wrong."""
    submissions = find_class(paths).submissions
    return [(each.student, each.file.trouble or Path(each.file.path).name) for each in submissions]


either_form = pytest.mark.parametrize("download", [as_zip, as_folder])


@either_form
@pytest.mark.parametrize("wrapper", ["", "Lab 3/", "Downloads/Lab 3/"])
def test_each_folder_of_a_moodle_class_is_a_student(download, wrapper):
    files = {
        f"{ANA}/project/src/mine.py": WRONG + "(",
        f"{ANA}/project/blank.py": STARTER,
        f"{ANA}/project/.venv/other.py": RIGHT,
        f"{ANA}/main.py": "def reveal(): pass",
        f"{BO}/work.zip": zipped({"work/WORK.PY": RIGHT, "__MACOSX/work/._WORK.PY": "x"}),
        f"{BO.replace('file', 'onlinetext')}/text.html": "Sorry it is late",
        f"{CY}/": "",
        "Di/essay.docx": "",
        "Ed/work.ipynb": "{}",
        "Flo/work.zip": "cut short",
    }
    files = {wrapper + name: content for name, content in files.items()}
    assert found(download(files | {"__MACOSX/Cy/._work.py": "x", ".DS_Store": "x"})) == [
        (CY, "is empty: nothing handed in"),
        ("Di", "has no .py file, only essay.docx: nothing handed in"),
        ("Ed", "is a notebook; export it as a .py file, and hand that in"),
        ("Flo", "cannot be read as a zip (File is not a zip file)"),
        (ANA, "mine.py"),
        (BO, "WORK.PY"),
    ]


@either_form
@pytest.mark.parametrize("wrapper", ["", "submissions/"])
def test_each_loose_file_of_a_canvas_class_is_a_student(download, wrapper):
    files = {
        "ana_11_501_work.py": RIGHT,
        "ana_11_502_scratch.py": "print(1)",
        "bo_LATE_12_503_work-1.py": WRONG,
        "cy_13_504_essay.pdf": "",
        "di_14_505_all.zip": zipped({"a/work.py": RIGHT}),
        "ed.py": "",
        "lab_1_2_flo.py": RIGHT,
        "lab_1_2_gus.py": WRONG,
        "index.html": "",
    }
    path = download({wrapper + name: content for name, content in files.items()})
    assert [student for student, _ in found(path)] == [
        *("ana_11_501_work", "bo_LATE_12_503_work-1", "cy_13_504_essay.pdf", "di_14_505_all"),
        *("ed", "lab_1_2_flo", "lab_1_2_gus"),
    ]
    assert [Path(name).name for name in find_class([path]).passed_over] == ["index.html"]


@pytest.mark.parametrize(
    ("files", "student"),
    [({"Ana/work.py": RIGHT, "Ana/try.py": ""}, "Ana"), ({f"{CY}/src/work.py": RIGHT}, CY)],
)
def test_a_lone_students_folder_is_not_taken_for_a_wrapper(files, student):
    assert found(as_folder(files)) == [(student, "work.py")]


def test_the_report_on_a_lone_student_says_which_file_was_marked():
    report = invoke("lab", "check", as_zip({"Ana/work.py": RIGHT, "Ana/try.py": ""}), *QUICK).stdout
    assert report.startswith("class.zip/Ana/work.py\nhas_revealed_mine   10/10")


def test_files_of_the_same_name_are_told_apart_by_their_paths():
    as_folder({"ana/work.py": RIGHT, "bo/work.py": RIGHT})
    paths = [os.path.join("class", name, "work.py") for name in ("ana", "bo")]
    assert [student for student, _ in found(*paths)] == paths


def test_a_choice_between_two_exercises_is_noted():
    (ana, _) = find_class(
        [as_zip({"a/work_old.py": WRONG, "a/work.py": RIGHT, "b/": ""})]
    ).submissions
    assert ana.notes == ["work.py is marked, but work_old.py could be the exercise too."]


def test_nothing_of_a_zip_is_written_to_the_disk():
    name = as_zip({"../ana/work.py": RIGHT, "/bo/work.py": RIGHT, "cy\\work.py": RIGHT})
    marks = json_lines(invoke("lab", "check", name, "--json", *QUICK).stdout)
    assert [(each["student"], each["passed"]) for each in marks] == [
        ("ana", 10),
        ("bo", 10),
        ("cy", 10),
    ]
    assert os.listdir() == [name] and not Path("../ana").exists()


@either_form
@pytest.mark.parametrize(
    ("limit", "words"), [("MOST_FILES", "more than 2 files"), ("MOST_BYTES", "MiB")]
)
def test_a_class_past_a_limit_is_refused(download, limit, words, monkeypatch):
    monkeypatch.setattr(folders, limit, 2)
    result = invoke("lab", "check", download({f"{n}.py": RIGHT for n in range(3)}))
    assert (result.exit_code, result.stdout) == (1, "") and words in result.stderr


def test_one_students_huge_zip_does_not_stop_the_class(monkeypatch):
    monkeypatch.setattr(folders, "MOST_BYTES", 10_000)
    ana, bo = found(as_zip({"ana/a.zip": zipped({"a.py": "#" * 10_000}), "bo/work.py": RIGHT}))
    assert "holds more than" in ana[1] and bo == ("bo", "work.py")


@pytest.mark.parametrize(
    ("data", "words"),
    [(b"PK", "cannot be read as a zip"), (zipped({}), "is empty")],
    ids=["cut", "empty"],
)
def test_a_zip_with_no_class_in_it_is_an_error(data, words):
    Path("class.zip").write_bytes(data)
    result = invoke("lab", "check", "class.zip", "--csv", "marks.csv")
    assert result.exit_code == 1 and words in result.stderr and not Path("marks.csv").exists()


@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
def test_the_table_fits_80_columns_with_names_as_they_are_written(encoding):
    wide, long = "\u674e" * 40, "Maximiliana " * 9
    name = as_zip(
        {
            f"{ANA}/a.py": TIDY,
            f"{wide}/{wide}.py": "(",
            f"{long}1/": "",
            f"{long}2/": "",
            "\x1b[2J/": "",
        }
    )
    text = msweep("lab", "check", name, env=os.environ | {"PYTHONIOENCODING": encoding}).stdout
    lines = text.splitlines()
    widths = [
        len(line) + sum(unicodedata.east_asian_width(char) == "W" for char in line)
        for line in lines
    ]
    assert max(widths) <= 80 and len(set(widths[1:6])) == 1 and len(set(lines[1:6])) == 5
    assert (
        "Jos\u00e9 Ana_11 " if encoding == "utf-8" else "Jos\\xe9 Ana_11 "
    ) in text and "\x1b" not in text
    assert sum("nothing handed in" in line for line in lines[1:6]) == 3
    assert lines[-1] == "5 students: 1 with full marks, mean 14.0 of 70."


def test_one_run_gives_a_gradebook_reports_and_json_that_agree():
    name = as_zip(
        {
            f"{BO}/a.py": TIDY,
            "=1+1/a.py": WRONG,
            "-a,b/": "",
            "+c/": "",
            "@d/": "",
            "CON/": "",
            "con/": "",
        }
    )
    result = invoke("lab", "check", name, "--csv", "marks.csv", "--feedback", "reports", "--json")
    marks = json_lines(result.stdout)
    assert Path("marks.csv").read_bytes().startswith(b"\xef\xbb\xbfstudent,")
    with open("marks.csv", encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert list(rows[0]) == [
        "student",
        "file",
        "public",
        "private",
        "passed",
        *TASKS,
        *CHECKS,
        "notes",
    ]
    assert [row["student"] for row in rows] == ["'+c", "'-a,b", "'=1+1", "'@d", "CON", "con", BO]
    assert [int(row["passed"]) for row in rows] == [each["passed"] for each in marks]
    assert (rows[2]["helpers_documented"], rows[6]["helpers_documented"]) == ("false", "true")
    assert "nothing handed in" in rows[0]["notes"] and "near (line 2)" in rows[2]["notes"]
    assert len(os.listdir("reports")) == 7 and Path("reports/con_ (2).txt").exists()
    report = Path("reports/=1+1.txt").read_text(encoding="utf-8")
    assert f"{marks[2]['passed']} of 70" in report
    assert "through flags" in report and "through flags" in marks[2]["tasks"]["reveal"]["feedback"]


def test_a_second_run_replaces_its_own_outputs_and_takes_none_for_a_student():
    as_folder({"ana.py": RIGHT, "bo.py": RIGHT}, ".")
    command = ["lab", "check", ".", "--csv", "marks.csv", "--feedback", "reports", *QUICK]
    assert invoke(*command).exit_code == 0
    Path("bo.py").write_text("")
    assert "2 students: 1 with full marks" in invoke(*command).stdout
    assert "0 of 10" in Path("reports/bo.txt").read_text() and ",0,0,0," in Path(
        "marks.csv"
    ).read_text("utf-8")


@pytest.mark.parametrize(
    "options",
    [
        "--csv work.py",
        "--gradescope work.py",
        "--feedback work.py",
        "--feedback .",
        "--csv .",
        "--csv no/marks.csv",
        "--csv both --gradescope both",
    ],
)
def test_an_output_never_replaces_another_file(options):
    Path("work.txt").write_text("my notes")
    result = invoke("lab", "check", hand_in(), *options.split())
    assert (result.exit_code, result.stdout) == (1, "") and result.stderr.startswith("Error: ")
    assert Path("work.txt").read_text() == "my notes" and Path("work.py").read_text().startswith(
        RIGHT
    )
    assert sorted(os.listdir()) == ["work.py", "work.txt"]


@pytest.mark.usefixtures("in_process")
def test_gradescope_shows_nothing_of_the_private_cases_until_they_are_published():
    only_private = "def has_revealed_mine(grid):\n    if len(grid) > 4: return None"
    source = WRONG.replace("def has_revealed_mine(grid):", only_private)
    folder = as_folder({"src/work.py": source, "try.py": "", "docs/a.txt": ""})
    assert invoke("lab", "check", folder, "--gradescope", "results.json").exit_code == 1
    tests = {test["name"]: test for test in json.loads(Path("results.json").read_text())["tests"]}
    public, private = (tests[f"has_revealed_mine: {half} cases"] for half in ("public", "private"))
    assert (public["score"], public["output"], public["visibility"]) == (5, "", "visible")
    assert (
        private["score"] < 5
        and "fails" in private["output"]
        and private["visibility"] == "after_published"
    )
    assert "through flags" in tests["reveal: public cases"]["output"]
    assert sum(test.get("max_score", 0) for test in tests.values()) == 70
    assert tests["Code quality: helpers_documented"]["status"] == "failed"


def test_gradescope_gets_results_for_an_empty_submission():
    os.mkdir("submission")
    invoke("lab", "check", "submission", "--gradescope", "results.json")
    results = json.loads(Path("results.json").read_text())
    assert "nothing handed in" in results["output"] and not any(
        t.get("score") for t in results["tests"]
    )


def test_the_recipes_on_the_teachers_page_work():
    as_zip({f"{ANA}/work.py": TIDY, f"{BO}/work.py": TIDY})
    as_folder({"submission/work.py": TIDY, "results/": ""}, "autograder")
    hand_in()
    recipes = re.findall(
        r"(?m)^msweep (lab .*)", "".join(blocks(ROOT / "docs" / "marking.rst", "sh"))
    )
    assert all(
        f"--{option}" in " ".join(recipes) for option in ("csv", "feedback", "gradescope", "task")
    )
    for recipe in recipes:
        assert invoke(*shlex.split(recipe.replace(" /autograder", " autograder"))).exit_code == 0
    assert (
        len(Path("marks.csv").read_text("utf-8").splitlines()) == 3
        and len(os.listdir("reports")) == 2
    )
    results = json.loads(Path("autograder/results/results.json").read_text())
    assert sum(test.get("score", 0) for test in results["tests"]) == 70
