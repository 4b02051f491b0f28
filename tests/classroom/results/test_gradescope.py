"""Gradescope's results."""

import json
import os
from pathlib import Path

import pytest

from tests.classroom.downloads import as_folder
from tests.classroom.work import RIGHT
from tests.support import invoke

pytestmark = pytest.mark.usefixtures("in_process")


THROUGH_FLAGS = RIGHT.replace("block.revealed or block.flagged", "block.revealed")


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


def test_gradescope_takes_what_a_students_code_says_as_text():
    folder = as_folder({"work.py": "def reveal(*_): raise TypeError(int)"})
    invoke("lab", "check", folder, "--gradescope", "results.json", "--task", "reveal")
    results = json.loads(Path("results.json").read_text())
    assert "<class 'int'>" in results["tests"][0]["output"]
    assert results["output_format"] == results["test_output_format"] == "text"
