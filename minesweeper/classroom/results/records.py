"""The marks for other programs to read: as JSON, as a gradebook, and as Gradescope's results."""

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence

from minesweeper.classroom.calls import TASKS
from minesweeper.classroom.cases import HALF
from minesweeper.classroom.marker import PER_TASK, Marks, TaskMarks
from minesweeper.classroom.quality import CHECKS
from minesweeper.classroom.results.report import feedback, notes_on_others, remarks
from minesweeper.text import show_name

# Without this at its start, Excel does not read a file as UTF-8.
_BOM = "\ufeff"
# A cell starts with the text and, where a spreadsheet splits lines at ";", after each of those.
_BEFORE_FORMULA = re.compile(r"""(?:^|(?<=;))(?=[\s"]*[=+@-])""")
_TITLE = "Marked by msweep."
_OPENING = re.compile(r'\s*\{\s*"output":\s*"' + re.escape(_TITLE))


def marks_data(marks: Marks, seed: int) -> dict[str, object]:
    """The marks as ``--json`` gives them. ``seed`` is that of the private cases."""
    data: dict[str, object] = {
        "student": marks.work.student,
        "file": marks.work.file.path,
        "passed": marks.passed,
        "total": marks.total,
        "public": marks.public,
        "private": marks.private,
        "printed": marks.printed,
        "recursive": marks.recursive,
        "tasks": {name: _task_data(task) for name, task in marks.tasks.items()},
        "quality": {check: not fault for check, fault in marks.quality.items()},
        "notes": [*marks.notes, *notes_on_others(marks)],
        "name": marks.work.name,
        "id": marks.work.id,
        "late": marks.work.late,
    }
    if marks.fault:
        data["error"] = marks.fault.words
    data["seed"] = seed
    return data


def _task_data(task: TaskMarks) -> dict[str, object]:
    return {
        "passed": task.passed,
        "total": PER_TASK,
        "public": task.public,
        "private": task.private,
        "feedback": feedback(task),
    }


def is_gradebook(text: str) -> bool:
    """Whether a text's first line has our headings, and no others.

    Only the words count, since a spreadsheet may save them with other quotes and separators.
    """
    first_line, _, _ = text.partition("\n")
    words = re.findall(r"\w+", first_line)
    return words == _headings(word for word in words if word in TASKS)


def gradebook_text(everyone: Sequence[Marks], seed: int) -> str:
    """A row of headings, and a row for each student. ``seed`` is that of the private cases."""
    text = io.StringIO()
    writer = csv.DictWriter(text, fieldnames=_headings(everyone[0].tasks))
    writer.writeheader()
    writer.writerows(_row(marks, seed) for marks in everyone)
    return _BOM + text.getvalue()


def _headings(tasks: Iterable[str]) -> list[str]:
    first_headings = ["student", "file", "public", "private", "passed"]
    return [*first_headings, *tasks, *CHECKS, "notes", "name", "id", "late", "seed"]


def _row(marks: Marks, seed: int) -> dict[str, object]:
    """One student's row of the gradebook, by heading."""
    return {
        "student": _as_text(marks.work.student),
        "file": _as_text(marks.work.file.path),
        "public": marks.public,
        "private": marks.private,
        "passed": marks.passed,
        **{name: task.passed for name, task in marks.tasks.items()},
        **{check: _as_word(check not in marks.faults_of_quality) for check in CHECKS},
        "notes": _as_text(_notes(marks)),
        "name": _as_text(marks.work.name),
        "id": _as_text(marks.work.id),
        "late": "" if marks.work.late is None else _as_word(marks.work.late),
        "seed": seed,
    }


def _notes(marks: Marks) -> str:
    """All the notes on a student's work, joined to fit one cell of the gradebook."""
    notes = remarks(marks)
    # The quality of a file that cannot be marked is not worth a note.
    if not marks.fault:
        notes += [f"{check}: {fault}" for check, fault in marks.faults_of_quality.items()]
    if marks.fills_without_recursion:
        notes.append("reveal uses no recursion")
    return "; ".join(note.removesuffix(".") for note in notes)


def _as_word(truth: bool) -> str:
    return "true" if truth else "false"


def _as_text(text: str) -> str:
    """Text for a spreadsheet. An apostrophe keeps it from being run as a formula."""
    return _BEFORE_FORMULA.sub("'", show_name(text))


def is_results(text: str) -> bool:
    """Whether a text opens as our results do."""
    return _OPENING.match(text) is not None


def results_text(marks: Marks, seed: int) -> str:
    """Gradescope's results.json: two tests for each function, and one for each quality check."""
    tests = []
    for name, task in marks.tasks.items():
        tests += _task_results(name, task)
    for check, fault in marks.quality.items():
        tests.append(
            {
                "name": f"Code quality: {check}",
                "status": "failed" if fault else "passed",
                "output": fault,
                "visibility": "visible",
            }
        )
    # A student sees this text at once, so it must give nothing away about the private cases.
    output = "\n".join([_TITLE, *remarks(marks, public_only=True)])
    results = {
        "output": output,
        "output_format": "text",
        "test_output_format": "text",
        "score": marks.passed,
        "tests": tests,
        # Gradescope keeps this, and shows it to no student.
        "extra_data": {"seed": seed},
    }
    return json.dumps(results, indent=2) + "\n"


def _task_results(name: str, task: TaskMarks) -> list[dict[str, object]]:
    """Gradescope's two tests for a function: its public cases and its private ones."""
    # The feedback is on the first case that fails, so it goes with that case's test.
    fails_in_public = task.public < HALF
    return [
        {
            "name": f"{name}: public cases",
            "score": task.public,
            "max_score": HALF,
            "output": feedback(task) if fails_in_public else "",
            "visibility": "visible",
        },
        {
            "name": f"{name}: private cases",
            "score": task.private,
            "max_score": HALF,
            "output": "" if fails_in_public else feedback(task),
            "visibility": "after_published",
        },
    ]
