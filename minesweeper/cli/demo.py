"""``msweep demo``."""

import json
import time

import click

from minesweeper.classroom.demo.comparison import comparison_data, draw_comparison, run_all
from minesweeper.classroom.demo.frames import Film
from minesweeper.classroom.demo.overflow import overflow_lines
from minesweeper.classroom.demo.scene import TEACHING_FLAGS, TEACHING_LAYOUT, Scene, source_of
from minesweeper.classroom.demo.shuffles import shuffle_lines
from minesweeper.classroom.fills import METHODS
from minesweeper.classroom.tree import call_tree, json_events, json_summary
from minesweeper.cli import streams
from minesweeper.cli.options import (
    at_most_one,
    cell_option,
    delay_option,
    json_option,
    level_options,
    seed_option,
)
from minesweeper.engine.cells import Cell, check_cell
from minesweeper.engine.dealing import deal
from minesweeper.engine.levels import EASY, Level
from minesweeper.storage.layouts import read_layout

_SEED = 1  # a lesson should go as it was rehearsed
_KEYS = "Enter step, b back, n next call, o over the call, e end, q quit > "


@click.group()
def demo() -> None:
    """Watch recursion, an overflow or a shuffle."""


@demo.command(short_help="Step through the recursive flood fill.")
@level_options
@click.option("--board", metavar="FILE", help="Use the layout in a file.")
@seed_option
@cell_option("--at", "Where the fill starts.")
@cell_option("--flag", "Put a flag here. May be repeated.", multiple=True)
@click.option("--method", type=click.Choice(list(METHODS)), help="How to fill. The default is recursive.")
@click.option("--compare", is_flag=True, help="Set the three methods side by side.")
@click.option("--function", metavar="FILE", help="Trace the reveal of a student's file.")
@delay_option("Play by itself, at this pace.")
@json_option
def flood(
    level: Level | None,
    board: str | None,
    seed: int | None,
    at: Cell | None,
    flag: tuple[Cell, ...],
    method: str | None,
    compare: bool,
    function: str | None,
    delay: float | None,
    as_json: bool,
) -> None:
    """Step through the flood fill at a terminal; on a pipe, print its call tree.

    With no options it uses a small board that meets every base case but the mine.
    """
    at_most_one({"a level": level, "--board": board})
    at_most_one({"--method": method != "recursive" and method, "--compare": compare, "--function": function})
    scene = _scene(level, board, seed, at, flag)
    screen = streams.output_screen()
    if compare:
        runs = run_all(scene)
        lines = list(map(json.dumps, comparison_data(runs))) if as_json else draw_comparison(scene, runs)
        streams.write_lines(lines if as_json else screen.wrap(*lines))
        return

    filmed = not as_json and (streams.at_terminal() or (delay is not None and screen.width is not None))
    if function is None:
        run, source = scene.run(method or "recursive", lines=filmed), source_of(method or "recursive")
    else:
        from minesweeper.classroom.demo.student import trace_student

        run, source = trace_student(function, scene)
    if as_json:
        streams.write_lines([*map(json.dumps, json_events(run)), json.dumps(json_summary(run))])
    elif filmed:
        _project(Film(scene, run, source), delay)
    else:
        streams.write_lines(call_tree(run) + [run.trouble] * bool(run.trouble))
    if function is not None and run.trouble:
        raise SystemExit(1)


def _scene(
    level: Level | None, board: str | None, seed: int | None, at: Cell | None, flags: tuple[Cell, ...]
) -> Scene:
    if board is not None:
        layout, start, notices = read_layout(board)
        for notice in notices:
            streams.warn(notice)
        return Scene.of(layout, at or start, flags)
    if level is None and seed is None:
        return Scene.of(TEACHING_LAYOUT, at, flags or TEACHING_FLAGS)
    level = level or EASY
    at = at or level.centre
    check_cell(level.rows, level.cols, *at)
    return Scene.of(deal(level, _SEED if seed is None else seed, "open", at), at, flags)


def _project(film: Film, delay: float | None) -> None:
    screen = streams.output_screen()
    if delay is not None:
        for number in range(film.last + 1):
            time.sleep(delay if number else 0)
            streams.write_lines(["", *film.frame(number, screen)])
        return
    number, seen_end, prompt = 0, False, _KEYS
    while True:
        streams.write_lines(film.frame(number, screen))
        seen_end = seen_end or number == film.last
        typed = streams.ask(prompt if number < film.last else "The end. b back, Enter or q quit > ", "q")
        key = typed[:1].lower()
        if key == "q" or (not key and number == film.last):
            break
        moves = {"": number + 1, "s": number + 1, "b": max(number - 1, 0), "e": film.last}
        moves |= {"n": film.next_call(number), "o": film.over(number)}
        prompt = _KEYS if key in moves else f"No such key. {_KEYS}"
        number = min(moves.get(key, number), film.last)
    if film.run.trouble and not seen_end:
        streams.write_lines(screen.wrap(film.run.trouble))


@demo.command()
def overflow() -> None:
    """Grow a board until recursion overflows."""
    for line in overflow_lines():
        streams.write_lines([line])


@demo.command()
@seed_option
def shuffle(seed: int | None) -> None:
    """Compare Fisher-Yates with a biased shuffle."""
    streams.write_lines(list(shuffle_lines(_SEED if seed is None else seed)))
