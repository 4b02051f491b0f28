"""The names that the services give to the files in a download."""

import re
from typing import NamedTuple

CANVAS = "Canvas"
MOODLE = "Moodle"
# Each name ends with ``own``, which is what the student called the file.
_SURE_NAMES = {
    # Ana Silva_11_assignsubmission_file_work.py
    MOODLE: r"(?P<name>.*?)_(?P<id>[0-9]+)_assignsubmission_[a-z]+_?(?P<own>.*)",
    # Lab 3_asilva_attempt_2026-03-01-10-00-00_work.py
    "Blackboard": r"[^_]+_(?P<id>(?P<name>.+?))_attempt_[0-9]{4}(-[0-9]{2}){5}_?(?P<own>.*)",
    # 271836-442356 - Ana Silva - Dec 5, 2026 1149 AM - work.py
    "Brightspace": (
        r"(?P<id>[0-9]+)-[0-9]+ - (?P<name>.+?) - [^-]+ [0-9]{4},? [0-9]{3,4}(\s[AP]M)?"
        r"(?: - |$)(?P<own>.*)"
    ),
}
# After the student's id comes the file's id and name, unless they typed a text or gave a link.
_CANVAS_END = r"_(?:[0-9]+_(?P<own>.+)|text\.html|link\.html)"
# LATE_anon_Ab3xY_501_work.py
_CANVAS_ANONYMOUS = r"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[0-9A-Za-z]+)" + _CANVAS_END
# silvaana_LATE_11_501_work.py, with its name as short as it can be, and as long.
_CANVAS_SHORT = r"(?P<name>.+?)(?P<late>_LATE|_late)?_(?P<id>[0-9]+)" + _CANVAS_END
_CANVAS_LONG = r".+_(?P<id>[0-9]+)" + _CANVAS_END


class Upload(NamedTuple):
    """What a service's name says of a file or folder."""

    service: str
    name: str
    id: str
    # What the student called the file.
    own_name: str
    # None if the name cannot tell.
    late: bool | None = None

    @property
    def owner(self) -> tuple[str, str, str]:
        """What two uploads must share to be one student's."""
        return self.service, self.name, self.id


def upload_named(name: str) -> Upload | None:
    """Read a name as a service's. None if it is not one, or can be read in two ways."""
    for service, pattern in _SURE_NAMES.items():
        if found := re.fullmatch(pattern, name):
            return Upload(service, found["name"], found["id"], found["own"])
    found = re.fullmatch(_CANVAS_ANONYMOUS, name) or _plain_canvas_name(name)
    if found is None:
        return None
    return Upload(CANVAS, found["name"], found["id"], found["own"] or "", bool(found["late"]))


def _plain_canvas_name(name: str) -> re.Match[str] | None:
    """Match a name that has one place for its id. In lee_2_11_501_work.py it may be 2 or 11."""
    short = re.fullmatch(_CANVAS_SHORT, name)
    long = re.fullmatch(_CANVAS_LONG, name)
    return short if short and long and short.span("id") == long.span("id") else None


def has_two_ids(name: str) -> bool:
    """Whether a name has Canvas's form, but can be read in two ways."""
    return upload_named(name) is None and re.fullmatch(_CANVAS_SHORT, name) is not None
