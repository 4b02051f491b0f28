"""``msweep lab``."""

import inspect
import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import click

from minesweeper import platforms
from minesweeper.classroom import starter
from minesweeper.classroom.lab.cases import all_cases
from minesweeper.classroom.lab.marking import TOTAL, mark
from minesweeper.classroom.lab.playing import StudentFault, student_equipment
from minesweeper.classroom.lab.reports import marks_data, report, table
from minesweeper.classroom.students.student import Student
from minesweeper.cli import streams
from minesweeper.cli.options import json_option, level_options, number, seed_option
from minesweeper.cli.running import OutputOptions, run
from minesweeper.engine import EASY, SEEDS, Level
from minesweeper.referee.match import no_clock
from minesweeper.repl.replies import Started
from minesweeper.repl.session import Options, Session, deal_match
from minesweeper.repl.terminal import prepare
from minesweeper.storage.files import file_error, write_new
from minesweeper.storage.text import escape


@click.group()
def lab() -> None:
    """Set the game as an exercise, and mark it."""


@lab.command()
@click.argument("file")
def start(file: str) -> None:
    """Write the exercise to a new file."""
    write_new(file, inspect.getsource(starter))
    name = escape(file)
    streams.write(f"Wrote {name}. Fill in its seven functions, then: msweep lab check {name}\n")


@lab.command(short_help="Mark one file, or a whole class.")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--seed", type=number(0, SEEDS - 1), default=0, metavar="N", help="For the private cases.")
@json_option
def check(files: tuple[str, ...], seed: int, as_json: bool) -> None:
    """Mark one file, with its failures explained, or many, as a table.

    The files are run with your permissions. There are limits on time and memory,
    but this is no security sandbox.
    """
    explain = len(files) == 1 and not as_json
    # Threads are enough: each spends its time waiting for a student's process.
    pool = ThreadPoolExecutor(platforms.cores() + 1)
    try:
        marking = pool.map(partial(mark, cases=all_cases(seed), explain=explain), files)
        everyone = list(streams.progress(marking, len(files), "Marking"))
    finally:
        pool.shutdown(cancel_futures=True)
    if as_json:
        streams.write_lines([json.dumps(marks_data(marks)) for marks in everyone])
    else:
        streams.write_lines(report(everyone[0]) if explain else table(everyone))
    sys.exit(0 if all(marks.passed == TOTAL for marks in everyone) else 1)


@lab.command()
@click.argument("file")
@level_options
@seed_option
def play(file: str, level: Level | None, seed: int | None) -> None:
    """Play the game on a file's seven functions."""
    output, asked = OutputOptions(streams.at_terminal()), Options(seed)
    if output.terminal:
        prepare()
    with Student(file) as student:
        if student.trouble:
            raise file_error(file, student.trouble)
        equipment = student_equipment(student, time.monotonic if output.terminal else no_clock)
        try:
            session = Session(deal_match(level or EASY, asked, equipment), asked, equipment)
            sys.exit(run(session, output, Started()))
        except StudentFault as fault:
            raise file_error(file, f"{fault}; 'msweep lab check' tells more") from None
