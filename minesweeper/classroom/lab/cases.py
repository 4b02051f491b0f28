"""The 70 cases. A case is a few calls that must all be right, so a constant answer earns nothing.

Grids are written as pictures, in the symbols of the starter's ``make_grid``:

    .  safe      x  safe and flagged      o  safe and revealed
    *  a mine    F  a flagged mine        @  a revealed mine

The public cases are corner cases, and the last of each function's ends with large grids. Tests show
that they catch every known slip, and every small change to a right answer. The private cases are
random.
"""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import NamedTuple

from minesweeper.classroom.pictures import Picture
from minesweeper.classroom.students.calls import TASKS, Call
from minesweeper.engine.cells import Cell

# A function has this many public cases, and as many private ones.
HALF = 5
# The sides of a large grid. The long one is longer than the hard level is wide.
_SHORT_SIDE = 12
_LONG_SIDE = 32


class Case(NamedTuple):
    public: bool
    calls: list[Call]


def all_cases(seed: int) -> dict[str, list[Case]]:
    """Each function's cases: first the public ones, then the private ones of this seed."""
    random = Random(seed)
    cases = {}
    for task in TASKS:
        public = [Case(True, calls) for calls in _PUBLIC[task]()]
        private = [Case(False, _PRIVATE[task](random)) for _ in range(HALF)]
        cases[task] = public + private
    return cases


def _on_grids(task: str, *texts: str) -> list[Call]:
    """A call on each grid. Spaces separate a grid's rows: "*. .." has two rows of two."""
    return [Call(task, text.split()) for text in texts]


def _on_every_cell(task: str, *texts: str) -> list[Call]:
    """A call on each cell of each grid."""
    calls = []
    for text in texts:
        picture = text.split()
        for row, line in enumerate(picture):
            calls += [Call(task, picture, (row, col)) for col in range(len(line))]
    return calls


def _with_every_count(task: str, centre: str, finished: bool = False) -> list[Call]:
    """Calls on the middle of a 3x3 grid: the symbol ``centre``, with 0 to 8 mines around it."""
    calls = []
    for mine_count in range(9):
        ring = "*" * mine_count + "." * (8 - mine_count)
        picture = [ring[:3], ring[3] + centre + ring[4], ring[5:]]
        calls.append(Call(task, picture, (1, 1), finished))
    return calls


def _one_in_each_place(task: str, filler: str, symbol: str) -> list[Call]:
    """A call on a 3x4 grid full of ``filler``, and one more with ``symbol`` in each place."""
    rows, cols = 3, 4
    plain = [filler * cols] * rows
    calls = [Call(task, plain)]
    for row in range(rows):
        calls += [Call(task, _with_symbol(plain, (row, col), symbol)) for col in range(cols)]
    return calls


def _with_symbol(picture: Picture, cell: Cell, symbol: str) -> list[str]:
    """A copy of a picture, with one cell changed."""
    row, col = cell
    lines = list(picture)
    lines[row] = lines[row][:col] + symbol + lines[row][col + 1 :]
    return lines


def _large_grids(filler: str, corner: str) -> list[list[str]]:
    """A tall grid and a wide one, full of ``filler``, with ``corner`` at the bottom right."""
    grids = []
    for rows, cols in ((_LONG_SIDE, _SHORT_SIDE), (_SHORT_SIDE, _LONG_SIDE)):
        grids.append(_with_symbol([filler * cols] * rows, (rows - 1, cols - 1), corner))
    return grids


def _on_large_grids(task: str, filler: str, corner: str) -> list[Call]:
    return [Call(task, picture) for picture in _large_grids(filler, corner)]


def _counts_on_large_grids() -> list[Call]:
    """Counts beside a mine in the bottom right corner of a large grid."""
    calls = []
    for picture in _large_grids(".", "*"):
        beside_corner = (len(picture) - 2, len(picture[0]) - 2)
        calls.append(Call("count_mines_around", picture, beside_corner))
    return calls


def _floods_on_large_grids() -> list[Call]:
    """Floods along a safe band at the top and right of a large grid, from each end of it.

    The rest is mines. So a flood goes far, but recursion stays under 130 calls deep.
    """
    band = 3

    def picture(rows: int, cols: int) -> list[str]:
        safe_row = "." * cols
        safe_at_right = "*" * (cols - band) + "." * band
        return [safe_row] * band + [safe_at_right] * (rows - band)

    bottom_right = (_LONG_SIDE - 1, _SHORT_SIDE - 1)
    return [
        Call("reveal", picture(_SHORT_SIDE, _LONG_SIDE), (0, 0)),
        Call("reveal", picture(_LONG_SIDE, _SHORT_SIDE), bottom_right),
    ]


def _shuffle(draws: list[float]) -> Call:
    """A shuffle in which random() gives these draws. It takes n - 1 draws to shuffle n items."""
    return Call("fisher_yates", size=len(draws) + 1, draws=draws)


def _public_block_status() -> list[list[Call]]:
    def statuses(symbols: str, finished: bool) -> list[Call]:
        """One case: each kind of block in ``symbols`` (* is a mine), with 0 to 8 mines around."""
        calls = []
        for symbol in symbols:
            calls += _with_every_count("block_status", symbol, finished)
        return calls

    return [
        statuses(".o", finished=False),
        statuses("*F", finished=False),
        statuses("*F@", finished=True),
        statuses(".xo", finished=True),
        statuses("x@", finished=False),
    ]


def _public_fisher_yates() -> list[list[Call]]:
    # Fixed draws that jump about between 0 and 1.
    scattered = [(step * 0.37) % 1 for step in range(1, 40)]
    return [
        [Call("fisher_yates", size=0), _shuffle([]), _shuffle([0.9])],
        [_shuffle([0.0, 0.0]), _shuffle([0.0, 0.5])],
        [_shuffle([0.5, 0.0]), _shuffle([0.9, 0.6])],
        [_shuffle([0.999999] * 4)],
        [_shuffle([0.31, 0.77, 0.05, 0.62, 0.48, 0.93, 0.24]), _shuffle(scattered)],
    ]


def _public_available_flags() -> list[list[Call]]:
    task = "available_flags"
    return [
        _on_grids(task, ".", "*.* .o*") + _one_in_each_place(task, ".", "*"),
        _on_grids(task, "F", "F*. .*F"),
        _on_grids(task, "*x", "** x. .* *."),
        _on_grids(task, "x", "xFx .x.") + _one_in_each_place(task, "*", "x"),
        _on_grids(task, "@o", ".. .. .*", "..@* ..oF") + _on_large_grids(task, "*", "x"),
    ]


def _public_count_mines_around() -> list[list[Call]]:
    task = "count_mines_around"
    return [
        _on_every_cell(task, ".", "*."),
        _on_every_cell(task, "*** *.* ***") + _with_every_count(task, "*"),
        _on_every_cell(task, "..... ..... ..*.. ..... ....."),
        _on_every_cell(task, ".*.. ...*"),
        _on_every_cell(task, "F. x@ o. .*") + _counts_on_large_grids(),
    ]


def _public_has_unflagged_mines() -> list[list[Call]]:
    task = "has_unflagged_mines"
    return [
        _on_grids(task, ".", "*", "**", "o", "o*"),
        _on_grids(task, "F.", "F*", "*F"),
        _on_grids(task, "*x", "Fx"),
        _on_grids(task, "F. .. .F", "F. .. .*") + _one_in_each_place(task, ".", "*"),
        _on_grids(task, "@F", "oF", "x") + _on_large_grids(task, ".", "*"),
    ]


def _public_has_revealed_mine() -> list[list[Call]]:
    task = "has_revealed_mine"
    return [
        _on_grids(task, "*", "@"),
        _on_grids(task, "o", "o*", "o@"),
        _on_grids(task, "Fx", "*@", "@*"),
        _on_grids(task, "o. .. .*", "o. .. .@") + _one_in_each_place(task, "o", "@"),
        _on_grids(task, ".", "@@ oF") + _on_large_grids(task, ".", "@"),
    ]


def _public_reveal() -> list[list[Call]]:
    """Five cases, each a list of calls. In a grid, . is safe, * is a mine and x is a wrong flag."""
    task = "reveal"
    # Flags leave just one path to each . block, so a fill that skips a direction misses one.
    crosses = [
        Call(task, [".xxx.", "x.x.x", "xx.xx", "x.x.x", ".xxx."], (2, 2)),
        Call(task, ["xx.xx", "xx.xx", "xx.xx", "xx.xx", "xx.xx"], (2, 2)),
        Call(task, ["xxxxx", "xxxxx", ".....", "xxxxx", "xxxxx"], (2, 2)),
    ]
    empty_board = Call(task, ["." * 9] * 9, (4, 4))
    return [
        _on_every_cell(task, "*..", ". . *", "**.", ".x x.", "x. .x", "@.. F.."),
        _on_every_cell(task, "..*.. ..*.. ..*..") + _with_every_count(task, "."),
        _on_every_cell(task, "..* ... *.. ...") + crosses,
        _on_every_cell(task, ".x.. .x.F", ".x. ..*"),
        [*_on_every_cell(task, "..o..", ".o. ..*"), empty_board, *_floods_on_large_grids()],
    ]


_PUBLIC: dict[str, Callable[[], list[list[Call]]]] = {
    "block_status": _public_block_status,
    "fisher_yates": _public_fisher_yates,
    "available_flags": _public_available_flags,
    "count_mines_around": _public_count_mines_around,
    "has_unflagged_mines": _public_has_unflagged_mines,
    "has_revealed_mine": _public_has_revealed_mine,
    "reveal": _public_reveal,
}


def _random_picture(random: Random, symbols: str) -> list[str]:
    """A grid of up to 9x9 that is not square. A symbol that is listed twice is twice as likely."""
    rows, cols = random.sample(range(2, 10), 2)
    return ["".join(random.choices(symbols, k=cols)) for _ in range(rows)]


def _random_cell(random: Random, picture: Picture) -> Cell:
    return random.randrange(len(picture)), random.randrange(len(picture[0]))


def _private_block_status(random: Random) -> list[Call]:
    """Calls on each kind of block, put at one cell of a random grid, in and after the game."""
    picture = _random_picture(random, "...ooo*Fx@")
    cell = _random_cell(random, picture)
    calls = []
    for symbol in ".xo*F@":
        for finished in (False, True):
            calls.append(Call("block_status", _with_symbol(picture, cell, symbol), cell, finished))
    return calls


def _private_fisher_yates(random: Random) -> list[Call]:
    calls = []
    for _ in range(2):
        draw_count = random.randint(5, 30)
        calls.append(_shuffle([random.random() for _ in range(draw_count)]))
    return calls


def _private_available_flags(random: Random) -> list[Call]:
    mixtures = ("...o**Fx@", "..o***F", "...oFxx")
    return [Call("available_flags", _random_picture(random, symbols)) for symbols in mixtures]


def _private_count_mines_around(random: Random) -> list[Call]:
    picture = _random_picture(random, "...ooo*Fx@")
    return [Call("count_mines_around", picture, _random_cell(random, picture)) for _ in range(8)]


def _private_search(task: str, others: str, sought: str, random: Random) -> list[Call]:
    """Calls on a random grid of the symbols ``others``, and on that with one ``sought`` in it."""
    without_one = _random_picture(random, others)
    with_one = _with_symbol(without_one, _random_cell(random, without_one), sought)
    return [Call(task, without_one), Call(task, with_one)]


def _private_reveal(random: Random) -> list[Call]:
    # Most of the grid is safe, so that a flood can spread.
    picture = _random_picture(random, "." * 20 + "**xF")
    start = _random_cell(random, picture)
    on_closed_safe_cell = Call("reveal", _with_symbol(picture, start, "."), start)
    anywhere = [Call("reveal", picture, _random_cell(random, picture)) for _ in range(3)]
    return [on_closed_safe_cell, *anywhere]


_PRIVATE: dict[str, Callable[[Random], list[Call]]] = {
    "block_status": _private_block_status,
    "fisher_yates": _private_fisher_yates,
    "available_flags": _private_available_flags,
    "count_mines_around": _private_count_mines_around,
    "has_unflagged_mines": partial(_private_search, "has_unflagged_mines", "...oFx", "*"),
    "has_revealed_mine": partial(_private_search, "has_revealed_mine", "..oo*Fx", "@"),
    "reveal": _private_reveal,
}
