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
    """How many of one function's cases pass."""

    public: int = 0
    private: int = 0
    # The first call that fails. The public cases are tried first.
    failure: Failure | None = None

    @property
    def passed(self) -> int:
        return self.public + self.private


@dataclass
class Marks:
    """The marks of one file."""

    student: str
    file: str
    tasks: dict[str, TaskMarks]
    # For each check, what is wrong; or "" if all is well.
    quality: dict[str, str]
    # Why the file could not be marked at all.
    trouble: str = ""
    handed_in: bool = True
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
    def faults_of_quality(self) -> dict[str, str]:
        """The checks that fail, each with what is wrong."""
        return {check: fault for check, fault in self.quality.items() if fault}

    @property
    def fills_without_recursion(self) -> bool:
        """Whether reveal is right, but does not recurse."""
        if "reveal" not in self.tasks:
            return False
        return self.tasks["reveal"].passed == PER_TASK and not self.recursive


def mark_class(
    submissions: Sequence[Submission], cases: Cases, tasks: Sequence[str], explain: bool
) -> Generator[Marks, None, None]:
    """Mark several students at a time, and yield their marks in order.

    Closing the generator ends every worker.
    """
    cancelled = threading.Event()

    def mark_one(submission: Submission) -> Marks:
        return mark(submission, cases, tasks, explain, cancelled)

    # Threads are enough: each spends its time waiting for a student's process.
    pool = ThreadPoolExecutor(platforms.cores() + 1)
    try:
        yield from pool.map(mark_one, submissions)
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
    """Mark one student. With ``explain``, each failure is made small and gets advice."""
    file = submission.file
    if file.trouble:
        return _no_marks(submission, tasks, file.trouble)
    with Student(file.path, file.data, cancelled) as student:
        marked = {task: _mark_task(student, cases[task]) for task in tasks}
        if student.trouble:
            return _no_marks(submission, tasks, student.trouble, student)
        notes = list(submission.notes)
        if student.load_error.kind:
            notes.append(
                f"The file {student.load_error.error}. "
                f"The functions before that are marked; {student.cure}"
            )
        marks = Marks(
            submission.student,
            file.path,
            marked,
            check_quality(student),
            notes=notes,
            printed=student.first_print > 0,
            recursive=student.recursive,
        )
        # This comes last, so that the calls that it makes cannot change a mark.
        for task in marked.values():
            if explain and task.failure:
                task.failure = diagnose(student, task.failure, cases)
    return marks


def _no_marks(
    submission: Submission, tasks: Sequence[str], trouble: str, student: Student | None = None
) -> Marks:
    return Marks(
        submission.student,
        submission.file.path,
        {task: TaskMarks() for task in tasks},
        check_quality(student),
        trouble,
        handed_in=submission.handed_in,
        printed=student is not None and student.first_print > 0,
    )


def _mark_task(student: Student, cases: Sequence[Case]) -> TaskMarks:
    marks = TaskMarks()
    for case in cases:
        failure = first_wrong(student, case)
        if failure is None and case.public:
            marks.public += 1
        elif failure is None:
            marks.private += 1
        elif marks.failure is None:
            marks.failure = failure
    return marks
