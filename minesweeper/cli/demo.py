"""``msweep demo``: the flood fill, its overflow and the shuffle, for a projector."""

import json

import click

from minesweeper.classroom.demo.comparison import draw_comparison, overflow_lines
from minesweeper.classroom.demo.frames import WINDOW_HEIGHT, WINDOW_WIDTH, Frames
from minesweeper.classroom.demo.scene import TEACHING_FLAGS, TEACHING_LAYOUT, Scene, source_of
from minesweeper.classroom.demo.shuffles import shuffle_lines
from minesweeper.classroom.demo.student_reveal import trace_student
from minesweeper.cli import options, streams
from minesweeper.display.screen import Screen
from minesweeper.engine.cells import Cell, check_cell
from minesweeper.engine.dealing import deal
from minesweeper.engine.settings import EASY, Level, Settings
from minesweeper.formats.layouts import read_layouts
from minesweeper.platforms import consoles
from minesweeper.repl.stepper import Jump, play_through, step_through
from minesweeper.text import show_name
from minesweeper.tracing.events import Trace
from minesweeper.tracing.fills import METHODS
from minesweeper.tracing.tree import call_tree, json_events, json_summary

# The demos have a fixed seed, so that a lesson goes as it was rehearsed.
_DEFAULT_SEED = 1

# This lets a teacher give every demo the same options.
_ignored_interactive_option = click.option(
    "--interactive/--no-interactive",
    expose_value=False,
    help="Has no effect: this demo never waits for a key.",
)


@click.group()
def demo() -> None:
    """Watch recursion, an overflow or a shuffle."""


@demo.command(short_help="Step through the recursive flood fill.")
@options.level_options
@click.option("--board", "board_file", metavar="FILE", help="Use the layout in a file.")
@options.mine_symbol_option
@options.seed_option
@options.cell_option("--at", "Where the fill starts.")
@options.cell_option("--flag", "Put a flag here. May be repeated.", multiple=True)
@click.option(
    "--method", type=click.Choice(list(METHODS)), help="How to fill. The default is recursive."
)
@click.option("--compare", is_flag=True, help="Set the three methods side by side.")
@click.option(
    "--function", "student_file", metavar="FILE", help="Trace the reveal of a student's file."
)
@options.delay_option("Play by itself, with this pause between steps.")
@options.interactive_option
@options.json_option
def flood(
    level: Level | None,
    board_file: str | None,
    mine_symbol: str | None,
    seed: int | None,
    at: Cell | None,
    flag: tuple[Cell, ...],
    method: str | None,
    compare: bool,
    student_file: str | None,
    delay: float | None,
    interactive: bool | None,
    as_json: bool,
) -> None:
    """Step through the flood fill at a terminal; on a pipe, print its call tree.

    With no options, the board is a small one on which the fill meets an open cell, a number and
    a flag.
    """
    method = method or "recursive"
    options.at_most_one({"a level": level, "--board": board_file})
    options.at_most_one({"--seed": seed, "--board": board_file})
    options.at_most_one({"--compare": compare, "--json": as_json})
    options.at_most_one(
        {"--method": method != "recursive", "--compare": compare, "--function": student_file}
    )
    options.check_board_given(board_file, {"--mine-symbol": mine_symbol})

    scene = _choose_scene(level, board_file, mine_symbol, seed, at, flags=flag)
    screen = streams.output_screen(interactive)
    if compare:
        streams.write_lines(draw_comparison(scene, screen))
        return

    # Frames are for someone who is watching. A pipe gets the whole fill at once.
    plays_on_screen = delay is not None and screen.width is not None
    is_watched = streams.is_interactive(interactive) or plays_on_screen
    in_frames = is_watched and not as_json
    if student_file is None:
        # Frames step through the source, so they need each line that runs to be recorded.
        fill = scene.run(method, lines=in_frames)
        source = source_of(method)
    else:
        # The student's code runs in a process that must not outlive this one.
        consoles.exit_on_hang_up()
        fill, source = trace_student(student_file, scene, streams.warn)

    if in_frames:
        _show_frames(Frames(scene, fill, source), fill.trouble, screen, delay)
    else:
        _write_whole(fill, as_json)
    student_is_wrong = student_file is not None and fill.trouble
    if student_is_wrong:
        raise SystemExit(1)


def _choose_scene(
    level: Level | None,
    board_file: str | None,
    mine_symbol: str | None,
    seed: int | None,
    start: Cell | None,
    flags: tuple[Cell, ...],
) -> Scene:
    """The scene that the options ask for: a file's board, a dealt one, or the teaching board."""
    if board_file is not None:
        return _scene_from_file(board_file, mine_symbol, start, flags)
    if level is not None or seed is not None:
        return _dealt_scene(level or EASY, seed, start, flags)
    return Scene.of(TEACHING_LAYOUT, start, flags or TEACHING_FLAGS)


def _scene_from_file(
    name: str, mine_symbol: str | None, start: Cell | None, flags: tuple[Cell, ...]
) -> Scene:
    """A scene on the layout in a file. With no ``start``, the file's own is used if it has one."""
    with streams.working():
        found, *others = read_layouts(name, mine_symbol)
    if others:
        streams.warn(f"{show_name(name)} has several boards; this is the first.")
    return Scene.of(found.layout, start or found.start, flags)


def _dealt_scene(
    level: Level, seed: int | None, start: Cell | None, flags: tuple[Cell, ...]
) -> Scene:
    """A scene on a board dealt from a seed. With no ``start``, the fill starts at the centre."""
    start = start or level.centre
    check_cell(level.rows, level.cols, *start)
    settings = Settings(level, _DEFAULT_SEED if seed is None else seed)
    return Scene.of(deal(settings, start), start, flags)


def _write_whole(fill: Trace, as_json: bool) -> None:
    """Write all of a fill at once, as JSON or as a call tree."""
    if as_json:
        lines = [json.dumps(data) for data in [*json_events(fill), json_summary(fill)]]
    else:
        lines = call_tree(fill)
        if fill.trouble:
            lines.append(fill.trouble)
    streams.write_lines(lines)


def _show_frames(frames: Frames, trouble: str, screen: Screen, delay: float | None) -> None:
    """Show a fill a frame at a time: by the clock if there is a delay, and else by key.

    ``trouble`` says what went wrong with the fill, or is empty.
    """

    def show(number: int) -> None:
        streams.write_lines(frames.frame(number, screen) + _window_warning(screen))

    def show_without_prompt(number: int) -> None:
        # An empty line takes the place of the prompt, so that frames still fill the window.
        streams.write_lines(["", *frames.frame(number, screen), *_window_warning(screen)])

    if delay is not None:
        play_through(show_without_prompt, frames.last, delay)
        return
    jumps = {"n": Jump("next call", frames.next_call), "o": Jump("over the call", frames.over)}
    saw_last_frame = step_through(show, frames.last, streams.ask, jumps)
    # Only the last frame tells what went wrong, so tell whoever quit before it.
    if trouble and not saw_last_frame:
        streams.write_lines(screen.wrap(trouble))


def _window_warning(screen: Screen) -> list[str]:
    """A line that asks for a larger window if a frame does not fit, and else no lines."""
    too_narrow = screen.width is not None and screen.width < WINDOW_WIDTH
    too_short = screen.height is not None and screen.height < WINDOW_HEIGHT
    if too_narrow or too_short:
        return [f"A frame needs a window of {WINDOW_WIDTH}x{WINDOW_HEIGHT}: make this one larger."]
    return []


@demo.command()
@_ignored_interactive_option
def overflow() -> None:
    """Grow a board until recursion overflows."""
    # The large boards take a while, so each line is written as soon as it is ready.
    for line in overflow_lines():
        streams.write_lines([line])


@demo.command()
@options.seed_option
@_ignored_interactive_option
def shuffle(seed: int | None) -> None:
    """Compare Fisher-Yates with a biased shuffle."""
    if seed is None:
        seed = _DEFAULT_SEED
    streams.write_lines(list(shuffle_lines(seed)))
