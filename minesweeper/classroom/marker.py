"""Marks what a student has handed in, or a whole class."""

import threading
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, field

from minesweeper.classroom.advice.diagnosis import Failure, diagnose, first_wrong
from minesweeper.classroom.calls import TASKS
from minesweeper.classroom.cases import HALF, Case, Cases
from minesweeper.classroom.faults import Fault
from minesweeper.classroom.finding.rows import Work
from minesweeper.classroom.quality import check_quality
from minesweeper.classroom.students.student import Student, marker_error
from minesweeper.classroom.students.syntax_trees import functions_in, is_stub
from minesweeper.platforms import processes
from minesweeper.text import show_name

PER_TASK = 2 * HALF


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

    work: Work
    tasks: dict[str, TaskMarks]
    # For each check, what is wrong; or "" if all is well.
    quality: dict[str, str]
    # Why the file could not be marked at all.
    fault: Fault | None = None
    notes: list[str] = field(default_factory=list)
    # The marks of the student's other files, which do not count.
    others: "list[Marks]" = field(default_factory=list)
    printed: bool = False
    recursive: bool = False
    unwritten_functions: int = 0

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
    rows: Sequence[Sequence[Work]], cases: Cases, tasks: Sequence[str], explain: bool
) -> Generator[Marks, None, None]:
    """Mark several students at a time, and yield their marks in order.

    With ``explain``, each failure gets advice. Closing the generator ends every worker.
    """
    cancelled = threading.Event()
    # Threads are enough: each spends its time waiting for a student's process.
    pool = ThreadPoolExecutor(processes.cores() + 1)
    try:
        try:
            futures = [pool.submit(mark, row, cases, tasks, explain, cancelled) for row in rows]
        except RuntimeError:
            raise marker_error("no thread can be started") from None
        for future in futures:
            # One long wait could miss a Ctrl-C, as when the system hands it to another thread.
            while not future.done():
                wait([future], timeout=0.1)
            yield future.result()
    finally:
        cancelled.set()
        pool.shutdown(cancel_futures=True)


def mark(
    row: Sequence[Work],
    cases: Cases,
    tasks: Sequence[str] = TASKS,
    explain: bool = True,
    cancelled: threading.Event | None = None,
) -> Marks:
    """Mark each of a student's files, and return the best marks."""
    per_file = [_mark_file(work, cases, tasks, explain, cancelled) for work in row]
    best, *others = sorted(per_file, key=_rank)
    best.others = others
    return best


def _rank(marks: Marks) -> tuple[int, bool, int, int, str]:
    """A key that sorts the best file first. A tie goes to one on time, then to the most written."""
    path = marks.work.file.path
    return -marks.passed, bool(marks.work.late), marks.unwritten_functions, len(path), path


def _mark_file(
    work: Work, cases: Cases, tasks: Sequence[str], explain: bool, cancelled: threading.Event | None
) -> Marks:
    """Run one file and mark it. With ``explain``, each failure is made small and gets advice."""
    no_marks = {task: TaskMarks() for task in tasks}
    if work.file.fault:
        return Marks(work, no_marks, check_quality(None), work.file.fault)
    with Student(work.file.data, work.modules, cancelled) as student:
        by_task = {task: _mark_task(student, cases[task]) for task in tasks}
        printed = student.first_print > 0
        # A fault can show as late as this, since a function may import the game when it is called.
        if student.fault:
            return Marks(work, no_marks, check_quality(student), student.fault, printed=printed)
        marks = Marks(
            work,
            by_task,
            check_quality(student),
            notes=_notes(work, student),
            printed=printed,
            recursive=student.recursive,
            unwritten_functions=sum(map(is_stub, functions_in(student.program.tree))),
        )
        # Explaining makes more calls. It comes last, so that they cannot change a mark.
        for task in by_task.values():
            if explain and task.failure:
                task.failure = diagnose(student, task.failure, cases)
    return marks


def _notes(work: Work, student: Student) -> list[str]:
    """The notes on a file that could be marked: an odd name, and how it has loaded."""
    name = show_name(work.file.name)
    if name.lower().endswith((".py", ".ipynb")):
        return student.notes
    return [
        f"{name} is marked as the exercise, though its name does not end in .py.",
        *student.notes,
    ]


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
