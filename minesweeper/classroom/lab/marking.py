"""Marks what a student has handed in, or a whole class."""

import threading
from collections.abc import Generator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from minesweeper import platforms
from minesweeper.classroom.lab.cases import HALF, Case
from minesweeper.classroom.lab.diagnosis import Failure, diagnose, first_wrong
from minesweeper.classroom.lab.quality import check_quality
from minesweeper.classroom.lab.submissions import Submission
from minesweeper.classroom.students.calls import TASKS
from minesweeper.classroom.students.student import Student

PER_TASK = 2 * HALF
Cases = Mapping[str, Sequence[Case]]


@dataclass
class TaskMarks:
    public: int = 0
    private: int = 0
    failure: Failure | None = None  # from a public case, if one fails

    @property
    def passed(self) -> int:
        return self.public + self.private


@dataclass
class Marks:
    student: str
    file: str
    tasks: dict[str, TaskMarks]
    quality: dict[str, str]  # for each check, what is amiss; or nothing
    trouble: str = ""  # why the file could not be marked at all
    notes: list[str] = field(default_factory=list)
    printed: bool = False
    recursive: bool = False

    @property
    def public(self) -> int:
        return sum(task.public for task in self.tasks.values())

    @property
    def private(self) -> int:
        return sum(task.private for task in self.tasks.values())

    @property
    def passed(self) -> int:
        return self.public + self.private

    @property
    def total(self) -> int:
        return PER_TASK * len(self.tasks)

    @property
    def fills_without_recursion(self) -> bool:
        return (
            "reveal" in self.tasks
            and self.tasks["reveal"].passed == PER_TASK
            and not self.recursive
        )


def mark_class(
    submissions: Sequence[Submission], cases: Cases, tasks: Sequence[str], explain: bool
) -> Generator[Marks, None, None]:
    """Several at a time, in order. Closing the generator ends every worker."""
    cancelled = threading.Event()
    # Threads are enough: each spends its time waiting for a student's process.
    pool = ThreadPoolExecutor(platforms.cores() + 1)
    try:
        yield from pool.map(lambda each: mark(each, cases, tasks, explain, cancelled), submissions)
    finally:
        cancelled.set()
        pool.shutdown(cancel_futures=True)


def mark(
    submission: Submission,
    cases: Cases,
    tasks: Sequence[str] = TASKS,
    explain: bool = True,
    cancelled: threading.Event | None = None,
) -> Marks:
    file = submission.file
    if file.trouble:
        return _no_marks(submission, tasks, file.trouble)
    with Student(file.path, file.data, cancelled) as student:
        marked = {task: _mark_task(student, cases[task]) for task in tasks}
        if student.trouble:
            return _no_marks(submission, tasks, student.trouble, student)
        marks = Marks(
            submission.student, file.path, marked, check_quality(student), notes=[*submission.notes]
        )
        marks.printed, marks.recursive = bool(student.first_print), student.recursive
        if student.load_error.kind:
            marked_anyway = "The functions before that are marked"
            marks.notes.append(
                f"The file {student.load_error.error}. {marked_anyway}; {student.cure}"
            )
        # This comes last, so that the calls that it makes cannot change a mark.
        for task in marked.values():
            if explain and task.failure:
                task.failure = diagnose(student, task.failure, cases)
    return marks


def _no_marks(
    submission: Submission, tasks: Sequence[str], trouble: str, student: Student | None = None
) -> Marks:
    nothing = {task: TaskMarks() for task in tasks}
    marks = Marks(
        submission.student, submission.file.path, nothing, check_quality(student), trouble
    )
    marks.printed = bool(student and student.first_print)
    return marks


def _mark_task(student: Student, cases: Sequence[Case]) -> TaskMarks:
    marks = TaskMarks()
    for case in cases:
        if failure := first_wrong(student, case):
            marks.failure = marks.failure or failure
        elif case.public:
            marks.public += 1
        else:
            marks.private += 1
    return marks
