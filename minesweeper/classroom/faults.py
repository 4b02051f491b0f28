"""What stops a student's code."""

from typing import NamedTuple


class Fault(NamedTuple):
    # In words to follow "it".
    words: str
