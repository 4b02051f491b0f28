import codecs
import os
import tracemalloc

import pytest

from minesweeper.files import MAX_FILE, read_bytes, read_text
from tests.support import refused


def test_text_comes_back_without_its_bom_and_with_lf_line_endings(tmp_path):
    path = tmp_path / "text"
    path.write_bytes(codecs.BOM_UTF16_BE + "a\r\nb\rc\r\r\nd".encode("utf-16-be"))
    assert read_text(str(path)) == "a\nb\nc\nd"


@pytest.mark.parametrize("name", ["missing", ".", "", "a\0b"])
def test_a_file_that_cannot_be_read_is_refused(name):
    with refused("file_error", "cannot be read"):
        read_bytes(name)


def test_a_file_past_the_limit_is_refused_unread():
    with open("big", "wb") as file:
        file.truncate(MAX_FILE + 1)
    tracemalloc.start()
    with refused("file_error", "64 MiB"):
        read_bytes("big")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 2**20


@pytest.mark.skipif(not os.path.exists("/dev/zero"), reason="needs an endless file")
def test_an_endless_file_is_refused():
    with refused("file_error", "64 MiB"):
        read_bytes("/dev/zero")
