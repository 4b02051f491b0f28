"""``msweep lab``: writes the exercise, marks it, and plays the game on it."""

import inspect
import json
import sys
from contextlib import closing

import click

from minesweeper import starter
from minesweeper.classroom.calls import TASKS
from minesweeper.classroom.cases import all_cases
from minesweeper.classroom.finding.rows import find_class, find_one, read_alone
from minesweeper.classroom.marker import PER_TASK, Marks, mark_class
from minesweeper.classroom.playing import StudentFault, student_equipment
from minesweeper.classroom.results.class_table import table
from minesweeper.classroom.results.output_files import OutputFiles
from minesweeper.classroom.results.records import marks_data
from minesweeper.classroom.results.report import report
from minesweeper.classroom.students.student import Student
from minesweeper.cli import streams
from minesweeper.cli.options import (
    interactive_option,
    json_option,
    level_options,
    seed_option,
)
from minesweeper.cli.run_game import OutputOptions, run
from minesweeper.engine.dealing import fresh_seed
from minesweeper.engine.settings import EASY, SEEDS, Level, Settings
from minesweeper.files import check_replaceable, file_error, write_atomically
from minesweeper.platforms import consoles
from minesweeper.platforms.paths import quote_path
from minesweeper.referee.equipment import WITH_CLOCK, WITHOUT_CLOCK
from minesweeper.referee.match import deal_match
from minesweeper.repl import terminal
from minesweeper.repl.replies import Started
from minesweeper.repl.session import Session
from minesweeper.text import show_name


@click.group()
def lab() -> None:
    """Set the game as an exercise, and mark it."""
    # If the terminal closes, exit in the usual way, which ends the students' processes too.
    consoles.exit_on_hang_up()


@lab.command()
@click.argument("file")
def start(file: str) -> None:
    """Write the exercise to a new Python file."""
    if file.lower().endswith(".ipynb"):
        as_python = _command("start", f"{file[: -len('.ipynb')]}.py")
        cure = f"write a Python file, and paste it into the notebook: {as_python}"
        raise file_error(file, f"the exercise is not a notebook; {cure}")
    check_replaceable(file)
    write_atomically(file, inspect.getsource(starter))
    streams.write(
        f"Wrote {show_name(file)}. Fill in its seven functions, then: {_command('check', file)}\n"
    )


@lab.command(short_help="Mark one file, or a whole class.")
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@click.option(
    "--seed",
    type=click.IntRange(0, SEEDS - 1),
    metavar="N",
    help="For the private cases. A class gets a new one unless you give it.",
)
@click.option("--task", type=click.Choice(TASKS), metavar="NAME", help="Mark only this function.")
@click.option("--canvas", is_flag=True, help="Join the files that have one id from Canvas.")
@click.option("--csv", "gradebook", metavar="FILE", help="Write a gradebook too.")
@click.option("--feedback", metavar="DIR", help="Write the reports too, in a folder of their own.")
@click.option(
    "--gradescope", metavar="FILE", help="Write results.json too; the paths are one student's."
)
@json_option
def check(
    paths: tuple[str, ...],
    seed: int | None,
    task: str | None,
    canvas: bool,
    gradebook: str | None,
    feedback: str | None,
    gradescope: str | None,
    as_json: bool,
) -> None:
    """Mark one file, with its failures explained, or a class, as a table.

    A path is a student's file or notebook, a download from Moodle, Canvas,
    Blackboard or Brightspace, or any folder or zip of exercises.

    The files are run with your permissions. There are guards against
    accidents, but none against attacks.
    """
    # Refuse an output that cannot be written, before any time is spent on marking.
    outputs = OutputFiles(gradebook, feedback, gradescope)
    outputs.check()

    # Find the students. For Gradescope, all the paths are one student's.
    found = find_class(paths, canvas, outputs.includes) if gradescope is None else find_one(paths)
    for path in found.not_marked:
        streams.warn(f"Not marked, as it is no exercise: {show_name(path)}")
    if found.may_be_canvas:
        streams.warn("If these files are from Canvas, add --canvas to join each student's files.")
    for name in map(show_name, found.with_two_ids):
        streams.warn(f"{name} has no id, as its name can be read in two ways; match it by hand.")

    # Students see seed 0, so nothing that a teacher relies on is marked with it.
    is_one_file = [row[0].file.path for row in found.rows] == [paths[0]]
    if seed is None and is_one_file and not any(outputs):
        seed = 0
    if seed is None:
        seed = fresh_seed()
        streams.warn(f"To get the same private cases again, add --seed {seed}")

    # Mark the work. Explaining failures takes time, so it is left out if only a table shows.
    tasks = [task] if task else TASKS
    explain = len(found.rows) == 1 or as_json or feedback is not None
    with closing(mark_class(found.rows, all_cases(seed), tasks, explain)) as marking:
        everyone = list(streams.progress(marking, len(found.rows), "Marking"))

    # Give out the marks.
    outputs.write(everyone, seed, streams.warn)
    if as_json:
        streams.write_lines([json.dumps(marks_data(marks, seed)) for marks in everyone])
    else:
        streams.write_lines(_lines_to_print(everyone, paths))
    all_passed = all(marks.passed == marks.total for marks in everyone)
    sys.exit(0 if all_passed else 1)


def _lines_to_print(everyone: list[Marks], paths: tuple[str, ...]) -> list[str]:
    """The marks as a class's table, or as one student's report."""
    if len(everyone) > 1:
        encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
        return table(everyone, encoding)
    return _lone_report(everyone[0], paths)


def _lone_report(marks: Marks, paths: tuple[str, ...]) -> list[str]:
    """The report when there is only one student. ``paths`` are those on the command line."""
    lines = report(marks)
    path = marks.work.file.path
    if path not in paths:
        # The file was found in a folder or a zip, so say which it is.
        return [show_name(path), *lines]
    # Not marks.total, which with --task covers only one function.
    all_seven_are_right = marks.passed == PER_TASK * len(TASKS)
    if all_seven_are_right:
        lines.append(f"Well done! Now play on your own code: {_command('play', path)}")
    return lines


def _command(subcommand: str, file: str) -> str:
    """A command that can be pasted into the user's shell."""
    return f"msweep lab {subcommand} {show_name(quote_path(file))}"


@lab.command()
@click.argument("file")
@level_options
@seed_option
@interactive_option
def play(file: str, level: Level | None, seed: int | None, interactive: bool | None) -> None:
    """Play the game on a file's seven functions."""
    output = OutputOptions(streams.is_interactive(interactive))
    if output.terminal:
        terminal.prepare()
    with Student(*read_alone(file)) as student:
        if student.fault:
            raise file_error(file, student.fault.words)
        for note in student.notes:
            streams.warn(note)
        usual_equipment = WITH_CLOCK if output.terminal else WITHOUT_CLOCK
        equipment = student_equipment(student, usual_equipment)
        try:
            match = deal_match(Settings(level or EASY, seed), equipment)
            sys.exit(run(Session(match, seed=seed), output, Started()))
        except StudentFault as fault:
            raise file_error(file, f"{fault}; 'msweep lab check' tells more") from None
