"""The outputs agree, and nothing is lost to one."""

import csv
import json
import os
import re
import shlex
from pathlib import Path

import pytest

from minesweeper.classroom.calls import TASKS
from minesweeper.classroom.cases import expected
from minesweeper.classroom.quality import CHECKS
from minesweeper.starter import make_grid
from tests.classroom.downloads import QUICK, as_folder, as_zip
from tests.classroom.styles import TIDY
from tests.classroom.work import CASES, RIGHT, hand_in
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
    students = json_lines(invoke("lab", "check", path, *OUTPUTS, "--json", "--seed=8127").stdout)
    rows = gradebook()

    assert Path("marks.csv").read_bytes().startswith(b"\xef\xbb\xbfstudent,")
    first_columns = ["student", "file", "public", "private", "passed"]
    assert list(rows[0]) == [*first_columns, *TASKS, *CHECKS, "notes", "name", "id", "late", "seed"]
    names = ["'+c", "'-a,b", "'=1+1", "'@d", "CON", "con"]
    assert [row["student"] for row in rows] == [*names, "\u674e_LATE_12_501_a"]
    assert [row["name"] for row in rows] == [*names, "\u674e"]
    assert [int(row["passed"]) for row in rows] == [each["passed"] for each in students]
    assert "nothing handed in" in rows[0]["notes"]

    wrong, late = rows[2], rows[6]
    assert (wrong["id"], wrong["late"], wrong["helpers_documented"]) == ("", "", "false")
    assert (late["id"], late["late"], late["helpers_documented"]) == ("12", "true", "true")
    assert "near (line 2)" in wrong["notes"]

    assert len(os.listdir("reports")) == 7
    assert Path("reports/con_ (2).txt").exists()
    report = Path("reports/=1+1.txt").read_text(encoding="utf-8")
    assert f"{wrong['passed']} of 70" in report
    assert "through flags" in report
    assert "8127" not in report
    assert {row["seed"] for row in rows} == {"8127"}
    assert {each["seed"] for each in students} == {8127}
    assert "through flags" in students[2]["tasks"]["reveal"]["feedback"]


def test_the_same_command_twice_changes_nothing_and_takes_no_output_for_a_student():
    shows_address = "def has_revealed_mine(grid): print(object())"
    as_folder({"ana.py": RIGHT, "bo.py": shows_address}, ".")
    command = ["lab", "check", ".", "--seed", "5", *OUTPUTS, *QUICK]
    first = invoke(*command)
    written = every_file()
    second = invoke(*command)
    assert "2 students: 1 with full marks" in second.stdout
    assert second.stdout == first.stdout
    assert every_file() == written
    assert "  <object object>\n" in Path("reports/bo.txt").read_text()


def test_marking_a_late_student_keeps_the_class_and_the_teachers_edits():
    invoke(
        "lab",
        "check",
        as_folder({"ana.py": RIGHT, "bo.py": "def reveal(): pass"}),
        *OUTPUTS,
        *QUICK,
    )
    edited_gradebook = Path("marks.csv").read_bytes().replace(b",10,", b",9,")
    Path("marks.csv").write_bytes(edited_gradebook)
    edited_report = Path("reports/bo.txt").read_bytes() + b"See me."
    Path("reports/bo.txt").write_bytes(edited_report)

    result = invoke("lab", "check", hand_in(name="bo.py"), *OUTPUTS, *QUICK)
    kept = Path("msweep-kept", "1")
    assert result.stderr.splitlines()[-2:] == [
        f"Kept the earlier marks.csv in {kept}",
        f"Kept the earlier ana.txt and 1 more in {kept / 'reports'}",
    ]
    assert Path(kept, "marks.csv").read_bytes() == edited_gradebook
    assert Path(kept, "reports/bo.txt").read_bytes() == edited_report
    assert "10 of 10" in Path(kept, "reports/ana.txt").read_text()
    assert [(row["student"], row["passed"]) for row in gradebook()] == [("bo", "10")]
    assert os.listdir("reports") == ["bo.txt"]


HEADINGS = ",".join(
    ["student,file,public,private,passed", *TASKS, *CHECKS, "notes,name,id,late,seed"]
)


@pytest.mark.parametrize(
    ("headings", "encoding"),
    [
        pytest.param(HEADINGS.replace(",".join(TASKS), "reveal"), "utf-8-sig", id="one task"),
        pytest.param(HEADINGS.replace(",", ";") + ";;", "cp1252", id="semicolons"),
        pytest.param(HEADINGS.replace(",", "\t"), "utf-16", id="tabs"),
        pytest.param('"' + HEADINGS.replace(",", '","') + '"', "utf-8", id="quotes"),
    ],
)
def test_our_gradebook_is_known_after_a_spreadsheet(headings, encoding):
    earlier = f"{headings}\r\nJos\u00e9\r\n".encode(encoding)
    Path("marks.csv").write_bytes(earlier)
    assert invoke("lab", "check", hand_in(), "--csv", "marks.csv", *QUICK).exit_code == 0
    assert Path("msweep-kept/1/marks.csv").read_bytes() == earlier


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
        "--csv course.csv",
        "--csv extended.csv",
        "--gradescope theirs.json",
        "--feedback notes",
        "--feedback nested",
        "--feedback msweep-kept",
        "--feedback work.py/reports",
        "--feedback empty --csv empty/marks.csv",
    ],
)
def test_an_output_never_replaces_or_joins_a_file_of_another_kind(options):
    files = {
        "work.py": RIGHT,
        "course.csv": "Student,Email,Midterm,Passed\nAna,ana@example.org,71,yes\n",
        "extended.csv": f"{HEADINGS},Midterm\n",
        "theirs.json": '{"note": "Marked by msweep."}',
        "notes/plan.txt": "Ana: 60 of 70 cases pass.",
        "nested/old/": "",
        "empty/": "",
    }
    as_folder(files, ".")
    before = every_file()
    result = invoke("lab", "check", "work.py", *options.split())
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.splitlines()[-1].startswith("Error: ")
    assert every_file() == before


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


def test_a_name_stays_text_in_a_spreadsheet_that_splits_at_semicolons():
    invoke("lab", "check", hand_in(name="a;=1+1;b.py"), "--csv", "marks.csv", *QUICK)
    cells = Path("marks.csv").read_text(encoding="utf-8-sig").split(";")
    assert [cell for cell in cells if "=" in cell] == ["'=1+1", "'=1+1", "'=1+1"]


def test_a_table_of_answers_to_the_seed_that_students_see_earns_no_private_marks():
    calls = [call for case in CASES["available_flags"] for call in case.calls]
    answers = {repr(make_grid(" ".join(call.picture))): expected(call).value for call in calls}
    Path("work.py").write_text(f"def available_flags(grid): return int({answers!r}[repr(grid)])")
    command = ["lab", "check", "work.py", "--task", "available_flags"]
    assert "10 of 10" in invoke(*command).stdout
    invoke(*command, "--csv", "marks.csv")
    assert [(row["public"], row["private"]) for row in gradebook()] == [("5", "0")]
