"""Marks what a student has handed in, or a whole class."""

import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from minesweeper.classroom.advice.diagnosis import diagnose, first_wrong
from minesweeper.classroom.calls import TASKS
from minesweeper.classroom.cases import Case, Cases
from minesweeper.classroom.lab.finding.download_names import last_part
from minesweeper.classroom.lab.finding.file_tree import File
from minesweeper.classroom.lab.finding.files_to_mark import Attempt, Submission
from minesweeper.classroom.lab.marking.marks import Marks, TaskMarks
from minesweeper.classroom.quality import NO_CODE
from minesweeper.classroom.student import Student, marker_error
from minesweeper.platforms import processes
from minesweeper.text import show_name


def mark_class(
    submissions: Sequence[Submission], cases: Cases, tasks: Sequence[str], explain: bool
) -> Generator[Marks, None, None]:
    """Mark several students at a time, and yield their marks in order.

    With ``explain``, each failure gets advice. Closing the generator ends every worker.
    """
    cancelled = threading.Event()

    def mark_one(submission: Submission) -> Marks:
        return mark(submission, cases, tasks, explain, cancelled)

    # Threads are enough: each spends its time waiting for a student's process.
    pool = ThreadPoolExecutor(processes.cores() + 1)
    try:
        yield from _start_all(pool, mark_one, submissions)
    finally:
        cancelled.set()
        pool.shutdown(cancel_futures=True)


def _start_all(
    pool: ThreadPoolExecutor,
    mark_one: Callable[[Submission], Marks],
    submissions: Sequence[Submission],
) -> Iterator[Marks]:
    """Hand every submission to the pool's threads. The marks come out in the same order."""
    try:
        return pool.map(mark_one, submissions)
    except RuntimeError:
        raise marker_error("no thread can be started") from None


def mark(
    submission: Submission,
    cases: Cases,
    tasks: Sequence[str] = TASKS,
    explain: bool = True,
    cancelled: threading.Event | None = None,
) -> Marks:
    """Mark each of a student's files, and return the best marks.

    With ``explain``, each failure is made small and gets advice.
    """
    per_file = []
    marks_of_contents: dict[File, Marks] = {}
    for attempt in submission:
        # An identical copy is not run again.
        contents = replace(attempt.file, path="")
        if contents not in marks_of_contents:
            marks_of_contents[contents] = _mark_file(attempt, cases, tasks, explain, cancelled)
        marks = marks_of_contents[contents]
        per_file.append(replace(marks, owner=attempt.owner, file=attempt.file.path))
    best, *others = sorted(per_file, key=lambda marks: marks.passed, reverse=True)
    best.others = others
    return best


def _mark_file(
    attempt: Attempt,
    cases: Cases,
    tasks: Sequence[str],
    explain: bool,
    cancelled: threading.Event | None,
) -> Marks:
    """Run one file and mark it. With ``explain``, each failure is made small and gets advice."""
    file = attempt.file
    if file.trouble:
        return _no_marks(attempt, tasks, file.trouble)
    with Student(file.path, file.data, cancelled) as student:
        by_task = {task: _mark_task(student, cases[task]) for task in tasks}
        # Trouble can show as late as this, since a function may import the game when it is called.
        if student.fault:
            return _no_marks(attempt, tasks, student.fault.words, student)
        marks = Marks(
            attempt.owner,
            file.path,
            by_task,
            student.quality,
            notes=_notes(file, student),
            printed=student.printed,
            recursive=student.recursive,
        )
        # Explaining makes more calls. It comes last, so that they cannot change a mark.
        if explain:
            _explain_failures(student, marks, cases)
    return marks


def _explain_failures(student: Student, marks: Marks, cases: Cases) -> None:
    """Replace each failure in the marks with its smallest form, and add any advice."""
    for task in marks.tasks.values():
        if task.failure:
            task.failure = diagnose(student, task.failure, cases)


def _no_marks(
    attempt: Attempt, tasks: Sequence[str], trouble: str, student: Student | None = None
) -> Marks:
    """Marks of 0, for the reason in ``trouble``. ``student`` is None if no file could be read."""
    return Marks(
        attempt.owner,
        attempt.file.path,
        {task: TaskMarks() for task in tasks},
        student.quality if student else NO_CODE,
        trouble,
        handed_in=attempt.handed_in,
        printed=student is not None and student.printed,
    )


def _notes(file: File, student: Student) -> list[str]:
    """The notes on a file that could be marked: an odd name, and how it has loaded."""
    notes = []
    if not file.is_named_as_python:
        name = show_name(last_part(file.path))
        notes.append(f"{name} is marked as the exercise, though its name does not end in .py.")
    return notes + student.notes


def _mark_task(student: Student, cases: Sequence[Case]) -> TaskMarks:
    """Count the cases that one function passes, and keep its first failure."""
    marks = TaskMarks()
    for case in cases:
        failure = first_wrong(student, case)
        if failure is not None:
            if marks.failure is None:
                marks.failure = failure
        elif case.public:
            marks.public += 1
        else:
            marks.private += 1
    return marks
