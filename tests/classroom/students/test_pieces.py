"""Damage costs only the piece that holds it, in a file, a notebook and an export alike."""

import ast
import re
import textwrap
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper.classroom.advice.diagnosis import first_wrong
from minesweeper.classroom.calls import TASKS
from minesweeper.classroom.cases import HALF
from minesweeper.classroom.students.program import read_program
from minesweeper.classroom.students.student import Student
from tests.classroom.styles import STYLES
from tests.classroom.work import CASES, exported, notebook

DOCSTRINGS = [
    "",
    '    """One line."""\n',
    '    """\n    Several\n    """\n',
    '    """\nMargin\n"""\n',
]
STRAYS = ["(", ")", "[", "{", '"', "'", '"""', "'''", "\t", " ", "    ", ":", "\\", "\n", "@", "$"]


@cache
def statements_of(style, docstring):
    """The text of each top-level statement of a right answer, by the name that it defines."""
    source = STYLES[style]
    statements = {}
    for node in ast.parse(source).body:
        name = node.name if isinstance(node, ast.FunctionDef) else node.targets[0].id
        text = ast.get_source_segment(source, node) + "\n"
        statements[name] = text.replace(":\n", f":\n{docstring}", 1)
    return statements


@st.composite
def damaged(draw, text):
    """The text with a token taken out or a stray one put in, anywhere or at a line's start."""
    tokens = re.findall(r'"""|\w+| +|.|\n', text.rstrip("\n"))
    line_starts = [0] + [place + 1 for place, token in enumerate(tokens) if token == "\n"]
    signs = [place for place, token in enumerate(tokens) if token in '""":()[]']
    place = draw(st.one_of(map(st.sampled_from, [range(len(tokens)), line_starts, signs])))
    tokens[place] = draw(st.just("") | st.sampled_from(STRAYS).map(lambda s: s + tokens[place]))
    return "".join(tokens) + "\n"


def is_python(text):
    return not read_program(text.encode()).unreadable


def right_tasks(source, tasks):
    """Those of the tasks that pass a private case, which no missing or cut function would."""
    with Student(source.encode()) as student:
        return [task for task in tasks if not first_wrong(student, CASES[task][HALF])]


def loaded(source):
    """The lines of code that are left to run."""
    lines = read_program(source.encode()).text.split("\n")
    return [line for line in lines if line.strip() and not line.startswith("#")]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.usefixtures("in_process")
@settings(max_examples=15)
@given(data=st.data())
def test_damage_to_one_function_spares_every_function_that_does_not_call_it(style, data):
    statements = statements_of(style, data.draw(st.sampled_from(DOCSTRINGS)))
    victim = data.draw(st.sampled_from([name for name in statements if name.islower()]))
    cells = list((statements | {victim: data.draw(damaged(statements[victim]))}).values())
    spared = [name for name in TASKS if name in statements and f"{victim}(" not in statements[name]]

    assert right_tasks("\n".join(cells), spared) == spared
    # A notebook, and so its export, takes away an indent that a whole cell has.
    cells = [textwrap.dedent(cell) for cell in cells]
    assert loaded("\n".join(cells)) == loaded(notebook(*cells)) == loaded(exported(*cells))


BEFORE = "def before():\n    'First.'\n    return 1\n"
AFTER = 'WAYS = [\n1,\n]\n@cache\ndef after():\n    """\nLast\n"""\n    return 2\n'


@pytest.mark.parametrize(
    "broken",
    [
        "def f(x:\n    return x",
        "def f(x):\n    return [x,",
        "def f(x):\n    return x))",
        'def f(x):\n    """Left open.\n    return x',
        'def f(x):\n    """Left open.\n    return x\ndef g(x):\n    """This too.\n    return x',
        'def f(x):\n    Never opened.\n"""\n    return x',
        "def f(x)\n    return [\nx,\n]",
        'def f(x)\n    return """\ndef before(): pass\nx = 1\n"""',
        "def f(x):\n    return x + \\\n$",
        "@cache\n@other(\n1)\ndef f(x)\n    return x",
        "@cache\n\tdef f(x):\n    return x",
        "\tdef f(x):\n    return x",
        " def f(x):\n     return x",
        "    def f(x):\n    return x",
        "if x = 1:\n    pass\nelif x:\n    pass\nelse:\n    pass",
        "try:\n    $\nexcept OSError:\n    pass\nfinally:\n    pass",
        "else:\n    pass",
        "finally done!",
        "return to this later",
        "Here is my fill\n  which is recursive",
        "@teacher please read",
        "That's all :(",
        '"""',
        "x = \0",
        "x = " + "-" * 9999 + "1",
    ],
    ids=lambda broken: ascii(broken[:40]),
)
def test_a_broken_piece_takes_nothing_with_it_and_leaves_nothing_behind(broken):
    assert loaded(f"{BEFORE}{broken}\n{AFTER}") == loaded(BEFORE + AFTER)


@pytest.mark.parametrize(
    "sound",
    [
        "if x:\n    pass\n# Or:\nelif y:\n    pass\nelse:\n    pass",
        "try:\n    pass\nexcept (\nOSError):\n    pass\nelse: pass\nfinally:\n    pass",
        "@one\n\n@two(\n2)\nclass C:\n    pass",
        '"""\ndef old():\n    return 0\n"""',
        "'''\ndef old():\n    return 0\n    '''",
        'def f():\n    """As in:\ndef old(): pass\n"""\n    return (\n1\n)',
        "x = 1 + \\\n2",
        "x = '(' + \"[\"  # {\ny = ')'",
        'x = """\\"""\ny\n"""',
    ],
    ids=lambda sound: ascii(sound[:40]),
)
def test_a_sound_piece_stays_whole_though_another_is_broken(sound):
    source = f"{BEFORE}{sound}\n{AFTER}"
    assert is_python(source)
    assert loaded(f"My answer\n{source}The end") == loaded(source)


def test_an_indented_line_cannot_spoil_a_statement_that_has_no_block():
    assert loaded("WAYS = [\n    1,\n]\n    - my notes") == ["WAYS = [", "    1,", "]"]


def test_a_bracket_left_open_is_not_closed_by_a_stray_one_in_a_later_function():
    assert loaded(f"def f(x:\n    pass\n{BEFORE}def g(x):\n    return x)") == loaded(BEFORE)


def test_a_docstring_left_open_is_not_closed_by_a_string_in_a_later_function():
    sound = 'def g():\n    return """\ntext\n"""\n'
    assert loaded(f'def f():\n    """Left open.\n{BEFORE}{sound}') == loaded(BEFORE + sound)


def test_old_code_in_quotes_stays_there_though_a_later_docstring_is_left_open():
    source = f'{BEFORE}"""\ndef before():\n    return 0\n"""\n'
    assert loaded(f'{source}def f():\n    """Left open.\n{AFTER}') == loaded(source + AFTER)


def test_a_comment_after_a_broken_piece_stays_with_the_next_function():
    program = read_program(b"def f(\n# Adds one.\ndef g(n): return n + 1")
    assert program.text.split("\n") == ["", "# Adds one.", "def g(n): return n + 1"]


@pytest.mark.parametrize(
    "stray", ["\u200b", "oops!", " n += 1", "  with open(n) as f:", "return n"]
)
def test_a_function_is_loaded_whole_or_not_at_all(stray):
    source = f"def f(n):\n    n += 1\n{stray}\n    return n\n"
    assert loaded(BEFORE + source + AFTER) == loaded(BEFORE + AFTER)
