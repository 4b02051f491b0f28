"""One student's marks, as text and as data for JSON."""

from collections import Counter
from itertools import zip_longest

from minesweeper.classroom.lab.answers import expected
from minesweeper.classroom.lab.cases import HALF
from minesweeper.classroom.lab.diagnosis import Failure
from minesweeper.classroom.lab.marking import PER_TASK, Marks, TaskMarks
from minesweeper.classroom.lab.owners import last_part
from minesweeper.classroom.pictures import KEY
from minesweeper.classroom.students.calls import Answer, Call
from minesweeper.display.screen import Screen
from minesweeper.text import show_name

# Prose leaves room to be indented in 80 columns.
_PROSE = Screen(width=78)
_COMPARISON_WIDTH = 76
_GAP_BETWEEN_COLUMNS = 3
_DRAWS_SHOWN = 12
_VALUE_WIDTH = 30
_PRINTED_LINES = 5
_PRINTED_WIDTH = 72


def marks_data(marks: Marks) -> dict[str, object]:
    """The marks as ``--json`` gives them."""
    data: dict[str, object] = {
        "student": marks.owner.student,
        "file": marks.file,
        "passed": marks.passed,
        "total": marks.total,
        "public": marks.public,
        "private": marks.private,
        "printed": marks.printed,
        "recursive": marks.recursive,
        "tasks": {name: _task_data(task) for name, task in marks.tasks.items()},
        "quality": {check: not fault for check, fault in marks.quality.items()},
        "notes": [*marks.notes, *_notes_on_others(marks)],
        "name": marks.owner.name,
        "id": marks.owner.id,
        "late": marks.owner.late,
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
    return "\n".join(_explain(failure, with_key=True))


def remarks(marks: Marks, public_only: bool = False) -> list[str]:
    """What there is to say of the file as a whole, and of the student's other files.

    With ``public_only``, nothing tells how many private cases pass.
    """
    others = _notes_on_others(marks, public_only)
    if marks.trouble:
        return [f"{show_name(last_part(marks.file))} {marks.trouble}", *others]
    return [*marks.notes, *others]


def _notes_on_others(marks: Marks, public_only: bool = False) -> list[str]:
    """A note on which file counts, with the marks of the others; or none if there are no others."""
    if not marks.others:
        return []
    best_name, *other_names = _short_names([each.file for each in [marks, *marks.others]])
    sentences = [f"{best_name} counts, as the best of {len(other_names) + 1} files."]
    for name, other in zip(other_names, marks.others, strict=True):
        if other.trouble:
            sentences.append(f"{name} gets 0: it {other.trouble}.")
        elif public_only:
            cases = HALF * len(other.tasks)
            sentences.append(f"{name} passes {other.public} of {cases} public cases.")
        else:
            sentences.append(f"{name} gets {other.passed} of {other.total}.")
    return [" ".join(sentences)]


def _short_names(paths: list[str]) -> list[str]:
    """The name of each file or, if another file has the same, its whole path."""
    uses = Counter(last_part(path) for path in paths)
    return [show_name(last_part(path) if uses[last_part(path)] == 1 else path) for path in paths]


def report(marks: Marks) -> list[str]:
    """The lines that tell a student their marks, and why each function fails."""
    lines = _PROSE.wrap(*remarks(marks))
    if marks.trouble:
        return [*lines, f"0 of {marks.total} cases pass."]
    key_is_shown = False
    for name, task in marks.tasks.items():
        score = f"{name:<20}{task.passed:>2}/{PER_TASK}"
        if task.failure is None:
            lines.append(score)
        elif task.failure.unwritten:
            lines.append(f"{score}  {_why_absent(task.failure)}")
        else:
            explanation = _explain(task.failure, with_key=not key_is_shown)
            lines += [score, *_indented(explanation), ""]
            if task.failure.call.picture:
                key_is_shown = True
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


def _explain(failure: Failure, with_key: bool) -> list[str]:
    """The call that fails, expected beside actual, what the call printed, and any advice.

    ``with_key`` puts the key to the symbols under the grid, if there is a grid.
    """
    call, answer = failure.call, failure.answer
    lines = _PROSE.wrap(_heading(call))
    lines += _indented(_comparison(call, answer))
    if with_key and call.picture:
        lines.append(KEY)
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
    """The grid, the expected answer and the actual one: side by side if they fit."""
    columns = []
    if call.picture:
        columns.append(["grid", *call.picture])
    columns.append(["expected", *_shown(expected(call))])
    if not answer.error:
        columns.append(["actual", *_shown(answer)])
    lines = _side_by_side(columns)
    if max(len(line) for line in lines) <= _COMPARISON_WIDTH:
        return lines
    return [line for column in columns for line in column]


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
