"""Options that several subcommands share."""

import re
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

import click

from minesweeper.engine.settings import (
    FIRST_RULES,
    LEVELS,
    LOGICS,
    MAX_SIDE,
    OTHER_NAMES,
    SEEDS,
    Level,
)
from minesweeper.text import quote

Command = Callable[..., None]
Decorator = Callable[[Command], Command]


# Types


def seconds(value: object) -> float:
    """An option type for a time in seconds: a plain decimal, under 10,000."""
    text = str(value)
    if not re.fullmatch(r"[0-9]{1,4}(\.[0-9]*)?|\.[0-9]+", text):
        raise click.BadParameter(f"{quote(text)} is not a number of seconds, such as 0.5")
    return float(text)


def symbol(value: object) -> str:
    """An option type for a character that stands for a cell in a file."""
    text = str(value)
    is_separator_or_quote = text.isspace() or text in ",;\"'"
    if len(text) != 1 or is_separator_or_quote:
        cause = f"{quote(text)} is not one character that can stand for a cell, such as '#'"
        raise click.BadParameter(cause)
    return text


# Single options

seed_option = click.option(
    "--seed", type=click.IntRange(0, SEEDS - 1), metavar="N", help="Deal repeatably from N."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Write JSON, one object a line.")
interactive_option = click.option(
    "--interactive/--no-interactive",
    default=None,
    help="Whether a person is typing, if that is detected wrongly.",
)
mine_symbol_option = click.option(
    "--mine-symbol", type=symbol, metavar="CHAR", help="What a mine is in that file."
)


def cell_option(name: str, description: str, multiple: bool = False) -> Decorator:
    """An option that takes ``ROW COL``. If ``multiple``, it may be given many times."""
    # Any number passes here, since the board gives the better message about range.
    return click.option(
        name, type=int, nargs=2, multiple=multiple, metavar="ROW COL", help=description
    )


def delay_option(description: str) -> Decorator:
    return click.option("--delay", type=seconds, metavar="SECONDS", help=description)


# Groups of options, which reach a command as one argument


def level_options(command: Command) -> Command:
    """Add the options for a level. The command gets one argument, ``level``, which may be None."""

    @wraps(command)
    def with_level(rows: int | None, cols: int | None, mines: int | None, **others: Any) -> None:
        """Call the command with one ``level`` in place of the options that name it."""
        level_flags = {name: others.pop(name) for name in LEVELS}
        command(level=_level_of(level_flags, rows, cols, mines), **others)

    named_levels = [
        click.option(f"--{name}", f"--{OTHER_NAMES[name]}", is_flag=True, help=f"{level}.")
        for name, level in LEVELS.items()
    ]
    side = click.IntRange(1, MAX_SIDE)
    mine_count = click.IntRange(0, MAX_SIDE**2 - 1)
    return _add_options(
        with_level,
        *named_levels,
        click.option("--rows", type=side, metavar="R", help="A custom level: its rows,"),
        click.option("--cols", type=side, metavar="C", help="its columns"),
        click.option("--mines", type=mine_count, metavar="M", help="and its mines."),
    )


def _level_of(
    level_flags: Mapping[str, bool], rows: int | None, cols: int | None, mines: int | None
) -> Level | None:
    """The level that the options name, if any. ``level_flags`` is such as ``{"easy": True}``."""
    is_custom = rows is not None or cols is not None or mines is not None
    named_options = {f"--{name}": given for name, given in level_flags.items()}
    at_most_one(named_options | {"--rows/--cols/--mines": is_custom})

    for name, given in level_flags.items():
        if given:
            return LEVELS[name]
    if not is_custom:
        return None
    if rows is None or cols is None or mines is None:
        raise click.UsageError("a custom level needs all of --rows, --cols and --mines")
    return Level(rows, cols, mines)


def dealing_options(command: Command) -> Command:
    """Add the options for how mines are dealt.

    The command gets one argument, ``dealing``: the fields of ``Settings`` that were asked for.
    """

    @wraps(command)
    def with_dealing(first: str | None, no_guess: bool, logic: str | None, **others: Any) -> None:
        """Call the command with one ``dealing`` in place of the options that make it up."""
        dealing = {}
        if first:
            dealing["first"] = first
        if logic or no_guess:
            dealing["kind"] = logic or "no-guess"
        command(dealing=dealing, **others)

    return _add_options(
        with_dealing,
        click.option(
            "--first",
            type=click.Choice(FIRST_RULES, case_sensitive=False),
            help="The first reveal opens a region (default), is only safe, or can lose.",
        ),
        click.option("--no-guess", is_flag=True, help="Deal boards that need no guess."),
        click.option(
            "--logic",
            type=click.Choice(LOGICS, case_sensitive=False),
            help="No guess, and this much thought: one number at a time, two together, or more.",
        ),
    )


def _add_options(command: Command, *options: Decorator) -> Command:
    """Add options, which --help will list in this order."""
    # Decorators apply from the bottom up.
    for option in reversed(options):
        command = option(command)
    return command


# Checks


def at_most_one(options: Mapping[str, object]) -> None:
    """Refuse options that exclude each other. One that was not given is None or False."""
    given = [name for name, value in options.items() if value is not None and value is not False]
    if len(given) > 1:
        raise click.UsageError(f"{given[0]} and {given[1]} cannot be used together; choose one")


def check_board_given(board_file: str | None, options: Mapping[str, object]) -> None:
    """Refuse options that are about a board file, if there is none."""
    for name, value in options.items():
        if value is not None and board_file is None:
            raise click.UsageError(f"{name} is about the board in a file, so it needs --board")
