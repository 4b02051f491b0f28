"""What is found and marked in a class, in a form that is easy to compare."""

from pathlib import Path

from minesweeper.classroom.finding.rows import find_class
from tests.classroom.downloads import QUICK
from tests.classroom.work import RIGHT
from tests.support import invoke, json_lines

WRONG = RIGHT.replace("b.is_mine and b.revealed", "b.is_mine and b.flagged")


def found(*paths):
    """Each student's name and id, with the names of the files to mark or why there are none."""
    students = []
    for attempts in find_class(paths).submissions:
        owner = attempts[0].owner
        files = [each.file.trouble or Path(each.file.path).name for each in attempts]
        students.append((owner.name, owner.id, *files))
    return students


def marked(*paths):
    return json_lines(invoke("lab", "check", *paths, "--json", *QUICK).stdout)
