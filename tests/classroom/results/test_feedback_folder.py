"""The folder of reports holds the current ones, and nothing else."""

import os
import re
from pathlib import Path

import pytest

from tests.classroom.downloads import QUICK, as_folder, as_zip
from tests.classroom.work import RIGHT, hand_in
from tests.support import invoke, json_lines

pytestmark = pytest.mark.usefixtures("in_process")


def imported_by_moodle(folder):
    """Each number and text that Moodle would take from a zip of the folder, at any depth."""
    imported = []
    for path in sorted(Path(folder).rglob("*")):
        if path.is_file() and not path.name.startswith(("~", ".")):
            for part in path.relative_to(folder).parts:
                if found := re.fullmatch(r"[^_]*_(\d+)_assignsubmission_file_.*", part):
                    imported.append((found[1], path.read_text(encoding="utf-8")))
    return sorted(imported)


def test_moodle_imports_just_the_current_report_of_each_student():
    names = [
        ". Sukarno_15_assignsubmission_file/work.py",
        "Ana Silva_11_assignsubmission_file_/work.py",
        "Bo_Li_12_assignsubmission_file_work.py",
        "~Cy_13_assignsubmission_onlinetext/work.py",
        f"{'D' * 300}_14_assignsubmission_file/work.py",
    ]
    gone = "Ed_16_assignsubmission_file/work.py"
    options = ["--feedback", "reports", *QUICK]
    invoke("lab", "check", as_zip(dict.fromkeys([*names, gone], "")), *options)
    first_reports = imported_by_moodle("reports")
    invoke("lab", "check", as_zip(dict.fromkeys(names, RIGHT)), *options)

    imported = imported_by_moodle("reports")
    assert [number for number, _ in imported] == ["11", "12", "13", "14", "15"]
    assert all("10 of 10" in text for _, text in imported)
    assert imported_by_moodle("msweep-kept") == first_reports


def test_the_current_folder_can_hold_the_reports_if_it_holds_nothing_else(monkeypatch):
    hand_in(name="ana.py")
    hand_in(name="bo.py")
    os.mkdir("reports")
    monkeypatch.chdir("reports")
    for name in ("ana", "bo"):
        invoke("lab", "check", f"../{name}.py", "--feedback", ".", *QUICK)
    assert os.listdir() == ["bo.txt"]
    assert os.listdir("../msweep-kept/1/reports") == ["ana.txt"]


def test_reports_and_their_backups_inside_the_class_folder_are_no_students():
    for source in ("", RIGHT, RIGHT):
        folder = as_folder({"Ana_11_assignsubmission_file/work.py": source})
        result = invoke("lab", "check", folder, "--feedback", "class/reports", "--json", *QUICK)
        assert [each["name"] for each in json_lines(result.stdout)] == ["Ana"]
    assert os.listdir("class/msweep-kept") == ["1"]


def test_a_late_file_that_counts_leaves_its_student_with_one_report():
    monday = as_zip({"ana_11_501_a.py": RIGHT, "bo_12_502_a.py": ""}, "monday")
    friday = as_zip({"bo_LATE_12_509_a-1.py": RIGHT}, "friday")
    invoke("lab", "check", monday, "--feedback", "reports", *QUICK)
    invoke("lab", "check", monday, friday, "--feedback", "reports", *QUICK)
    assert sorted(os.listdir("reports")) == [
        "ana_11_501_a.txt",
        "bo_LATE_12_509_a-1.txt",
    ]
    assert os.listdir("msweep-kept/1/reports") == ["bo_12_502_a.txt"]
