"""One student's marks, as text and as data for JSON."""

import os
from itertools import zip_longest

from minesweeper.classroom.lab.answers import expected
from minesweeper.classroom.lab.diagnosis import Failure
from minesweeper.classroom.lab.marking import PER_TASK, Marks, TaskMarks
from minesweeper.classroom.pictures import KEY
from minesweeper.display.screen import Screen
from minesweeper.text import show_name

_PROSE = Screen(width=78)
_PRINTED_LINES, _PRINTED_WIDTH = 5, 72


def marks_data(marks: Marks) -> dict[str, object]:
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
    return data | {"error": marks.trouble} if marks.trouble else data


def _task_data(task: TaskMarks) -> dict[str, object]:
    counts = {
        "passed": task.passed,
        "total": PER_TASK,
        "public": task.public,
        "private": task.private,
    }
    return counts | {"feedback": feedback(task)}


def feedback(task: TaskMarks) -> str:
    """Why a function fails, in a text that can stand alone. It is empty if there is nothing to tell."""
    if not task.failure:
        return ""
    if task.failure.unwritten:
        return f"{task.failure.call.task} {_absence(task.failure)}."
    return "\n".join(
        [*_explain(task.failure), KEY] if task.failure.call.picture else _explain(task.failure)
    )


def remarks(marks: Marks) -> list[str]:
    """What there is to say of the file as a whole."""
    name = show_name(os.path.basename(marks.file) or marks.file)
    return [f"{name} {marks.trouble}"] if marks.trouble else marks.notes


def report(marks: Marks) -> list[str]:
    lines = _PROSE.wrap(*remarks(marks))
    if marks.trouble:
        return [*lines, f"0 of {marks.total} cases pass."]
    needs_key = False
    for name, task in marks.tasks.items():
        lines.append(f"{name:<20}{task.passed:>2}/{PER_TASK}")
        if task.failure and task.failure.unwritten:
            lines[-1] += f"  {_absence(task.failure)}"
        elif task.failure:
            lines += [*(f"  {line}" for line in _explain(task.failure)), ""]
            needs_key = needs_key or bool(task.failure.call.picture)
    if needs_key:
        lines.append(KEY)
    lines += _quality(marks)
    lines.append(
        f"{marks.passed} of {marks.total} cases pass ({marks.public} public, {marks.private} private)."
    )
    return lines


def _quality(marks: Marks) -> list[str]:
    faults = [f"{check} fails: {fault}" for check, fault in marks.quality.items() if fault]
    heading = (
        f"Code quality: {len(marks.quality) - len(faults)} of {len(marks.quality)} checks are met."
    )
    return [heading, *(f"  {line}" for line in _PROSE.wrap(*faults))]


def _absence(failure: Failure) -> str:
    return failure.answer.error if failure.answer.kind == "Missing" else "is unwritten"


def _explain(failure: Failure) -> list[str]:
    """The call and its board, with expected beside actual."""
    call, answer = failure.call, failure.answer
    right = expected(call)
    draws = ", ".join(f"{draw:.6g}" for draw in call.draws[:12])
    lines = _PROSE.wrap(f"{call} fails" + (f" when random() gives {draws}:" if draws else ":"))
    columns = [["grid", *call.picture]] if call.picture else []
    columns.append(["expected", *(right.picture or [right.value[:30]])])
    if not answer.error:
        columns.append(["actual", *(answer.picture or [answer.value[:30]])])
    widths = [max(map(len, column)) + 3 for column in columns]
    for row in zip_longest(*columns, fillvalue=""):
        lines.append("  " + "".join(map(str.ljust, row, widths)).rstrip())
    if answer.error:
        lines += _PROSE.wrap(f"But it {answer.error}.")
    if printed := answer.printed.splitlines():
        lines.append(
            "It prints:" if len(printed) <= _PRINTED_LINES else "It prints, to begin with:"
        )
        lines += [
            f"  {show_name(line.expandtabs())[:_PRINTED_WIDTH]}"
            for line in printed[:_PRINTED_LINES]
        ]
    if failure.advice:
        lines += _PROSE.wrap(failure.advice)
    return lines
