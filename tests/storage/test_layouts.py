import codecs
import os
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper import MinesweeperError
from minesweeper.engine.layout import Layout
from minesweeper.storage.files import MAX_FILE
from minesweeper.storage.layouts import format_layout, parse_layout, read_layout
from minesweeper.text import decode
from tests.support import json_lines, layouts, msweep, refused


def read(text, index=None):
    return "/".join(parse_layout(text.encode(), "b.txt", index).layout.lines)


@pytest.mark.parametrize(
    "text",
    [
        "..*\n...",
        "01M\n-11\n",
        "..x\n...\n\n\n",
        "2 3\n..*\n...\n0 0\nanything\n",
        "2 3\n\n..*\n\n...\n",
        "2,3\n.,.,X\n.,.,.\n",
        "2;3;\n;;m\n;;\n",
        ". . *\n. . .\n",
        "  ..*  \n  ...\t\n",
        "\t\t*\n\t\t\n",
        ",,*\n,,\n",
        '"","","*"\n".", "." , "."\n',
        '"..*"\n"..."\n',
        "..*,,\n...,,\n",
        "  *\n   \n",
        "2 3\n  *\n   \n",
        "My first board\n# by me\n\n..*\n...\n",
        "My first board\n2 3\n..*\n...\n# the end\n",
        "   \n..*\n...\n   \n# the end\n",
        "sep=;\n;;*\n;;\n",
        '"# a, b",,\n,,*\n,,\n',
        "An Exercism board\n  *\n   \n",
        "0 0 1\n0 0 0\n",
        "001\n000\n",
        "3 2\n..*\n...\n",
        ",0,1,2\n0,.,.,*\n1,.,.,.\n",
        ",,,,\n,0,1,2,\n0,.,.,*,\n1,.,.,.,\n,,,,\n",
        "  1 2 3\n1 0 0 1\n2 0 0 0\n",
        ",A,B,C\n1,,,*\n2,,,\n",
        "0 1 2\n. . *\n. . .\n",
        "Field #1:\n01*\n011\n",
        "Case #1:\n2 3\n..*\n...\n",
        '[["E", "E", "M"], ["E", "B", "1"]]',
        "[[0, 0, 1], [false, 0, 0]]",
        '["..X",\n "..."]',
        "[Level one]\n..*\n...\n",
        "Time: 12.3456789\nWidth: 3\nHeight: 2\nMines: 1\nBoard:\n00*\n000\n0.000 lc (8 8)\n",
        "Width: 3\nHeight: 2\nBoard:\n00*\n000\nEvents:\n0.000 lc (8 8)\n",
    ],
)
def test_all_forms_read_alike(text):
    assert read(text) == "..*/..."


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("* *\n", "*.*"),
        ("   \n * \n", ".../.*."),
        (",,\n,*,\n", ".../.*."),
        ("* 1\n1 1\n0 0\n", "*./../.."),
        ("0 0\n1 1\n* 1\n", "../../*."),
        ("1 1\n* 1\n", "../*."),
        ("1,1,,\n*,1,,\n", "..../*..."),
        ("2 2\n* .\n0 0\n0 0\n", "*./.."),
        ("2 2\n* *\n. .\n", "**/.."),
        ("11\n*1\n", "../*."),
        (",0,1\n0,0,1\n1,0,0\n", ".*/.."),
        ("1 1\n0 0\n0 1\n", "**/../.*"),
        ("1 2 3 2\n1 * * *\n", "..../.***"),
    ],
)
def test_what_looks_like_something_else_is_read_as_rows(text, rows):
    assert read(text) == rows


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "b.txt: is empty"),
        ("\n# nothing\n", "b.txt: is empty"),
        ("hello\nworld\n", "line 1: this is not a board; the forms are.*RAWVF"),
        ("**\n**\n", "line 1: the board has no safe cell"),
        ("..*\n..\n", "line 2: this row has 2 cells, but line 1 has 3"),
        ("..*\n...\n.?.\n", r"line 3: '\?' is not a cell"),
        (".,10,*\n", "line 1: '10' is not a cell"),
        ("..*\n\n...\n", "line 2: an empty line parts the rows"),
        ("..*\n#..\n...\n", "line 2: '#' is not a cell"),
        ("..*\n...\n#..\n", "line 3: '#' is not a cell"),
        ("..*\n...\n0 0\n", "line 3: this row has 2 cells"),
        ("Fun\n..*\n", "line 1: 'Fun' is as wide as a row.*put # before it"),
        ("Fun,,\n.,.,*\n", "line 1: .*put # before it"),
        ("Fun\n1 3\n..*\n", "line 1: .*put # before it"),
        ("Max\n..*..\n", "line 1: 'a' is not a cell.*put # before it"),
        ("2026-01-01\n..*\n", "line 2: .*if line 1 is a title, put # before it"),
        (
            "3 3\n..*\n...\n",
            "line 1: the header on line 1 says 3 rows of 3 cells, but the board has 2",
        ),
        ("3 3\n..*\n...\n0 0\n", "but the board has 2"),
        ("3 3\n..*\n1 3\n..*\n", "but the board has 1"),
        ("1 3\n..*\n...\n", "line 3: .* one too many"),
        ("3 2\n..*\n", "line 2: .* this row has 3"),
        ("0 1 1\n0 1 9\n", "digits, such as the 1 at .0, 1., but no mine; --mine-symbol"),
        ("3 3 1\n..*\n...\n...\n", "line 1: this looks like a header of three numbers"),
        ("..1\n.11\n", "but no mine; --mine-symbol"),
        ("2 3\n#..\n##.\n", "no such row follows; --mine-symbol"),
        ("#..\n##.\n", "this is not a board.*--mine-symbol"),
        ("..o\n...\n", "'o' is not a cell.*--mine-symbol"),
        ('{"board": 12345678901234567890}', "the forms are"),
        ('[["E", "M"], ["E"]]', "a row has 1 cell, but the first has 2"),
        ('[["E", "M"],\n', "line 2: this is not JSON"),
        ('[["E"], 3]', "not a list of rows"),
        ("[" * 100_000, "not a list of rows|not JSON"),
        ("3 3\n4 1\n0 0 0\n0 0 0\n0 0 1\n", "line 2: the start is off the board"),
        ("3 3\n1 1\n0 0 0\n0 0 1\n", "says 3x3, but its rows do not fit"),
        ("Width: 2\nHeight: 1\nMines: 2\nBoard:\n0*\n", "Mines is 2, but the board has 1"),
        ("Width: 2\nHeight: 2\nBoard:\n0*\n", "Height is 2, but the board has 1"),
        ("2 3\n", "no such row follows"),
        ("2 2\n* *\n. .\n. .\n", "line 4: .* one too many"),
        ("2 3\n*..\n..\n", "make them equal$"),
        ("1 3\n..*\n2 3\n", "line 3: .* no such row follows"),
        ("1001 1\n*\n", "line 1: a board has 1 to 1000 rows"),
        (".\n" * 1001, "line 1001: a board has 1 to 1000 rows"),
        ("." * 1001, "line 1: a board has 1 to 1000 rows"),
        ("." * 70_000, "line 1: the line is too long"),
        ("text\n# comment\n" * 10_001, "no board follows in 20,000 lines"),
        ("2 2\n* *\n2 2\n", "line 1: this could be the size or a row"),
        ("# start 1 0\n..*\n", r"the start \(1, 0\) is off this board"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_what_is_wrong_or_ambiguous_is_refused_with_its_line(text, message):
    with refused("file_error", message):
        read(text)


def test_of_several_boards_the_first_is_used_with_a_notice():
    text = "# start 0 1\n1 2\n*.\n\n1 3\n# start 0 2\n*..\n1 1\n.\n"
    assert parse_layout(text.encode(), "b.txt").notices == [
        "b.txt has 3 boards; this is the first, and --index N picks another."
    ]
    assert [parse_layout(text.encode(), "b.txt", index)[1:] for index in range(3)] == [
        ((0, 1), []),
        ((0, 2), []),
        (None, []),
    ]
    assert (read(text), read(text, 1)) == ("*.", "*..")
    with refused("file_error", "--index is 0 to 2"):
        read(text, 3)


@pytest.mark.parametrize(
    ("text", "noticed"), [(".,*,\n.,.,", 1), (",,\n.,*,.", 1), (",*,\n,,", 0), (".,\n*,.", 0)]
)
def test_an_edge_that_a_spreadsheet_may_have_added_gets_a_notice(text, noticed):
    assert len(parse_layout(text.encode(), "b.txt").notices) == noticed


@pytest.mark.parametrize(
    "text",
    [
        "#.*\n...",
        "#..\n..*",
        "\u2026\u2026*\n.......",
        "3x3\n*..",
        "1 1\n* 1",
        "# . . .\n. . . .\n. . . *",
        "O O . .\n. . *\n. . .",
    ],
)
def test_a_first_line_that_may_have_been_meant_otherwise_gets_a_notice(text):
    assert "line 1" in parse_layout(text.encode(), "b.txt").notices[-1]


@pytest.mark.parametrize(
    ("text", "rows", "notice"),
    [
        ("0 0 1/0 0 0/1 0 0", "..*/.../*..", "each 1 is read as a mine"),
        ("4 2/0 0 0 1/0 0 0 0", "...*/....", "only as COLS ROWS"),
        (".3*/...", "..*/...", "a 3 at (0, 1) that disagrees"),
        ("1 . * ./2 . . ./3 . . .", ".*./.../...", "labels before its rows"),
        ("1 2/.*/0 0/..*", ".*", "line 4, which is not read as a row"),
        ("# start 0 2/..*/...", "..*/...", "a mine at its start"),
        ("My board/========/# by me/00*/000", "..*/...", None),
    ],
)
def test_a_reading_that_could_surprise_gets_a_notice(text, rows, notice):
    layout, _, notices = parse_layout(text.replace("/", "\n").encode(), "b")
    assert "/".join(layout.lines) == rows
    assert notice in notices[-1] if notice else not notices


@pytest.mark.parametrize(
    ("text", "symbol", "rows"),
    [
        ("2 3/# start 0 2/#../##.", "#", "*../**."),
        ("9 2/" + "0 0/" * 7 + "1 1/1 9", "9", "../" * 8 + ".*"),
        ('["E.B"]', "B", "..*"),
    ],
)
def test_the_user_may_say_what_a_mine_is(text, symbol, rows):
    Path("b").write_text(text.replace("/", "\n"))
    done = msweep("play", "--board", "b", "--mine-symbol", symbol, "--json", stdin="surrender")
    assert "/".join(json_lines(done.stdout)[-1]["solution"]) == rows


def test_an_irvine_world_gives_its_start_from_the_bottom_left():
    world = b"4 5\n2 1\n0 0 0 1 0\n0 0 0 0 0\n0 0 0 0 1\n0 0 0 0 0\n"
    assert parse_layout(world, "w") == (Layout(("...*.", ".....", "....*", ".....")), (3, 1), [])


@pytest.mark.parametrize("word", ["Field", "Case"])
def test_numbered_boards_are_read_one_by_one(word):
    text = f"{word} #1:\n1*1\n111\n\n{word} #2:\n*2\n*2\n"
    assert (read(text), read(text, 1)) == (".*./...", "*./*.")


def test_an_mbf_gives_each_mines_column_before_its_row():
    data = bytes([4, 3, 0, 2, 3, 0, 1, 2])
    assert parse_layout(data, "a.MBF").layout.lines == ("...*", "....", ".*..")
    for damaged, cause in (
        (data[:-1], "7 bytes"),
        (data[:-1] + b"\3", "row 3 is off"),
        (data[:6] + data[4:6], "twice"),
    ):
        with refused("file_error", cause):
            parse_layout(damaged, "a.mbf")


PIECES = [
    *'[]"01*.,E \n',
    "Field #1:\n",
    "Width: 2\n",
    "Height: 1\n",
    "Height: 0\n",
    "Board:\n",
    "3 3\n",
    "1 1\n",
    "0 0 1\n",
    "\0",
    "\1",
]


@settings(max_examples=600)
@given(
    st.lists(st.sampled_from(PIECES), max_size=12).map("".join),
    st.sampled_from(["b", "b.mbf"]),
    st.sampled_from([None, *"#1."]),
)
def test_any_pieces_of_the_forms_give_a_board_or_a_clear_error(text, name, symbol):
    try:
        assert parse_layout(text.encode(), name, None, symbol).layout.level.rows
    except MinesweeperError as error:
        assert error.code == "file_error" and str(error).startswith(name)


@given(layouts())
def test_a_written_layout_reads_back(lines):
    layout, start = Layout(tuple(lines)), (len(lines) - 1, 0)
    notices = [f"b has a mine at its start, {start}."] if lines[-1][0] == "*" else []
    assert parse_layout(format_layout(layout, start).encode(), "b") == (layout, start, notices)


@settings(max_examples=300)
@given(
    lines=layouts(),
    mine=st.sampled_from("*MmXx"),
    form=st.sampled_from(
        [
            ("", "."),
            ("", "7"),
            (" ", "-"),
            (",", ""),
            ("\t", ""),
            (";", "0"),
            (", ", "."),
            ("", " "),
        ]
    ),
    quotes=st.booleans(),
    above=st.sampled_from(
        ["", "\n", "# note\n", "A title that is a good deal wider than a row can be\n\n"]
    ),
    header=st.booleans(),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
)
def test_a_layout_reads_back_however_it_was_saved(
    lines, mine, form, quotes, above, header, ending, encoding
):
    separator, safe = form
    quote = '"' if separator and (quotes or len(lines[0]) == 1) else ""
    mine = "*" if safe == " " else mine
    rows = [
        separator.join(quote + (mine if cell == "*" else safe) + quote for cell in line)
        for line in lines
    ]
    text = above + f"{len(lines)} {len(lines[0])}\n" * header + "".join(f"{row}\n" for row in rows)
    if safe == "7" and "*" not in "".join(lines):
        with refused("file_error", "but no mine"):
            read(text)
    else:
        assert parse_layout(text.replace("\n", ending).encode(encoding), "b").layout.lines == tuple(
            lines
        )


@settings(max_examples=400)
@given(st.binary() | st.text('.*0123 ,;\t"#\n\nx\u00a0', max_size=30).map(str.encode))
def test_any_bytes_give_a_board_or_a_clear_error(data):
    try:
        assert parse_layout(data, "b.txt").layout.level.rows
    except MinesweeperError as error:
        assert (
            error.code == "file_error" and str(error).startswith("b.txt") and str(error).isascii()
        )


def test_stray_bytes_are_harmless_in_a_title():
    assert read(decode(b"Caf\xe9 board\r\r\n..*\r\r\n...\x1a")) == "..*/..."
    assert decode(codecs.BOM_UTF16_BE + "*.".encode("utf-16-be")) == "*."


@pytest.mark.parametrize("name", ["missing", ".", "", "a\0b"])
def test_a_file_that_cannot_be_read_is_refused(name):
    with refused("file_error", "cannot be read"):
        read_layout(name)


def test_a_file_past_the_limit_is_refused_unread():
    with open("big", "wb") as file:
        file.truncate(MAX_FILE + 1)
    tracemalloc.start()
    with refused("file_error", "64 MiB"):
        read_layout("big")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2**20


@pytest.mark.skipif(not os.path.exists("/dev/zero"), reason="needs an endless file")
def test_an_endless_file_is_refused():
    with refused("file_error", "64 MiB"):
        read_layout("/dev/zero")
