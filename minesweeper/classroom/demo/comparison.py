"""The three fills side by side."""

from collections.abc import Iterable, Sequence

from minesweeper.classroom.demo.scene import Scene
from minesweeper.classroom.fills import METHODS
from minesweeper.display.screen import Screen
from minesweeper.tracing.tree import TracedFill, json_summary
from minesweeper.words import count

_COLUMN = 26  # a board of nine columns just fills it
_LISTED = 12


def run_all(scene: Scene) -> list[TracedFill]:
    return [scene.run(method) for method in METHODS]


def draw_comparison(scene: Scene, runs: Sequence[TracedFill], screen: Screen) -> list[str]:
    orders = [_order(scene, run) for run in runs]
    height = max(map(len, orders))
    columns = [
        [run.method.upper(), *order, *[""] * (height - len(order) + 1), *run.measures]
        for run, order in zip(runs, orders, strict=True)
    ]
    between = "|" if any(len(line) >= _COLUMN for order in orders for line in order) else ""
    table = [
        between.join(text.ljust(_COLUMN) for text in row).rstrip()
        for row in zip(*columns, strict=True)
    ]
    verdict = [f"{run.method.capitalize()}: {run.trouble}" for run in runs if run.trouble]
    if _same_cells(runs):
        verdict.append(f"All three open the same {count(len(runs[0].trace.opened), 'cell')}.")
    return ["The order in which the cells open:", "", *table, "", *screen.wrap(*verdict)]


def comparison_data(runs: Sequence[TracedFill]) -> Iterable[dict[str, object]]:
    same = _same_cells(runs)
    return [
        json_summary(r) | {"method": r.method, "order": r.trace.opened, "same": same} for r in runs
    ]


def _same_cells(runs: Sequence[TracedFill]) -> bool:
    return len({frozenset(run.trace.opened) for run in runs}) == 1 and not any(
        run.trouble for run in runs
    )


def _order(scene: Scene, run: TracedFill) -> list[str]:
    """Numbered on the board, if three boards fit side by side; else the start of a list."""
    picture, opened = scene.picture, run.trace.opened
    if 3 * len(picture[0]) - 1 > _COLUMN or len(picture) > _LISTED or len(opened) > 99:
        more = [f"... and {len(opened) - _LISTED:,} more"] if len(opened) > _LISTED else []
        return [f"{place:>2}. {cell}" for place, cell in enumerate(opened[:_LISTED], 1)] + more
    places = {cell: str(place) for place, cell in enumerate(opened, 1)}
    closed = {".": "#", "x": "F"}
    return [
        " ".join(
            places.get((row, col), closed.get(cell, cell)).rjust(2) for col, cell in enumerate(line)
        )
        for row, line in enumerate(picture)
    ]
