"""Keeps earlier outputs aside, so that marking again loses nothing."""

import itertools
import os
import shutil
from collections import defaultdict
from collections.abc import Callable, Sequence

from minesweeper.files import file_error, make_folder, os_cause, read_bytes
from minesweeper.text import show_name
from minesweeper.words import count

# The name of the folder in which earlier outputs are kept aside.
KEPT = "msweep-kept"


def would_be_lost(path: str, new_text: str) -> bool:
    """Whether a file is there already, and is neither empty nor the same as the new text."""
    return os.path.isfile(path) and read_bytes(path) not in (b"", new_text.encode())


def keep_aside(paths: Sequence[str], warn: Callable[[str], None]) -> None:
    """Copy files into a new folder beside them, such as msweep-kept/1, and say where that is."""
    by_folder = defaultdict(list)
    for path in paths:
        by_folder[os.path.dirname(path)].append(path)

    for folder, files in by_folder.items():
        kept_folder = _unused_folder(os.path.join(folder, KEPT))
        _copy_into(kept_folder, files)
        what = os.path.basename(files[0]) if len(files) == 1 else count(len(files), "file")
        warn(show_name(f"Kept the earlier {what} in {kept_folder}"))


def _copy_into(folder: str, paths: Sequence[str]) -> None:
    """Make a folder, and copy files into it."""
    make_folder(folder)
    for path in paths:
        try:
            shutil.copyfile(path, os.path.join(folder, os.path.basename(path)))
        except OSError as error:
            cause = f"cannot be kept aside ({os_cause(error)}), so it is left alone"
            raise file_error(path, cause) from None


def _unused_folder(parent: str) -> str:
    """The first of parent/1, parent/2 and so on that is not there yet."""
    paths = (os.path.join(parent, str(number)) for number in itertools.count(1))
    return next(path for path in paths if not os.path.lexists(path))
