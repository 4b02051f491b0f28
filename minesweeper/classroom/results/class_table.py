"""A class's marks as a table for 80 columns."""

import unicodedata
from collections.abc import Sequence

from minesweeper.classroom.faults import Kind
from minesweeper.classroom.finding.rows import NOTHING, Work
from minesweeper.classroom.marker import Marks
from minesweeper.classroom.results.report import remarks
from minesweeper.text import show_name
from minesweeper.words import count

_WIDTH = 80
_NAME_WIDTH = 31
_HEADINGS = {
    "block_status": "stat",
    "fisher_yates": "shuf",
    "available_flags": "flag",
    "count_mines_around": "near",
    "has_unflagged_mines": "unfl",
    "has_revealed_mine": "mine",
    "reveal": "fill",
}
_LETTER_OF_CHECK = {
    "runs": "R",
    "given_code_unchanged": "G",
    "no_prints": "P",
    "helpers_documented": "D",
    "snake_case": "S",
}
_LEGEND = {
    "L": "late",
    "R": "does not run",
    "G": "given code changed",
    "P": "prints",
    "D": "a helper is not documented",
    "S": "not snake_case",
    "N": "no recursion",
}
# Unicode's categories for accents and for invisible characters, and its widths for wide ones.
_ZERO_WIDTH = ("Mn", "Me", "Cf")
_DOUBLE_WIDTH = ("W", "F")


def table(everyone: Sequence[Marks], encoding: str = "utf-8") -> list[str]:
    """A row for each student, a legend, the notes and a summary.

    ``encoding`` is the output's. Characters that it lacks become escapes, which take more room.
    """
    full_names = [_printable(_name(marks.work), encoding) for marks in everyone]
    names = [_shortened(name, _NAME_WIDTH) for name in full_names]
    notes = []
    for name, marks in zip(names, everyone, strict=True):
        for remark in remarks(marks):
            words = _printable(remark, encoding).split()
            notes += _wrap([f"{name}:", *words], indent="  ")
    return [*_rows(names, everyone), *_legend(everyone), *notes, _summary(everyone)]


def _name(work: Work) -> str:
    """A student's name in the table. For one from a download, that is the name and the id."""
    return work.name if work.id in ("", work.name) else f"{work.name}_{work.id}"


def _rows(names: Sequence[str], everyone: Sequence[Marks]) -> list[str]:
    """The line of headings, and a line for each student. ``names`` has each one's name to show."""
    name_width = max(_columns(name) for name in [*names, "student"])
    task_headings = " ".join(_HEADINGS[task] for task in everyone[0].tasks)
    # Even with one task, there must be room for "nothing handed in" in place of the scores.
    scores_width = max(len(task_headings), len(NOTHING))

    lines = [f"{'student':<{name_width}} {task_headings:>{scores_width}} total notes"]
    for name, marks in zip(names, everyone, strict=True):
        # ljust would count characters, and some take two columns.
        padding = " " * (name_width - _columns(name))
        scores = _scores(marks).rjust(scores_width)
        lines.append(f"{name}{padding} {scores} {marks.passed:>5} {_letters(marks)}".rstrip())
    return lines


def _scores(marks: Marks) -> str:
    """A student's score for each task, or the reason that there are none."""
    if marks.fault:
        return NOTHING if marks.fault.kind is Kind.NOTHING_HANDED_IN else "cannot be run"
    return " ".join(f"{task.passed:>4}" for task in marks.tasks.values())


def _letters(marks: Marks) -> str:
    """The letters of the legend that apply to a student."""
    letters = "L" if marks.work.late else ""
    if marks.fault:
        return letters
    letters += "".join(_LETTER_OF_CHECK[check] for check in marks.faults_of_quality)
    if marks.fills_without_recursion:
        letters += "N"
    return letters


def _legend(everyone: Sequence[Marks]) -> list[str]:
    """What the letters mean, for those that are in the table."""
    used = "".join(_letters(marks) for marks in everyone)
    entries = [f"{letter}: {meaning}." for letter, meaning in _LEGEND.items() if letter in used]
    return _wrap(entries, indent="")


def _summary(everyone: Sequence[Marks]) -> str:
    students = count(len(everyone), "student")
    full = [marks for marks in everyone if marks.passed == marks.total]
    mean = sum(marks.passed for marks in everyone) / len(everyone)
    return f"{students}: {len(full)} with full marks, mean {mean:.1f} of {everyone[0].total}."


def _printable(text: str, encoding: str) -> str:
    """The text, with an escape for each character that is unsafe or that the encoding lacks."""
    return show_name(text).encode(encoding, "backslashreplace").decode(encoding)


def _columns(text: str) -> int:
    """How wide a terminal draws a text. A Chinese character takes two columns, an accent none."""
    columns = 0
    for char in text:
        if unicodedata.category(char) not in _ZERO_WIDTH:
            columns += 2 if unicodedata.east_asian_width(char) in _DOUBLE_WIDTH else 1
    return columns


def _shortened(text: str, width: int) -> str:
    """Replace the middle of a text with ".." if need be, so that it fits in ``width`` columns.

    Both ends are kept, since two long names tend to differ at one of them.
    """
    short = text
    chars_kept = width
    # Characters differ in width, so keep one fewer each time until the text fits.
    while _columns(short) > width:
        chars_kept -= 1
        from_end = chars_kept // 2
        from_start = chars_kept - from_end
        short = f"{text[:from_start]}..{text[-from_end:]}"
    return short


def _wrap(words: Sequence[str], indent: str) -> list[str]:
    """Fill lines with words, and indent all lines but the first.

    ``textwrap`` will not do, as it counts characters and not columns.
    """
    lines: list[str] = []
    for word in words:
        fits_on_last_line = lines and _columns(f"{lines[-1]} {word}") <= _WIDTH
        if fits_on_last_line:
            lines[-1] += f" {word}"
        else:
            margin = indent if lines else ""
            lines.append(margin + _shortened(word, _WIDTH - len(indent)))
    return lines
