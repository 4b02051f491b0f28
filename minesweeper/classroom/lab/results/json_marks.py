"""One student's marks as data for JSON."""

from minesweeper.classroom.lab.marking.marks import PER_TASK, Marks, TaskMarks
from minesweeper.classroom.lab.results.student_report import feedback, notes_on_others


def marks_data(marks: Marks, seed: int) -> dict[str, object]:
    """The marks as ``--json`` gives them. ``seed`` is that of the private cases."""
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
        "notes": [*marks.notes, *notes_on_others(marks)],
        "name": marks.owner.name,
        "id": marks.owner.id,
        "late": marks.owner.late,
    }
    if marks.trouble:
        data["error"] = marks.trouble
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
