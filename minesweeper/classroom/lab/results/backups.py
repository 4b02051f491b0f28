"""Keeps earlier outputs aside, so that marking again loses nothing."""

import itertools
import os
import shutil
from collections.abc import Callable, Sequence

from minesweeper.classroom.lab.finding.class_search import KEPT
from minesweeper.classroom.lab.finding.download_names import last_part
from minesweeper.engine.errors import MinesweeperError
from minesweeper.files import file_error, make_folder, os_cause, read_bytes
from minesweeper.text import show_name
from minesweeper.words import listing


def would_be_lost(path: str, new_text: str) -> bool:
    """Whether a file is there already, and is neither empty nor the same as the new text."""
    return os.path.isfile(path) and read_bytes(path) not in (b"", new_text.encode())


class Backups:
    """What one run keeps aside. It goes beside the output, in a new folder such as msweep-kept/1.

    ``warn`` is told where that is.
    """

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        # The folder that this run has made in each msweep-kept.
        self._made_in: dict[str, str] = {}

    def keep_file(self, path: str) -> None:
        """Copy a file that is about to be replaced."""
        parent, name = os.path.split(path)
        kept = self._new_folder_in(parent)
        try:
            shutil.copyfile(path, os.path.join(kept, name))
        except OSError as error:
            raise _not_kept(path, error) from None
        self._warn(show_name(f"Kept the earlier {name} in {kept}"))

    def move_out_of(self, folder: str, paths: Sequence[str]) -> None:
        """Move some of what a folder holds to a folder of the same name, outside it."""
        parent = os.path.join(folder, os.pardir)
        kept = os.path.join(self._new_folder_in(parent), last_part(folder))
        make_folder(kept)
        for path in paths:
            try:
                shutil.move(path, kept)
            except OSError as error:
                raise _not_kept(path, error) from None
        names = listing([os.path.basename(path) for path in paths], limit=1)
        self._warn(show_name(f"Kept the earlier {names} in {kept}"))

    def _new_folder_in(self, parent: str) -> str:
        """This run's folder: the first of msweep-kept/1, msweep-kept/2 and so on that was free."""
        all_kept = os.path.normpath(os.path.join(parent, KEPT))
        if all_kept not in self._made_in:
            paths = (os.path.join(all_kept, str(number)) for number in itertools.count(1))
            self._made_in[all_kept] = next(path for path in paths if not os.path.lexists(path))
            make_folder(self._made_in[all_kept])
        return self._made_in[all_kept]


def _not_kept(path: str, error: OSError) -> MinesweeperError:
    return file_error(path, f"cannot be kept aside ({os_cause(error)}), so it is left alone")
