"""The 70 cases. A case is a few calls that must all be right, so a constant answer earns nothing."""

from random import Random
from typing import NamedTuple

from minesweeper.classroom.students.calls import TASKS, Call

HALF = 5  # a function has this many public cases, and as many private ones

# Flags leave one way from the centre to each safe block, so a fill that lacks a neighbour leaves one closed.
_CROSSES = (
    ".xxx. x.x.x xx.xx x.x.x .xxx.",
    "xx.xx xx.xx xx.xx xx.xx xx.xx",
    "xxxxx xxxxx ..... xxxxx xxxxx",
)


class Case(NamedTuple):
    public: bool
    calls: list[Call]


def _grids(task: str, *texts: str) -> list[Call]:
    return [Call(task, text.split()) for text in texts]


def _everywhere(task: str, *texts: str) -> list[Call]:
    return [
        Call(task, picture, (row, col))
        for picture in map(str.split, texts)
        for row in range(len(picture))
        for col in range(len(picture[0]))
    ]


def _ringed(centre: str, mines: int) -> list[str]:
    """A 3x3 picture, with so many mines around its centre."""
    ring = ("*" * mines).ljust(8, ".")
    return [ring[:3], ring[3] + centre + ring[4], ring[5:]]


def _statuses(symbols: str, finished: bool) -> list[Call]:
    """Each kind of block, with every number of mines around it."""
    return [
        Call("block_status", _ringed(s, mines), (1, 1), finished)
        for s in symbols
        for mines in range(9)
    ]


def _one_in_each_place(task: str, others: str, symbol: str) -> list[Call]:
    """A 3x4 grid of one kind of block; then the same with another kind in each place in turn."""
    texts = [others * 12, *(others * place + symbol + others * (11 - place) for place in range(12))]
    return [Call(task, [text[:4], text[4:8], text[8:]]) for text in texts]


def _shuffles(*draws: list[float]) -> list[Call]:
    return [Call("fisher_yates", size=len(each) + 1, draws=each) for each in draws]


def _public() -> dict[str, list[list[Call]]]:
    """Corner cases. Tests show that they catch every known slip, and every small change to a right answer."""
    flags, count = "available_flags", "count_mines_around"
    unflagged, revealed = "has_unflagged_mines", "has_revealed_mine"
    return {
        "block_status": [
            _statuses(".o", False),
            _statuses("*F", False),
            _statuses("*F@", True),
            _statuses(".xo", True),
            _statuses("x@", False),
        ],
        "fisher_yates": [
            [Call("fisher_yates"), *_shuffles([], [0.9])],
            _shuffles([0.0, 0.0], [0.0, 0.5]),
            _shuffles([0.5, 0.0], [0.9, 0.6]),
            _shuffles([0.999999] * 4),
            _shuffles(
                [0.31, 0.77, 0.05, 0.62, 0.48, 0.93, 0.24],
                [step * 0.37 % 1 for step in range(1, 40)],
            ),
        ],
        flags: [
            _grids(flags, ".", "*.* .o*") + _one_in_each_place(flags, ".", "*"),
            _grids(flags, "F", "F*. .*F"),
            _grids(flags, "*x", "** x. .* *."),
            _grids(flags, "x", "xFx .x.") + _one_in_each_place(flags, "*", "x"),
            _grids(flags, "@o", ".. .. .*", "..@* ..oF"),
        ],
        count: [
            _everywhere(count, ".", "*."),
            _everywhere(count, "*** *.* ***")
            + [Call(count, _ringed("*", n), (1, 1)) for n in range(9)],
            _everywhere(count, "..... ..... ..*.. ..... ....."),
            _everywhere(count, ".*.. ...*"),
            _everywhere(count, "F. x@ o. .*"),
        ],
        unflagged: [
            _grids(unflagged, ".", "*", "**", "o", "o*"),
            _grids(unflagged, "F.", "F*", "*F"),
            _grids(unflagged, "*x", "Fx"),
            _grids(unflagged, "F. .. .F", "F. .. .*") + _one_in_each_place(unflagged, ".", "*"),
            _grids(unflagged, "@F", "oF", "x"),
        ],
        revealed: [
            _grids(revealed, "*", "@"),
            _grids(revealed, "o", "o*", "o@"),
            _grids(revealed, "Fx", "*@", "@*"),
            _grids(revealed, "o. .. .*", "o. .. .@") + _one_in_each_place(revealed, "o", "@"),
            _grids(revealed, ".", "@@ oF"),
        ],
        "reveal": [
            _everywhere("reveal", "*..", ". . *", "**.", ".x x.", "x. .x", "@.. F.."),
            _everywhere("reveal", "..*.. ..*.. ..*..")
            + [Call("reveal", _ringed(".", n), (1, 1)) for n in range(9)],
            _everywhere("reveal", "..* ... *.. ...")
            + [Call("reveal", text.split(), (2, 2)) for text in _CROSSES],
            _everywhere("reveal", ".x.. .x.F", ".x. ..*"),
            [*_everywhere("reveal", "..o..", ".o. ..*"), Call("reveal", ["." * 9] * 9, (4, 4))],
        ],
    }


def _private(task: str, random: Random) -> list[Call]:
    def picture(symbols: str) -> list[str]:
        rows, cols = random.sample(range(2, 10), 2)
        return ["".join(random.choices(symbols, k=cols)) for _ in range(rows)]

    def cell(rows: list[str]) -> tuple[int, int]:
        return random.randrange(len(rows)), random.randrange(len(rows[0]))

    def planted(rows: list[str], where: tuple[int, int], symbol: str) -> list[str]:
        row, col = where
        return [*rows[:row], rows[row][:col] + symbol + rows[row][col + 1 :], *rows[row + 1 :]]

    if task == "fisher_yates":
        return _shuffles(
            *([random.random() for _ in range(random.randint(5, 30))] for _ in range(2))
        )
    if task == "available_flags":
        return [Call(task, picture(symbols)) for symbols in ("...o**Fx@", "..o***F", "...oFxx")]
    if task in ("has_unflagged_mines", "has_revealed_mine"):
        without, symbol = ("...oFx", "*") if task == "has_unflagged_mines" else ("..oo*Fx", "@")
        rows = picture(without)
        return [Call(task, rows), Call(task, planted(rows, cell(rows), symbol))]
    if task == "reveal":
        rows = picture("." * 20 + "**xF")
        start = cell(rows)
        return [
            Call(task, planted(rows, start, "."), start),
            *(Call(task, rows, cell(rows)) for _ in range(3)),
        ]
    rows = picture("...ooo*Fx@")
    if task == "block_status":
        where = cell(rows)
        return [
            Call(task, planted(rows, where, s), where, done)
            for s in ".xo*F@"
            for done in (False, True)
        ]
    return [Call(task, rows, cell(rows)) for _ in range(8)]


def all_cases(seed: int) -> dict[str, list[Case]]:
    public, random = _public(), Random(seed)
    return {
        task: [Case(True, calls) for calls in public[task]]
        + [Case(False, _private(task, random)) for _ in range(HALF)]
        for task in TASKS
    }
