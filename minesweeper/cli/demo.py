"""``msweep demo``."""

import json

import click

from minesweeper import platforms
from minesweeper.classroom.demo.comparison import comparison_data, draw_comparison, run_all
from minesweeper.classroom.demo.frames import Frames
from minesweeper.classroom.demo.overflow import overflow_lines
from minesweeper.classroom.demo.scene import TEACHING_FLAGS, TEACHING_LAYOUT, Scene, source_of
from minesweeper.classroom.demo.shuffles import shuffle_lines
from minesweeper.classroom.demo.their_reveal import trace_student
from minesweeper.cli import options, streams
from minesweeper.display.screen import Screen
from minesweeper.engine.cells import Cell, check_cell
from minesweeper.engine.dealing import deal
from minesweeper.engine.levels import EASY, Level
from minesweeper.engine.settings import Settings
from minesweeper.repl.stepper import play_through, step_through
from minesweeper.storage.layouts import LayoutFile, read_layout
from minesweeper.tracing.fills import METHODS
from minesweeper.tracing.tree import call_tree, json_events, json_summary

_SEED = 1  # a lesson should go as it was rehearsed
_never_asks = click.option(
    "--interactive/--no-interactive",
    expose_value=False,
    help="As in the other demo; this one never asks.",
)


@click.group()
def demo() -> None:
    """Watch recursion, an overflow or a shuffle."""


@demo.command(short_help="Step through the recursive flood fill.")
@options.level_options
@click.option("--board", metavar="FILE", help="Use the layout in a file.")
@options.mine_symbol_option
@options.seed_option
@options.cell_option("--at", "Where the fill starts.")
@options.cell_option("--flag", "Put a flag here. May be repeated.", multiple=True)
@click.option(
    "--method", type=click.Choice(list(METHODS)), help="How to fill. The default is recursive."
)
@click.option("--compare", is_flag=True, help="Set the three methods side by side.")
@click.option("--function", metavar="FILE", help="Trace the reveal of a student's file.")
@options.delay_option("Play by itself, at this pace.")
@options.interactive_option
@options.json_option
def flood(
    level: Level | None,
    board: str | None,
    mine_symbol: str | None,
    seed: int | None,
    at: Cell | None,
    flag: tuple[Cell, ...],
    method: str | None,
    compare: bool,
    function: str | None,
    delay: float | None,
    interactive: bool | None,
    as_json: bool,
) -> None:
    """Step through the flood fill at a terminal; on a pipe, print its call tree.

    With no options it uses a small board that meets every base case but the mine.
    """
    options.at_most_one({"a level": level, "--board": board})
    looping = method not in (None, "recursive")
    options.at_most_one({"--method": looping, "--compare": compare, "--function": function})
    options.check_board_given(board, {"--mine-symbol": mine_symbol})
    with streams.working():
        found = None if board is None else read_layout(board, mine_symbol=mine_symbol)
    scene = _scene(level, found, seed, at, flag)
    screen = streams.output_screen(interactive)
    if compare:
        runs = run_all(scene)
        if as_json:
            streams.write_lines(list(map(json.dumps, comparison_data(runs))))
        else:
            streams.write_lines(draw_comparison(scene, runs, screen))
        return

    in_frames = not as_json and (
        streams.is_interactive(interactive) or (delay is not None and screen.width is not None)
    )
    if function is None:
        run, source = (
            scene.run(method or "recursive", lines=in_frames),
            source_of(method or "recursive"),
        )
    else:
        platforms.exit_on_hang_up()
        run, source = trace_student(function, scene)
    if as_json:
        streams.write_lines([*map(json.dumps, json_events(run)), json.dumps(json_summary(run))])
    elif in_frames:
        _project(Frames(scene, run, source), screen, delay)
    else:
        streams.write_lines([*call_tree(run), run.trouble] if run.trouble else call_tree(run))
    if function is not None and run.trouble:
        raise SystemExit(1)


def _scene(
    level: Level | None,
    found: LayoutFile | None,
    seed: int | None,
    at: Cell | None,
    flags: tuple[Cell, ...],
) -> Scene:
    if found:
        layout, start, notices = found
        for notice in notices:
            streams.warn(notice)
        return Scene.of(layout, at or start, flags)
    if level is None and seed is None:
        return Scene.of(TEACHING_LAYOUT, at, flags or TEACHING_FLAGS)
    level = level or EASY
    at = at or level.centre
    check_cell(level.rows, level.cols, *at)
    return Scene.of(deal(Settings(level, _SEED if seed is None else seed), at), at, flags)


def _project(frames: Frames, screen: Screen, delay: float | None) -> None:
    def show(number: int) -> None:
        streams.write_lines(([] if delay is None else [""]) + frames.frame(number, screen))
        if (screen.width or 80) < 80 or (screen.height or 24) < 24:
            streams.write_lines(["A frame needs a window of 80x24: make this one larger."])

    jumps = {"n": ("next call", frames.next_call), "o": ("over the call", frames.over)}
    if delay is not None:
        play_through(show, frames.last, delay)
    elif not step_through(show, frames.last, streams.ask, jumps) and frames.run.trouble:
        streams.write_lines(screen.wrap(frames.run.trouble))


@demo.command()
@_never_asks
def overflow() -> None:
    """Grow a board until recursion overflows."""
    for line in overflow_lines():
        streams.write_lines([line])


@demo.command()
@options.seed_option
@_never_asks
def shuffle(seed: int | None) -> None:
    """Compare Fisher-Yates with a biased shuffle."""
    streams.write_lines(list(shuffle_lines(_SEED if seed is None else seed)))
