"""Checks the places of the gradebook, the reports and Gradescope's results, and writes them.

Nothing is lost to an output. A file is ours only if it opens with our own heading, and anything
else in its place is refused. An earlier output is first copied aside, unless the new one is the
very same.
"""

import os
from collections.abc import Callable, Sequence
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

from minesweeper.classroom.lab.marking.marks import Marks
from minesweeper.classroom.lab.results import feedback_folder
from minesweeper.classroom.lab.results.backups import Backups, would_be_lost
from minesweeper.classroom.lab.results.gradebook import gradebook_text, is_gradebook
from minesweeper.classroom.lab.results.gradescope import is_results, results_text
from minesweeper.files import check_unused, file_error, make_folder, read_text, write_atomically


class OutputFiles(NamedTuple):
    """Where each output is to go, if it is wanted."""

    gradebook: str | None
    feedback: str | None
    gradescope: str | None

    def check(self) -> None:
        """Refuse a place that cannot be used, before any time is spent on marking."""
        if self.feedback is not None:
            feedback_folder.check_folder(self.feedback)
        for name, other in permutations([name for name in self if name], 2):
            place, others_place = Path(os.path.realpath(name)), Path(os.path.realpath(other))
            if place == others_place:
                raise file_error(name, "is named for two outputs; give each its own")
            if other == self.feedback and place.is_relative_to(others_place):
                raise file_error(name, "would be among the reports; put it outside their folder")
        if self.gradebook is not None:
            _check_place(self.gradebook, is_gradebook)
        if self.gradescope is not None:
            _check_place(self.gradescope, is_results)

    def write(self, everyone: Sequence[Marks], seed: int, warn: Callable[[str], None]) -> None:
        """Copy earlier outputs aside, and write the new ones. ``warn`` is told of the copies."""
        backups = Backups(warn)
        texts = {}
        if self.gradebook is not None:
            texts[self.gradebook] = gradebook_text(everyone, seed)
        if self.gradescope is not None:
            # Gradescope marks one student at a time.
            texts[self.gradescope] = results_text(everyone[0])
        for path, text in texts.items():
            if would_be_lost(path, text):
                backups.keep_file(path)

        if self.feedback is not None:
            reports = feedback_folder.report_texts(self.feedback, everyone)
            _clear_for(reports, self.feedback, backups)
            texts |= reports
        for path, text in texts.items():
            write_atomically(path, text)


def _check_place(path: str, is_ours: Callable[[str], bool]) -> None:
    """Refuse a path unless it is free, or its text is that of an earlier output."""
    if not (os.path.isfile(path) and is_ours(read_text(path))):
        check_unused(path)


def _clear_for(reports: dict[str, str], folder: str, backups: Backups) -> None:
    """Move all out of the feedback folder but for the reports that are to stay just as they are."""
    make_folder(folder)
    earlier = [
        path
        for path in feedback_folder.contents(folder)
        if path not in reports or would_be_lost(path, reports[path])
    ]
    if earlier:
        backups.move_out_of(folder, earlier)
