"""Keeps what a student's code writes in a folder of its own. It stops accidents, not attacks."""

import os
import sys
from pathlib import Path
from typing import Any

# A student's folder holds these three.
WORK, HOME, TEMP = "work", "home", "tmp"
# Each of Python's audit events that changes a file, and how many of its arguments are paths.
_PATHS_CHANGED = {
    "os.chmod": 1,
    "os.chown": 1,
    "os.link": 2,
    "os.mkdir": 1,
    "os.remove": 1,
    "os.rename": 2,
    "os.rmdir": 1,
    "os.symlink": 2,
    "os.truncate": 1,
    "os.utime": 1,
    "shutil.rmtree": 1,
    "sqlite3.connect": 1,
}
# Another program, such as pip, would not be guarded.
_STARTS_A_PROGRAM = ("subprocess.Popen", "os.exec", "os.posix_spawn", "os.spawn", "os.startfile")
_WRITES = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC


def make_own_folders(folder: Path) -> dict[str, str]:
    """Fill a student's folder. Return an environment that names their home and temporary folder."""
    for name in (WORK, HOME, TEMP):
        (folder / name).mkdir(exist_ok=True)
    # Settings such as PYTHONPATH are left out, so that they cannot change a mark.
    left_out = ("PYTHON", "XDG_", "HOME", "OLDPWD")
    environment = {name: text for name, text in os.environ.items() if not name.startswith(left_out)}
    homes = dict.fromkeys(("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"), str(folder / HOME))
    temps = dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(folder / TEMP))
    return environment | homes | temps | {"PWD": str(folder / WORK)}


def guard(folder: Path) -> None:
    """From now on, have this process refuse to change any file outside a folder."""

    def check(event: str, arguments: tuple[Any, ...]) -> None:
        if event in _STARTS_A_PROGRAM:
            raise PermissionError("no other program may be started during marking")
        for path in _paths_changed(event, arguments):
            # A number is a file that is open already.
            if isinstance(path, int) or path == os.devnull:
                continue
            if not Path(os.path.realpath(os.fsdecode(path))).is_relative_to(folder):
                raise PermissionError("only its own folder may be changed during marking")

    sys.addaudithook(check)


def _paths_changed(event: str, arguments: tuple[Any, ...]) -> tuple[Any, ...]:
    if event == "open":
        path, _, flags = arguments
        return (path,) if flags & _WRITES else ()
    if event == "shutil.copyfile":
        # On Windows it may copy without opening the files.
        return arguments[1:]
    return arguments[: _PATHS_CHANGED.get(event, 0)]
