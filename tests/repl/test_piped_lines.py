import codecs
import io
import tracemalloc
from itertools import repeat

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper.repl import piped_lines as module
from minesweeper.repl.parser import MAX_LINE
from minesweeper.repl.piped_lines import read_lines

ENCODINGS = [
    (b"", "utf-8"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
]


class Pipe(io.RawIOBase):
    """Gives one of its chunks for each read, and counts the reads."""

    def __init__(self, chunks):
        self.chunks, self.reads = iter(chunks), 0

    def readable(self):
        return True

    def readinto(self, buffer):
        self.reads += 1
        chunk = next(self.chunks, b"")
        buffer[: len(chunk)] = chunk
        return len(chunk)


def read(data, size=4096):
    """The lines, or their errors' codes, from data that arrives in pieces of a size."""
    # The first piece is long enough for a BOM, which no program writes in parts.
    chunks = [data[:4], *(data[start : start + size] for start in range(4, len(data), size))]
    return [
        line if isinstance(line, str) else line.code
        for line in read_lines(io.BufferedReader(Pipe(chunks)))
    ]


@given(
    st.lists(st.text("r1 \u0a00\u0100\u010a\U0001f4a3")),
    st.sampled_from(ENCODINGS),
    st.sampled_from(["\n", "\r\n"]),
    st.integers(1, 9),
)
def test_lines_come_through_in_any_encoding_and_any_pieces(lines, encoding, ending, size):
    bom, name = encoding
    assert read(bom + "".join(line + ending for line in lines).encode(name), size) == lines


@given(st.binary(), st.integers(1, 9))
def test_how_any_bytes_are_cut_makes_no_difference(data, size):
    assert read(data, size) == read(data)


def test_an_undecodable_line_is_refused_alone_and_the_last_needs_no_ending():
    assert read(b"a\n\xff\nb") == ["a", "bad_arguments", "b"]
    assert read("a\n\ud800x\nb".encode("utf-16", "surrogatepass")) == ["a", "bad_arguments", "b"]


def test_a_line_is_given_before_the_next_is_asked_for():
    pipe = Pipe([b"\n", b"more"])
    assert next(read_lines(io.BufferedReader(pipe))) == ""
    assert pipe.reads == 1


@pytest.mark.parametrize(("bom", "name"), ENCODINGS)
def test_a_line_past_the_limit_is_refused_once(bom, name):
    text = "".join("x" * length + "\r\n" for length in (MAX_LINE, MAX_LINE + 1, 5 * MAX_LINE, 1))
    assert read(bom + text.encode(name), 4097) == [
        "x" * MAX_LINE,
        "bad_arguments",
        "bad_arguments",
        "x",
    ]


def test_an_endless_line_is_refused_at_once_and_ends_in_bounded_memory(monkeypatch):
    monkeypatch.setattr(module, "ENDLESS", 2**25)
    pipe = Pipe(repeat(b"x" * 4096))
    lines = read_lines(io.BufferedReader(pipe))
    assert next(lines).code == "bad_arguments"
    assert pipe.reads == MAX_LINE // 4096 + 1
    tracemalloc.start()
    assert list(lines) == []
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 2**20
