"""For the subcommands that take a while."""

import os
import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

import click

T = TypeVar("T")


def cores() -> int:
    """How many this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def progress(items: Iterable[T], total: int, label: str) -> Iterator[T]:
    """Pass items through, with a bar on stderr if that is a terminal."""
    hidden = total < 2 or not (sys.stderr and sys.stderr.isatty())
    with click.progressbar(
        items, total, label, hidden=hidden, show_pos=True, width=30, file=sys.stderr
    ) as bar:
        yield from bar
