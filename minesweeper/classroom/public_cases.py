"""The five public cases of each function. A case is a list of calls that must all be right.

Grids are written as pictures, in the symbols of the starter's ``make_grid``:

    .  safe      x  safe and flagged      o  safe and revealed
    *  a mine    F  a flagged mine        @  a revealed mine

These are corner cases, and the last of each function's ends with large grids. Tests show that they
catch every known slip, and every small change to a right answer.
"""

from collections.abc import Callable

from minesweeper.classroom.calls import Call, Picture
from minesweeper.engine.cells import Cell

# The sides of a large grid. The long one is longer than the hard level is wide.
_SHORT_SIDE = 12
_LONG_SIDE = 32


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
        calls += [Call(task, with_symbol(plain, (row, col), symbol)) for col in range(cols)]
    return calls


def with_symbol(picture: Picture, cell: Cell, symbol: str) -> list[str]:
    """A copy of a picture, with one cell changed."""
    row, col = cell
    lines = list(picture)
    lines[row] = lines[row][:col] + symbol + lines[row][col + 1 :]
    return lines


def _large_grids(filler: str, corner: str) -> list[list[str]]:
    """A tall grid and a wide one, full of ``filler``, with ``corner`` at the bottom right."""
    grids = []
    for rows, cols in ((_LONG_SIDE, _SHORT_SIDE), (_SHORT_SIDE, _LONG_SIDE)):
        grids.append(with_symbol([filler * cols] * rows, (rows - 1, cols - 1), corner))
    return grids


def _on_large_grids(task: str, filler: str, corner: str) -> list[Call]:
    return [Call(task, picture) for picture in _large_grids(filler, corner)]


def _counts_on_large_grids() -> list[Call]:
    """Counts beside a mine in the bottom right corner of a large grid."""
    calls = []
    for picture in _large_grids(filler=".", corner="*"):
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


def shuffle_call(draws: list[float]) -> Call:
    """A shuffle in which random() gives these draws. It takes n - 1 draws to shuffle n items."""
    return Call("fisher_yates", size=len(draws) + 1, draws=draws)


def _block_status() -> list[list[Call]]:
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


def _fisher_yates() -> list[list[Call]]:
    # Fixed draws that jump about between 0 and 1.
    scattered = [(step * 0.37) % 1 for step in range(1, 40)]
    return [
        # Lists of 0, 1 and 2 items.
        [Call("fisher_yates", size=0), shuffle_call([]), shuffle_call([0.9])],
        # Three items, of which the first stays.
        [shuffle_call([0.0, 0.0]), shuffle_call([0.0, 0.5])],
        # Three items, of which the first moves.
        [shuffle_call([0.5, 0.0]), shuffle_call([0.9, 0.6])],
        # Draws that are very nearly 1.
        [shuffle_call([0.999999] * 4)],
        # Longer lists.
        [shuffle_call([0.31, 0.77, 0.05, 0.62, 0.48, 0.93, 0.24]), shuffle_call(scattered)],
    ]


def _available_flags() -> list[list[Call]]:
    task = "available_flags"
    return [
        # No flags.
        _on_grids(task, ".", "*.* .o*") + _one_in_each_place(task, filler=".", symbol="*"),
        # Right flags only.
        _on_grids(task, "F", "F*. .*F"),
        # Wrong flags count too.
        _on_grids(task, "*x", "** x. .* *."),
        # More flags than mines.
        _on_grids(task, "x", "xFx .x.") + _one_in_each_place(task, filler="*", symbol="x"),
        # Revealed cells, and large grids.
        _on_grids(task, "@o", ".. .. .*", "..@* ..oF")
        + _on_large_grids(task, filler="*", corner="x"),
    ]


def _count_mines_around() -> list[list[Call]]:
    task = "count_mines_around"
    return [
        # The smallest grids.
        _on_every_cell(task, ".", "*."),
        # Every count from 0 to 8. A cell does not count itself.
        _on_every_cell(task, "*** *.* ***") + _with_every_count(task, "*"),
        # Only neighbours count.
        _on_every_cell(task, "..... ..... ..*.. ..... ....."),
        # The edges do not wrap around.
        _on_every_cell(task, ".*.. ...*"),
        # Flagged and revealed mines count too, and large grids.
        _on_every_cell(task, "F. x@ o. .*") + _counts_on_large_grids(),
    ]


def _has_unflagged_mines() -> list[list[Call]]:
    task = "has_unflagged_mines"
    return [
        # No flags.
        _on_grids(task, ".", "*", "**", "o", "o*"),
        # Right flags.
        _on_grids(task, "F.", "F*", "*F"),
        # A wrong flag covers no mine.
        _on_grids(task, "*x", "Fx"),
        # Every cell must be looked at.
        _on_grids(task, "F. .. .F", "F. .. .*") + _one_in_each_place(task, filler=".", symbol="*"),
        # Revealed cells, and large grids.
        _on_grids(task, "@F", "oF", "x") + _on_large_grids(task, filler=".", corner="*"),
    ]


def _has_revealed_mine() -> list[list[Call]]:
    task = "has_revealed_mine"
    return [
        # One mine.
        _on_grids(task, "*", "@"),
        # A revealed cell need not be a mine.
        _on_grids(task, "o", "o*", "o@"),
        # Flags, and a revealed mine beside a closed one.
        _on_grids(task, "Fx", "*@", "@*"),
        # Every cell must be looked at.
        _on_grids(task, "o. .. .*", "o. .. .@") + _one_in_each_place(task, filler="o", symbol="@"),
        # No mine, two revealed ones, and large grids.
        _on_grids(task, ".", "@@ oF") + _on_large_grids(task, filler=".", corner="@"),
    ]


def _reveal() -> list[list[Call]]:
    task = "reveal"
    # Flags leave only the diagonals, the column or the row free, so a fill must go every way.
    crosses = [
        Call(task, [".xxx.", "x.x.x", "xx.xx", "x.x.x", ".xxx."], (2, 2)),
        Call(task, ["xx.xx", "xx.xx", "xx.xx", "xx.xx", "xx.xx"], (2, 2)),
        Call(task, ["xxxxx", "xxxxx", ".....", "xxxxx", "xxxxx"], (2, 2)),
    ]
    empty_board = Call(task, ["." * 9] * 9, (4, 4))
    return [
        # Small grids, with mines and flags.
        _on_every_cell(task, "*..", ". . *", "**.", ".x x.", "x. .x", "@.. F.."),
        # A number stops the flood.
        _on_every_cell(task, "..*.. ..*.. ..*..") + _with_every_count(task, "."),
        # The flood goes in all eight directions.
        _on_every_cell(task, "..* ... *.. ...") + crosses,
        # A flag stops the flood, even a wrong one.
        _on_every_cell(task, ".x.. .x.F", ".x. ..*"),
        # A revealed cell stops it too, and large grids.
        [*_on_every_cell(task, "..o..", ".o. ..*"), empty_board, *_floods_on_large_grids()],
    ]


PUBLIC_CASES: dict[str, Callable[[], list[list[Call]]]] = {
    "block_status": _block_status,
    "fisher_yates": _fisher_yates,
    "available_flags": _available_flags,
    "count_mines_around": _count_mines_around,
    "has_unflagged_mines": _has_unflagged_mines,
    "has_revealed_mine": _has_revealed_mine,
    "reveal": _reveal,
}
