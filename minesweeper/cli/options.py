"""Options that several subcommands share."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from minesweeper.engine.levels import LEVELS, MAX_SIDE, OTHER_NAMES, Level
from minesweeper.engine.settings import FIRST_RULES, SEEDS
from minesweeper.text import quote, whole_number

Command = Callable[..., None]


def number(low: int, high: int) -> Callable[[object], int]:
    """An option's type. ``click.IntRange`` would take ``1_0`` and the digits of other scripts."""

    def convert(value: object) -> int:
        found = whole_number(str(value))
        if found is None or not low <= found <= high:
            raise click.BadParameter(
                f"{quote(str(value))} is not a whole number from {low} to {high}"
            )
        return found

    return convert


def seconds(value: object) -> float:
    if not re.fullmatch(r"[0-9]{1,4}(\.[0-9]*)?|\.[0-9]+", str(value)):
        raise click.BadParameter(f"{quote(str(value))} is not a number of seconds, such as 0.5")
    return float(str(value))


seed_option = click.option(
    "--seed", type=number(0, SEEDS - 1), metavar="N", help="Deal repeatably from N."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Write JSON, one object a line.")
no_guess_option = click.option("--no-guess", is_flag=True, help="Deal boards that need no guess.")
interactive_option = click.option(
    "--interactive/--no-interactive",
    default=None,
    help="Whether a person is typing, if that is detected wrongly.",
)
first_option = click.option(
    "--first",
    type=click.Choice(FIRST_RULES, case_sensitive=False),
    help="The first reveal opens a region (default), is only safe, or can lose.",
)


def symbol(value: object) -> str:
    text = str(value)
    if len(text) != 1 or text.isspace() or text in ",;\"'":
        raise click.BadParameter(
            f"{quote(text)} is not one character that can stand for a cell, such as '#'"
        )
    return text


mine_symbol_option = click.option(
    "--mine-symbol", type=symbol, metavar="CHAR", help="What a mine is in that file."
)


def check_board_given(board: str | None, options: dict[str, object]) -> None:
    for name, value in options.items():
        if value is not None and board is None:
            raise click.UsageError(f"{name} is about the board in a file, so it needs --board")


def cell_option(
    name: str, description: str, multiple: bool = False
) -> Callable[[Command], Command]:
    kind = number(0, SEEDS - 1)  # the board gives the better message on range
    return click.option(
        name, type=kind, nargs=2, multiple=multiple, metavar="ROW COL", help=description
    )


def delay_option(description: str) -> Callable[[Command], Command]:
    return click.option("--delay", type=seconds, metavar="SECONDS", help=description)


def level_options(command: Command) -> Command:
    """Add the options for a level, and hand them to the command as one ``level``, or None."""

    @wraps(command)
    def with_level(rows: int | None, cols: int | None, mines: int | None, **others: Any) -> None:
        named = [name for name in LEVELS if others.pop(name)]
        custom = (rows, cols, mines) != (None, None, None)
        at_most_one({**{f"--{name}": True for name in named}, "--rows/--cols/--mines": custom})
        level = LEVELS[named[0]] if named else None
        if custom:
            if rows is None or cols is None or mines is None:
                raise click.UsageError("a custom level needs all of --rows, --cols and --mines")
            level = Level(rows, cols, mines)
        command(level=level, **others)

    options = [
        *(
            click.option(f"--{name}", f"--{OTHER_NAMES[name]}", is_flag=True, help=f"{level}.")
            for name, level in LEVELS.items()
        ),
        click.option(
            "--rows", type=number(1, MAX_SIDE), metavar="R", help="A custom level: its rows,"
        ),
        click.option("--cols", type=number(1, MAX_SIDE), metavar="C", help="its columns"),
        click.option(
            "--mines", type=number(0, MAX_SIDE**2 - 1), metavar="M", help="and its mines."
        ),
    ]
    decorated: Command = with_level
    for option in reversed(options):
        decorated = option(decorated)
    return decorated


def at_most_one(options: dict[str, object]) -> None:
    """Refuse options that exclude each other. One that was not given is None or False."""
    given = [name for name, value in options.items() if value is not None and value is not False]
    if len(given) > 1:
        raise click.UsageError(f"{given[0]} and {given[1]} cannot be used together; choose one")
