import random
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper import MinesweeperError, read_board
from minesweeper.engine.dealing import Deal
from minesweeper.engine.layout import Layout
from minesweeper.formats.layouts import format_layout, parse_layouts, pick, read_layouts
from tests.support import invoke, json_lines, layouts, refused, rows_of


def parse_layout(data, name, index=0, mine_symbol=None):
    return pick(parse_layouts(data, name, mine_symbol), index, name)


def read(text, index=0):
    return "/".join(parse_layout(text.encode(), "b.txt", index).layout)


@pytest.mark.parametrize(
    "text",
    [
        "..*\n...",
        "01M\n-11\n",
        '```json\n["..*",\n "..."]\n```\n',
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
        "0.0,0.0,1.0\n0.0,0.0,0.0\n",
        "Here it is:\n```text\n..*\n...\n```\n",
        "# ..*\n#..*.\n..*\n...\n",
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
        ("2 2\n**\n22\n", "**/.."),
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
        ("\n# nothing\n", "b.txt: has only comments"),
        ("hello\nworld\n", "line 1: this is not a board"),
        ("**\n**\n", "line 1: the board has no safe cell"),
        ("..*\n..\n", "line 2: this row has 2 cells, but line 1 has 3"),
        ("..*\n...\n.?.\n", r"line 3: '\?' is not a cell"),
        (".,10,*\n", "line 1: '10' is not a cell"),
        ("#DIV/0!,0,1,0\n0,0,0,0\n1,0,0,1", "line 1: '#DIV/0!' is not a cell"),
        ("#N/A,,\n,,x", "line 1: '#N/A' is not a cell"),
        ("..*\n\n...\n", "line 2: an empty line parts the rows"),
        ("..*\n  \n...\n", "line 2: an empty line parts the rows"),
        ("..*\n#..\n...\n", "line 2: '#' is not a cell"),
        ("..*\n...\n#..\n", "line 3: '#' is not a cell"),
        ("..*\n...\n0 0\n", "line 3: this row has 2 cells"),
        ("Fun\n..*\n", "line 1: 'F' is not a cell.*put # before it"),
        ("Fun,,\n.,.,*\n", "line 1: .*put # before it"),
        ("xxox\n..*.\n", "line 1: 'o' is not a cell"),
        ("3 3\n..*\n...\n", "line 1: the header says 3 rows of 3 cells, but the board has 2"),
        ("1 3\n..*\n...\n", "line 3: .* one too many"),
        ("2 3\n0 0 1\n0 0 0\n0 0 0\n", "line 4: .* one too many"),
        ("2 2\n..*\n...", "line 2: .* this row has 3"),
        ("3 3 2\n. . *\n. . .\n. . .\n", "line 1: the header says 2 mines, but the board has 1"),
        ("0 1 1\n0 1 9\n", "line 1: the 1 in column 1 does not count its mines.*--mine-symbol"),
        (",0,1\n0,.,*\n1,.\n", "line 3: this row has 1 cell, but line 2 has 2"),
        (",0,1,2\n0,.,.,*\n2,.,.,.\n", "with labels, line 1: the labels must count up"),
        (",1,3\n1,.,*\n2,.,.\n3,.,.\n", "with labels, line 1: the labels must count up"),
        ("2 3\n#..\n##.\n", "the board has 0 rows.*--mine-symbol"),
        ("#..\n##.\n", "only comments.*--mine-symbol"),
        ("..o\n...\n", "'o' is not a cell.*--mine-symbol"),
        ('{"board": [[0, 1], [0, 0]]}', "not a list of rows"),
        ('[["E", "M"], ["E"]]', "line 2: this row has 1 cell"),
        ('[["E", "M"],\n', "line 2: this is not JSON"),
        ('[["E", "M"],\n["E",', "line 2: this is not JSON"),
        ('["..*", "..."]~', "line 1: this is not JSON"),
        ('\n```json\n[["E", "M"],\n["E",\n```\n', "line 4: this is not JSON"),
        ('[["E"], 3]', "not a list of rows"),
        ("[" * 100_000, "not a list of rows|not JSON"),
        ("3 3\n4 1\n0 0 0\n0 0 0\n0 0 1\n", "line 2: the start is off the board"),
        ("Width: 2\nHeight: 1\nMines: 2\nBoard:\n0*\n", "Mines is 2, but the board has 1"),
        ("Width: 2\nHeight: 2\nBoard:\n0*\n", "Height is 2, but the board has 1"),
        ("Width: 2\nHeight: 1\nBoard:\n", "a board has 1 to 1000 rows"),
        ("1 3\n..*\n2 3\n", "line 3: .* the board has 0 rows"),
        ("1001 1\n*\n", "line 1: a board has 1 to 1000 rows"),
        (".\n" * 1001, "line 1001: a board has 1 to 1000 rows"),
        (".\n" * 10**6, "line 3002: a board has 1 to 1000 rows"),
        ("." * 1001, "line 1: a board has 1 to 1000 rows"),
        ("." * 70_000, "line 1: the line is too long"),
        ("text\n# comment\n" * 10_001, "no board follows in 20,000 lines"),
        ("2 2\n* *\n2 2\n", "line 1: this could be read under a header or as plain rows"),
        ("# start 1 0\n..*\n", r"the start \(1, 0\) is off this board"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_what_is_wrong_or_ambiguous_is_refused_with_its_line(text, message):
    with refused("file_error", message):
        read(text)


def test_each_of_several_boards_has_its_own_start():
    text = "# start 0 1\n1 2\n*.\n\n1 3\n# start 0 2\n*..\n1 1\n.\n"
    assert [board.start for board in parse_layouts(text.encode(), "b")] == [(0, 1), (0, 2), None]
    assert (read(text), read(text, 1)) == ("*.", "*..")


def test_what_is_said_of_several_boards_advises_only_a_cure_that_exists():
    Path("b").write_text("1 2\n*.\n1 3\n*..\n")
    assert "--index N picks another" in invoke("play", "--board", "b").output
    demo = invoke("demo", "flood", "--board", "b")
    assert "several boards" in demo.stderr
    assert "--index" not in demo.stderr
    with refused("file_error", "has 2 boards, so the index can be at most 1"):
        read_board("b", index=3)


@pytest.mark.parametrize(
    "text",
    [
        "#.*\n...",
        "#..\n..*",
        "\u2026\u2026*\n.......",
        "3x3\n*..",
        "# . . .\n. . . .\n. . . *",
        "O O . .\n. . *\n. . .",
        ".3*\n...",
        "Beginner\n--------\n..*.....\n........",
        ".,*,\n.,.,",
        "about 0,0,1\n0,0,0",
        ",1\n1,",
        "2 2\n1 1\n0 1\n0 0",
    ],
)
def test_a_line_that_may_have_been_meant_otherwise_is_refused(text):
    with refused("file_error", "line [12]"):
        read(text)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("0 0 1/0 0 0/1 0 0", "..*/.../*.."),
        ("4 2/0 0 0 1/0 0 0 0", "...*/...."),
        ("1 . * ./2 . . ./3 . . .", ".*./.../..."),
        ("1,2/*,./.,.", "*./.."),
        ("0,1/.,*", "../.*"),
        ("2 3/0 1/0 0/0 0", ".*/../.."),
        ("2,3/,0,1/1,*,*/2,2,2/3,0,0", "**/../.."),
        ("1 2/.*/0 0/..*", ".*"),
        (",*,/,,", ".*./..."),
    ],
)
def test_where_the_manual_has_a_rule_it_is_followed(text, rows):
    assert read(rows_of(text)) == rows


@pytest.mark.parametrize(
    ("text", "symbol", "rows"),
    [
        ("2 3/# start 0 2/#../##.", "#", "*../**."),
        ("9 2/" + "0 0/" * 7 + "1 1/1 9", "9", "../" * 8 + ".*"),
        ('["E.B"]', "B", "..*"),
    ],
)
def test_the_user_may_say_what_a_mine_is(text, symbol, rows):
    found = parse_layout(rows_of(text).encode(), "b", mine_symbol=symbol)
    assert "/".join(found.layout) == rows


def test_play_takes_the_board_and_the_mine_symbol_that_it_is_given():
    Path("b").write_text("2 3\n#..\n##.\n")
    done = invoke("play", "--board", "b", "--mine-symbol", "#", "--json", piped="surrender")
    assert json_lines(done.stdout)[-1]["solution"] == ["*..", "**."]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        # The label 10, before a row of empty fields, is not the cells 1 and 0.
        (",0,1/0,,x/" + "/".join(f"{row},," for row in range(1, 11)), ".*" + "/.." * 10),
        ("\t1\t2/1\t*\t./2\t.\t.", "*./.."),
        ("\t1\t2/1\t*\t", "*."),
        (",A,B,C/1,*,.,.", "*.."),
        (",0,1/0,,x//1,,", ".*/.."),
        (",1,2/A,,/B,,x", "../.*"),
        (",,,/,,1,2/,1,*,./,2,.,.", "*./.."),
        ("2,2,/,0,1/0,,x/1,,", ".*/.."),
        ("3 3 1/. . */. . ./. . .", "..*/.../..."),
        ("3 3 1/..*/.../...", "..*/.../..."),
        ("3,2,1/x,,/,,/,,", "*./../.."),
        ("2 2/**/3*", "**/.*"),
        ("1 1 1/1 * 1/1 1 1", ".../.*./..."),
        ("2 3 2/* * */2 3 2", ".../***/..."),
        ("1*.", ".*."),
        ("My board/========/# by me/00*/000", "..*/..."),
    ],
)
def test_titles_labels_and_headers_that_leave_no_doubt_are_read_in_silence(text, rows):
    found = parse_layout(rows_of(text).encode(), "b")
    assert "/".join(found.layout) == rows


@pytest.mark.parametrize(
    ("text", "boards"),
    [
        ("1,3,1/x,,/,,/2,1,1/,,/x,,", ["*..", "./*"]),
        ("1 3 1/. . */1 3 1/* . .", ["..*", "*.."]),
        ("Field #1:/1 1/* 1//Field #2:/1 1 1/1 * 1", ["../*.", ".../.*."]),
    ],
)
def test_each_of_several_boards_has_its_own_size(text, boards):
    Path("b").write_text(rows_of(text))
    found = read_layouts("b")
    assert ["/".join(board.layout) for board in found] == boards


def test_an_irvine_world_gives_its_start_from_the_bottom_left():
    world = b"4 5\n2 1\n0 0 0 1 0\n0 0 0 0 0\n0 0 0 0 1\n0 0 0 0 0\n"
    assert parse_layout(world, "w") == Deal(
        Layout(("...*.", ".....", "....*", ".....")), (3, 1), fixed=True
    )


def test_a_narrow_irvine_world_is_read_if_it_is_not_a_contest_board():
    assert parse_layout(b"2 2\n2 1\n0 1\n1 0\n", "w") == Deal(
        Layout((".*", "*.")), (1, 1), fixed=True
    )


@pytest.mark.parametrize("word", ["Field", "Case"])
def test_numbered_boards_are_read_one_by_one(word):
    text = f"{word} #1:\n1*1\n111\n\n{word} #2:\n*2\n*2\n"
    assert (read(text), read(text, 1)) == (".*./...", "*./*.")


def test_an_mbf_gives_each_mines_column_before_its_row():
    data = bytes([4, 3, 0, 2, 3, 0, 1, 2])
    assert parse_layout(data, "a.MBF").layout == ("...*", "....", ".*..")
    for damaged, cause in (
        (data[:-1], "7 bytes"),
        (data[:-1] + b"\3", "row 3 is off"),
        (data[:6] + data[4:6], "twice"),
    ):
        with refused("file_error", cause):
            parse_layout(damaged, "a.mbf")


PIECES = [
    *'[]{}"0123*.,;\t#xAE \n\n\n\u00a0',
    ",0,1\n",
    ",A\n",
    "1,2\n",
    "1 2 1\n",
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


def test_any_pieces_of_the_forms_give_a_board_or_a_clear_error():
    chance = random.Random(1)
    for _ in range(3000):
        text = "".join(chance.choices(PIECES, k=chance.randint(0, 12)))
        name, symbol = chance.choice(["b", "b.mbf"]), chance.choice([None, None, *"#1.A"])
        check_board_or_clear_error(text.encode(), name, symbol)


@given(st.binary())
def test_any_bytes_give_a_board_or_a_clear_error(data):
    check_board_or_clear_error(data, "b.txt")


def check_board_or_clear_error(data, name, symbol=None):
    try:
        layout = parse_layout(data, name, 0, symbol).layout
    except MinesweeperError as error:
        assert error.code == "file_error"
        assert str(error).startswith(name)
        assert str(error).isascii()
    else:
        assert Layout.parse(str(layout)) == layout
        assert "." in str(layout)


@given(layouts())
def test_a_written_layout_reads_back(lines):
    layout, start = Layout(tuple(lines)), (len(lines) - 1, 0)
    assert parse_layout(format_layout(layout, start).encode(), "b") == Deal(
        layout, start, fixed=True
    )


@given(
    lines=layouts(),
    separator_and_safe=st.sampled_from([("", "."), (" ", "-"), (",", ""), (", ", "."), ("", " ")]),
    quoted=st.booleans(),
    above=st.sampled_from(["", "\n", "# note\n", "A title that is wider than any of the rows\n\n"]),
    with_header=st.booleans(),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
)
def test_titles_quotes_line_endings_and_encodings_make_no_difference(
    lines, separator_and_safe, quoted, above, with_header, ending, encoding
):
    separator, safe = separator_and_safe
    # A row of one empty field is written as a pair of quotes.
    needs_quotes = quoted or len(lines[0]) == 1
    quote = '"' if separator and needs_quotes else ""
    written = {"*": f"{quote}*{quote}", ".": f"{quote}{safe}{quote}"}
    text = above
    if with_header:
        text += f"{len(lines)} {len(lines[0])}\n"
    for line in lines:
        text += separator.join(written[cell] for cell in line) + "\n"
    data = text.replace("\n", ending).encode(encoding)
    assert parse_layout(data, "b").layout == tuple(lines)


def test_stray_bytes_are_harmless_in_a_title():
    found = parse_layout(b"Caf\xe9 board\r\r\n..*\r\r\n...", "b")
    assert found.layout == ("..*", "...")


@pytest.mark.parametrize("space", ["\f", "\u3000", "\v "])
def test_a_file_of_unusual_white_space_is_empty(space):
    with refused("file_error", "is empty"):
        read(f"{space}\n")


def test_a_top_row_of_several_letters_for_a_mine_is_no_title():
    assert read("xxMX.\n.....\n..*..\n") == "****./...../..*.."
    with refused("file_error", "line 1"):
        read("xxMX.o\n......\n..*...\n")
