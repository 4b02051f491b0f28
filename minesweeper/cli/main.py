"""The ``msweep`` command: finds the subcommand, and turns what stops it into an exit code."""

import sys
from importlib import import_module
from typing import Any

import click

from minesweeper import __version__
from minesweeper.cli.streams import discard_output, prepare_output, warn
from minesweeper.engine import MinesweeperError

SUBCOMMANDS = ("play", "replay", "scores", "generate", "solve", "autoplay", "demo", "lab")


class Msweep(click.Group):
    """Imports a subcommand only when it is used, so that a game starts quickly."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUBCOMMANDS:
            return None
        command: click.Command = getattr(import_module(f"minesweeper.cli.{cmd_name}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        prepare_output()
        try:
            return super().invoke(ctx)
        except MinesweeperError as error:
            warn(f"Error: {error}")
            sys.exit(2 if error.code in ("bad_arguments", "out_of_range") else 1)
        except KeyboardInterrupt:
            sys.exit(130)
        except BrokenPipeError:  # the reader has all that it wants
            discard_output()
            sys.exit(0)
        except OSError as error:
            discard_output()
            warn(f"Error: input or output failed ({error.strerror})")
            sys.exit(1)


@click.group(
    cls=Msweep, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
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
