"""One student's marks, as text and as data for JSON."""

import os
from itertools import zip_longest

from minesweeper.classroom.lab.answers import expected
from minesweeper.classroom.lab.diagnosis import Failure
from minesweeper.classroom.lab.marking import PER_TASK, Marks, TaskMarks
from minesweeper.classroom.pictures import KEY
from minesweeper.classroom.students.calls import Answer, Call
from minesweeper.display.screen import Screen
from minesweeper.text import show_name

# Prose leaves room to be indented in 80 columns.
_PROSE = Screen(width=78)
_GAP_BETWEEN_COLUMNS = 3
_DRAWS_SHOWN = 12
_VALUE_WIDTH = 30
_PRINTED_LINES = 5
_PRINTED_WIDTH = 72


def marks_data(marks: Marks) -> dict[str, object]:
    """The marks as ``--json`` gives them."""
    data: dict[str, object] = {
        "student": marks.student,
        "file": marks.file,
        "passed": marks.passed,
        "total": marks.total,
        "public": marks.public,
        "private": marks.private,
        "printed": marks.printed,
        "recursive": marks.recursive,
        "tasks": {name: _task_data(task) for name, task in marks.tasks.items()},
        "quality": {check: not fault for check, fault in marks.quality.items()},
        "notes": marks.notes,
    }
    if marks.trouble:
        data["error"] = marks.trouble
    return data


def _task_data(task: TaskMarks) -> dict[str, object]:
    return {
        "passed": task.passed,
        "total": PER_TASK,
        "public": task.public,
        "private": task.private,
        "feedback": feedback(task),
    }


def feedback(task: TaskMarks) -> str:
    """Why a function fails, in a text that can stand alone; or "" if it does not fail."""
    failure = task.failure
    if failure is None:
        return ""
    if failure.unwritten:
        return f"{failure.call.task} {_why_absent(failure)}."
    lines = _explain(failure)
    if failure.call.picture:
        lines.append(KEY)
    return "\n".join(lines)


def remarks(marks: Marks) -> list[str]:
    """What there is to say of the file as a whole."""
    if marks.trouble:
        name = show_name(os.path.basename(marks.file) or marks.file)
        return [f"{name} {marks.trouble}"]
    return marks.notes


def report(marks: Marks) -> list[str]:
    """The lines that tell a student their marks, and why each function fails."""
    lines = _PROSE.wrap(*remarks(marks))
    if marks.trouble:
        return [*lines, f"0 of {marks.total} cases pass."]
    needs_key = False
    for name, task in marks.tasks.items():
        score = f"{name:<20}{task.passed:>2}/{PER_TASK}"
        if task.failure is None:
            lines.append(score)
        elif task.failure.unwritten:
            lines.append(f"{score}  {_why_absent(task.failure)}")
        else:
            lines += [score, *_indented(_explain(task.failure)), ""]
            if task.failure.call.picture:
                needs_key = True
    if needs_key:
        lines.append(KEY)
    halves = f"{marks.public} public, {marks.private} private"
    return [*lines, *_quality(marks), f"{marks.passed} of {marks.total} cases pass ({halves})."]


def _indented(lines: list[str]) -> list[str]:
    return [f"  {line}" for line in lines]


def _quality(marks: Marks) -> list[str]:
    faults = [f"{check} fails: {fault}" for check, fault in marks.faults_of_quality.items()]
    met = len(marks.quality) - len(faults)
    heading = f"Code quality: {met} of {len(marks.quality)} checks are met."
    return [heading, *_indented(_PROSE.wrap(*faults))]


def _why_absent(failure: Failure) -> str:
    return failure.answer.error if failure.answer.kind == "Missing" else "is unwritten"


def _explain(failure: Failure) -> list[str]:
    """The call that fails, expected beside actual, what the call printed, and any advice."""
    call, answer = failure.call, failure.answer
    lines = _PROSE.wrap(_heading(call))
    lines += _indented(_comparison(call, answer))
    if answer.error:
        lines += _PROSE.wrap(f"But it {answer.error}.")
    lines += _printed(answer)
    if failure.advice:
        lines += _PROSE.wrap(failure.advice)
    return lines


def _heading(call: Call) -> str:
    if not call.draws:
        return f"{call} fails:"
    draws = ", ".join(f"{draw:.6g}" for draw in call.draws[:_DRAWS_SHOWN])
    return f"{call} fails when random() gives {draws}:"


def _comparison(call: Call, answer: Answer) -> list[str]:
    """The grid, the expected answer and the actual one, side by side."""
    columns = []
    if call.picture:
        columns.append(["grid", *call.picture])
    columns.append(["expected", *_shown(expected(call))])
    if not answer.error:
        columns.append(["actual", *_shown(answer)])
    return _side_by_side(columns)


def _shown(answer: Answer) -> list[str]:
    if answer.picture:
        return list(answer.picture)
    return [answer.value[:_VALUE_WIDTH]]


def _side_by_side(columns: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) + _GAP_BETWEEN_COLUMNS for column in columns]
    lines = []
    for row in zip_longest(*columns, fillvalue=""):
        padded = [text.ljust(width) for text, width in zip(row, widths, strict=True)]
        lines.append("".join(padded).rstrip())
    return lines


def _printed(answer: Answer) -> list[str]:
    """The first lines that a call printed, under a heading."""
    printed = answer.printed.splitlines()
    if not printed:
        return []
    heading = "It prints:" if len(printed) <= _PRINTED_LINES else "It prints, to begin with:"
    shown = [show_name(line.expandtabs())[:_PRINTED_WIDTH] for line in printed[:_PRINTED_LINES]]
    return [heading, *_indented(shown)]
