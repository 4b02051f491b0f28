"""Whose a file is, going by its name."""

import os

import pytest
from minesweeper.classroom.lab.finding.download_names import owner_of

pytestmark = pytest.mark.usefixtures("in_process")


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
