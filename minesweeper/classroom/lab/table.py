"""A class's marks as a table for 80 columns."""

import unicodedata
from collections import Counter
from collections.abc import Sequence

from minesweeper.classroom.lab.marking import Marks
from minesweeper.classroom.lab.quality import CHECKS
from minesweeper.classroom.lab.reports import remarks
from minesweeper.classroom.lab.submissions import NOTHING, short_name
from minesweeper.classroom.students.calls import TASKS
from minesweeper.text import show_name
from minesweeper.words import count

_WIDTH, _NAME_WIDTH = 80, 31
_HEADINGS = dict(zip(TASKS, ("stat", "shuf", "flag", "near", "unfl", "mine", "fill"), strict=True))
_LETTERS = dict(zip(CHECKS, "RGPDS", strict=True))
_LEGEND = {
    "R": "does not run",
    "G": "given code changed",
    "P": "prints",
    "D": "a helper is not documented",
    "S": "not snake_case",
    "N": "no recursion",
}


def table(everyone: Sequence[Marks], encoding: str = "utf-8") -> list[str]:
    """``encoding`` is the output's: a name that it lacks is written with escapes, which take more room."""

    def shown(text: str) -> str:
        return show_name(text).encode(encoding, "backslashreplace").decode(encoding)

    names = [
        _shortened(shown(name)) for name in _short_names([marks.student for marks in everyone])
    ]
    width = max(map(_columns, [*names, "student"]))
    headings = " ".join(_HEADINGS[task] for task in everyone[0].tasks).rjust(len(NOTHING))
    lines = [f"{'student':<{width}} {headings} total notes"]
    for name, marks in zip(names, everyone, strict=True):
        padding = " " * (width - _columns(name))
        cells = _cells(marks).rjust(len(headings))
        lines.append(f"{name}{padding} {cells} {marks.passed:>5} {_letters(marks)}".rstrip())
    used = "".join(map(_letters, everyone))
    lines += _wrap(
        [f"{letter}: {words}." for letter, words in _LEGEND.items() if letter in used], ""
    )
    for name, marks in zip(names, everyone, strict=True):
        for note in remarks(marks):
            lines += _wrap([f"{name}:", *shown(note).split()], "  ")
    full = sum(marks.passed == marks.total for marks in everyone)
    mean = (
        f"mean {sum(marks.passed for marks in everyone) / len(everyone):.1f} of {everyone[0].total}"
    )
    return [*lines, f"{count(len(everyone), 'student')}: {full} with full marks, {mean}."]


def _short_names(students: Sequence[str]) -> list[str]:
    uses = Counter(map(short_name, students))
    return [
        short_name(student) if uses[short_name(student)] == 1 else student for student in students
    ]


def _cells(marks: Marks) -> str:
    if marks.trouble:
        return NOTHING if marks.trouble.endswith(NOTHING) else "cannot be run"
    return " ".join(f"{task.passed:>4}" for task in marks.tasks.values())


def _letters(marks: Marks) -> str:
    if marks.trouble:
        return ""
    letters = "".join(_LETTERS[check] for check, fault in marks.quality.items() if fault)
    return f"{letters}N" if marks.fills_without_recursion else letters


def _columns(text: str) -> int:
    """How wide a terminal draws it: Chinese and the like take two columns, and an accent none."""
    drawn = [char for char in text if unicodedata.category(char) not in ("Mn", "Me", "Cf")]
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in drawn)


def _shortened(text: str, width: int = _NAME_WIDTH) -> str:
    """The middle gives way, since two long names tend to differ at one end."""
    kept, short = width, text
    while _columns(short) > width:
        kept -= 1
        short = f"{text[: (kept + 1) // 2]}..{text[-(kept // 2) :]}"
    return short


def _wrap(words: Sequence[str], indent: str) -> list[str]:
    """``textwrap`` counts characters, not columns."""
    lines: list[str] = []
    for word in words:
        if lines and _columns(f"{lines[-1]} {word}") <= _WIDTH:
            lines[-1] += f" {word}"
        else:
            lines.append((indent if lines else "") + _shortened(word, _WIDTH - len(indent)))
    return lines
