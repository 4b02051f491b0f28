"""Marks as text and as data for JSON."""

from collections.abc import Sequence
from itertools import zip_longest

from minesweeper.classroom.lab.answers import expected
from minesweeper.classroom.lab.marking import PER_TASK, TOTAL, Failure, Marks
from minesweeper.classroom.pictures import KEY
from minesweeper.display.screen import Screen
from minesweeper.engine import count
from minesweeper.storage.text import escape

_HEADINGS = ("stat", "shuf", "flag", "count", "unfl", "mine", "fill")
_PROSE = Screen(width=78)


def marks_data(marks: Marks) -> dict[str, object]:
    data: dict[str, object] = {
        "file": marks.file,
        "passed": marks.passed,
        "total": TOTAL,
        "public": marks.public,
        "private": marks.passed - marks.public,
        "printed": marks.printed,
        "recursive": marks.recursive,
        "tasks": {task: {"passed": passed, "total": PER_TASK} for task, passed in marks.tasks.items()},
    }
    return data | {"error": marks.trouble} if marks.trouble else data


def report(marks: Marks) -> list[str]:
    """For one student."""
    name = escape(marks.file)
    if marks.trouble:
        return [*_PROSE.wrap(f"{name} {marks.trouble}"), f"0 of {TOTAL} cases pass."]
    lines = []
    for task, passed in marks.tasks.items():
        failure = marks.failures.get(task)
        if failure and failure.answer.kind == "NotImplementedError":
            lines.append(f"{task:<20}{passed:>2}/{PER_TASK}  {failure.answer.error}")
        else:
            lines.append(f"{task:<20}{passed:>2}/{PER_TASK}")
            lines += [f"  {line}".rstrip() for line in [*explain(failure), ""]] if failure else []
    if any(
        failure.call.picture and failure.answer.kind != "NotImplementedError"
        for failure in marks.failures.values()
    ):
        lines.append(KEY)
    halves = f"{marks.public} public, {marks.passed - marks.public} private"
    lines.append(f"{marks.passed} of {TOTAL} cases pass ({halves}).")
    if marks.passed == TOTAL:
        lines.append(f"Well done! Now play on your own code: msweep lab play {name}")
    return lines


def explain(failure: Failure) -> list[str]:
    """The call and its board, with expected beside actual."""
    call, answer, slip = failure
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
    return lines + (_PROSE.wrap(f"Probably {slip}.") if slip else [])


def table(everyone: Sequence[Marks]) -> list[str]:
    """For a class."""
    names = [escape(marks.file) for marks in everyone]
    width = max(map(len, [*names, "file"]))
    lines = [f"{'file':<{width}} {' '.join(f'{heading:>4}' for heading in _HEADINGS)} total  notes"]
    for name, marks in zip(names, everyone, strict=True):
        cells = " ".join(map(str.rjust, map(str, marks.tasks.values()), map(len, _HEADINGS)))
        loops = marks.tasks["reveal"] and not marks.recursive
        remarks = {"cannot run": marks.trouble, "prints": marks.printed, "no recursion": loops}
        notes = [remark for remark in remarks if remarks[remark]]
        lines.append(f"{name:<{width}} {cells} {marks.passed:>5}  {', '.join(notes)}".rstrip())
    for name, marks in zip(names, everyone, strict=True):
        lines += _PROSE.wrap(f"{name} {marks.trouble}") if marks.trouble else []
    full = sum(marks.passed == TOTAL for marks in everyone)
    mean = sum(marks.passed for marks in everyone) / len(everyone)
    return [*lines, f"{count(len(everyone), 'file')}: {full} with full marks, mean {mean:.1f} of {TOTAL}."]
