"""The ``msweep`` command: finds the subcommand, and turns what stops it into an exit code."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import click

from minesweeper import __version__
from minesweeper.cli import streams
from minesweeper.engine.errors import MinesweeperError
from minesweeper.files import os_cause
from minesweeper.platforms import consoles
from minesweeper.text import show_name

SUBCOMMANDS = ("play", "replay", "scores", "generate", "solve", "autoplay", "demo", "lab")

# Exit codes.
_FAILED = 1
_MISUSED = 2
_INTERRUPTED = 130


class Msweep(click.Group):
    """Imports a subcommand only when it is used, so that a game starts quickly."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        """Import a subcommand: the function ``play`` of ``minesweeper.cli.play``, and so on."""
        if cmd_name not in SUBCOMMANDS:
            return None
        module = import_module(f"minesweeper.cli.{cmd_name}")
        command: click.Command = getattr(module, cmd_name)
        return command

    def make_context(self, *arguments: Any, **options: Any) -> click.Context:
        """Parse the command line, once the streams are ready for any text."""
        streams.prepare()
        # --help and --version are written here, and their output may be closed too.
        with _as_exit_codes():
            return super().make_context(*arguments, **options)

    def invoke(self, ctx: click.Context) -> Any:
        with _as_exit_codes():
            return super().invoke(ctx)


@contextmanager
def _as_exit_codes() -> Iterator[None]:
    """Turn a refusal, Ctrl-C or a failed write into a message and an exit code."""
    try:
        yield
    except MinesweeperError as error:
        streams.warn(f"Error: {error}")
        is_misuse = error.code in ("bad_arguments", "out_of_range")
        sys.exit(_MISUSED if is_misuse else _FAILED)
    except click.UsageError as error:
        # Click echoes an argument as it is, so its control characters are escaped here. The
        # message of a NoArgsIsHelpError is the help, whose line breaks must stay.
        if not isinstance(error, click.exceptions.NoArgsIsHelpError):
            # Click declares the message final, so mypy would refuse a plain assignment.
            vars(error)["message"] = show_name(error.message)
        raise
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    except OSError as error:
        streams.discard_output()
        # A reader that has closed the pipe has all that it wants.
        if consoles.is_closed_pipe(error):
            sys.exit(0)
        streams.warn(f"Error: input or output failed ({os_cause(error)})")
        sys.exit(_FAILED)


@click.group(
    cls=Msweep,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, message="msweep %(version)s")
@click.pass_context
def main(ctx: click.Context) -> None:
    """Plain-text Minesweeper, for players, scripts and classrooms.

    \b
    To start:  msweep play --easy
    Then type 'r 3 4' to reveal row 3, column 4, and 'f 3 4' to flag it.
    """
    if ctx.invoked_subcommand is None:
        click.echo(ctx.get_help())
