"""Tells from the name of a file or folder whose it is, in the forms that Moodle and Canvas use."""

import os
import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

_EXTENSION = re.compile(r"\.(py|ipynb|zip)$", re.IGNORECASE)
# Such as "Ana Silva_11_assignsubmission_file", or that with "_work.py" after it.
_MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>[0-9]+)_assignsubmission_.+")
# Canvas ends a name with the file's id and its own name, or else with "text.html" or "link.html".
_CANVAS_ENDING = r"_(?:[0-9]+_.+|text\.html|link\.html)"
_ANONYMOUS = "anon"
# Such as "LATE_anon_Ab3xY_501_work.py".
_CANVAS_ANONYMOUS = re.compile(
    rf"(?P<late>LATE_)?(?P<name>{_ANONYMOUS})_(?P<id>[0-9A-Za-z]+)" + _CANVAS_ENDING
)
# Such as "silvaana_LATE_11_501_work.py".
_CANVAS = re.compile(r"(?P<name>.+?)(?P<late>_LATE|_late)?_(?P<id>[0-9]+)" + _CANVAS_ENDING)


class System(Enum):
    MOODLE = auto()
    CANVAS = auto()


class Owner(NamedTuple):
    """Whose a file or folder is. All but ``student`` and ``name`` come from a download's names."""

    # The name of the file or folder, without .py, .ipynb or .zip.
    student: str
    name: str
    system: System | None = None
    id: str = ""
    late: bool = False


def owner_of(path: str) -> Owner:
    """Whose a file or folder is, going by its name: in Moodle's form, in Canvas's, or plain."""
    file_name = last_part(path)
    student = _EXTENSION.sub("", file_name)
    moodle = _MOODLE.fullmatch(file_name)
    if moodle:
        return Owner(student, moodle["name"], System.MOODLE, moodle["id"])
    canvas = _CANVAS_ANONYMOUS.fullmatch(file_name) or _CANVAS.fullmatch(file_name)
    if canvas:
        late = canvas["late"] is not None
        return Owner(student, canvas["name"], System.CANVAS, canvas["id"], late)
    return plain_owner(student)


def owner_without_canvas(path: str) -> Owner:
    """Whose a file or folder is, if a name in Canvas's form is taken to be so only by chance."""
    owner = owner_of(path)
    return plain_owner(owner.student) if owner.system is System.CANVAS else owner


def prove_canvas(owners: Sequence[Owner]) -> bool:
    """Whether names in Canvas's form show that they are Canvas's: two people, with an id each.

    The form alone shows nothing. hw_2026_101_ana.py and hw_2026_102_bo.py both fit it, as two files
    of someone called "hw" whose id is 2026.
    """
    people = {(owner.name, owner.id) for owner in owners}
    ids = {id for _, id in people}
    no_id_has_two_names = len(ids) == len(people)
    return names_several_people(owners) and no_id_has_two_names


def names_several_people(owners: Sequence[Owner]) -> bool:
    # Anonymous marking gives everyone one name, so there it is the id that tells people apart.
    names = {owner.id if owner.name == _ANONYMOUS else owner.name for owner in owners}
    return len(names) > 1


def plain_owner(student: str) -> Owner:
    """A student who is in no download, and so has no id."""
    return Owner(student, name=student)


def last_part(path: str) -> str:
    """The name of the file or folder that a path leads to."""
    name = os.path.basename(os.path.normpath(path))
    # "." and ".." need the full path to get a name. Other paths must not go through abspath,
    # which on Windows takes a name such as CON for a device.
    if name in (os.curdir, os.pardir):
        return os.path.basename(os.path.abspath(path))
    return name
