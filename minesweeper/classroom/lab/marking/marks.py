"""The marks of one file, as data."""

from dataclasses import dataclass, field

from minesweeper.classroom.advice.diagnosis import Failure
from minesweeper.classroom.cases import HALF
from minesweeper.classroom.lab.finding.download_names import Owner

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

    owner: Owner
    file: str
    tasks: dict[str, TaskMarks]
    # For each check, what is wrong; or "" if all is well.
    quality: dict[str, str]
    # Why the file could not be marked at all.
    trouble: str = ""
    handed_in: bool = True
    notes: list[str] = field(default_factory=list)
    # The marks of the student's other files, which do not count.
    others: "list[Marks]" = field(default_factory=list)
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
