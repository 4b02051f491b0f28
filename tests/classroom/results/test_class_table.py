"""A class's marks as a table."""

import unicodedata

import pytest

from minesweeper.classroom.cases import all_cases
from minesweeper.classroom.finding.rows import find_class
from minesweeper.classroom.marker import mark
from minesweeper.classroom.results.class_table import table
from tests.classroom.downloads import QUICK, as_zip
from tests.classroom.styles import TIDY
from tests.support import invoke

pytestmark = pytest.mark.usefixtures("in_process")


def width(line):
    wide = [char for char in line if unicodedata.east_asian_width(char) == "W"]
    return len(line) + len(wide)


def test_the_table_fits_80_columns_with_names_as_they_are_written():
    wide = "\u674e" * 40
    long = "Maximiliana " * 9
    files = {
        "Jos\u00e9 Ana_11_assignsubmission_file/a.py": TIDY,
        f"{wide}/{wide}.py": "(",
        f"{long}1/": "",
        f"{long}2/": "",
        "\x1b[2J/": "",
    }
    submissions = find_class([as_zip(files)], False, lambda _: False).rows
    everyone = [mark(submission, all_cases(0)) for submission in submissions]

    for encoding, name in [("utf-8", "Jos\u00e9 Ana_11 "), ("ascii", "Jos\\xe9 Ana_11 ")]:
        lines = table(everyone, encoding)
        rows = lines[1:6]
        assert max(map(width, lines)) <= 80
        assert len({width(row) for row in rows}) == 1
        assert len(set(rows)) == 5
        assert any(row.startswith(name) for row in rows)
        assert "\x1b" not in "".join(lines)
        assert len([row for row in rows if "nothing handed in" in row]) == 4
        assert lines[-1] == "5 students: 1 with full marks, mean 14.0 of 70."


def test_late_work_has_a_letter_that_the_legend_explains():
    path = as_zip({"ana_11_501_work.py": TIDY, "bo_LATE_12_502_work.py": TIDY})
    _, ana, bo, legend, _ = invoke("lab", "check", path, *QUICK).stdout.splitlines()
    assert ana.split() == ["ana_11", "10", "10"]
    assert bo.split() == ["bo_12", "10", "10", "L"]
    assert legend == "L: late."
