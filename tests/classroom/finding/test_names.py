"""Whose a file is, going by its name."""

import pytest

from minesweeper.classroom.finding.names import upload_named


@pytest.mark.parametrize(
    ("file", "name", "id", "late"),
    [
        ("Ana Silva_11_assignsubmission_file", "Ana Silva", "11", None),
        ("Ana Silva_11_assignsubmission_file_", "Ana Silva", "11", None),
        ("Ana Silva_11_assignsubmission_onlinetext", "Ana Silva", "11", None),
        ("Ana Silva_11_assignsubmission_file_lab_1_2_work.py", "Ana Silva", "11", None),
        (". Sukarno_15_assignsubmission_file", ". Sukarno", "15", None),
        ("Lab 3_asilva_attempt_2026-03-01-10-00-00_work.py", "asilva", "asilva", None),
        ("Lab 3_a_silva_attempt_2026-03-01-10-00-00.txt", "a_silva", "a_silva", None),
        ("27-44 - Ana Silva - Dec 5, 2026 1149 AM - work.py", "Ana Silva", "27", None),
        ("27-44 - Ana Silva - Dec 5, 2026 949 PM", "Ana Silva", "27", None),
        ("silvaana_11_501_work.py", "silvaana", "11", False),
        ("de_la_cruz_LATE_11_501_work-1.py", "de_la_cruz", "11", True),
        ("silvaana_11_text.html", "silvaana", "11", False),
        ("silvaana_LATE_11_link.html", "silvaana", "11", True),
        ("anon_Ab3xY_501_2_work.py", "anon", "Ab3xY", False),
        ("LATE_anon_Ab3xY_501_work.py", "anon", "Ab3xY", True),
    ],
)
def test_a_name_in_a_download_tells_whose_it_is(file, name, id, late):
    upload = upload_named(file)
    assert (upload.name, upload.id, upload.late) == (name, id, late)


@pytest.mark.parametrize("file", ["ana_11_work.py", "work.py", "lee_2_11_501_work.py"])
def test_a_name_that_has_no_id_or_may_have_either_of_two_tells_nothing(file):
    assert upload_named(file) is None
