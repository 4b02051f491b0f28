"""Reading folders and zips: damage, and the limits."""

import os
import zipfile
from pathlib import Path

import pytest

from minesweeper.classroom.finding import file_tree
from tests.classroom.downloads import as_zip, either_form, under, zipped
from tests.classroom.finding.classes import marked
from tests.classroom.work import RIGHT
from tests.support import invoke

pytestmark = pytest.mark.usefixtures("in_process")


def test_a_damaged_member_of_a_zip_is_one_students_note():
    his = under("Bo_12_assignsubmission_file/", {"work.py": RIGHT, "old.py": "# spoil"})
    files = {"ana/work.py": RIGHT + "# spoil", **his}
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


def test_a_name_that_zip_r_packed_keeps_its_accents():
    data = zipped({"Josxx/work.py": RIGHT})
    Path("class.zip").write_bytes(data.replace(b"Josxx", "Jos\xe9".encode()))
    assert [each["student"] for each in marked("class.zip")] == ["Jos\xe9"]


@pytest.mark.parametrize("compression", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
def test_a_zip_four_deep_names_the_limit(compression):
    files = {"work.py": RIGHT}
    for name in ("c.zip", "b.zip", "ana.zip"):
        files = {name: zipped(files, compression)}
    ana, bo = marked(as_zip(files | {"bo.py": RIGHT}))
    assert "limit of zips 3 deep" in ana["error"]
    assert (ana["passed"], bo["passed"]) == (0, 10)
