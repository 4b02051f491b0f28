"""A student's file, running in a process of its own."""

from minesweeper.classroom.faults import Fault
from minesweeper.classroom.lab.marking.quality import check_quality
from minesweeper.classroom.students import student
from minesweeper.classroom.students.launching import marker_error

__all__ = ["Student", "marker_error"]


class Student(student.Student):
    def __enter__(self) -> "Student":
        super().__enter__()
        return self

    @property
    def fault(self) -> Fault | None:
        return Fault(self.trouble) if self.trouble else None

    @property
    def quality(self) -> dict[str, str]:
        return check_quality(self)

    @property
    def printed(self) -> bool:
        return self.first_print > 0
