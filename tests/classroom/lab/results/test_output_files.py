"""The gradebook, the reports and Gradescope's results."""

import csv
import json
import os
import re
import shlex
from pathlib import Path

import pytest

from minesweeper.classroom.lab.marking.quality import CHECKS
from minesweeper.classroom.students.calls import TASKS
from tests.classroom.downloads import QUICK, as_folder, as_zip
from tests.classroom.styles import TIDY
from tests.classroom.work import RIGHT, hand_in
from tests.support import ROOT, blocks, invoke, json_lines

pytestmark = pytest.mark.usefixtures("in_process")

THROUGH_FLAGS = RIGHT.replace("block.revealed or block.flagged", "block.revealed")
OUTPUTS = ("--csv", "marks.csv", "--feedback", "reports")


def gradebook(path="marks.csv"):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def every_file():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_one_run_gives_a_gradebook_reports_and_json_that_agree():
    empty = dict.fromkeys(["-a,b/", "+c/", "@d/", "CON/", "con/"], "")
    path = as_zip(empty | {"=1+1/a.py": THROUGH_FLAGS, "\u674e_LATE_12_501_a.py": TIDY})
    students = json_lines(invoke("lab", "check", path, *OUTPUTS, "--json").stdout)
    rows = gradebook()

    assert Path("marks.csv").read_bytes().startswith(b"\xef\xbb\xbfstudent,")
    first_columns = ["student", "file", "public", "private", "passed"]
    assert list(rows[0]) == [*first_columns, *TASKS, *CHECKS, "notes", "name", "id", "late"]
    names = ["'+c", "'-a,b", "'=1+1", "'@d", "CON", "con"]
    assert [row["student"] for row in rows] == [*names, "\u674e_LATE_12_501_a"]
    assert [row["name"] for row in rows] == [*names, "\u674e"]
    assert [int(row["passed"]) for row in rows] == [each["passed"] for each in students]
    assert "nothing handed in" in rows[0]["notes"]

    wrong, late = rows[2], rows[6]
    assert (wrong["id"], wrong["late"], wrong["helpers_documented"]) == ("", "false", "false")
    assert (late["id"], late["late"], late["helpers_documented"]) == ("12", "true", "true")
    assert "near (line 2)" in wrong["notes"]

    assert len(os.listdir("reports")) == 7
    assert Path("reports/con_ (2).txt").exists()
    report = Path("reports/=1+1.txt").read_text(encoding="utf-8")
    assert f"{wrong['passed']} of 70" in report
    assert "through flags" in report
    assert "through flags" in students[2]["tasks"]["reveal"]["feedback"]


def test_the_reports_of_a_moodle_download_fit_its_feedback_upload():
    files = {
        ". Sukarno_15_assignsubmission_file/work.py": RIGHT,
        "Ana Silva_11_assignsubmission_file_/work.py": RIGHT,
        "Bo_Li_12_assignsubmission_file_work.py": RIGHT,
        "Cy_13_assignsubmission_onlinetext/text.html": "",
        f"{'D' * 300}_14_assignsubmission_file/work.py": RIGHT,
    }
    command = ["lab", "check", as_zip(files), "--feedback", "reports", *QUICK]
    invoke(*command)
    with open("reports/Cy_13_assignsubmission_file_feedback.txt", "a") as report:
        report.write("Come and see me.")
    invoke(*command)

    zipped_paths = [path.relative_to("reports") for path in Path("reports").rglob("*.txt")]
    split = [re.split("[_/]", path.as_posix()) for path in zipped_paths]
    ids_taken = [parts[1] for parts in split if parts[3] == "file"]
    assert sorted(ids_taken) == ["11", "12", "13", "14", "15"]
    assert not any(path.name.startswith(".") for path in zipped_paths)


def test_the_same_command_twice_changes_nothing_and_takes_no_output_for_a_student():
    shows_address = "def has_revealed_mine(grid): print(object())"
    as_folder({"ana.py": RIGHT, "bo.py": shows_address}, ".")
    command = ["lab", "check", ".", *OUTPUTS, *QUICK]
    first = invoke(*command)
    written = every_file()
    second = invoke(*command)
    assert "2 students: 1 with full marks" in second.stdout
    assert second.stdout == first.stdout
    assert every_file() == written
    assert "  <object object>\n" in Path("reports/bo.txt").read_text()


def test_marking_a_late_student_keeps_the_class_and_the_teachers_edits():
    invoke("lab", "check", as_folder({"ana.py": RIGHT, "bo.py": ""}), *OUTPUTS, *QUICK)
    # A spreadsheet may save it with no byte order mark, and with other quotes and separators.
    edited_gradebook = b'"student";"extra";"passed"\n"ana";1;10\n"bo";2;0\n'
    Path("marks.csv").write_bytes(edited_gradebook)
    edited_report = b"See me.\n" + Path("reports/bo.txt").read_bytes()
    Path("reports/bo.txt").write_bytes(edited_report)

    result = invoke("lab", "check", hand_in(name="bo.py"), *OUTPUTS, *QUICK)
    kept = os.path.join("msweep-kept", "1")
    assert result.stderr.splitlines() == [
        f"Kept the earlier marks.csv in {kept}",
        f"Kept the earlier bo.txt in {os.path.join('reports', kept)}",
    ]
    assert Path(kept, "marks.csv").read_bytes() == edited_gradebook
    assert Path("reports", kept, "bo.txt").read_bytes() == edited_report
    assert [(row["student"], row["passed"]) for row in gradebook()] == [("bo", "10")]
    assert "10 of 10" in Path("reports/bo.txt").read_text()
    assert "10 of 10" in Path("reports/ana.txt").read_text()


def test_an_output_is_kept_aside_even_if_the_teacher_has_edited_its_first_line():
    command = ["lab", "check", hand_in(name="bo.py"), *OUTPUTS, *QUICK]
    invoke(*command)
    gradebook_text = Path("marks.csv").read_text("utf-8-sig")
    Path("marks.csv").write_text("Class 7B\n" + gradebook_text.replace("student", "Student"))
    _, rest_of_report = Path("reports/bo.txt").read_text().split("\n", 1)
    Path("reports/bo.txt").write_text(rest_of_report)

    assert invoke(*command).exit_code == 0
    assert Path("msweep-kept/1/marks.csv").read_text().startswith("Class 7B")
    assert Path("reports/msweep-kept/1/bo.txt").read_text() == rest_of_report


def test_a_late_file_that_counts_leaves_its_student_with_one_report():
    monday = as_zip({"ana_11_501_a.py": RIGHT, "bo_12_502_a.py": ""}, "monday")
    friday = as_zip({"bo_LATE_12_509_a-1.py": RIGHT}, "friday")
    invoke("lab", "check", monday, "--feedback", "reports", *QUICK)
    Path("reports/bo_12_502_notes.txt").write_text("The teacher's own notes.")
    invoke("lab", "check", monday, friday, "--feedback", "reports", *QUICK)
    assert sorted(os.listdir("reports")) == [
        "ana_11_501_a.txt",
        "bo_12_502_notes.txt",
        "bo_LATE_12_509_a-1.txt",
        "msweep-kept",
    ]
    assert os.listdir("reports/msweep-kept/1") == ["bo_12_502_a.txt"]


def test_what_is_kept_aside_is_never_written_over_or_taken_for_a_student():
    for name in ("ana", "bo", "cy", "di"):
        hand_in(name=f"{name}.py")
        invoke("lab", "check", ".", "--csv", "marks.csv", *QUICK)
    paths = ["msweep-kept/1/marks.csv", "msweep-kept/2/marks.csv", "marks.csv"]
    assert [len(gradebook(path)) for path in paths] == [1, 2, 4]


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
def test_an_output_never_replaces_a_file_of_another_kind(options):
    Path("work.txt").write_text("my notes")
    hand_in()
    before = every_file()
    result = invoke("lab", "check", "work.py", *options.split())
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith("Error: ")
    assert every_file() == before


def test_gradescope_shows_nothing_of_the_private_cases_until_they_are_published():
    only_private = "def has_revealed_mine(grid):\n    if 4 < len(grid) < 10: return None"
    source = THROUGH_FLAGS.replace("def has_revealed_mine(grid):", only_private)
    folder = as_folder({"src/work.py": source, "old.py": "def reveal(): pass", "docs/a.txt": ""})
    assert invoke("lab", "check", folder, "--gradescope", "results.json").exit_code == 1
    results = json.loads(Path("results.json").read_text())
    tests = {test["name"]: test for test in results["tests"]}

    public = tests["has_revealed_mine: public cases"]
    assert (public["score"], public["output"], public["visibility"]) == (5, "", "visible")
    private = tests["has_revealed_mine: private cases"]
    assert private["score"] < 5
    assert "fails" in private["output"]
    assert private["visibility"] == "after_published"
    assert "old.py passes 0 of 35 public cases." in results["output"]

    assert "through flags" in tests["reveal: public cases"]["output"]
    assert results["score"] == sum(test.get("score", 0) for test in tests.values())
    assert sum(test.get("max_score", 0) for test in tests.values()) == 70
    assert tests["Code quality: helpers_documented"]["status"] == "failed"


def test_gradescope_gets_results_for_an_empty_submission():
    os.mkdir("submission")
    invoke("lab", "check", "submission", "--gradescope", "results.json")
    results = json.loads(Path("results.json").read_text())
    assert "nothing handed in" in results["output"]
    assert results["score"] == 0


def test_the_recipes_on_the_teachers_page_work():
    as_zip({"Ana_11_assignsubmission_file/work.py": TIDY})
    as_zip({"Bo_12_assignsubmission_file/work.py": TIDY}, "late")
    as_folder({"submission/work.py": TIDY, "results/": ""}, "autograder")
    hand_in()
    scripts = "".join(blocks(ROOT / "docs" / "marking.rst", "sh"))
    recipes = re.findall(r"(?m)^msweep (lab .*)", scripts)
    assert any("--task" in recipe for recipe in recipes)
    for recipe in recipes:
        assert invoke(*shlex.split(recipe.replace(" /autograder", " autograder"))).exit_code == 0
    assert [row["id"] for row in gradebook()] == ["11", "12"]
    assert len(os.listdir("reports")) == 2
    assert json.loads(Path("autograder/results/results.json").read_text())["score"] == 70
