"""One student's marks as Gradescope's results.json."""

import json
import re

from minesweeper.classroom.cases import HALF
from minesweeper.classroom.lab.marking.marks import Marks, TaskMarks
from minesweeper.classroom.lab.results.student_report import feedback, remarks

_TITLE = "Marked by msweep."
_OPENING = re.compile(r'\s*\{\s*"output":\s*"' + re.escape(_TITLE))


def is_results(text: str) -> bool:
    """Whether a text opens as our results do."""
    return _OPENING.match(text) is not None


def results_text(marks: Marks) -> str:
    return json.dumps(_results(marks), indent=2) + "\n"


def _results(marks: Marks) -> dict[str, object]:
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
    return {"output": output, "score": marks.passed, "tests": tests}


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
