"""Prints each figure of docs/measurements.rst. It needs POSIX, and the extras test and bench."""

import platform
import shlex
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from random import Random
from statistics import mean
from unittest.mock import patch

import ms_toollib

from minesweeper import EASY, HARD, MEDIUM, Game, Level, MinesweeperError, analyse, best_move
from minesweeper.engine.dealing import deal
from minesweeper.engine.settings import KINDS, Settings
from minesweeper.referee.advice import advice_for
from minesweeper.referee.equipment import deal_by_kind
from minesweeper.solver.odds import chances
from tests.benchmarks import keys, typed_moves
from tests.benchmarks.timing import MSWEEP, Cost, call, middle, process, side_by_side
from tests.classroom.work import RIGHT
from tests.solver.oracle import at_random, on_a_lattice, played_positions, scattered
from tests.solver.steps import kind_of
from tests.support import ROOT, Bot, blocks, cells_of

SHUFFLE = """
from random import Random
def shuffle(items, random):
    n = len(items)
    for i in range(n - 1):
        j = i + int(random() * (n - i))
        items[i], items[j] = items[j], items[i]
shuffle([True] * 10 + [False] * 999_990, Random(1).random)
"""
ECHO = """
import json, sys
for number, line in enumerate(sys.stdin, 1):
    sys.stdout.write(json.dumps({"ok": True, "line": number}) + "\\n")
    sys.stdout.flush()
"""
DRIVER = """
import subprocess
command = [sys.executable, *"-m minesweeper play --easy --seed=1 --json --win=clear".split()]
with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as game:
    games = 0
    while games < 1000:
        reply = json.loads(game.stdout.readline())
        games += reply["status"] != "playing"
        if "seed" in reply:
            line = "new"
        elif reply["safe_left"] == 71:
            line = "r 2 2"
        else:
            line = choose(reply["board"])
        print(line, file=game.stdin, flush=True)
    game.communicate()
"""
CROWDED = Level(400, 400, 32_000)


def play(level, *options):
    size = ["--rows", level.rows, "--cols", level.cols, "--mines", level.mines]
    return [*MSWEEP, "play", *size, "--seed", 1, "--quiet", *options]


def flood(side):
    return process(play(Level(side, side, 10)), f"r {side // 2} {side // 2}\n")


def moves(count):
    """Moves that each change the board: reveals of safe cells and flags on mines, shuffled."""
    game = Game(CROWDED, seed=1)
    game.reveal(0, 0)
    cells, lines = cells_of(game.layout), ["r 0 0\n"]
    Random(1).shuffle(cells)
    for row, col in cells:
        if len(lines) < count and game.board.symbol(row, col) == "#":
            is_mine = game.board.is_mine(row, col)
            game.flag(row, col) if is_mine else game.reveal(row, col)
            lines.append(f"{'f' if is_mine else 'r'} {row} {col}\n")
    assert len(lines) == count
    return "".join(lines)


def flags(count):
    """Flags on cells at random, most of them wrong, which are then taken off again."""
    cells = Random(1).sample(range(CROWDED.rows * CROWDED.cols), count // 2)
    return "r 0 0\n" + "".join(
        "f {} {}\n".format(*divmod(cell, CROWDED.cols)) for cell in cells * 2
    )


def verdict(figure, target):
    return f"(at most {target}: {'met' if figure <= target else 'MISSED'})"


def show(work, ours, theirs, target):
    ratio = ours.seconds / theirs.seconds
    times = f"{1000 * ours.seconds:8.2f} ms /{1000 * theirs.seconds:8.2f} ms"
    print(f"{work:<28}{times} = {ratio:.2f}x  {verdict(ratio, target)}")


def compare_processes():
    start = process([*MSWEEP, "play", "--easy"], "r 4 4\n")
    show(
        "start and one move",
        *side_by_side([start, process([sys.executable, "-c", "import click"])], 40),
        1.35,
    )
    ours, theirs = side_by_side([flood(1000), process([sys.executable, "-c", SHUFFLE])], 7)
    show("a million cells", ours, theirs, 1.5)
    print(f"{'':<28}{ours.megabytes:8.0f} MB {verdict(ours.megabytes, 30)}")
    for work, script in {"50,000 moves": moves(50_000), "50,000 flags": flags(50_000)}.items():
        jobs = [
            process(play(CROWDED, "--json", "--strict"), script),
            process([sys.executable, "-c", ECHO], script),
        ]
        show(work, *side_by_side(jobs, 15), 7)


def compare_typed_moves():
    show("a proved move, hard deep", *typed_moves.beside_no_umpire(), 2)
    show("a proved move, 300x300", *typed_moves.beside_odds(), 1)


def compare_tournament(folder):
    """The bot's and the runner's CPU time together, beside the bot's with a game of its own."""
    (bot,) = blocks(ROOT / "docs" / "bots.rst", "python")
    (folder / "bot.py").write_text(bot)
    command = shlex.join([sys.executable, str(folder / "bot.py")])
    ours = process([*MSWEEP, "autoplay", "--bot", command, "--games", 1000, "--seed", 1])
    theirs = process([sys.executable, "-c", bot[: bot.index("for line in")] + DRIVER])
    show("1,000 games of a bot", *side_by_side([ours, theirs], 3), 1.5)


def compare_odds():
    """On positions with a quarter to three quarters of the safe cells open."""
    pairs, gap = [], 0.0
    for position, _ in played_positions(HARD, range(60)):
        if 0.25 <= 1 - (str(position).count("#") - 99) / 381 <= 0.75:
            board = [
                [10 if symbol == "#" else int(symbol.replace(".", "0")) for symbol in line]
                for line in position.lines
            ]
            pairs.append(
                side_by_side(
                    [call(analyse, position), call(ms_toollib.cal_probability_onboard, board, 99)],
                    3,
                )
            )
            theirs = ms_toollib.cal_probability_onboard(board, 99)[0]
            gap = max(
                gap,
                *(
                    abs(theirs[row][col] - odds)
                    for (row, col), odds in analyse(position).odds.items()
                ),
            )
    show(f"exact odds, {len(pairs)} positions", *map(middle, zip(*pairs, strict=True)), 0.7)
    print(f"{'':<28}greatest difference {gap:.1e} {verdict(gap, 1e-9)}")


def compare_hints():
    """A hint beside the odds that it starts from: in hard games, and where the total decides."""
    played = [position for position, _ in played_positions(HARD, range(12))]
    positions = [position for position in played if analyse(position).safe]
    jobs = [call(list_of, function, positions) for function in (best_move, analyse)]
    # The target is 1.3 times the ratio of version 1.0.0, which is 2.5.
    show(f"best_move, {len(positions)} positions", *side_by_side(jobs, 7), 3.25)
    for side in (70, 220):
        # A wall of flagged mines hides the rest of the board, which is empty.
        game = Game.from_layout(["..*" + "." * (side - 3)] * side, win="clear")
        game.reveal(0, 0)
        for row in range(side):
            game.flag(row, 2)
        position = game.position
        jobs = [call(function, position) for function in (best_move, analyse)]
        show(f"the total's hint, {side}x{side}", *side_by_side(jobs, 7), 3)


def list_of(function, positions):
    return [function(position) for position in positions]


def describe_deep_steps():
    """What the deep steps are like, for a player who follows each hint and then sweeps."""
    steps = []
    for seed in range(50):
        bot = Bot(HARD, kind="deep", seed=seed)
        bot("8 15; s")
        while not bot.session.game.over:
            advice = advice_for(bot.session.game, bot.session.last_cell)
            if kind_of(advice.deduction) not in ("one number", "two numbers"):
                steps.append(advice.deduction)
            bot(advice.command + "; s")
    what_ifs = sum(kind_of(step) == "what if" for step in steps)
    cells = mean(len(step.cells) for step in steps)
    outcome = "met" if cells >= 2.2 and 10 * what_ifs <= len(steps) else "MISSED"
    figures = f"{cells:.1f} cells each, {what_ifs} by 'what if'"
    print(
        f"{f'{len(steps)} deep steps':<28}{figures} (at least 2.2, and 1 in 10 at most: {outcome})"
    )


def compare_estimates():
    """Against full counts, with a larger budget, of positions that are past the usual one."""
    lattice, third = on_a_lattice, at_random(0.33)
    means, worst = [], 0.0
    for side, share, keep in (
        (19, 0.3, lattice),
        (21, 0.4, lattice),
        (23, 0.22, lattice),
        (30, 0.33, third),
    ):
        for seed in range(1000, 1012):
            position = scattered(side, side, int(side * side * share), keep, seed)[0]
            if not (estimate := analyse(position)).exact:
                with patch.object(chances, "STEPS", 10 * chances.STEPS):
                    full = analyse(position)
                unsure = estimate.odds.keys() - estimate.safe - estimate.mines
                if full.exact:
                    errors = [100 * abs(estimate.odds[cell] - full.odds[cell]) for cell in unsure]
                    means, worst = [*means, mean(errors)], max(worst, *errors)
    outcome = "met" if mean(means) <= 1.5 and worst <= 10 else "MISSED"
    points = f"{mean(means):.2f} points off on average, {worst:.1f} at worst"
    print(f"{f'estimates, {len(means)} positions':<28}{points} (at most 1.5 and 10: {outcome})")


def deal_boards(level, kind, seeds):
    return [deal_by_kind(Settings(level, seed, kind=kind), level.centre) for seed in seeds]


def compare_no_guess():
    ours = call(deal_boards, HARD, "no-guess", range(100))
    theirs = call(
        lambda: [ms_toollib.laymine_solvable(16, 30, 99, 8, 15, 1_000_000) for _ in range(100)]
    )
    show("100 no-guess boards", *side_by_side([ours, theirs], 3), 0.1)


def compare_logic():
    """The mean cost of a hard board of each logic, taking turns with 100 no-guess boards."""
    for kind in ("pairs", "deep"):
        ours, theirs = [], []
        for seed in range(100):
            ours.append(call(deal_boards, HARD, kind, [seed])().seconds)
            theirs.append(call(deal_boards, HARD, "no-guess", range(100))().seconds)
        show(f"a hard {kind} board", Cost(mean(ours)), Cost(mean(theirs)), 5)
        print(f"{'':<28}{max(ours):.2f} s, the slowest of {len(ours)}")
    huge = Level(1000, 1000, 100_000)
    jobs = [call(deal_or_refuse, huge, kind) for kind in ("deep", "no-guess")]
    show("1000x1000, deep", *side_by_side(jobs, 3), 3)


def deal_or_refuse(level, kind):
    with suppress(MinesweeperError):
        deal_boards(level, kind, [1])


def describe_kinds():
    """How each kind of hard board differs from a uniform one."""
    for kind in KINDS:
        layouts = deal_boards(HARD, kind, range(50))
        swept = []
        for layout in layouts:
            bot = Bot("/".join(layout), win="clear")
            swept.append(HARD.safe_cells - bot("8 15; s")["safe_left"])
        reveals = mean(layout.bbbv for layout in layouts)
        print(f"{'hard, ' + kind:<28}3BV {reveals:.0f}; the first sweep opens {mean(swept):.0f}")


def count_keys():
    ways = {
        "r": (keys.by_reveals, ""),
        "f and c": (keys.by_chords, ""),
        "s": (keys.by_sweeps, ";s"),
    }
    for level in (EASY, MEDIUM, HARD):
        counts = [
            f"{keys.keys_per_game(level, *way):.0f} with {name}" for name, way in ways.items()
        ]
        print(f"{'keys typed, ' + level.name:<28}{', '.join(counts)}")


def growth(folder):
    """What a job adds to a run that does next to nothing, at one size and at ten times that."""

    def boards(count):
        path = folder / f"{count}.txt"
        path.write_text(f"16 30\n{deal(Settings(HARD, 1), (0, 0))}\n" * count)
        return process([*MSWEEP, "play", "--board", path, "--index", 0, "--quiet"])

    script = moves(50_000).splitlines(keepends=True)
    for work, jobs in {
        "cells": [flood(side) for side in (10, 316, 1000)],
        "moves": [
            process(play(CROWDED, "--json"), "".join(script[:count]))
            for count in (1, 5_000, 50_000)
        ],
        "stored moves": [
            process(play(HARD, "--interactive"), "m 0 0\n" * count, MSWEEP_HOME=str(folder))
            for count in (1, 200, 2_000)
        ],
        "boards in a file": [boards(count) for count in (1, 2_000, 20_000)],
    }.items():
        base, small, large = side_by_side(jobs, 7)
        seconds = [cost.seconds - base.seconds for cost in (small, large)]
        memory = [cost.megabytes - base.megabytes for cost in (small, large)]
        print(
            f"{'10x the ' + work:<28}{seconds[0]:.3f} s -> {seconds[1]:.3f} s "
            f"({seconds[1] / seconds[0]:.1f}x), {memory[0]:.1f} MB -> {memory[1]:.1f} MB"
        )


def worst_cases(folder):
    dense = Level(16, 30, 170)
    slowest = max(call(deal_boards, dense, "no-guess", [seed])().seconds for seed in range(100))
    print(f"{'no-guess, 170 mines':<28}{slowest:.3f} s, the slowest of 100")

    patterns = [*map(at_random, (0.1, 0.2, 0.3, 0.4, 0.5)), on_a_lattice]
    tangles = [
        scattered(30, 30, mines, keep, seed)[0]
        for mines in (180, 300)
        for keep in patterns
        for seed in (1, 2)
    ]
    slowest = max(call(best_move, position)().seconds for position in tangles)
    print(f"{'hint, tangled 30x30':<28}{slowest:.2f} s, the slowest of {len(tangles)}")
    huge = scattered(1000, 1000, 200_000, at_random(0.3))[0]
    print(f"{'hint, tangled 1000x1000':<28}{call(best_move, huge)().seconds:.1f} s")

    endless = RIGHT.replace('"Flood."', "while True: pass")
    for number in range(100):
        (folder / f"{number}.py").write_text(RIGHT if number % 5 else endless)
    start = time.monotonic()
    subprocess.run([*MSWEEP, "lab", "check", *folder.glob("*.py")], capture_output=True)
    print(f"{'marking 100 files':<28}{time.monotonic() - start:.1f} s by the clock; 20 are endless")


if __name__ == "__main__":
    print(
        f"Python {platform.python_version()}, Click {version('click')},",
        f"ms-toollib {version('ms-toollib')}",
    )
    compare_processes()
    compare_typed_moves()
    compare_odds()
    compare_hints()
    describe_deep_steps()
    compare_estimates()
    compare_no_guess()
    compare_logic()
    describe_kinds()
    count_keys()
    with tempfile.TemporaryDirectory() as scratch:
        compare_tournament(Path(scratch))
        growth(Path(scratch))
        worst_cases(Path(scratch))
