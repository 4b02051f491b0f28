"""Whole games. A transcript is a command, then its output, with each input line after "> "."""

import shlex
import subprocess
from pathlib import Path

import pytest

from tests.support import MSWEEP

TRANSCRIPTS = sorted(Path(__file__).with_name("transcripts").glob("*.txt"))


@pytest.mark.parametrize("path", TRANSCRIPTS, ids=lambda path: path.stem)
def test_a_game_goes_as_its_transcript_says(path):
    command, *lines = path.read_text().splitlines(keepends=True)
    typed = "".join(line[2:] for line in lines if line.startswith("> "))
    arguments = shlex.split(command.removeprefix("$ msweep"))
    done = subprocess.run(
        [*MSWEEP, *arguments],
        input=typed,
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    assert done.stdout == "".join(line for line in lines if not line.startswith("> "))
