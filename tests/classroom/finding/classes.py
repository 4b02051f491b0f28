"""What is found and marked in a class, in a form that is easy to compare."""

from minesweeper.classroom.finding.rows import find_class
from tests.classroom.downloads import QUICK
from tests.classroom.work import RIGHT
from tests.support import invoke, json_lines

WRONG = RIGHT.replace("b.is_mine and b.revealed", "b.is_mine and b.flagged")


def found(*paths, canvas=False):
    """Each student's name and id, with the names of the files to mark or why there are none."""
    students = []
    for row in find_class(paths, canvas, lambda _: False).rows:
        files = [work.file.fault.words if work.file.fault else work.file.name for work in row]
        students.append((row[0].name, row[0].id, *files))
    return students


def marked(*paths):
    return json_lines(invoke("lab", "check", *paths, "--json", *QUICK).stdout)
